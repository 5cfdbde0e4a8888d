//! Keeps objects' parts out of the World Viewer until they are wanted.

use super::is_kit_object;
use crate::scene::Edited;
use duskline::walls::Wall;
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashSet,
    graph::SceneGraph,
    gui::{
        message::{MessageData, UiMessage},
        tree::{TreeExpansionStrategy, TreeMessage},
    },
    scene::node::Node,
};
use fyroxed_base::{Editor, plugin::EditorPlugin, world::item::SceneItem};

/// Comes back once the World Viewer, which is updated after the plugins, has its new rows.
#[derive(Clone, Debug, PartialEq)]
struct RowsAreBuilt;

impl MessageData for RowsAreBuilt {}

/// Folds each object's row until it is first selected.
#[derive(Default)]
pub(crate) struct Folding {
    /// The objects that have had their row folded, and may since have been unfolded.
    folded: FxHashSet<Handle<Node>>,
    unfolded: FxHashSet<Handle<Node>>,
}

impl Folding {
    fn fold(&mut self, editor: &Editor) {
        let (ui, path) = (
            editor.engine.user_interfaces.first(),
            &editor.scenes.current_scene_entry_ref().path,
        );
        let remembered = path
            .as_ref()
            .and_then(|path| editor.settings.scene_settings.get(path));
        for (row, widget) in ui.nodes().pair_iter() {
            if let Some(item) = widget.cast::<SceneItem>()
                && self.unfolded.contains(&item.entity_handle.into())
                && remembered
                    .is_none_or(|scene| !scene.node_infos.contains_key(&item.entity_handle))
            {
                ui.send_sync(
                    row,
                    TreeMessage::Expand {
                        expand: false,
                        expansion_strategy: TreeExpansionStrategy::Direct,
                    },
                );
            }
        }
        self.folded.extend(self.unfolded.drain());
    }
}

impl EditorPlugin for Folding {
    fn on_scene_changed(&mut self, _: &mut Editor) {
        self.folded.clear();
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        let Some(graph) = Edited::current(editor).map(|edited| edited.graph(editor)) else {
            return;
        };
        // An object that an undo brings back gets a new row.
        self.folded.retain(|&node| graph.is_valid_handle(node));
        // Selecting an object opens its own row, but not those under it.
        let wholes = graph
            .linear_iter()
            .filter(|node| node.has_script::<Wall>() || is_kit_object(node));
        let objects =
            wholes.flat_map(|whole| whole.children().iter().copied().chain([whole.handle()]));
        self.unfolded = objects.filter(|node| !self.folded.contains(node)).collect();
        if !self.unfolded.is_empty() {
            editor
                .engine
                .user_interfaces
                .first()
                .post(editor.root_grid, RowsAreBuilt);
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if message.data::<RowsAreBuilt>().is_some() {
            self.fold(editor);
        }
    }
}
