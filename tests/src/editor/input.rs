//! The mouse and the keyboard.

use super::{Session, game_scene};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    gui::{
        UiNode, UserInterface,
        message::{ButtonState, KeyCode, KeyboardModifiers, MouseButton, OsEvent},
        scroll_viewer::{ScrollViewer, ScrollViewerMessage},
        text::Text,
        text_box::TextBox,
        window::WindowMessage,
    },
};
use fyroxed_base::Editor;

/// A place in the window.
pub type Pixel = Vector2<f32>;

impl Session {
    /// Hands the editor an event, and runs the frame that acts on it.
    pub fn event(&mut self, event: OsEvent) -> &mut Self {
        self.with(move |editor| {
            editor
                .engine
                .user_interfaces
                .first_mut()
                .process_os_event(&event)
        });
        self.frames(1)
    }

    /// Moves the mouse.
    pub fn move_to(&mut self, position: Pixel) -> &mut Self {
        self.event(OsEvent::CursorMoved { position })
    }

    /// Presses or releases the left button.
    pub fn button(&mut self, state: ButtonState) -> &mut Self {
        self.event(OsEvent::MouseInput {
            button: MouseButton::Left,
            state,
        })
    }

    /// Clicks at a place in the window, too late to make a double click with the last one.
    pub fn click_pixel(&mut self, position: Pixel) -> &mut Self {
        self.with(|editor| {
            editor
                .engine
                .user_interfaces
                .first_mut()
                .double_click_time_slice = 0.0
        });
        self.move_to(position)
            .button(ButtonState::Pressed)
            .button(ButtonState::Released)
            .frames(1)
    }

    /// Where the scene viewer shows a point of the world.
    #[track_caller]
    pub fn pixel(&mut self, point: [f32; 3]) -> Pixel {
        let (pixel, bounds) = self.with(move |editor| {
            let (scene, camera) = (
                game_scene(editor).scene,
                game_scene(editor).camera_controller.camera,
            );
            let bounds = editor
                .scene_viewer
                .frame_bounds(editor.engine.user_interfaces.first());
            let clip = editor.engine.scenes[scene].graph[camera].view_projection_matrix()
                * Vector3::from(point).push(1.0);
            let place = Pixel::new(clip.w + clip.x, clip.w - clip.y) / (2.0 * clip.w);
            (bounds.position + place.component_mul(&bounds.size), bounds)
        });
        assert!(bounds.contains(pixel), "{point:?} is out of view");
        pixel
    }

    /// Puts the mouse over a point of the world.
    #[track_caller]
    pub fn hover(&mut self, point: [f32; 3]) -> &mut Self {
        let pixel = self.pixel(point);
        self.move_to(pixel)
    }

    /// Clicks on a point of the world.
    #[track_caller]
    pub fn click_at(&mut self, point: [f32; 3]) -> &mut Self {
        let pixel = self.pixel(point);
        self.click_pixel(pixel)
    }

    /// Clicks twice, quickly, on a point of the world.
    #[track_caller]
    pub fn double_click_at(&mut self, point: [f32; 3]) -> &mut Self {
        self.hover(point).with(|editor| {
            editor
                .engine
                .user_interfaces
                .first_mut()
                .double_click_time_slice = 0.1
        });
        for _ in 0..2 {
            self.button(ButtonState::Pressed)
                .button(ButtonState::Released);
        }
        self.frames(8)
    }

    /// Drags from one point of the world to another.
    #[track_caller]
    pub fn drag(&mut self, from: [f32; 3], to: [f32; 3]) -> &mut Self {
        let (from, to) = (self.pixel(from), self.pixel(to));
        self.move_to(from).button(ButtonState::Pressed);
        self.move_to(from.lerp(&to, 0.5))
            .move_to(to)
            .button(ButtonState::Released)
            .frames(1)
    }

    /// Holds or lets go of Shift and Ctrl.
    pub fn modifiers(&mut self, shift: bool, control: bool) -> &mut Self {
        self.event(OsEvent::KeyboardModifiers(KeyboardModifiers {
            shift,
            control,
            ..KeyboardModifiers::default()
        }))
    }

    /// Presses and releases a key.
    pub fn key(&mut self, button: KeyCode) -> &mut Self {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.event(OsEvent::KeyboardInput {
                button,
                state,
                text: String::new(),
            });
        }
        self
    }

    /// Presses a key with Ctrl held.
    pub fn ctrl(&mut self, key: KeyCode) -> &mut Self {
        self.modifiers(false, true).key(key).modifiers(false, false)
    }

    /// Replaces the text in the box that has the focus, and presses Enter.
    pub fn retype(&mut self, text: &str) -> &mut Self {
        self.ctrl(KeyCode::KeyA).key(KeyCode::Backspace);
        self.event(OsEvent::KeyboardInput {
            button: KeyCode::Unknown,
            state: ButtonState::Pressed,
            text: text.into(),
        });
        self.key(KeyCode::Enter)
    }

    /// Clicks a widget. Each part of `path` is the name or the text of a visible widget inside
    /// the one before; of several that match, the one in front is taken.
    #[track_caller]
    pub fn click(&mut self, path: &[&str]) -> &mut Self {
        let centre = self.locate(path);
        self.click_pixel(centre)
    }

    /// Goes through the menus, as in `["File", "New Scene"]`.
    #[track_caller]
    pub fn menu(&mut self, entries: &[&str]) -> &mut Self {
        for (index, entry) in entries.iter().enumerate() {
            let centre = self.locate(&[entry]);
            // A submenu opens under the mouse, and a click would shut it again.
            if index == 0 || index + 1 == entries.len() {
                self.click_pixel(centre);
            } else {
                self.move_to(centre).frames(1);
            }
        }
        self.frames(2)
    }

    /// The middle of a widget, which is first scrolled into view.
    #[track_caller]
    fn locate(&mut self, path: &[&str]) -> Pixel {
        let owned: Vec<_> = path.iter().map(|part| part.to_string()).collect();
        let widget = self.with(move |editor| {
            let ui = editor.engine.user_interfaces.first();
            let widget = find(ui, ui.root(), &owned)?;
            if let Some((scroller, _)) = ui.find_component_up::<ScrollViewer>(widget) {
                ui.send(scroller, ScrollViewerMessage::BringIntoView(widget));
            }
            Some(widget)
        });
        let Some(widget) = widget else {
            panic!("there is no {path:?} among {:?}", self.texts());
        };
        self.frames(1).with(move |editor| {
            editor.engine.user_interfaces.first()[widget]
                .screen_bounds()
                .center()
        })
    }

    /// Closes a Duskline panel, which may be covering the Inspector.
    pub fn close_panel(&mut self, title: &str) -> &mut Self {
        let name = [format!("Duskline {title}")];
        self.with(move |editor| {
            let ui = editor.engine.user_interfaces.first();
            ui.send(
                find(ui, ui.root(), &name).expect("the panel is open"),
                WindowMessage::Close,
            );
        });
        self.frames(2)
    }

    /// Types a file's name into the open file dialog, which starts in the project.
    #[track_caller]
    pub fn type_file_name(&mut self, name: &str) -> &mut Self {
        let beside_label = self.frames(2).locate(&["File Name:"]) + Pixel::new(200.0, 0.0);
        self.click_pixel(beside_label).retype(name)
    }

    /// Types a file's name, and accepts the dialog.
    #[track_caller]
    pub fn choose_file(&mut self, name: &str) -> &mut Self {
        let saves = self
            .type_file_name(name)
            .texts()
            .iter()
            .any(|text| text == "Save");
        self.click(&[if saves { "Save" } else { "Open" }])
    }

    /// Every piece of text that is visible, from front to back.
    pub fn texts(&mut self) -> Vec<String> {
        self.with(texts)
    }

    /// Whether any visible text contains `words`.
    pub fn shows(&mut self, words: &str) -> bool {
        self.texts().iter().any(|text| text.contains(words))
    }

    /// Runs frames until the editor [shows](Self::shows) these words.
    #[track_caller]
    pub fn wait_for_text(&mut self, words: &'static str) -> &mut Self {
        self.wait_for(words, move |editor| {
            texts(editor).iter().any(|text| text.contains(words))
        })
    }
}

fn texts(editor: &mut Editor) -> Vec<String> {
    let ui = editor.engine.user_interfaces.first();
    let (mut texts, mut stack) = (Vec::new(), vec![ui.root()]);
    while let Some(widget) = stack.pop() {
        texts.extend(ui[widget].cast::<Text>().map(Text::text));
        texts.extend(ui[widget].cast::<TextBox>().map(TextBox::text));
        // Old lines of the log would pass for what is shown now.
        let shown =
            |child: &&Handle<UiNode>| ui[**child].visibility() && **child != editor.log.window;
        stack.extend(ui[widget].children().iter().filter(shown));
    }
    texts
}

/// Later children are drawn over earlier ones, so they are searched first.
fn find(ui: &UserInterface, within: Handle<UiNode>, path: &[String]) -> Option<Handle<UiNode>> {
    let Some((wanted, rest)) = path.split_first() else {
        return Some(within);
    };
    ui[within]
        .children()
        .iter()
        .rev()
        .filter(|&&child| ui[child].visibility())
        .find_map(|&child| {
            let matches = ui[child].name() == wanted
                || ui[child]
                    .cast::<Text>()
                    .is_some_and(|text| text.text() == *wanted);
            matches
                .then(|| find(ui, child, rest))
                .flatten()
                .or_else(|| find(ui, child, path))
        })
}
