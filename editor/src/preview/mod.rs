//! Runs the game's own [`Stages`] on the edited scene, so that the viewer shows what a player
//! would see without anything in the scene being changed.

mod camera_masks;
mod hiding;

pub(crate) use camera_masks::CameraMasks;
pub(crate) use hiding::is_hidden;

use crate::scene::{Edited, game_scene};
use duskline::{
    layers::LayerMask,
    stage::{Host, Stages, Tick},
};
use fyrox::{
    core::pool::Handle,
    engine::{ApplicationLoopController, GraphicsContext},
    fxhash::FxHashMap,
    scene::Scene,
};
use fyroxed_base::{Editor, FIXED_TIMESTEP, plugin::EditorPlugin};
use hiding::Hiding;

/// The editor plugin that previews Duskline's effects. Get it from `Editor::plugins`.
///
/// It changes the scene at the end of a frame, and that is undone before any plugin runs in
/// the next, so no command, save or tool ever meets them.
#[derive(Default)]
pub struct Preview {
    stages: Stages,
    /// Whether the viewer dims and hides as the game does.
    pub players_view: bool,
    hidden: FxHashMap<Handle<Scene>, LayerMask>,
}

impl Preview {
    /// The layers that are hidden while editing a scene.
    pub fn hidden_layers(&self, scene: Handle<Scene>) -> LayerMask {
        self.hidden.get(&scene).copied().unwrap_or(LayerMask::NONE)
    }

    /// Hides these layers of a scene in the viewer. The game and the saved file are not affected.
    pub(crate) fn hide_layers(&mut self, scene: Handle<Scene>, layers: LayerMask) {
        self.hidden.insert(scene, layers);
    }
}

impl EditorPlugin for Preview {
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let Some(edited) = game_scene(editor) else {
            return;
        };
        let hiding = Hiding {
            layers: self.hidden_layers(edited.scene),
            root: edited.scene_content_root,
            preview_camera: edited.preview_camera,
        };
        let (handle, engine) = (edited.scene, &mut editor.engine);
        let (scene, resources) = (&mut engine.scenes[handle], &engine.resource_manager);
        // This frame's commands and drags would otherwise reach global transforms and
        // visibility only in the next, while the scene is dressed.
        scene.graph.update_hierarchical_data();

        let host = Host::Editor {
            players_view: self.players_view,
        };
        self.stages.update(
            handle,
            scene,
            &Tick {
                dt: FIXED_TIMESTEP,
                host,
                resources,
                messages: None,
            },
        );
        if let GraphicsContext::Initialized(graphics) = &mut engine.graphics_context {
            self.stages
                .with_feature_or_default(handle, |own: &mut Hiding| *own = hiding);
            self.stages
                .dress(handle, scene, &mut graphics.renderer, resources, host);
        }
    }

    fn is_in_preview_mode(&self, editor: &Editor) -> bool {
        Edited::current(editor).is_some_and(|edited| self.stages.is_animating(edited.scene))
    }
}

/// Undoes the [`Preview`]'s changes. It is the first plugin to run in a frame.
pub(crate) struct Undress;

impl Undress {
    fn undress(editor: &mut Editor) {
        if let Some(preview) = editor.plugins.try_get::<Preview>() {
            preview.stages.undress(&mut editor.engine.scenes);
        }
    }
}

impl EditorPlugin for Undress {
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        Self::undress(editor);
    }

    // Closing the window closes the scenes with no update in between.
    fn on_leave_preview_mode(&mut self, editor: &mut Editor) {
        Self::undress(editor);
    }
}
