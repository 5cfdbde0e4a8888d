//! The scene that is being edited.

use crate::{Preview, ui::dialog::tell};
use duskline::layers::LayerMask;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{Scene, graph::Graph, node::Node},
};
use fyroxed_base::{Editor, scene::GameScene};

/// The editor's own record of the game scene in the current tab.
pub(crate) fn game_scene(editor: &Editor) -> Option<&GameScene> {
    editor.scenes.current_scene_controller_ref().downcast_ref()
}

/// The game scene in the current tab.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Edited {
    pub scene: Handle<Scene>,
    /// Only this node and those under it are saved. The graph's own root is the editor's.
    pub root: Handle<Node>,
}

impl Edited {
    /// `None` when no scene is open, or the tab holds a user interface.
    pub fn current(editor: &Editor) -> Option<Self> {
        let scene = game_scene(editor)?;
        Some(Self {
            scene: scene.scene,
            root: scene.scene_content_root,
        })
    }

    /// The current scene if it can be changed now. Otherwise tells the designer why not.
    pub fn to_change(editor: &mut Editor) -> Option<Self> {
        let edited = Self::current(editor);
        if edited.is_none() {
            tell(
                editor,
                "No game scene is open. Open one, or start one with File > New Scene.",
            );
        } else if !editor.mode.is_edit() {
            tell(
                editor,
                "The scene cannot be changed while the game runs. Stop it first.",
            );
            return None;
        }
        edited
    }

    pub fn graph(self, editor: &Editor) -> &Graph {
        &editor.engine.scenes[self.scene].graph
    }

    pub fn graph_mut(self, editor: &mut Editor) -> &mut Graph {
        &mut editor.engine.scenes[self.scene].graph
    }

    /// The layers that are hidden while editing.
    pub fn hidden_layers(self, editor: &Editor) -> LayerMask {
        editor.plugins.get::<Preview>().hidden_layers(self.scene)
    }

    /// The selected nodes.
    pub fn selection(self, editor: &Editor) -> Vec<Handle<Node>> {
        let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
        let nodes = selection
            .map_or(&[][..], |selection| selection.nodes())
            .iter()
            .copied();
        nodes
            .filter(|&node| self.graph(editor).is_valid_handle(node))
            .collect()
    }
}
