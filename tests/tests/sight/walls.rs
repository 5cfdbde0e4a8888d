//! Which colliders block, and the two methods.

use std::f64::consts::PI;

use duskline::{
    layers::{LayerId, LayerMask, set_layer},
    play::Play,
    sight::{LightCaster, Method},
};
use duskline_tests::set::*;
use fyrox::{
    core::{algebra::Vector3, color::Color},
    graph::SceneGraph,
    scene::{
        Scene,
        collider::{Collider, ColliderShape, ConvexPolyhedronShape, GeometrySource},
        graph::Graph,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use glam::Vec3;

use crate::yard::*;

const CIRCLE: f64 = PI * 100.0;

fn caster() -> LightCaster {
    LightCaster::default().with_radius(10.0)
}

/// An `Exact` and a `Rays` caster at the same place, once the physics knows the scene.
fn both_methods(mut scene: Scene, position: [f32; 3], caster: LightCaster) -> Play {
    eye(&mut scene.graph, "Exact", position, caster.clone());
    eye(
        &mut scene.graph,
        "Rays",
        position,
        caster.with_method(Method::Rays { offset: 1e-4 }),
    );
    let mut play = Play::start(scene);
    play.step(8);
    play
}

#[track_caller]
fn assert_methods_agree(play: &mut Play, what: &str) -> f64 {
    let (exact, rays) = (area(play, "Exact"), area(play, "Rays"));
    assert!(
        (rays / exact - 1.0).abs() < 0.005,
        "{what}: exact {exact}, rays {rays}"
    );
    assert_ne!(exact, rays, "{what}: the rays were not cast");
    exact
}

fn shapes(graph: &mut Graph) -> Vec<(&'static str, ColliderShape, Option<&'static str>)> {
    let mut source = |name| {
        GeometrySource(block(
            graph,
            at(name, Vec3::ZERO),
            [1.5, 2.0, 1.0],
            Color::WHITE,
        ))
    };
    let hull = ConvexPolyhedronShape {
        geometry_source: source("Hull"),
    };
    vec![
        ("box", ColliderShape::cuboid(1.0, 1.0, 0.4), None),
        ("ball", ColliderShape::ball(0.9), None),
        ("capsule", ColliderShape::capsule_y(0.8, 0.5), None),
        ("cylinder", ColliderShape::cylinder(1.0, 0.7), None),
        ("cone", ColliderShape::cone(1.2, 1.2), None),
        ("hull", ColliderShape::Polyhedron(hull), Some("Hull")),
        (
            "mesh",
            ColliderShape::trimesh(vec![source("Triangles")]),
            Some("Triangles"),
        ),
    ]
}

#[test]
fn no_walls_give_a_full_circle_by_either_method() {
    let mut play = both_methods(Scene::new(), [3.0, 0.0, 4.0], caster());
    for method in ["Exact", "Rays"] {
        assert!(
            (area(&mut play, method) / CIRCLE - 1.0).abs() < 1e-4,
            "{method}"
        );
    }
}

#[test]
fn every_shape_blocks_under_any_transform_and_the_methods_agree() {
    for (turn, scale) in [
        ([0.0, 0.0, 0.0], 1.0),
        ([0.0, 0.7, 0.0], 1.0),
        ([0.5, 0.3, 1.1], 1.0),
        ([1.2, 0.4, 0.2], 1.5),
    ] {
        for index in 0..7 {
            let mut scene = Scene::new();
            let graph = &mut scene.graph;
            let (name, shape, source) = shapes(graph).swap_remove(index);
            let body = blocker(graph, at("Body", [3.0, 1.2, 3.0]), shape);
            if let Some((mesh, _)) = source.and_then(|it| graph.find_by_name_from_root(it)) {
                graph.link_nodes(mesh, body);
            }
            graph[body].set_rotation_angles(turn[0], turn[1], turn[2]);
            graph[body].set_uniform_scale(scale);

            let mut play = both_methods(scene, [0.0; 3], caster());
            let what = format!("{name}, turned by {turn:?}, scaled by {scale}");
            assert!(
                assert_methods_agree(&mut play, &what) < 0.98 * CIRCLE,
                "{what}"
            );
            // On the diagonal, where the tutorial's offset vanishes.
            assert!(!sees_point(&mut play, "Exact", [6.0, 0.0, 6.0]), "{what}");
            assert!(!sees_point(&mut play, "Rays", [6.0, 0.0, 6.0]), "{what}");
        }
    }
}

#[test]
fn the_methods_agree_among_crossing_walls_with_and_without_a_cone() {
    for seed in 0..6 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut scene = Scene::new();
        for _ in 0..30 {
            let place = Vec3::new(random.f32() - 0.5, 0.0, random.f32() - 0.5).normalize()
                * (4.0 + 8.0 * random.f32());
            let shape = ColliderShape::cuboid(0.3 + 2.5 * random.f32(), 2.0, 0.1);
            let body = blocker(&mut scene.graph, at("Wall", place + Vec3::X * 200.0), shape);
            scene.graph[body].set_rotation_y(random.f32() * 3.0);
        }
        let cone = if seed % 2 == 0 { 360.0 } else { 100.0 };
        let mut play = both_methods(
            scene,
            [200.0, 0.0, 0.0],
            caster().with_cone_angle(cone).with_near_radius(1.0),
        );
        assert_methods_agree(&mut play, &format!("seed {seed}"));
    }
}

#[test]
fn rays_do_not_see_through_walls_on_the_first_frame() {
    let mut play = Play::start(yard(caster().with_method(Method::Rays { offset: 0.0 })));
    for _ in 0..10 {
        assert!(!sees_point(&mut play, "Eye", [-3.0, 0.0, 5.0]));
        play.step(1);
    }
}

#[test]
fn low_tables_sensors_other_layers_and_the_own_body_do_not_block() {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let slab = || ColliderShape::cuboid(0.5, 2.0, 0.5);
    wall(graph, "Table", [3.0, 0.4, 0.0], [1.0, 0.8, 1.0]);
    let sensor = blocker(graph, at("Sensor", [-3.0, 0.0, 0.0]), slab());
    let sensor = graph[sensor].children()[0];
    graph[sensor]
        .cast_mut::<Collider>()
        .unwrap()
        .set_is_sensor(true);
    let window = blocker(graph, at("Window", [0.0, 0.0, 3.0]), slab());
    set_layer(graph, window, LayerId::DEFAULT);
    let ignored = blocker(graph, at("Ignored", [0.0, 0.0, -3.0]), slab());
    set_layer(graph, ignored, LayerId::DARK_ONLY);
    let body = blocker(graph, at("Body", Vec3::ZERO), slab());
    graph[body]
        .cast_mut::<RigidBody>()
        .unwrap()
        .set_body_type(RigidBodyType::KinematicPositionBased);

    let walls = LayerMask::from(LayerId::WALLS).with(LayerId::DARK_ONLY);
    let caster = caster()
        .with_wall_mask(walls)
        .with_ignore_mask(LayerId::DARK_ONLY.into());
    for (name, method) in [
        ("Exact", Method::Exact),
        ("Rays", Method::Rays { offset: 1e-4 }),
    ] {
        let eye = eye(graph, name, Vec3::ZERO, caster.clone().with_method(method));
        graph.link_nodes(eye, body);
    }
    let mut play = Play::start(scene);
    play.step(8);
    for method in ["Exact", "Rays"] {
        assert!(
            (area(&mut play, method) / CIRCLE - 1.0).abs() < 1e-4,
            "{method}"
        );
    }
}

#[test]
fn a_lamp_fixed_to_the_levels_own_body_is_still_blocked_by_it() {
    let mut scene = yard(caster());
    let find = |name| scene.graph.find_by_name_from_root(name).unwrap().0;
    let (eye, wall) = (find("Eye"), find("Wall"));
    scene.graph.update_hierarchical_data();
    scene.graph.link_nodes_keep_global_transform(eye, wall);
    assert!(!sees_point(
        &mut Play::start(scene),
        "Eye",
        [-3.0, 0.0, 5.0]
    ));
}

#[test]
fn walls_can_move_change_layer_come_and_go_during_play() {
    let mut play = Play::start(yard(caster()));
    let behind = [-3.0, 0.0, 5.0];
    let wall_node = play.node("Wall");
    play.teleport("Wall", [-10.0, 1.25, 8.0]);
    assert!(sees_point(&mut play, "Eye", behind));
    play.teleport("Wall", [-10.0, 1.25, 2.0]);
    assert!(!sees_point(&mut play, "Eye", behind));

    play.scene(|scene| set_layer(&mut scene.graph, wall_node, LayerId::DEFAULT));
    assert!(sees_point(play.step(1), "Eye", behind));
    play.scene(|scene| wall(&mut scene.graph, "New", [-2.0, 1.0, 3.0], [2.0, 2.0, 0.2]));
    assert!(!sees_point(play.step(1), "Eye", behind));
    let set_sensor = |play: &mut Play, is_sensor| {
        let body = play.node("New");
        play.scene(|scene| {
            let collider = scene.graph[body].children()[1];
            scene.graph[collider]
                .cast_mut::<Collider>()
                .unwrap()
                .set_is_sensor(is_sensor)
        });
        sees_point(play.step(1), "Eye", behind)
    };
    assert!(set_sensor(&mut play, true) && !set_sensor(&mut play, false));
    remove(&mut play, "New");
    assert!(sees_point(&mut play, "Eye", behind));
}

#[test]
fn walls_that_arrive_during_play_give_the_same_fan_once_they_are_indexed() {
    let mut play = Play::start(yard(caster()));
    play.scene(|scene| {
        for index in 0..100 {
            let place = Vec3::X.rotate_y(index as f32) * (3.0 + index as f32 / 20.0);
            wall(
                &mut scene.graph,
                &format!("Post {index}"),
                place,
                [0.1, 4.0, 0.1],
            );
        }
    });
    let loose = area(play.step(1), "Eye");
    for _ in 0..40 {
        assert!((area(play.step(10), "Eye") / loose - 1.0).abs() < 1e-5);
    }
    remove(&mut play, "Post 0");
    assert!(area(&mut play, "Eye") > loose + 0.1);
}

#[test]
fn a_collider_that_is_not_a_number_is_named_and_the_rest_still_block() {
    let mut scene = yard(caster());
    let broken = fyrox::scene::collider::ColliderBuilder::new(at("Bent Pipe", [5.0, 0.0, 0.0]))
        .with_shape(ColliderShape::Cuboid(fyrox::scene::collider::CuboidShape {
            half_extents: Vector3::repeat(f32::NAN),
        }))
        .build(&mut scene.graph);
    set_layer(&mut scene.graph, broken, LayerId::WALLS);
    let mut play = Play::start(scene);
    assert!(!sees_point(&mut play, "Eye", [-3.0, 0.0, 5.0]));
    assert!(
        play.log()
            .iter()
            .any(|line| line.contains("Bent Pipe") && line.contains("NaN"))
    );
}
