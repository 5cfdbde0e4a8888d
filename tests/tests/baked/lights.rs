//! Light modes: each light counts once.

use duskline::{
    baked::{BakedLight, Lambert, LightMode, light_on},
    convert::ToGlam,
};
use fyrox::core::{color::Color, pool::Handle};
use fyrox::{graph::SceneGraphNode, scene::node::Node};

use crate::{
    level::{ALBEDO, Level, grey},
    picture::{Picture, assert_near, start},
};

const POINTS: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.5], [-1.6, 0.0, 0.0]];

#[test]
fn every_mode_of_every_kind_of_light_is_as_bright_as_no_bake() {
    type AddLight = fn(&mut Level) -> Handle<Node>;
    let kinds: [(&str, AddLight); 3] = [
        ("sun", |level| level.sun(40.0, 2.0)),
        ("point", |level| level.lamp([0.0, 2.0, 0.0], 5.0, 2.5)),
        ("spot", |level| level.spot([0.0, 3.5, 0.0], 2.5)),
    ];
    let mut play = start(Level::dark().scene);
    for (kind, add) in kinds {
        let level = |mode| {
            let mut level = Level::with_ambient(Color::opaque(60, 60, 60));
            level.floor(grey());
            let light = add(&mut level);
            let base = level.scene.graph[light].component_mut::<fyrox::scene::light::BaseLight>();
            base.unwrap().set_color(Color::opaque(255, 220, 180));
            level.mode(light, mode);
            level
        };
        // Until it is baked, a light of any mode is drawn in real time.
        let plain = Picture::of_next(&mut play, level(LightMode::Baked).scene);
        for mode in [LightMode::RealTime, LightMode::Mixed, LightMode::Baked] {
            let picture = Picture::of_next(&mut play, level(mode).baked());
            for point in POINTS {
                assert_near(
                    picture.at(point),
                    plain.at(point),
                    &format!("{mode:?} {kind} at {point:?}"),
                );
            }
        }
    }
}

#[test]
fn baked_light_past_the_g_buffers_clamp_still_matches_on_a_dark_surface() {
    let level = || {
        let mut level = Level::dark();
        level.floor(Lambert::new(Color::opaque(150, 150, 150)).build());
        let sun = level.sun(30.0, 7.0);
        level.mode(sun, LightMode::Baked);
        level
    };
    let mut play = start(level().scene);
    let plain = Picture::of(&mut play).at(POINTS[1]);
    assert_near(
        Picture::of_next(&mut play, level().baked()).at(POINTS[1]),
        plain,
        "twice the clamp",
    );
}

#[test]
fn a_lamp_inside_a_bulb_shines_in_every_mode() {
    let level = |mode| {
        let mut level = Level::dark();
        level.floor(grey());
        level.block("Bulb", [0.0, 2.0, -2.0], [0.3; 3], grey());
        let lamp = level.lamp([0.0, 2.0, -2.0], 6.0, 2.0);
        level.mode(lamp, mode);
        level.baked()
    };
    let mut play = start(level(LightMode::RealTime));
    let drawn = Picture::of(&mut play).at(POINTS[0]);
    let asked = play.scene(|scene| light_on(scene, POINTS[0].into(), [0.0, 1.0, 0.0].into()));
    assert_near(asked.to_glam() * ALBEDO, drawn, "the query");
    assert_near(
        Picture::of_next(&mut play, level(LightMode::Baked)).at(POINTS[0]),
        drawn,
        "baked",
    );
}

#[test]
fn a_mode_that_was_changed_since_the_bake_changes_no_pixel() {
    let mut play = start(Level::dark().scene);
    for (baked_as, now) in [
        (LightMode::Baked, LightMode::RealTime),
        (LightMode::Mixed, LightMode::Baked),
    ] {
        let mut level = Level::dark();
        level.floor(grey());
        let sun = level.sun(40.0, 2.0);
        level.mode(sun, baked_as);
        let before = Picture::of_next(&mut play, level.baked());
        play.script("Light", |light: &mut BakedLight| *light.mode = now);
        assert!(before.at(POINTS[0]).x > 0.2);
        assert!(
            Picture::of(play.step(1)).image == before.image,
            "{baked_as:?} to {now:?}"
        );
    }
}
