use fyrox::{
    core::{
        pool::{Handle, ObjectOrVariant},
        reflect::prelude::*,
        type_traits::prelude::*,
        variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};

use super::LayerId;
use crate::saved::Stamp;

/// Puts its node, with its children, on a layer. A child with a script of its own keeps that layer.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3e6c1b0a-8f57-4a0e-b1c3-2f4d9a7e5b10")]
#[visit(optional, post_visit_method = "stamp")]
pub struct OnLayer {
    /// The layer of this node and its children.
    pub layer: InheritableVariable<LayerId>,
}

impl OnLayer {
    /// A script for `layer`.
    pub fn new(layer: LayerId) -> Self {
        Self {
            layer: layer.into(),
        }
    }
}

impl ScriptTrait for OnLayer {}

/// The layer that `node` is on, through its own script or its nearest ancestor's.
pub fn layer_of(graph: &Graph, node: Handle<impl ObjectOrVariant<Node>>) -> LayerId {
    let mut handle = node.to_base();
    while let Ok(node) = graph.try_get_node(handle) {
        if let Some(script) = node.try_get_script::<OnLayer>() {
            return *script.layer;
        }
        handle = node.parent();
    }
    LayerId::DEFAULT
}

/// Puts `node`, with its children, on `layer`. A node that is gone is left alone.
pub fn set_layer(graph: &mut Graph, node: Handle<impl ObjectOrVariant<Node>>, layer: LayerId) {
    if let Ok(node) = graph.try_get_node_mut(node.to_base()) {
        match node.try_get_script_mut::<OnLayer>() {
            Some(script) => *script.layer = layer,
            None => node.add_script(OnLayer::new(layer)),
        }
    }
}
