//! Rigid bodies and box colliders, the same way in 3D and in 2D physics.

use crate::sight::Plane;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape, InteractionGroups},
        dim2,
        graph::Graph,
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use glam::Vec3;

/// A body with no collider yet.
pub(crate) fn body(
    graph: &mut Graph,
    base: BaseBuilder,
    plane: Plane,
    kind: RigidBodyType,
) -> Handle<Node> {
    match plane {
        Plane::XZ => RigidBodyBuilder::new(base)
            .with_body_type(kind)
            .build(graph)
            .to_base(),
        Plane::XY => dim2::rigidbody::RigidBodyBuilder::new(base)
            .with_body_type(kind)
            .build(graph)
            .to_base(),
    }
}

/// Gives `body` a box that stands on its origin. On XY the box is its footprint.
pub(crate) fn add_box(
    graph: &mut Graph,
    body: Handle<Node>,
    plane: Plane,
    size: Vec3,
    solver_groups: InteractionGroups,
) {
    let (base, half) = (BaseBuilder::new().with_name("Collider"), size / 2.0);
    let collider: Handle<Node> = match plane {
        Plane::XZ => {
            let collider = ColliderBuilder::new(base)
                .with_shape(ColliderShape::cuboid(half.x, half.y, half.z))
                .with_solver_groups(solver_groups)
                .build(graph);
            graph[collider].set_position_xyz(0.0, half.y, 0.0);
            collider.to_base()
        }
        Plane::XY => dim2::collider::ColliderBuilder::new(base)
            .with_shape(dim2::collider::ColliderShape::cuboid(half.x, half.z))
            .with_solver_groups(solver_groups)
            .build(graph)
            .to_base(),
    };
    graph.link_nodes(collider, body);
}
