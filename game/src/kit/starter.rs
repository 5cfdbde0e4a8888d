//! A small level that plays at once.

use super::{camera, goal, guard, player};
use crate::{
    convert::ToFyrox,
    models::pivot,
    sight::Plane,
    walls::{self, Stretch, Wall},
};
use fyrox::{
    core::{algebra::UnitQuaternion, color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        light::{BaseLightBuilder, directional::DirectionalLightBuilder},
        node::Node,
    },
};

/// Builds "Level": three rooms in a row, with a door, a guard who patrols the middle one, a goal
/// in the last, and a player, a camera and on XZ a light. The way to the goal is straight up the screen.
pub fn starter_level(graph: &mut Graph, plane: Plane) -> Handle<Node> {
    let mut parts = Vec::new();
    let mut rooms = [
        Wall::room([-4.0, -3.0], [4.0, 3.0]),
        Wall::room([-8.0, 3.0], [8.0, 10.0]),
        Wall::room([-4.0, 10.0], [4.0, 15.0]),
        Wall::through([[3.0, 5.0], [3.0, 6.5]]),
    ];
    rooms[0].cut([0.0, 3.0], 1.6, Stretch::Door);
    rooms[2].cut([0.0, 10.0], 2.0, Stretch::Opening);
    let material = match plane {
        Plane::XZ => walls::default_material(),
        Plane::XY => walls::flat_material(),
    };
    for room in rooms {
        parts.push(
            room.with_height(2.0)
                .with_plane(plane)
                .build(graph, material.clone()),
        );
    }

    let guard = guard(graph, plane, &[[-5.5, 0.0], [6.5, 0.0]]);
    let goal = goal(graph, plane);
    for (node, point) in [(guard, [-0.5, 8.0]), (goal, [0.0, 13.0])] {
        graph[node].set_position(plane.lift(point.into(), 0.0).to_fyrox());
    }
    parts.extend([player(graph, plane), camera(graph, plane), guard, goal]);
    parts.extend((plane == Plane::XZ).then(|| sun(graph)));

    let level = pivot(graph, graph.get_root(), "Level");
    parts.push(walls::floor(graph, plane, [-8.5, -3.5], [8.5, 15.5]));
    for part in parts {
        graph.link_nodes(part, level);
    }
    graph.update_hierarchical_data_for_descendants(level);
    walls::rebuild(graph);
    level
}

fn sun(graph: &mut Graph) -> Handle<Node> {
    let light = BaseLightBuilder::new(BaseBuilder::new().with_name("Sun"))
        .with_color(Color::opaque(255, 244, 226))
        .with_intensity(1.5)
        .with_scatter_enabled(false);
    let sun = DirectionalLightBuilder::new(light).build(graph);
    graph[sun].set_rotation(UnitQuaternion::from_euler_angles(-0.35, 0.0, 0.3));
    sun.to_base()
}
