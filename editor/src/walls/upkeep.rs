//! Keeps walls' meshes and colliders in step with their scripts, however those were changed.

use crate::{commands::touches_scene, scene::Edited};
use duskline::walls::WallBuilder;
use fyrox::{
    core::pool::Handle, engine::ApplicationLoopController, fxhash::FxHashMap, scene::Scene,
};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};

#[derive(Default)]
pub(crate) struct WallUpkeep {
    builders: FxHashMap<Handle<Scene>, WallBuilder>,
}

impl WallUpkeep {
    fn rebuild(&mut self, editor: &mut Editor) {
        self.builders
            .retain(|&scene, _| editor.engine.scenes.is_valid_handle(scene));
        if let Some(edited) = Edited::current(editor) {
            self.builders
                .entry(edited.scene)
                .or_default()
                .update(edited.graph_mut(editor));
        }
    }

    /// A command that has just moved a wall has not yet reached its global transform.
    fn rebuild_after_commands(&mut self, editor: &mut Editor) {
        if let Some(edited) = Edited::current(editor) {
            edited.graph_mut(editor).update_hierarchical_data();
        }
        self.rebuild(editor);
    }
}

impl EditorPlugin for WallUpkeep {
    // Two undos can arrive in one frame, and the second may need a door that the first restores.
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if touches_scene(message) {
            self.rebuild_after_commands(editor);
        }
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        self.rebuild_after_commands(editor);
    }

    // Drags change the scene without any message.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.rebuild(editor);
    }
}
