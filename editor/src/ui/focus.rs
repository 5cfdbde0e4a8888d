//! Keeps the keyboard alive.
//!
//! The interface sends keys only to the widget with the focus, and only while that is visible. After
//! a click on a menu entry, or on a row that is then rebuilt, Ctrl+Z would do nothing.

use fyrox::{
    core::pool::Handle,
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::{UiNode, message::UiMessage, widget::WidgetMessage},
};
use fyroxed_base::{Editor, plugin::EditorPlugin};

/// Hands the focus to the scene viewer when the widget that had it is gone.
#[derive(Default)]
pub(crate) struct KeepFocus {
    focused: Handle<UiNode>,
}

impl EditorPlugin for KeepFocus {
    fn on_ui_message(&mut self, message: &mut UiMessage, _: &mut Editor) {
        if let Some(WidgetMessage::Focus) = message.data() {
            self.focused = message.destination();
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let (ui, viewer) = (
            editor.engine.user_interfaces.first(),
            editor.scene_viewer.frame(),
        );
        let is_visible = |widget| {
            ui.try_get_node(widget)
                .is_ok_and(|widget| widget.is_globally_visible())
        };
        if !is_visible(self.focused)
            && is_visible(viewer.to_base())
            && ui.top_picking_restriction().is_none()
        {
            ui.send(viewer, WidgetMessage::Focus);
        }
    }
}
