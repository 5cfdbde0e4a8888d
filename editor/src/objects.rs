//! Lets a wall or one of the kit's objects, each a dozen nodes, be handled as one thing.

use crate::scene::Edited;
use duskline::{
    kit::{Door, Goal, Guard, Player, Switch},
    walls::Wall,
};
use fyrox::{
    core::pool::Handle,
    engine::ApplicationLoopController,
    fxhash::FxHashSet,
    graph::SceneGraph,
    gui::{
        message::{MessageData, UiMessage},
        tree::{TreeExpansionStrategy, TreeMessage},
        widget::WidgetMessage,
    },
    scene::node::Node,
};
use fyroxed_base::{
    Editor, Message,
    plugin::EditorPlugin,
    scene::Selection,
    world::{item::SceneItem, selection::GraphSelection},
};

/// Comes back once the World Viewer, which is updated after the plugins, has its new rows.
#[derive(Clone, Debug, PartialEq)]
struct RowsAreBuilt;

impl MessageData for RowsAreBuilt {}

/// Makes a click on any part of an object select the whole, and folds its row in the World Viewer
/// until it is first selected.
#[derive(Default)]
pub(crate) struct Objects {
    /// The objects that have had their row folded, and may since have been unfolded.
    folded: FxHashSet<Handle<Node>>,
    unfolded: FxHashSet<Handle<Node>>,
    /// Whether the mouse button has come up over the scene in this frame.
    clicked: bool,
}

fn is_kit_object(node: &Node) -> bool {
    node.has_script::<Player>()
        || node.has_script::<Guard>()
        || node.has_script::<Door>()
        || node.has_script::<Goal>()
        || node.has_script::<Switch>()
}

impl Objects {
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

impl EditorPlugin for Objects {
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
        self.clicked |= matches!(
            message.data_from(editor.scene_viewer.frame()),
            Some(WidgetMessage::MouseUp { .. })
        );
    }

    // Moving a guard's head is never what was meant. Parts can be selected in the World Viewer.
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if let (Message::SelectionChanged { .. }, true, Some(edited)) =
            (message, self.clicked, Edited::current(editor))
        {
            let (graph, picked) = (edited.graph(editor), edited.selection(editor));
            let whole = |&node| {
                graph
                    .find_up(node, &mut is_kit_object)
                    .map_or(node, |(whole, _)| whole)
            };
            let mut seen = FxHashSet::default();
            let wholes: Vec<_> = picked
                .iter()
                .map(whole)
                .filter(|&node| seen.insert(node))
                .collect();
            if wholes != picked {
                editor.scenes.current_scene_entry_mut().selection =
                    Selection::new(GraphSelection::from_list(wholes));
            }
        }
    }

    fn on_post_update(&mut self, _: &mut Editor, _: ApplicationLoopController) {
        self.clicked = false;
    }
}
