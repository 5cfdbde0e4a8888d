//! Height: an object in the fan is still unseen behind low cover, or on another floor.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use glam::Vec3;

use super::{footprint::Footprint, survey::Object};
use crate::{
    layers::layer_of,
    nodes::lineage,
    sight::{
        Plane,
        caster::Outlook,
        physics::{Hit, RayCaster, body_type},
        sighting::{Sighting, own_body},
    },
};

/// An object whose top is below a caster's feet, or this far below its eye, may be on another floor.
const SAME_FLOOR: f32 = 1.8;

/// Rays stop this short, so that a coin is not hidden by the floor that it lies on.
const CLEARANCE: f32 = 0.02;

/// The most rays to each part of an object.
const RAYS_PER_PART: usize = 8;

/// A figure's lowest and highest Y.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Heights {
    bottom: f32,
    top: f32,
}

impl Heights {
    pub(super) fn of([min, max]: [Vec3; 2]) -> Self {
        Self {
            bottom: min.y,
            top: max.y,
        }
    }

    fn are_on_floor_of(self, &Outlook { eye, feet, .. }: &Outlook) -> bool {
        self.bottom <= eye.y && self.top >= feet.clamp(eye.y - SAME_FLOOR, eye.y)
    }

    /// Whether the fan has the whole answer, as it does at eye level.
    pub(super) fn are_in_the_open(self, sighting: &Sighting) -> bool {
        let outlook = &sighting.outlook;
        outlook.plane == Plane::XY
            || outlook.ignores_walls
            || self.are_on_floor_of(outlook) && (self.top >= outlook.eye.y || !sighting.has_cover)
    }
}

/// Whether no line from the eye reaches a figure of `object` that has these heights.
pub(super) fn is_covered<'a>(
    graph: &Graph,
    sighting: &Sighting,
    (object, heights): (&Object, Heights),
    parts: impl Iterator<Item = &'a Footprint>,
    rays: &mut RayCaster,
) -> bool {
    if heights.are_in_the_open(sighting) {
        return false;
    }
    let (outlook, eye) = (&sighting.outlook, sighting.outlook.eye);
    let is_on_my_floor = heights.are_on_floor_of(outlook);
    let ((me, _), root) = (own_body(graph, sighting.node), object.root);
    if object.is_one_thing(sighting.node) && is_under(graph, sighting.node, root)
        || is_under(graph, root, me)
    {
        return false;
    }
    if !sighting.has_physics {
        return !sighting.seen.contains(&root);
    }

    let blocks = |hit: &Hit| {
        let layer = layer_of(graph, hit.collider);
        let body = graph
            .try_get_node(graph[hit.collider].parent())
            .ok()
            .and_then(body_type);
        let is_floor =
            !is_on_my_floor && body == Some(RigidBodyType::Static) && hit.normal.y.abs() > 0.7;
        (outlook.walls.contains(layer) || is_floor && !outlook.ignored.contains(layer))
            && hit.distance > 0.0
            && !is_under(graph, hit.collider, root)
            && !is_under(graph, hit.collider, me)
    };
    let height = if heights.top < eye.y {
        heights.top + CLEARANCE
    } else {
        heights.bottom - CLEARANCE
    };
    let spots = parts.flat_map(|part| {
        let rim = part
            .points
            .iter()
            .step_by(part.points.len().div_ceil(RAYS_PER_PART));
        std::iter::once((part.min + part.max) / 2.0).chain(rim.copied())
    });
    let mut spots = spots
        .filter(|spot| sighting.fan.contains(Plane::XZ.flatten(*spot)))
        .peekable();
    // With no spot in the fan, a carpet or a sliver crosses it, and there is nothing to aim at.
    spots.peek().is_some()
        && spots.all(|spot| {
            let (direction, length) = (spot.with_y(height) - eye).normalize_and_length();
            rays.cast(graph, Plane::XZ, (eye, direction, length), blocks)
                .is_some()
        })
}

/// Whether `node` is `ancestor`, or below it.
fn is_under(graph: &Graph, node: Handle<Node>, ancestor: Handle<Node>) -> bool {
    lineage(graph, node).any(|it| it == ancestor)
}
