//! Selecting a camera makes the editor overwrite its render mask for the camera preview, and
//! never put it back, so the next save would change what the game shows. This puts it back.

use crate::scene::Edited;
use fyrox::{
    core::{pool::Handle, variable::InheritableVariable},
    engine::ApplicationLoopController,
    graph::SceneGraph,
    scene::{Scene, collider::BitMask, node::Node},
};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};

#[derive(Default)]
pub(crate) struct CameraMasks {
    /// Whole variables, so that a mask that came from a prefab goes on following it.
    kept: Vec<(Handle<Scene>, Handle<Node>, InheritableVariable<BitMask>)>,
}

impl CameraMasks {
    fn restore(&mut self, editor: &mut Editor) {
        for (scene, camera, mask) in self.kept.drain(..) {
            if let Ok(scene) = editor.engine.scenes.try_get_mut(scene)
                && let Ok(camera) = scene.graph.try_get_node_mut(camera)
            {
                camera.render_mask = mask;
            }
        }
    }
}

impl EditorPlugin for CameraMasks {
    // Plugins see a message just before the editor acts on it.
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        self.restore(editor);
        if let (Message::SelectionChanged { .. }, Some(edited)) = (message, Edited::current(editor))
        {
            let graph = edited.graph(editor);
            let cameras = edited
                .selection(editor)
                .into_iter()
                .filter(|&node| graph[node].is_camera());
            self.kept = cameras
                .map(|camera| (edited.scene, camera, graph[camera].render_mask.clone()))
                .collect();
        }
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        self.restore(editor);
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.restore(editor);
    }
}
