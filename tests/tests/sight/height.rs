//! Eye heights, floors and cover.

use duskline::{
    layers::{LayerId, set_layer},
    play::Play,
    sight::{LightCaster, nearly_sees},
};
use duskline_tests::set::*;
use fyrox::scene::{Scene, collider::ColliderShape};
use glam::Vec3;

use crate::yard::*;

#[test]
fn each_eye_height_and_floor_gets_its_own_walls() {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    wall(graph, "Counter", [3.0, 0.6, 0.0], [0.5, 1.2, 4.0]);
    wall(graph, "Upstairs wall", [-3.0, 4.5, 0.0], [0.5, 3.0, 4.0]);
    eye(
        graph,
        "Child",
        Vec3::ZERO,
        LightCaster::default().with_eye_height(0.8),
    );
    eye(
        graph,
        "Adult",
        Vec3::ZERO,
        LightCaster::default().with_eye_height(1.7),
    );
    eye(graph, "Upstairs", [0.0, 3.0, 0.0], LightCaster::default());
    let mut play = Play::start(scene);
    let east_and_west =
        |play: &mut Play, who| [6.0, -6.0].map(|x| sees_point(play, who, [x, 0.0, 0.0]));
    assert_eq!(east_and_west(&mut play, "Child"), [false, true]);
    assert_eq!(east_and_west(&mut play, "Adult"), [true, true]);
    assert_eq!(east_and_west(&mut play, "Upstairs"), [true, false]);

    play.teleport("Child", [0.0, 3.0, 0.0])
        .teleport("Upstairs", [0.0, 0.0, 0.0]);
    assert_eq!(east_and_west(&mut play, "Child"), [true, false]);
    assert_eq!(east_and_west(&mut play, "Upstairs"), [false, true]);
}

#[test]
fn crouching_behind_a_crate_hides_from_the_query_and_the_picture() {
    let mut scene = yard(LightCaster::default().with_eye_height(1.6));
    wall(&mut scene.graph, "Crate", [3.0, 0.6, 0.0], [1.0, 1.2, 2.0]);
    let thief = person(
        &mut scene.graph,
        "Thief",
        [4.0, 0.0, 0.0],
        LayerId::LIGHT_ONLY,
    );
    let mut play = show(scene);
    assert!(play.step(6).sees("Eye", "Thief"));
    assert!(Shot::take(&mut play).red_pixels() > 50);

    play.scene(|scene| scene.graph[thief].set_scale_xyz(1.0, 0.5, 1.0));
    assert!(!play.step(2).sees("Eye", "Thief"));
    assert_eq!(Shot::take(&mut play).red_pixels(), 0);

    assert!(
        play.teleport("Thief", [4.0, 0.0, -3.0])
            .sees("Eye", "Thief")
    );
}

#[test]
fn a_floor_hides_those_above_and_below_but_a_balcony_does_not() {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let floor = blocker(
        graph,
        at("Floor", [0.0, 2.9, 0.0]),
        ColliderShape::cuboid(5.0, 0.1, 5.0),
    );
    set_layer(graph, floor, LayerId::DEFAULT);
    for (name, position) in [
        ("Below", [0.0, 0.0, 0.0]),
        ("Above", [4.5, 3.0, 0.0]),
        ("Outside", [12.0, 0.0, 0.0]),
    ] {
        let node = person(graph, name, position, LayerId::LIGHT_ONLY);
        graph[node].add_script(LightCaster::default().with_eye_height(1.6));
    }
    let mut play = Play::start(scene);
    assert!(!play.sees("Below", "Above"));
    play.step(6);
    assert!(!play.sees("Below", "Above") && !play.sees("Above", "Below"));
    assert!(play.sees("Outside", "Above") && play.sees("Above", "Outside"));
}

#[test]
fn a_server_hears_of_a_guard_just_before_he_comes_round_the_corner() {
    let mut scene = yard(LightCaster::default());
    person(
        &mut scene.graph,
        "Near",
        [-1.0, 0.0, 5.0],
        LayerId::LIGHT_ONLY,
    );
    person(
        &mut scene.graph,
        "Far",
        [-4.0, 0.0, 6.0],
        LayerId::LIGHT_ONLY,
    );
    let mut play = Play::start(scene);
    let [eye, near, far] = ["Eye", "Near", "Far"].map(|name| play.node(name));
    assert!(!play.sees("Eye", "Near"));
    assert_eq!(
        play.scene(|scene| [near, far].map(|it| nearly_sees(&scene.graph, eye, it, 1.0))),
        [true, false]
    );
}
