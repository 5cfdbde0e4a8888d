//! Swapping and blending named bakes in a running game.

use duskline::{
    baked::{self, Bake, Lambert, LightMode, Lightmaps, Preset},
    play::{Play, seconds},
};
use duskline_editor::bake::bake_in_memory;
use fyrox::{core::color::Color, scene::Scene};

use crate::{
    level::{Level, grey},
    picture::{Picture, assert_near, start},
};

/// A baked lamp, a mixed lamp and a panel, which "out" switches off for a dim red lamp.
pub fn station() -> Scene {
    let mut level = Level::dark();
    level.floor(grey());
    level.mover("Crate", [-2.0, 0.5, -2.0], [1.0; 3]);
    let baked = level.lamp([-2.0, 2.5, -1.0], 4.0, 2.0);
    level.mode(baked, LightMode::Baked);
    let mixed = level.lamp([2.0, 2.0, 2.0], 3.0, 2.0);
    let panel = Lambert::new(Color::BLACK).with_glow(Color::WHITE, 0.3);
    let panel = level.block("Panel", [2.5, 0.1, -2.5], [1.0, 0.2, 1.0], panel.build());
    let emergency = level.lamp([-2.0, 2.0, 2.5], 2.5, 1.5);
    level.mode(emergency, LightMode::Baked);
    let bakes = [
        Bake::named("on").with_off([emergency]),
        Bake::named("out").with_off([baked, mixed, panel]),
    ];
    let root = level.scene.graph.get_root();
    level.script(root, Lightmaps::new(bakes));
    level.baked()
}

/// Under the baked lamp, on the crate, under the mixed lamp, on the panel, and under the red lamp.
const POINTS: [[f32; 3]; 5] = [
    [-2.0, 0.0, -0.5],
    [-2.0, 1.0, -2.0],
    [2.0, 0.0, 2.0],
    [2.5, 0.2, -2.5],
    [-2.0, 0.0, 2.5],
];

fn show(play: &mut Play, name: &str, seconds: f32) {
    play.scene(|scene| baked::show(&mut scene.graph, name, seconds).unwrap());
}

#[test]
fn a_fade_takes_lightmaps_probes_lights_and_glow_with_it() {
    let mut play = start(station());
    let on = Picture::of(&mut play);
    show(&mut play, "out", 1.0);
    let halfway = Picture::of(play.step(seconds(0.5)));
    let out = Picture::of(play.step(seconds(0.6)));
    for point in POINTS {
        let (on, out) = (on.at(point), out.at(point));
        let (lit, dark) = if point == POINTS[4] {
            (out, on)
        } else {
            (on, out)
        };
        assert!(
            lit.x > 0.05 && dark.x < 0.1 * lit.x,
            "{point:?}: {on} and {out}"
        );
        assert_near(
            halfway.at(point),
            (on + out) / 2.0,
            &format!("halfway at {point:?}"),
        );
    }
    show(&mut play, "on", 0.0);
    assert!(Picture::of(&mut play).image == on.image);
}

#[test]
fn bakes_with_different_layouts_blend() {
    let mut scene = station();
    let lightmaps = Lightmaps::find_mut(&mut scene.graph).unwrap();
    let fine = lightmaps.bakes[0].clone();
    *lightmaps.density = 4.0;
    bake_in_memory(&mut scene, Preset::Draft).unwrap();
    let bakes = &mut Lightmaps::find_mut(&mut scene.graph).unwrap().bakes;
    bakes[0] = fine;
    assert!(bakes[0].baked().unwrap().layout != bakes[1].baked().unwrap().layout);

    let mut play = start(scene);
    let [on, quarter, out] = [0.0, 0.25, 1.0].map(|amount| {
        play.scene(|scene| baked::blend(&mut scene.graph, "on", "out", amount).unwrap());
        Picture::of(&mut play)
    });
    for point in POINTS {
        assert_near(
            quarter.at(point),
            on.at(point).lerp(out.at(point), 0.25),
            &format!("{point:?}"),
        );
    }
}

#[test]
fn turning_back_in_mid_fade_does_not_jump() {
    let mut play = Play::start(station());
    let brightness =
        |play: &mut Play| play.scene(|it| baked::brightness_at(it, [2.0, 0.5, 2.0].into()));
    let full = brightness(&mut play);
    show(&mut play, "out", 1.0);
    let before = brightness(play.step(seconds(0.25)));
    show(&mut play, "on", 1.0);
    assert!((brightness(&mut play) - before).abs() < 1e-4 && before < 0.8 * full);
    assert!((brightness(play.step(seconds(1.1))) - full).abs() < 1e-4);
}

#[test]
fn an_unknown_name_is_an_error_that_lists_the_known_ones() {
    let error = baked::show(&mut station().graph, "dusk", 0.0).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"The scene has no bake named "dusk". Its bakes are ["on", "out"]."#
    );
}
