//! The body of a player or a guard, the same way in 3D and in 2D physics.

use crate::{
    convert::{ToFyrox, ToGlam},
    models::standing_on,
    sight::Plane,
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    plugin::error::GameError,
    scene::{
        base::BaseBuilder,
        collider::{BitMask, ColliderBuilder, ColliderShape},
        dim2,
        graph::{
            Graph,
            physics::{CoefficientCombineRule, Intersection, RayCastOptions},
        },
        node::Node,
        rigidbody::{RigidBody, RigidBodyBuilder},
    },
};
use glam::{Vec2, Vec3};

const RADIUS: f32 = 0.35;
/// Less than the radius, so that a body's middle never gets into a wall.
const LONGEST_STEP: f32 = 0.3;
const HEIGHT: f32 = 1.4;

/// An upright body with its feet at its origin, which slides along walls.
pub(super) fn walker(graph: &mut Graph, base: BaseBuilder, plane: Plane) -> Handle<Node> {
    let collider = BaseBuilder::new().with_name("Collider");
    match plane {
        Plane::XZ => {
            let (feet, head) = (Vector3::y() * RADIUS, Vector3::y() * (HEIGHT - RADIUS));
            let collider = ColliderBuilder::new(collider)
                .with_shape(ColliderShape::capsule(feet, head, RADIUS))
                .with_friction(0.0)
                .with_friction_combine_rule(CoefficientCombineRule::Min)
                .build(graph);
            let body = RigidBodyBuilder::new(base.with_child(collider));
            let body = body.with_locked_rotations(true).with_gravity_scale(0.0);
            body.with_can_sleep(false).build(graph).to_base()
        }
        Plane::XY => {
            let collider = dim2::collider::ColliderBuilder::new(collider)
                .with_shape(dim2::collider::ColliderShape::ball(RADIUS))
                .with_friction(0.0)
                .with_friction_combine_rule(CoefficientCombineRule::Min)
                .build(graph);
            let body = dim2::rigidbody::RigidBodyBuilder::new(base.with_child(collider));
            let body = body.with_rotation_locked(true).with_gravity_scale(0.0);
            body.with_can_sleep(false).build(graph).to_base()
        }
    }
}

/// Fyrox's physics reads a rotation of exactly half a turn as some other angle, and writes that
/// back to the node. Most of a degree to one side is enough to avoid it.
pub(super) fn avoid_half_turn(graph: &mut Graph, node: Handle<Node>) {
    let local = **graph[node].local_transform().rotation();
    let mut rotations = [world_rotation(graph, node), local].into_iter();
    if let Some(axis) = rotations
        .find(|it| it.w.abs() < 0.003)
        .and_then(|it| it.axis())
    {
        graph[node].set_rotation(local * UnitQuaternion::from_axis_angle(&axis, 0.013));
    }
}

/// The graph's own `global_rotation` has that same fault.
fn world_rotation(graph: &Graph, node: Handle<Node>) -> UnitQuaternion<f32> {
    graph.try_get_node(node).map_or_else(
        |_| UnitQuaternion::identity(),
        |node| world_rotation(graph, node.parent()) * **node.local_transform().rotation(),
    )
}

/// The body of a player or a guard.
#[derive(Clone, Copy)]
pub(super) struct Walker {
    pub(super) node: Handle<Node>,
    pub(super) plane: Plane,
    pub(super) position: Vec3,
}

impl Walker {
    pub(super) fn of(graph: &Graph, node: Handle<Node>) -> Result<Self, GameError> {
        let body = graph.try_get_node(node)?;
        let plane = if body.cast::<RigidBody>().is_some() {
            Plane::XZ
        } else if body.cast::<dim2::rigidbody::RigidBody>().is_some() {
            Plane::XY
        } else {
            return Err(GameError::str(format!(
                "Node \"{}\" cannot walk. Put its script on a 3D or 2D rigid body.",
                body.name()
            )));
        };
        let position = body.global_position().to_glam();
        Ok(Self {
            node,
            plane,
            position,
        })
    }

    /// The way to a place, along the plane.
    pub(super) fn way_to(&self, place: Vec3) -> Vec2 {
        self.plane.flatten(place - self.position)
    }

    /// Whether a place is within `distance`, and on this floor.
    pub(super) fn is_near(&self, place: Vec3, distance: f32) -> bool {
        let same_floor = self.plane == Plane::XY || (place.y - self.position.y).abs() < HEIGHT;
        same_floor && self.way_to(place).length() <= distance
    }

    pub(super) fn walk(&self, graph: &mut Graph, velocity: Vec2, dt: f32) {
        // On a slow machine the engine catches up in one long step, which would jump walls.
        let velocity = velocity.clamp_length_max(LONGEST_STEP / dt);
        // A level with no floor collider is walked at one height, so nobody falls for ever.
        let falls = self.plane == Plane::XZ && self.has_ground(graph);
        let node = &mut graph[self.node];
        if let Some(body) = node.cast_mut::<RigidBody>() {
            let sinking = if falls {
                body.lin_vel().y.min(0.0)
            } else {
                0.0
            };
            body.set_lin_vel(self.plane.lift(velocity, sinking).to_fyrox());
            let gravity = f32::from(u8::from(falls));
            if body.gravity_scale() != gravity {
                body.set_gravity_scale(gravity);
            }
        } else if let Some(body) = node.cast_mut::<dim2::rigidbody::RigidBody>() {
            body.set_lin_vel(velocity.to_fyrox());
        }
    }

    pub(super) fn facing(&self, graph: &Graph) -> Vec2 {
        let forward = world_rotation(graph, self.node) * standing_on(self.plane) * Vector3::z();
        self.plane.flatten(forward.to_glam()).normalize_or(Vec2::Y)
    }

    /// Turns towards `direction` by at most `limit` radians. Returns the angle that is left.
    pub(super) fn turn(&self, graph: &mut Graph, direction: Vec2, limit: f32) -> f32 {
        let (standing, facing) = (standing_on(self.plane), self.facing(graph));
        let angle = direction
            .try_normalize()
            .map_or(0.0, |to| facing.angle_to(to));
        let step = angle.clamp(-limit.abs(), limit.abs());
        if step.abs() > 1e-3 {
            let facing = self.plane.lift(Vec2::from_angle(step).rotate(facing), 0.0);
            let upright =
                UnitQuaternion::face_towards(&facing.to_fyrox(), &(standing * Vector3::y()));
            let parent = world_rotation(graph, graph[self.node].parent());
            graph[self.node].set_rotation(parent.inverse() * upright * standing.inverse());
            avoid_half_turn(graph, self.node);
        }
        (angle - step).abs()
    }

    fn has_ground(&self, graph: &Graph) -> bool {
        let options = RayCastOptions {
            ray_origin: (self.position + Vec3::Y * RADIUS).to_fyrox().into(),
            ray_direction: -Vector3::y(),
            max_len: 100.0,
            groups: Default::default(),
            sort_results: false,
        };
        let mut hits: Vec<Intersection> = Vec::new();
        graph.physics.cast_ray(options, &mut hits);
        let mut colliders = hits
            .iter()
            .filter_map(|hit| graph.try_get(hit.collider).ok());
        // A curtain is in no solver group, and would hold nobody up.
        colliders.any(|collider| {
            collider.parent() != self.node
                && !collider.is_sensor()
                && collider.solver_groups().memberships != BitMask::none()
        })
    }
}
