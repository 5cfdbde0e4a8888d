use std::any::Any;

use fyrox::{
    asset::manager::ResourceManager,
    graphics::error::FrameworkError,
    renderer::{Renderer, SceneRenderPassContext},
    scene::{Scene, graph::Graph},
    script::ScriptMessageSender,
};

use super::{Census, Wardrobe};

/// The outcome of a step of drawing. An error is logged once; it never stops the game.
pub type DrawResult = Result<(), FrameworkError>;

/// The program that a scene runs in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    /// A game, a server or a test. Scripts run.
    Game,
    /// The editor. Scripts do not run, and nothing that is saved may change.
    Editor {
        /// Whether to dim and hide as the game does.
        players_view: bool,
    },
}

/// What a feature gets for a step of logic.
pub struct Tick<'a> {
    /// Seconds of game time since the last step.
    pub dt: f32,
    /// The program that the scene runs in.
    pub host: Host,
    /// The engine's resources.
    pub resources: &'a ResourceManager,
    /// The way to the scene's scripts, once they run.
    pub messages: Option<&'a ScriptMessageSender>,
}

/// What a feature gets just before a scene is drawn.
pub struct Frame<'a> {
    /// The program that the scene runs in.
    pub host: Host,
    /// The width and height of the scene's picture, in pixels.
    pub size: (u32, u32),
    /// The engine's resources.
    pub resources: &'a ResourceManager,
    /// The renderer that is about to draw.
    pub renderer: &'a mut Renderer,
    /// Changes to the scene that last for this drawing only.
    pub wardrobe: &'a mut Wardrobe,
}

/// One technique's run-time state in one scene.
pub trait Feature: Any {
    /// Comes before each [`Self::update`] and [`Self::dress`].
    fn read_census(&mut self, _graph: &Graph, _census: &Census) {}

    /// A step of logic, before the scene's scripts. It runs without graphics too.
    fn update(&mut self, _scene: &mut Scene, _tick: &Tick) {}

    /// Prepares a drawing. A scene's first drawing can come before its first update. Debug lines
    /// added here last for this drawing only.
    fn dress(&mut self, _scene: &mut Scene, _frame: &mut Frame) -> DrawResult {
        Ok(())
    }

    /// Draws into a camera's lit frame, before tone mapping. Reflection probes are left out.
    fn draw_hdr(&mut self, _ctx: &mut SceneRenderPassContext) -> DrawResult {
        Ok(())
    }

    /// Draws into a camera's finished frame. Reflection probes are left out.
    fn draw_ldr(&mut self, _ctx: &mut SceneRenderPassContext) -> DrawResult {
        Ok(())
    }

    /// Whether its picture changes with time alone. The editor sleeps unless one does.
    fn is_animating(&self) -> bool {
        false
    }

    /// Drops every GPU object, since the graphics context that owned them is gone.
    fn forget_graphics(&mut self) {}
}
