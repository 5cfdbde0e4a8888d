use duskline::{
    grounding::{self, ShadowCatcher},
    play::RgbaImage,
};
use fyrox::{
    core::color::Color,
    scene::{
        Scene,
        light::{BaseLightBuilder, point::PointLightBuilder, spot::SpotLightBuilder},
    },
};
use image::buffer::ConvertBuffer;

use crate::{ar_picture::test_card, set::*};

/// Light at this tilt throws a shadow as far towards +X as its caster is high.
const TILT: f32 = std::f32::consts::FRAC_PI_4;

/// A thin square, one metre wide. From 4 m up it is behind an AR camera, and only its shadow shows.
fn caster(scene: &mut Scene, place: [f32; 3]) {
    block(
        &mut scene.graph,
        at("Caster", place),
        [1.0, 0.002, 1.0],
        Color::WHITE,
    );
}

#[test]
fn it_multiplies_the_picture_once_in_shadow_and_leaves_the_rest() {
    let mut scene = empty(100);
    sun(&mut scene, TILT);
    caster(&mut scene, [-3.0, 4.0, 0.0]);
    // Two overlap under half of the shadow, one of them a little higher.
    let planes = vec![
        plane(1, 0.0, [-4.0, -3.0], [4.0, 3.0]),
        plane(2, 0.0, [1.0, -3.0], [4.0, 0.0]),
        plane(3, 0.01, [1.0, 0.0], [4.0, 3.0]),
    ];
    tracked_camera(&mut scene, frame(test_card(), planes));
    let mut play = start(scene);
    play.script("AR Camera", |it: &mut ShadowCatcher| *it.strength = 0.6);
    let (picture, card): (_, RgbaImage) = (play.screenshot(), test_card().convert());
    for (column, row, pixel) in picture.enumerate_pixels() {
        let (x, z) = ground(column, row);
        let factor = match (x - 1.0).abs().max(z.abs()) {
            ..0.44 => 0.4,
            0.56.. => 1.0,
            _ => continue,
        };
        for channel in 0..3 {
            assert_near(
                pixel[channel],
                f32::from(card[(column, row)][channel]) * factor,
                1.0,
                (x, z),
            );
        }
    }

    play.scene(|scene| scene.rendering_options.ambient_lighting_color = Color::WHITE);
    assert_eq!(difference(&play.screenshot(), &picture), 0);
}

#[test]
fn softness_is_the_width_of_the_edge() {
    let mut scene = empty(0);
    sun(&mut scene, 0.0);
    block(
        &mut scene.graph,
        at("Caster", [0.0, 4.0, 0.0]),
        [3.0, 0.01, 3.0],
        Color::WHITE,
    );
    tracked_camera(
        &mut scene,
        frame(
            plain([200; 3]),
            vec![plane(1, 0.0, [-4.0, -3.0], [4.0, 3.0])],
        ),
    );
    let mut play = start(scene);
    for (softness, pixels) in [(0.0, 0.0), (0.4, 8.0), (1.0, 20.0)] {
        play.script("AR Camera", |it: &mut ShadowCatcher| {
            *it.softness = softness
        });
        let picture = play.screenshot();
        let is_edge =
            |column: &u32| (50..70).any(|row| (102..199).contains(&picture[(*column, row)][1]));
        assert_near(
            (0..80).filter(is_edge).count() as f32,
            pixels,
            2.0,
            softness,
        );
    }
}

#[test]
fn a_shadow_on_a_table_is_not_on_the_floor_too() {
    let mut scene = empty(0);
    sun(&mut scene, TILT);
    caster(&mut scene, [-4.0, 4.0, 0.0]);
    let planes = vec![
        plane(1, 0.0, [-4.0, -3.0], [4.0, 3.0]),
        plane(2, 1.0, [-1.7, -0.7], [-0.3, 0.7]),
    ];
    tracked_camera(&mut scene, frame(plain([200; 3]), planes));
    let picture = start(scene).screenshot();
    // The table is nearer to the camera, so it looks half as large again.
    assert_near(level(&picture, -1.5, 0.0), 100.0, 1.0, "the table");
    assert_eq!(level(&picture, 0.2, 0.0), 200);
}

#[test]
fn a_lamps_shadow_fades_with_its_light_and_ends_at_its_range() {
    let build = |is_spot: bool| {
        let mut scene = empty(0);
        let lamp = BaseLightBuilder::new(at("Lamp", [0.0, 5.0, 0.0]));
        match is_spot {
            false => {
                _ = PointLightBuilder::new(lamp)
                    .with_radius(5.8)
                    .build(&mut scene.graph)
            }
            true => {
                let spot = SpotLightBuilder::new(lamp)
                    .with_distance(5.8)
                    .with_hotspot_cone_angle(1.6);
                spot.build(&mut scene.graph);
            }
        }
        block(
            &mut scene.graph,
            at("Caster", [0.0, 4.0, 0.0]),
            [3.0, 0.01, 0.2],
            Color::WHITE,
        );
        tracked_camera(
            &mut scene,
            frame(
                plain([200; 3]),
                vec![plane(1, 0.0, [-4.0, -3.0], [4.0, 3.0])],
            ),
        );
        scene
    };
    let mut play = start(empty(0));
    for is_spot in [false, true] {
        let picture = play.change_scene(build(is_spot)).screenshot();
        for column in 0..WIDTH {
            let (x, _) = ground(column, 60);
            let reach = (1.0 - (x * x + 25.0) / (5.8 * 5.8)).max(0.0);
            assert_near(
                picture[(column, 60)][1],
                200.0 * (1.0 - 0.5 * reach),
                1.0,
                x,
            );
            assert_eq!(picture[(column, 30)][1], 200);
        }
    }
}

#[test]
fn in_an_ordinary_scene_it_darkens_the_floor_that_it_lies_on() {
    let mut scene = from_above(120);
    floor(&mut scene, Color::WHITE);
    sun(&mut scene, TILT);
    caster(&mut scene, [0.0, 0.5, 0.0]);
    let mut play = start(scene);
    let plain = play.screenshot();

    play.scene(|scene| grounding::shadow_catcher(&mut scene.graph));
    let picture = play.step(1).screenshot();
    for (column, row, pixel) in picture.enumerate_pixels() {
        let factor = match ground(column, row) {
            (0.5..0.95, -0.45..0.45) => 0.5,
            // The caster itself stands in front of half of its shadow.
            (..0.5, -0.5..0.5) | (1.05.., _) | (_, ..-0.55 | 0.55..) => 1.0,
            _ => continue,
        };
        assert_near(
            pixel[1],
            f32::from(plain[(column, row)][1]) * factor,
            1.0,
            ground(column, row),
        );
    }
}
