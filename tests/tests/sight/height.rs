//! Eye heights, floors and cover.

use duskline::{
    convert::ToFyrox,
    layers::{LayerId, OnLayer, set_layer},
    play::Play,
    sight::{LightCaster, Method, nearly_sees},
};
use duskline_tests::{frames::Frames, set::*};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{
        Scene,
        collider::{ColliderShape, GeometrySource},
        node::Node,
        pivot::PivotBuilder,
    },
};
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
fn a_tall_guard_under_a_low_ceiling_is_not_seen_from_above() {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let floor = blocker(
        graph,
        at("Floor", [0.0, 2.1, 0.0]),
        ColliderShape::cuboid(9.0, 0.1, 9.0),
    );
    set_layer(graph, floor, LayerId::DEFAULT);
    person(graph, "Guard", [3.0, 0.0, 0.0], LayerId::LIGHT_ONLY);
    let coin = at("Coin", [3.0, 2.21, 0.0]).with_script(OnLayer::new(LayerId::LIGHT_ONLY));
    block(graph, coin, [0.2, 0.02, 0.2], Color::RED);
    eye(graph, "Eye", [0.0, 2.2, 0.0], LightCaster::default());
    let mut play = Play::start(scene);
    assert!(!play.step(6).sees("Eye", "Guard") && play.sees("Eye", "Coin"));
}

#[test]
fn guards_in_one_folder_take_cover_each_by_himself_from_a_still_caster_in_it() {
    let mut scene = yard(LightCaster::default().with_team(1));
    let graph = &mut scene.graph;
    let cover = wall(graph, "Crate", [3.0, 0.6, 0.0], [1.0, 1.2, 2.0]);
    let watcher = eye(
        graph,
        "Watcher",
        Vec3::ZERO,
        LightCaster::default().with_eye_height(1.6),
    );
    let standing = block(
        graph,
        at("Standing", [4.0, 0.9, -4.0]),
        [0.6, 1.8, 0.6],
        Color::BLUE,
    );
    let crouching = block(
        graph,
        at("Crouching", [4.0, 0.45, 0.0]),
        [0.6, 0.9, 0.6],
        Color::RED,
    );
    let mut folder = at("Guards", Vec3::ZERO).with_script(OnLayer::new(LayerId::LIGHT_ONLY));
    for child in [watcher, standing, crouching] {
        folder = folder.with_child(child);
    }
    PivotBuilder::new(folder).build(graph);
    let mut play = show(scene);
    assert_eq!(Shot::take(play.step(6)).red_pixels(), 0);

    play.scene(|scene| scene.graph[crouching].set_position_xyz(4.0, 1.4, 0.0));
    assert!(Shot::take(play.step(2)).red_pixels() > 50);
    play.scene(|scene| scene.graph[crouching].set_position_xyz(4.0, 0.45, 0.0));
    assert_eq!(Shot::take(play.step(2)).red_pixels(), 0);
    play.scene(|scene| scene.graph[cover].set_position_xyz(90.0, 0.6, 0.0));
    assert!(Shot::take(play.step(2)).red_pixels() > 50);
}

/// Boxes, balls and a leaning mesh on a slope, of which no two heights give the same outlines.
fn hillside(door: Vec3) -> Scene {
    let (mut scene, mut random) = (Scene::new(), fastrand::Rng::with_seed(4));
    let graph = &mut scene.graph;
    for index in 0..60 {
        let (x, z) = (random.f32() * 60.0, 2.0 + random.f32() * 6.0);
        let shape = match index % 3 {
            0 => ColliderShape::ball(1.2),
            1 => ColliderShape::cuboid(0.5, random.f32() + 0.3, 0.5),
            _ => ColliderShape::cone(1.5, 1.0),
        };
        blocker(graph, at("Rock", [x, x * 0.2 + 0.5, z]), shape);
    }
    let bank = block(
        graph,
        at("Bank", [30.0, 6.0, -8.0]),
        [90.0, 30.0, 0.5],
        Color::WHITE,
    );
    graph[bank].set_rotation_x(0.2);
    let shape = ColliderShape::trimesh(vec![GeometrySource(bank)]);
    blocker(graph, at("Bank", Vec3::ZERO), shape);
    wall(graph, "Door", door, [2.0, 1.0, 0.2]);
    scene
}

#[test]
fn casters_all_over_a_slope_see_what_each_would_see_alone() {
    let place = |caster: usize, step: usize| {
        let x = caster as f32 * 4.0 + step.min(12) as f32 * 0.5;
        Vec3::new(x, x * 0.2, (step % 7) as f32 * 0.1 - 0.5)
    };
    let door = |step: usize| Vec3::new(20.0, 5.0, -1.0 - (step / 50) as f32 * 0.2);
    let area = |run: &Frames, node: Handle<Node>| {
        let caster = run.scene.graph[node].try_get_script::<LightCaster>();
        caster.unwrap().fan().unwrap().area()
    };
    let mut scene = hillside(door(0));
    let casters: Vec<_> = (0..14)
        .map(|index| {
            let method = if index == 5 {
                Method::Rays { offset: 1e-4 }
            } else {
                Method::Exact
            };
            let caster = LightCaster::default().with_method(method);
            let node = eye(&mut scene.graph, "Eye", place(index, 0), caster);
            // Its own body never blocks it, whatever its height.
            let body = blocker(
                &mut scene.graph,
                at("Body", Vec3::Y),
                ColliderShape::ball(0.01),
            );
            scene.graph.link_nodes(body, node);
            node
        })
        .collect();
    let mut crowd = Frames::new(scene);
    // They climb, and then keep to one height for long enough that some get walls of their own.
    for step in 0..160 {
        for (index, node) in casters.iter().enumerate() {
            crowd.scene.graph[*node].set_position(place(index, step).to_fyrox());
        }
        let (moved, _) = crowd.scene.graph.find_by_name_from_root("Door").unwrap();
        crowd.scene.graph[moved].set_position(door(step).to_fyrox());
        crowd.frame();
        for (index, node) in casters
            .iter()
            .enumerate()
            .filter(|_| [9, 50, 159].contains(&step))
        {
            let mut scene = hillside(door(step));
            let own = eye(
                &mut scene.graph,
                "Eye",
                place(index, step),
                LightCaster::default(),
            );
            let (found, alone) = (area(&crowd, *node), area(&Frames::new(scene), own));
            assert!(
                (found / alone - 1.0).abs() < 0.01,
                "caster {index} sees {found} at step {step}, and alone {alone}"
            );
        }
    }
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
