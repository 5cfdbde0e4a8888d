//! Every call into the engine's physics.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::Collider,
        dim2,
        graph::{Graph, physics},
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use glam::{Vec3, Vec3Swizzles};

use super::Plane;
use crate::convert::{ToFyrox, ToGlam};

/// Where a ray meets a collider.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub collider: Handle<Node>,
    pub distance: f32,
    pub normal: Vec3,
}

/// Casts rays, reusing its buffers.
#[derive(Default)]
pub(super) struct RayCaster {
    solid: Vec<physics::Intersection>,
    flat: Vec<dim2::physics::Intersection>,
}

impl RayCaster {
    /// The nearest hit that `blocks` accepts, within `length` along the unit `direction`.
    pub(super) fn cast(
        &mut self,
        graph: &Graph,
        plane: Plane,
        (origin, direction, length): (Vec3, Vec3, f32),
        blocks: impl Fn(&Hit) -> bool,
    ) -> Option<Hit> {
        let options = physics::RayCastOptions {
            ray_origin: origin.to_fyrox().into(),
            ray_direction: direction.to_fyrox(),
            max_len: length,
            groups: Default::default(),
            sort_results: false,
        };
        graph.physics.cast_ray(options, &mut self.solid);
        self.flat.clear();
        if plane == Plane::XY {
            let options = dim2::physics::RayCastOptions {
                ray_origin: origin.xy().to_fyrox().into(),
                ray_direction: direction.xy().to_fyrox(),
                max_len: length,
                groups: Default::default(),
                sort_results: false,
            };
            graph.physics2d.cast_ray(options, &mut self.flat);
        }
        let solid = self.solid.iter().map(|hit| Hit {
            collider: hit.collider.to_base(),
            distance: hit.toi,
            normal: hit.normal.to_glam(),
        });
        let flat = self.flat.iter().map(|hit| Hit {
            collider: hit.collider.to_base(),
            distance: hit.toi,
            normal: hit.normal.to_glam().extend(0.0),
        });
        // The engine returns every hit, those on sensors included.
        let is_solid = |hit: &Hit| {
            graph
                .try_get_node(hit.collider)
                .is_ok_and(is_solid_collider)
        };
        solid
            .chain(flat)
            .filter(|hit| is_solid(hit) && blocks(hit))
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}

/// Whether `node` is a 3D or 2D collider, and no sensor.
pub(super) fn is_solid_collider(node: &Node) -> bool {
    is_sensor(node) == Some(false)
}

/// Whether `node` is a sensor, if it is a 3D or 2D collider.
pub(super) fn is_sensor(node: &Node) -> Option<bool> {
    match node.cast::<Collider>() {
        Some(collider) => Some(collider.is_sensor()),
        None => node
            .cast::<dim2::collider::Collider>()
            .map(|it| it.is_sensor()),
    }
}

/// The kind of body that `node` is, if it is a 3D or 2D one.
pub(super) fn body_type(node: &Node) -> Option<RigidBodyType> {
    match node.cast::<RigidBody>() {
        Some(body) => Some(body.body_type()),
        None => node
            .cast::<dim2::rigidbody::RigidBody>()
            .map(|body| body.body_type()),
    }
}
