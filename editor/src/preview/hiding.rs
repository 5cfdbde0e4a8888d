//! What the editor alone leaves out of a drawing.

use duskline::{
    layers::{LayerMask, layer_of},
    stage::{DrawResult, Feature, Frame},
};
use fyrox::{
    core::pool::Handle,
    graph::{SceneGraph, SceneGraphNode},
    scene::{Scene, collider::BitMask, graph::Graph, light::BaseLight, node::Node},
};
use fyroxed_base::scene::GameScene;

#[derive(Default)]
pub(super) struct Hiding {
    pub layers: LayerMask,
    /// The scene's own root, which the editor's gizmos are not under.
    pub root: Handle<Node>,
    /// The selected camera, whose little picture must not show those gizmos.
    pub preview_camera: Handle<Node>,
}

impl Feature for Hiding {
    fn dress(&mut self, scene: &mut Scene, frame: &mut Frame) -> DrawResult {
        let graph = &mut scene.graph;
        if let Ok(camera) = graph.try_get_node(self.preview_camera) {
            let mask = BitMask(camera.render_mask.0 & !GameScene::EDITOR_OBJECTS_MASK.0);
            frame
                .wardrobe
                .set_render_mask(graph, self.preview_camera, mask);
        }
        if self.layers == LayerMask::NONE {
            return Ok(());
        }
        let nodes = graph.traverse_handle_iter(self.root);
        let hidden: Vec<_> = nodes
            .filter(|&it| is_hidden(graph, it, self.layers))
            .collect();
        for node in hidden {
            frame.wardrobe.hide(graph, node);
        }
        Ok(())
    }
}

/// Whether a node is left out while these layers are. Lights stay, or a soloed layer would be black.
pub(crate) fn is_hidden(graph: &Graph, node: Handle<Node>, layers: LayerMask) -> bool {
    layers != LayerMask::NONE
        && layers.contains(layer_of(graph, node))
        && graph[node].component_ref::<BaseLight>().is_none()
}
