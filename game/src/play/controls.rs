//! The keyboard and mouse of a game under test.

use super::{KeyCode, MouseButton, Play, rig::Rig};
use fyrox::{
    core::algebra::Vector2,
    dpi::PhysicalPosition,
    engine::input::Mouse,
    event::{DeviceId, ElementState, Event, WindowEvent},
    gui::message::OsEvent,
    keyboard::PhysicalKey,
    plugin::PluginContext,
    utils::{translate_event, translate_key_to_ui, translate_state},
    window::WindowId,
};

impl Play {
    /// Puts a key down and leaves it there. No frame passes.
    ///
    /// Keys reach `ctx.input_state` and the user interface. They do not reach `on_os_event`,
    /// because winit lets nobody else make its key events.
    #[track_caller]
    pub fn press(&mut self, key: KeyCode) -> &mut Self {
        self.key(key, ElementState::Pressed)
    }

    /// Lets a key go. No frame passes.
    #[track_caller]
    pub fn release(&mut self, key: KeyCode) -> &mut Self {
        self.key(key, ElementState::Released)
    }

    /// Holds a key down for `frames` frames. See [`seconds`](super::seconds).
    #[track_caller]
    pub fn hold(&mut self, key: KeyCode, frames: u32) -> &mut Self {
        self.press(key).step(frames).release(key)
    }

    /// Presses a key for one frame and lets it go for one more.
    #[track_caller]
    pub fn tap(&mut self, key: KeyCode) -> &mut Self {
        self.hold(key, 1).step(1)
    }

    /// Moves the mouse to a pixel, counted from the top left corner. No frame passes.
    #[track_caller]
    pub fn move_mouse(&mut self, x: f32, y: f32) -> &mut Self {
        self.link.call(|rig, ctx| {
            let mouse = &mut rig.input.mouse;
            mouse.speed = Vector2::new(x, y) - mouse.position;
            mouse.position = Vector2::new(x, y);
            let event = WindowEvent::CursorMoved {
                device_id: DeviceId::dummy(),
                position: PhysicalPosition::new(x.into(), y.into()),
            };
            send_event(event, rig, ctx)
        });
        self
    }

    /// Presses a mouse button for one frame and lets it go for one more.
    #[track_caller]
    pub fn click(&mut self, button: MouseButton) -> &mut Self {
        self.button(button, ElementState::Pressed).step(1);
        self.button(button, ElementState::Released).step(1)
    }

    #[track_caller]
    fn key(&mut self, key: KeyCode, state: ElementState) -> &mut Self {
        self.link.call(|rig, ctx| {
            let (keyboard, code) = (&mut rig.input.keyboard, PhysicalKey::Code(key));
            let before = keyboard.keys.insert(code, state);
            match (before.is_some_and(|s| s.is_pressed()), state.is_pressed()) {
                (false, true) => keyboard.pressed_keys.insert(code),
                (true, false) => keyboard.released_keys.insert(code),
                _ => return Ok(()),
            };
            let event = OsEvent::KeyboardInput {
                button: translate_key_to_ui(key),
                state: translate_state(state),
                text: String::new(),
            };
            send_to_interfaces(&event, ctx);
            Ok(())
        });
        self
    }

    #[track_caller]
    fn button(&mut self, button: MouseButton, state: ElementState) -> &mut Self {
        let id = match button {
            MouseButton::Left => Mouse::LEFT_BUTTON,
            MouseButton::Right => Mouse::RIGHT_BUTTON,
            MouseButton::Middle => Mouse::MIDDLE_BUTTON,
            MouseButton::Back => 3,
            MouseButton::Forward => 4,
            MouseButton::Other(id) => id.into(),
        };
        self.link.call(|rig, ctx| {
            let mouse = &mut rig.input.mouse;
            mouse.buttons_state.insert(id, state);
            match state {
                ElementState::Pressed => mouse.pressed_buttons.insert(id),
                ElementState::Released => mouse.released_buttons.insert(id),
            };
            let device_id = DeviceId::dummy();
            send_event(
                WindowEvent::MouseInput {
                    device_id,
                    state,
                    button,
                },
                rig,
                ctx,
            )
        });
        self
    }
}

/// Hands a window event to interfaces and plugins now, and to scripts in the next frame.
pub(super) fn send_event(
    event: WindowEvent,
    rig: &mut Rig,
    ctx: &mut PluginContext,
) -> Result<(), String> {
    if let Some(event) = translate_event(&event) {
        send_to_interfaces(&event, ctx);
    }
    let window_id = WindowId::dummy();
    let event = Event::WindowEvent { window_id, event };
    rig.each_plugin("on_os_event", ctx, |plugin, ctx| {
        plugin.on_os_event(&event, ctx)
    })?;
    rig.events.push(event);
    Ok(())
}

fn send_to_interfaces(event: &OsEvent, ctx: &mut PluginContext) {
    for interface in ctx.user_interfaces.iter_mut() {
        interface.process_os_event(event);
    }
}
