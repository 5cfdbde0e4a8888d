//! A slab for walls to stand on.

use super::{collider_for, footprint::anticlockwise, parts::mesh, prism::prism};
use crate::{convert::ToFyrox, models::paint, sight::Plane};
use fyrox::{
    core::pool::Handle,
    scene::{base::BaseBuilder, graph::Graph, node::Node},
};
use glam::{Mat4, Vec2};

const THICKNESS: f32 = 0.2;

/// Just above the editor's grid, which would flicker through it, and above the walls' feet.
const TOP: f32 = 0.004;

/// Builds "Floor" between two opposite corners, with textures at the same scale as walls'.
/// On XZ its top is at the walls' feet, and it has a collider. On XY it lies just behind the walls.
pub fn floor(
    graph: &mut Graph,
    plane: Plane,
    corner: impl Into<Vec2>,
    opposite: impl Into<Vec2>,
) -> Handle<Node> {
    let (corner, opposite) = (corner.into(), opposite.into());
    let (half, middle) = ((opposite - corner) / 2.0, (opposite + corner) / 2.0);
    let position = plane.lift(middle, if plane == Plane::XY { THICKNESS } else { 0.0 });
    let outline = anticlockwise(&[-half, half.with_y(-half.y), half, half.with_x(-half.x)]);
    let geometry = prism(
        &[outline],
        plane,
        -THICKNESS..TOP,
        &Mat4::from_translation(position),
    );
    let material = paint(plane, 128, 140, 156);
    let floor = mesh(
        graph,
        BaseBuilder::new().with_name("Floor"),
        plane,
        geometry,
        material,
    );
    graph[floor].set_position(position.to_fyrox());
    if plane == Plane::XZ {
        collider_for(graph, floor);
    }
    floor
}
