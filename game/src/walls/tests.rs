//! The meshes and colliders that walls are built into.

use crate::{
    convert::ToGlam,
    walls::{self, Stretch, Wall, WallBuilder},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        graph::{Graph, physics::RayCastOptions},
        mesh::buffer::{VertexAttributeUsage as Usage, VertexReadTrait},
        node::Node,
    },
};
use glam::{Vec2, Vec3};
use std::collections::HashMap;

fn built(walls: impl IntoIterator<Item = Wall>) -> (Graph, Vec<Handle<Node>>) {
    let mut graph = Graph::new();
    let nodes = walls
        .into_iter()
        .map(|wall| wall.build(&mut graph, walls::default_material()))
        .collect();
    walls::rebuild(&mut graph);
    for _ in 0..3 {
        graph.update([1.0, 1.0].into(), 0.01, Default::default());
    }
    (graph, nodes)
}

/// Each corner's place in the world, and its texture coordinates.
fn triangles(graph: &Graph, node: Handle<Node>) -> Vec<[(Vec3, Vec2); 3]> {
    let (data, transform) = (
        graph[node].as_mesh().surfaces()[0].data(),
        graph[node].global_transform().to_glam(),
    );
    let data = data.data_ref();
    let corner = |index: u32| {
        let vertex = data.vertex_buffer.get(index as usize).unwrap();
        let position =
            transform.transform_point3(vertex.read_3_f32(Usage::Position).unwrap().to_glam());
        (
            position,
            vertex.read_2_f32(Usage::TexCoord0).unwrap().to_glam(),
        )
    };
    data.geometry_buffer
        .iter()
        .map(|triangle| triangle.0.map(corner))
        .collect()
}

/// Positive if the triangles face outward.
fn volume(graph: &Graph, node: Handle<Node>) -> f32 {
    triangles(graph, node)
        .iter()
        .map(|[a, b, c]| a.0.dot(b.0.cross(c.0)) / 6.0)
        .sum()
}

fn random_wall(random: &mut fastrand::Rng) -> Wall {
    let on_grid = random.bool();
    let mut axis = || {
        if on_grid {
            random.i32(-4..=4) as f32
        } else {
            random.f32() * 8.0 - 4.0
        }
    };
    let points: Vec<_> = (0..7).map(|_| [axis(), axis()]).collect();
    let mut wall = Wall::through(points[..random.usize(2..7)].to_vec())
        .with_thickness(0.1 + 0.1 * random.u8(..4) as f32);
    wall.outline.closed = random.bool();
    if random.bool() {
        wall.cut(points[6], 1.0, Stretch::Opening);
    }
    wall
}

#[test]
fn a_room_is_mitred() {
    let (graph, nodes) = built([Wall::room([0.0, 0.0], [8.0, 6.0])]);
    assert!((volume(&graph, nodes[0]) - (8.2 * 6.2 - 7.8 * 5.8) * 2.5).abs() < 1e-3);
    assert_eq!(triangles(&graph, nodes[0]).len(), 32);
}

#[test]
fn any_wall_is_closed_and_has_textures_at_world_scale() {
    let mut random = fastrand::Rng::with_seed(4);
    for case in 0..150 {
        let (graph, nodes) = built([(); 3].map(|()| random_wall(&mut random)));
        for node in nodes {
            let mut edges = HashMap::new();
            for triangle in triangles(&graph, node) {
                for i in 0..3 {
                    let ((from, from_uv), (to, to_uv)) = (triangle[i], triangle[(i + 1) % 3]);
                    assert!(
                        (from.distance(to) - from_uv.distance(to_uv)).abs() < 1e-3,
                        "case {case}"
                    );
                    let [from, to] =
                        [from, to].map(|point| (point + 0.0).to_array().map(f32::to_bits));
                    *edges.entry((from, to)).or_insert(0) += 1;
                    *edges.entry((to, from)).or_insert(0) -= 1;
                }
            }
            assert!(
                edges.values().all(|&balance| balance == 0),
                "case {case} has an open edge"
            );
            assert!(volume(&graph, node) > -1e-4, "case {case} is inside out");
        }
    }
}

#[test]
fn trimmed_walls_leave_no_crack_and_do_not_overlap() {
    let mut random = fastrand::Rng::with_seed(5);
    for case in 0..60 {
        let mut walls = [(); 3].map(|()| random_wall(&mut random));
        for wall in &mut walls {
            (0..9).for_each(|index| wall.outline.set_stretch(index, Stretch::Solid));
        }
        let (graph, nodes) = built(walls.clone());
        let tops: Vec<_> = nodes
            .iter()
            .flat_map(|&node| triangles(&graph, node))
            .filter(|t| t.iter().all(|c| c.0.y > 1.0))
            .collect();
        let covers = |point: Vec2, margin: f32| {
            let inside = |top: &&[(Vec3, Vec2); 3]| {
                (0..3).all(|i| {
                    (top[(i + 1) % 3].1 - top[i].1)
                        .normalize()
                        .perp_dot(point - top[i].1)
                        < -margin
                })
            };
            tops.iter().filter(inside).count()
        };
        for segment in walls
            .iter()
            .flat_map(|wall| wall.outline.segments())
            .filter(|segment| segment.length() > 0.0)
        {
            for step in 0..=200 {
                let point = segment.from.lerp(segment.to, step as f32 / 200.0);
                assert!(
                    covers(point, -1e-5) > 0,
                    "case {case} has a hole at {point}"
                );
                // Two walls' tops may share a millimetre, and the tip of a sharp corner.
                let near_corner = walls
                    .iter()
                    .flat_map(|wall| wall.outline.points())
                    .any(|corner| corner.distance(point) < 0.7);
                assert!(
                    covers(point, 0.004) < 2 || near_corner,
                    "case {case} is doubled at {point}"
                );
            }
        }
    }
}

#[test]
fn walls_that_meet_share_no_volume_and_let_no_ray_between() {
    let lines = [
        [[0.0, 0.0], [4.0, 0.0]],
        [[4.0, 0.0], [4.0, 4.0]],
        [[2.0, 0.0], [2.0, 4.0]],
        [[0.0, 0.0], [3.0, 0.0]],
    ];
    let (graph, nodes) = built(lines.map(Wall::through));
    let total: f32 = nodes.iter().map(|&node| volume(&graph, node)).sum();
    assert!((total - 12.2 * 0.2 * 2.5).abs() < 0.003, "{total}");
    for step in -20..=20 {
        let z = 0.1 + step as f32 * 1e-7;
        let options = RayCastOptions {
            ray_origin: [1.0, 1.0, z].into(),
            ray_direction: [1.0, 0.0, 0.0].into(),
            max_len: 2.0,
            groups: Default::default(),
            sort_results: false,
        };
        let mut hits = Vec::new();
        graph.physics.cast_ray(options, &mut hits);
        assert!(!hits.is_empty());
    }
}

#[test]
fn only_the_walls_near_a_change_are_built_again() {
    let (mut graph, nodes) =
        built((0..10).map(|i| Wall::room([4.0 * i as f32, 0.0], [4.0 * (i + 1) as f32, 4.0])));
    let whole = volume(&graph, nodes[0]);
    let mut builder = WallBuilder::default();
    let key = |graph: &Graph| graph[nodes[5]].as_mesh().surfaces()[0].data().key();
    let before = key(&graph);
    builder.update(&mut graph);
    assert_eq!((builder.update(&mut graph), key(&graph)), (0, before));
    assert!(volume(&graph, nodes[1]) < 0.8 * whole);
    graph.remove_node(nodes[0]);
    assert_eq!(builder.update(&mut graph), 1);
    assert!(
        (volume(&graph, nodes[1]) - whole).abs() < 1e-3,
        "the shared side is back"
    );
}

#[test]
fn a_wall_with_impossible_numbers_keeps_its_last_shape() {
    let (mut graph, nodes) = built([
        Wall::room([0.0, 0.0], [8.0, 6.0]),
        Wall::through([[1.0, 1.0]]),
        Wall::through([[f32::NAN, 0.0], [1.0, 0.0]]),
    ]);
    let before = volume(&graph, nodes[0]);
    let mut builder = WallBuilder::default();
    for bad in [f32::NAN, f32::INFINITY, 1e30] {
        *graph[nodes[0]]
            .try_get_script_mut::<Wall>()
            .unwrap()
            .thickness = bad;
        builder.update(&mut graph);
        assert_eq!(
            (builder.update(&mut graph), volume(&graph, nodes[0])),
            (0, before)
        );
    }
}
