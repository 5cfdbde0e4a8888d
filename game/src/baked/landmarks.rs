//! The nodes that baked light has to know of, found in one pass over a scene.

use fyrox::{
    core::pool::Handle,
    fxhash::FxHashSet,
    graph::{SceneGraph, SceneGraphNode},
    scene::{
        animation::AnimationPlayer, graph::Graph, light::BaseLight, mesh::Mesh, node::Node,
        terrain::Terrain,
    },
    script::ScriptTrait,
};

use super::{Lightmaps, Preview};
use crate::layers::Layers;

/// It holds for as long as the graph keeps its shape. Disabled nodes are listed too.
#[derive(Default)]
pub(super) struct Landmarks {
    lightmaps: Option<Handle<Node>>,
    preview: Option<Handle<Node>>,
    layers: Option<Handle<Node>>,
    pub meshes: Vec<Handle<Node>>,
    pub lights: Vec<Handle<Node>>,
    pub terrains: Vec<Handle<Node>>,
    /// Nodes that an animation drives, and coarser levels of detail, which lie inside the finest.
    pub restless: FxHashSet<Handle<Node>>,
}

impl Landmarks {
    pub fn of(graph: &Graph) -> Self {
        let mut found = Self::default();
        for (handle, node) in graph.pair_iter() {
            if node.has_scripts_assigned() {
                let holder = |has_script: bool| has_script.then_some(handle);
                found.lightmaps = found.lightmaps.or(holder(node.has_script::<Lightmaps>()));
                found.preview = found.preview.or(holder(node.has_script::<Preview>()));
                found.layers = found.layers.or(holder(node.has_script::<Layers>()));
            }
            if node.cast::<Mesh>().is_some() {
                found.meshes.push(handle);
            } else if node.cast::<Terrain>().is_some() {
                found.terrains.push(handle);
            } else if let Some(player) = node.cast::<AnimationPlayer>() {
                let animations = player.animations().iter();
                let bindings = animations.flat_map(|it| it.track_bindings().values());
                found.restless.extend(bindings.map(|it| it.target));
            } else if node.component_ref::<BaseLight>().is_some() {
                found.lights.push(handle);
            }
            if let Some(group) = node.lod_group() {
                let coarse = group.levels.iter().filter(|level| level.begin() > 0.0);
                found.restless.extend(coarse.flat_map(|it| &it.objects));
            }
        }
        found
    }

    pub fn lightmaps<'a>(&self, graph: &'a Graph) -> Option<&'a Lightmaps> {
        script(graph, self.lightmaps)
    }

    pub fn preview<'a>(&self, graph: &'a Graph) -> Option<&'a Preview> {
        script(graph, self.preview)
    }

    pub fn layers<'a>(&self, graph: &'a Graph) -> &'a Layers {
        script(graph, self.layers).unwrap_or(Layers::built_in())
    }
}

fn script<S: ScriptTrait>(graph: &Graph, holder: Option<Handle<Node>>) -> Option<&S> {
    graph.try_get_node(holder?).ok()?.try_get_script()
}
