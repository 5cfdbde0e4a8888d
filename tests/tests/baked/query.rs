//! How lit a point is, with no graphics.

use std::f32::consts::PI;

use duskline::{
    baked::{LightMode, brightness_at, light_on},
    play::Play,
};
use fyrox::{
    core::{algebra::Vector3, color::Color},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        light::{BaseLightBuilder, point::PointLightBuilder},
    },
};

use crate::level::{Level, grey};

fn brightness(play: &mut Play, point: [f32; 3]) -> f32 {
    play.scene(|scene| brightness_at(scene, point.into()))
}

#[test]
fn a_wall_shades_a_point_whatever_the_lights_mode() {
    for mode in [LightMode::RealTime, LightMode::Mixed, LightMode::Baked] {
        let mut level = Level::dark();
        let black = duskline::baked::Lambert::new(Color::BLACK).build();
        level.floor(black.clone());
        level.block("Wall", [0.0, 2.0, 0.0], [0.2, 4.0, 8.0], black);
        let sun = level.sun(60.0, 3.0);
        level.mode(sun, mode);
        let mut play = Play::start(level.baked());

        let up = play.scene(|scene| light_on(scene, [-2.0, 0.0, 0.0].into(), Vector3::y()));
        assert!((up.x / (1.5 / PI) - 1.0).abs() < 0.05, "{mode:?}: {up}");
        let mean = 3.0 / PI * (0.5 + 0.75f32.sqrt()) / 6.0;
        let lit = brightness(&mut play, [-2.0, 1.0, 0.0]);
        assert!(
            (lit / mean - 1.0).abs() < 0.05,
            "{mode:?}: {lit} against {mean}"
        );
        assert!(brightness(&mut play, [0.3, 1.0, 0.0]) < 0.001, "{mode:?}");
    }
}

#[test]
fn bounced_light_counts() {
    let behind_a_screen = |mode| {
        let mut level = Level::dark();
        level.floor(grey());
        level.walls(3.0);
        level.block("Screen", [0.0, 1.5, 0.0], [0.2, 3.0, 3.0], grey());
        let lamp = level.lamp([-2.0, 1.5, 0.0], 10.0, 3.0);
        level.mode(lamp, mode);
        brightness(&mut Play::start(level.baked()), [1.0, 1.0, 0.0])
    };
    assert_eq!(behind_a_screen(LightMode::RealTime), 0.0);
    assert!(behind_a_screen(LightMode::Mixed) > 0.02);
}

#[test]
fn a_door_shades_others_but_a_character_does_not_shade_itself() {
    let mut level = Level::dark();
    level.lamp([-3.0, 1.0, 0.0], 10.0, 1.0);
    level.mover("Player", [2.0, 1.0, 0.0], [0.6, 1.8, 0.6]);
    level.mover("Door", [0.0, 1.0, 5.0], [0.1, 2.0, 2.0]);
    let mut play = Play::start(level.scene);
    let open = brightness(&mut play, [2.0, 1.0, 0.0]);
    assert!((open - 0.75 / PI / 6.0).abs() < 1e-4, "{open}");
    play.teleport("Door", [0.0, 1.0, 0.0]);
    assert_eq!(brightness(&mut play, [2.0, 1.0, 0.0]), 0.0);
    assert_eq!(brightness(&mut play, [f32::NAN; 3]), 0.0);
}

#[test]
fn a_scene_without_a_bake_has_its_ambient_light() {
    let ambient = Color::opaque(128, 128, 128);
    let mut play = Play::start(Level::with_ambient(ambient).scene);
    assert!((brightness(&mut play, [0.0; 3]) - ambient.srgb_to_linear_f32().x).abs() < 1e-4);
}

#[test]
fn the_answer_follows_whatever_moves_comes_and_goes() {
    let mut level = Level::dark();
    let lamp = level.lamp([-3.0, 1.0, 0.0], 10.0, 1.0);
    let screen = level.block("Screen", [0.0, 1.0, 50.0], [0.1, 2.0, 2.0], grey());
    for far in 1..20 {
        level.lamp([30.0 * far as f32, 1.0, 0.0], 10.0, 1.0);
        level.block("Crate", [0.0, 1.0, -5.0 * far as f32], [1.0; 3], grey());
    }
    let mut play = Play::start(level.scene);
    let is_lit = |play: &mut Play| brightness(play, [2.0, 1.0, 0.0]) > 0.0;
    assert!(is_lit(&mut play));
    assert!(!is_lit(play.teleport("Screen", [0.0, 1.0, 0.0])));
    play.scene(|scene| _ = scene.graph[screen].set_visibility(false));
    assert!(is_lit(&mut play));

    play.scene(|scene| scene.graph[lamp].set_position_xyz(-30.0, 1.0, 0.0));
    assert!(!is_lit(play.step(2)));
    let new = play.scene(|scene| {
        let light = PointLightBuilder::new(BaseLightBuilder::new(BaseBuilder::new()));
        light.with_radius(5.0).build(&mut scene.graph)
    });
    assert!(is_lit(play.step(1)));
    play.scene(|scene| scene.graph.remove_node(new));
    assert!(!is_lit(&mut play));

    let mut next = Level::dark();
    next.lamp([2.0, 2.0, 0.0], 3.0, 1.0);
    assert!(is_lit(play.change_scene(next.scene)));
}
