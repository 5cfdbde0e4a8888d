//! The wall tool's place in the scene viewer's toolbar.

use fyrox::{
    core::{Uuid, algebra::Vector2, pool::Handle, uuid},
    engine::Engine,
    gui::{BuildContext, button::Button},
};
use fyroxed_base::{
    interaction::{InteractionMode, make_interaction_mode_button},
    scene::{Selection, controller::SceneController},
    settings::Settings,
};

/// Gives the tool a button and switches the other tools off. A mode is handed neither the
/// editor nor double clicks, so [`WallTool`](super::WallTool) reads the input itself.
pub(super) struct WallMode;

impl WallMode {
    pub const ID: Uuid = uuid!("7e21c9a4-3d58-4a6f-b1c0-e45f8a92d736");
}

type Pixel = Vector2<f32>;

impl InteractionMode for WallMode {
    fn on_left_mouse_button_down(
        &mut self,
        _: &Selection,
        _: &mut dyn SceneController,
        _: &mut Engine,
        _: Pixel,
        _: Pixel,
        _: &Settings,
    ) {
    }

    fn on_left_mouse_button_up(
        &mut self,
        _: &Selection,
        _: &mut dyn SceneController,
        _: &mut Engine,
        _: Pixel,
        _: Pixel,
        _: &Settings,
    ) {
    }

    fn on_mouse_move(
        &mut self,
        _: Pixel,
        _: Pixel,
        _: &Selection,
        _: &mut dyn SceneController,
        _: &mut Engine,
        _: Pixel,
        _: &Settings,
    ) {
    }

    fn make_button(&mut self, ctx: &mut BuildContext, selected: bool) -> Handle<Button> {
        let tooltip = "Walls - Shortcut: [7]\n\nDraw walls and rooms, reshape them, and cut doors and windows.";
        let button = make_interaction_mode_button(
            ctx,
            include_bytes!("../../resources/wall.png"),
            tooltip,
            selected,
        );
        ctx[button].set_name("Wall Tool");
        button
    }

    fn uuid(&self) -> Uuid {
        Self::ID
    }
}
