//! Passes the scene viewer's input to whichever of the wall tool's gestures is chosen.

use super::{
    button::WallMode,
    cut::Cut,
    draw::Draw,
    options::{Action, Options},
    panel::OptionsPanel,
    placed::Placed,
    pointer::Pointer,
    reshape::Reshape,
};
use crate::{
    commands::touches_scene,
    scene::Edited,
    ui::menu,
    viewport::{Overlay, Sketch, Viewport, framing},
};
use duskline::{convert::ToGlam, layers::LayerMask};
use fyrox::{
    core::pool::Handle,
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::{
        menu::MenuItem,
        message::{KeyCode, KeyboardModifiers, MouseButton, UiMessage},
        widget::WidgetMessage,
    },
    scene::{graph::Graph, node::Node},
};
use fyroxed_base::{Editor, Message, message::MessageSender, plugin::EditorPlugin};
use glam::Vec2;

/// The mouse must move this many pixels with its button down to make a drag.
pub(super) const DRAG: f32 = 6.0;

/// What a gesture works with.
pub(super) struct Context<'a> {
    pub graph: &'a mut Graph,
    pub root: Handle<Node>,
    pub selection: Vec<Handle<Node>>,
    /// The layers that are hidden while editing.
    pub hidden: LayerMask,
    pub sender: &'a MessageSender,
    pub options: &'a Options,
    pub view: Viewport,
    pub pixel: Vec2,
    /// Whether the mouse is over the viewer.
    pub hovering: bool,
    pub modifiers: KeyboardModifiers,
}

impl Context<'_> {
    pub fn pointer(&self) -> Pointer<'_> {
        Pointer {
            graph: self.graph,
            hidden: self.hidden,
            view: self.view,
            pixel: self.pixel,
            modifiers: self.modifiers,
            options: self.options,
        }
    }
}

/// One way of working on walls with the mouse.
pub(super) trait Gesture {
    fn press(&mut self, context: &mut Context);
    fn release(&mut self, context: &mut Context);
    /// Follows the mouse, and draws what a click would do.
    fn track(&mut self, context: &mut Context, sketch: &mut Sketch);
    /// Drops the work in progress. Returns whether there was any.
    fn cancel(&mut self, graph: &mut Graph) -> bool;
    /// Keeps what can be kept of the work in progress, since another tool was chosen.
    fn finish(&mut self, context: &mut Context) {
        self.cancel(context.graph);
    }
    /// Puts back whatever has been changed ahead of its command.
    fn withdraw(&mut self, _: &mut Graph) {}
    fn double_click(&mut self, _: &mut Context) {}
    /// Returns whether the key was used.
    fn key(&mut self, _: &mut Context, _: KeyCode) -> bool {
        false
    }
}

pub(crate) struct WallTool {
    options: Options,
    panel: OptionsPanel,
    overlay: Overlay,
    item: Handle<MenuItem>,
    gesture: Box<dyn Gesture>,
    /// The scene that the tool is in use on.
    active: Option<Edited>,
    /// Where in the window the viewer last had the mouse.
    mouse: Vec2,
    hovering: bool,
}

impl Default for WallTool {
    fn default() -> Self {
        Self {
            options: Options::default(),
            panel: OptionsPanel::default(),
            overlay: Overlay::default(),
            item: Handle::NONE,
            gesture: Box::new(Draw::default()),
            active: None,
            mouse: Vec2::ZERO,
            hovering: false,
        }
    }
}

impl WallTool {
    pub(super) fn options(&self) -> &Options {
        &self.options
    }

    fn with_gesture<T>(
        &mut self,
        editor: &mut Editor,
        work: impl FnOnce(&mut dyn Gesture, &mut Context) -> T,
    ) -> Option<T> {
        let edited = self
            .active
            .filter(|&active| Edited::current(editor) == Some(active))?;
        let view = Viewport::current(editor)?;
        let mut context = Context {
            selection: edited.selection(editor),
            hidden: edited.hidden_layers(editor),
            graph: &mut editor.engine.scenes[edited.scene].graph,
            root: edited.root,
            sender: &editor.message_sender,
            options: &self.options,
            view,
            pixel: self.mouse - view.origin,
            hovering: self.hovering,
            modifiers: editor.engine.user_interfaces.first().keyboard_modifiers(),
        };
        Some(work(&mut *self.gesture, &mut context))
    }

    fn choose(&mut self, editor: &mut Editor, action: Action) {
        self.with_gesture(editor, |gesture, context| gesture.finish(context));
        self.options.action = action;
        self.gesture = match action {
            Action::Draw => Box::new(Draw::default()),
            Action::Reshape => Box::new(Reshape::default()),
            Action::Cut(stretch) => Box::new(Cut::new(stretch)),
        };
        self.show_selected(editor);
    }

    /// While reshaping, the panel shows the selected wall.
    fn show_selected(&mut self, editor: &Editor) {
        if let Some(edited) =
            Edited::current(editor).filter(|_| self.options.action == Action::Reshape)
            && let Some(&node) = edited.selection(editor).first()
        {
            self.options.take_after(edited.graph(editor), node);
        }
        self.panel
            .show(editor.engine.user_interfaces.first(), &self.options);
    }

    /// Notices when the tool is taken up or put down, or the viewer goes between 3D and 2D.
    fn follow_mode(&mut self, editor: &mut Editor) {
        if let Some(view) = Viewport::current(editor).filter(|it| it.plane != self.options.plane) {
            self.with_gesture(editor, |gesture, context| gesture.cancel(context.graph));
            self.options.plane = view.plane;
            self.show_selected(editor);
        }
        let chosen = editor
            .scenes
            .current_scene_entry_ref()
            .current_interaction_mode
            == Some(WallMode::ID);
        let active = Edited::current(editor).filter(|_| chosen && editor.mode.is_edit());
        if active != self.active {
            self.choose(editor, self.options.action);
            self.active = active;
            if active.is_some() && framing::is_as_new(editor) {
                framing::frame_level(editor);
            }
            self.panel
                .set_visible(editor.engine.user_interfaces.first(), active.is_some());
        }
    }

    fn key(&mut self, editor: &mut Editor, key: KeyCode) -> bool {
        if key == KeyCode::Digit7
            && editor
                .engine
                .user_interfaces
                .first()
                .keyboard_modifiers()
                .is_none()
        {
            take_up(editor);
            return true;
        }
        let used = self.with_gesture(editor, |gesture, context| match key {
            KeyCode::Escape => gesture.cancel(context.graph),
            _ => gesture.key(context, key),
        });
        used.unwrap_or(false)
    }
}

fn take_up(editor: &Editor) {
    if Edited::current(editor).is_some() {
        editor
            .message_sender
            .send(Message::SetInteractionMode(WallMode::ID));
    }
}

impl EditorPlugin for WallTool {
    fn on_start(&mut self, editor: &mut Editor) {
        self.item = menu::add_item(editor, "Draw Walls");
        self.panel = OptionsPanel::new(editor, &self.options);
        self.overlay = Overlay::new(editor, "Wall Overlay");
    }

    fn on_scene_changed(&mut self, editor: &mut Editor) {
        let Some(edited) = Edited::current(editor) else {
            return;
        };
        let modes = &mut editor.scenes.current_scene_entry_mut().interaction_modes;
        if modes.get(&WallMode::ID).is_none() {
            modes.add(WallMode);
        }
        // New walls match the level's.
        self.options = self.options.for_new_scene();
        let graph = edited.graph(editor);
        if let Some(last) = graph
            .pair_iter()
            .filter_map(|(node, _)| Placed::of(graph, node))
            .last()
        {
            self.options.take_after(graph, last.node);
        }
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        if self.active.is_some() {
            self.show_selected(editor);
        }
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if touches_scene(message) {
            self.with_gesture(editor, |gesture, context| gesture.withdraw(context.graph));
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if menu::picked(message, self.item) && Edited::to_change(editor).is_some() {
            self.choose(editor, Action::Draw);
            take_up(editor);
        } else if let Some(action) = self.panel.chosen_action(message) {
            self.choose(editor, action);
        }
        self.panel.handle(message, &mut self.options, editor);

        let in_viewer = message.destination() == editor.scene_viewer.frame();
        match message.data() {
            // A text box marks the keys that it takes. Marking ours keeps Delete from the editor.
            Some(&WidgetMessage::KeyDown(key)) if !message.handled() => {
                message.set_handled(self.key(editor, key))
            }
            Some(&WidgetMessage::MouseMove { pos, .. }) if in_viewer => {
                (self.mouse, self.hovering) = (pos.to_glam(), true)
            }
            Some(WidgetMessage::MouseLeave) if in_viewer => self.hovering = false,
            Some(&WidgetMessage::MouseDown {
                pos,
                button: MouseButton::Left,
            }) if in_viewer => {
                self.mouse = pos.to_glam();
                self.with_gesture(editor, |gesture, context| gesture.press(context));
            }
            Some(&WidgetMessage::MouseUp {
                pos,
                button: MouseButton::Left,
            }) if in_viewer => {
                self.mouse = pos.to_glam();
                self.with_gesture(editor, |gesture, context| gesture.release(context));
            }
            Some(WidgetMessage::DoubleClick {
                button: MouseButton::Left,
            }) if in_viewer => {
                self.with_gesture(editor, |gesture, context| gesture.double_click(context));
            }
            _ => {}
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.follow_mode(editor);
        let sketch = self.with_gesture(editor, |gesture, context| {
            let mut sketch = Sketch::new(context.view);
            gesture.track(context, &mut sketch);
            sketch
        });
        self.overlay
            .show(editor.engine.user_interfaces.first_mut(), sketch);
    }
}
