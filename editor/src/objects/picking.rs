//! Corrects what a click in the scene viewer selects. The editor's own tools take no filter.

use super::is_kit_object;
use crate::{preview::is_hidden, scene::Edited, viewport::Viewport};
use duskline::convert::{ToFyrox, ToGlam};
use fyrox::{
    core::{pool::Handle, type_traits::TypeUuidProvider},
    engine::ApplicationLoopController,
    fxhash::FxHashSet,
    graph::SceneGraph,
    gui::{message::UiMessage, widget::WidgetMessage},
    scene::node::Node,
};
use fyroxed_base::{
    Editor, Message,
    camera::PickingOptions,
    interaction::select_mode::SelectInteractionMode,
    plugin::EditorPlugin,
    scene::{GameScene, Selection},
    world::selection::GraphSelection,
};
use glam::Vec2;

/// Makes a click go through hidden layers, and select the whole of any object that it hits a part
/// of. Moving a guard's head is never what was meant; parts can be selected in the World Viewer.
#[derive(Default)]
pub(crate) struct Picking {
    /// Where in the window the mouse button has come up over the scene in this frame.
    click: Option<Vec2>,
}

impl EditorPlugin for Picking {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(WidgetMessage::MouseUp { pos, .. }) =
            message.data_from(editor.scene_viewer.frame())
        {
            self.click = Some(pos.to_glam());
        }
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        let (Message::SelectionChanged { old_selection }, Some(click), Some(edited)) =
            (message, self.click, Edited::current(editor))
        else {
            return;
        };
        let (picked, hidden) = (edited.selection(editor), edited.hidden_layers(editor));
        // Ctrl adds to the selection, in which there may be hidden nodes from the World Viewer.
        let adds = editor
            .engine
            .user_interfaces
            .first()
            .keyboard_modifiers()
            .control;
        let kept = old_selection.as_graph().filter(|_| adds);
        let mut shown = picked.clone();
        shown.retain(|&node| {
            kept.is_some_and(|kept| kept.contains(node))
                || !is_hidden(edited.graph(editor), node, hidden)
        });
        if shown.len() < picked.len() {
            shown.extend(shown_under(editor, edited, click));
        }

        let (graph, mut seen) = (edited.graph(editor), FxHashSet::default());
        let wholes: Vec<_> = shown
            .into_iter()
            .map(|node| {
                graph
                    .find_up(node, &mut is_kit_object)
                    .map_or(node, |(whole, _)| whole)
            })
            .filter(|&node| seen.insert(node))
            .collect();
        if wholes != picked {
            editor.scenes.current_scene_entry_mut().selection =
                Selection::new(GraphSelection::from_list(wholes));
        }
    }

    fn on_post_update(&mut self, _: &mut Editor, _: ApplicationLoopController) {
        self.click = None;
    }
}

/// The nearest node under a click that is on no hidden layer. A dragged box has no such node.
fn shown_under(editor: &mut Editor, edited: Edited, click: Vec2) -> Option<Handle<Node>> {
    let (view, hidden) = (Viewport::current(editor)?, edited.hidden_layers(editor));
    let entry = editor.scenes.current_scene_entry_mut();
    if entry.current_interaction_mode == Some(SelectInteractionMode::type_uuid()) {
        return None;
    }
    let (graph, settings) = (
        &editor.engine.scenes[edited.scene].graph,
        &editor.settings.selection,
    );
    let options = PickingOptions {
        cursor_pos: (click - view.origin).to_fyrox(),
        editor_only: false,
        filter: Some(&mut |node, _| !is_hidden(graph, node, hidden)),
        ignore_back_faces: settings.ignore_back_faces,
        use_picking_loop: false,
        method: Default::default(),
        settings,
    };
    let scene = entry.controller.downcast_mut::<GameScene>()?;
    Some(scene.camera_controller.pick(graph, options)?.node)
}
