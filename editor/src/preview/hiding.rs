//! What the editor alone leaves out of a drawing.

use duskline::{
    layers::{LayerId, LayerMask, OnLayer},
    stage::{DrawResult, Feature, Frame},
};
use fyrox::{
    core::pool::Handle,
    graph::{SceneGraph, SceneGraphNode},
    scene::{Scene, collider::BitMask, light::BaseLight, node::Node},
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
        let mut stack = vec![(self.root, LayerId::DEFAULT)];
        while let Some((handle, inherited)) = stack.pop() {
            let node = &graph[handle];
            let layer = node
                .try_get_script::<OnLayer>()
                .map_or(inherited, |own| *own.layer);
            stack.extend(node.children().iter().map(|&child| (child, layer)));
            // The lights stay, or a soloed layer would be black.
            if self.layers.contains(layer) && node.component_ref::<BaseLight>().is_none() {
                frame.wardrobe.hide(graph, handle);
            }
        }
        Ok(())
    }
}
