//! What other scripts ask, and are told.

use fyrox::{
    core::pool::{Handle, ObjectOrVariant},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptMessagePayload,
};

use super::{LightCaster, physics::RayCaster, stir::Stir, targets::Targets};
use crate::layers::{LayerMask, layer_of};

/// A caster has begun to see a node. Scripts get it after `subscribe_to::<Seen>`.
///
/// It is sent for each node with a layer script, walls aside, and for each rigid body or prefab
/// instance below such a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seen {
    /// The node with the [`LightCaster`].
    pub caster: Handle<Node>,
    /// The node that came into sight.
    pub node: Handle<Node>,
}

/// A caster no longer sees a node of which it sent [`Seen`]. Either may have been removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lost {
    /// The node with the [`LightCaster`].
    pub caster: Handle<Node>,
    /// The node that left its sight.
    pub node: Handle<Node>,
}

impl ScriptMessagePayload for Seen {}
impl ScriptMessagePayload for Lost {}

/// Whether the [`LightCaster`] on `caster` sees any part of `node` or its children.
///
/// The parts are meshes and sprites, else colliders, else the node's position. Height counts: one
/// that crouches behind a crate or stands on another floor is not seen. Nor is one on a layer that
/// is hidden from the caster's team.
pub fn sees(
    graph: &Graph,
    caster: Handle<impl ObjectOrVariant<Node>>,
    node: Handle<impl ObjectOrVariant<Node>>,
) -> bool {
    is_within(graph, caster.to_base(), node.to_base(), 0.0)
}

/// Whether `caster` [`sees`] `node`, or would if that stepped `margin` aside or stood up. A server
/// that tells each client only of such nodes keeps them from popping in.
pub fn nearly_sees(
    graph: &Graph,
    caster: Handle<impl ObjectOrVariant<Node>>,
    node: Handle<impl ObjectOrVariant<Node>>,
    margin: f32,
) -> bool {
    is_within(graph, caster.to_base(), node.to_base(), margin.max(0.0))
}

fn is_within(graph: &Graph, caster: Handle<Node>, node: Handle<Node>, margin: f32) -> bool {
    let script = graph
        .try_get_node(caster)
        .ok()
        .and_then(|it| it.try_get_script::<LightCaster>());
    let Some(sighting) = script
        .and_then(LightCaster::sighting)
        .filter(|_| graph.is_valid_handle(node))
    else {
        return false;
    };
    let mut targets = Targets::default();
    targets.survey.walk(
        graph,
        [(node, layer_of(graph, node))],
        &[],
        LayerMask::NONE,
        |it| it == node,
    );
    targets.measure(
        graph,
        |plane| plane == sighting.outlook.plane,
        &mut Stir::default(),
    );
    let mut parts = Vec::new();
    if targets.find_in_fan(sighting, margin, &mut parts) && margin == 0.0 {
        targets.drop_covered(graph, sighting, &mut parts, &mut RayCaster::default());
    }
    !parts.is_empty()
}
