//! A window that docks like the editor's own.

use super::menu;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    gui::{
        HorizontalAlignment, Thickness, UiNode, UserInterface, VerticalAlignment,
        dock::DockingManagerMessage,
        menu::MenuItem,
        message::UiMessage,
        scroll_viewer::ScrollViewerBuilder,
        stack_panel::StackPanelBuilder,
        widget::{WidgetBuilder, WidgetMessage},
        window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
    },
};
use fyroxed_base::Editor;

/// A scrolling column of rows in a dockable window, with an entry in the Duskline menu.
#[derive(Clone, Copy, Default)]
pub(crate) struct Panel {
    pub window: Handle<Window>,
    column: Handle<UiNode>,
    item: Handle<MenuItem>,
}

impl Panel {
    /// Builds the panel, closed. Call it in `on_start`, so that a saved layout finds it.
    pub fn new(
        editor: &mut Editor,
        title: &str,
        size: Vector2<f32>,
        rows: Vec<Handle<UiNode>>,
    ) -> Self {
        let item = menu::add_item(editor, title);
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let column = WidgetBuilder::new()
            .with_margin(Thickness::uniform(4.0))
            .with_children(rows);
        let column = StackPanelBuilder::new(column).build(ctx).to_base();
        // Saved layouts know a window by this name.
        let frame = WidgetBuilder::new().with_name(&format!("Duskline {title}"));
        let window = WindowBuilder::new(frame.with_width(size.x).with_height(size.y))
            .with_title(WindowTitle::text(title))
            .with_tab_label(title)
            .with_content(
                ScrollViewerBuilder::new(WidgetBuilder::new())
                    .with_content(column)
                    .build(ctx),
            )
            .open(false)
            .build(ctx);
        ui.send(
            editor.docking_manager,
            DockingManagerMessage::AddFloatingWindow(window),
        );
        Self {
            window,
            column,
            item,
        }
    }

    /// Opens the panel when its menu entry is clicked, and says whether it was.
    /// Pass it every UI message.
    pub fn handle(&self, message: &UiMessage, editor: &Editor) -> bool {
        let picked = menu::picked(message, self.item);
        if picked {
            self.open(editor);
        }
        picked
    }

    /// Opens it where it last was, or else beside the scene, over the Inspector.
    pub fn open(&self, editor: &Editor) {
        let ui = editor.engine.user_interfaces.first();
        if self.is_open(ui) {
            ui.send(self.window, WidgetMessage::Topmost);
            return;
        }
        let alignment = if ui[self.window].desired_local_position() == Vector2::zeros() {
            WindowAlignment::Relative {
                relative_to: editor.docking_manager.to_base(),
                horizontal_alignment: HorizontalAlignment::Right,
                vertical_alignment: VerticalAlignment::Bottom,
                margin: Thickness::uniform(0.0),
            }
        } else {
            WindowAlignment::None
        };
        // Loading a layout forgets every floating window that it does not list.
        ui.send(
            editor.docking_manager,
            DockingManagerMessage::AddFloatingWindow(self.window),
        );
        ui.send(
            self.window,
            WindowMessage::Open {
                alignment,
                modal: false,
                focus_content: false,
            },
        );
    }

    pub fn is_open(&self, ui: &UserInterface) -> bool {
        ui[self.window].visibility()
    }

    /// Replaces every row.
    pub fn set_rows(&self, ui: &UserInterface, rows: Vec<Handle<UiNode>>) {
        ui.send(self.column, WidgetMessage::ReplaceChildren(rows));
    }
}
