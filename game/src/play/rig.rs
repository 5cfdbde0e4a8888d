//! The state of a game under test, and its frames.

use super::{
    guest::Guest,
    screen::Screen,
    watched::{self, Frame},
};
use fyrox::{
    core::pool::Handle,
    engine::{ApplicationLoopController, executor::Executor, input::InputState},
    event::Event,
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::Scene,
};
use std::{cell::Cell, rc::Rc};

pub(super) const FRAME_TIME: f32 = Executor::DEFAULT_TIME_STEP;

/// What jobs work on.
pub(super) struct Rig {
    /// The scene in play.
    pub(super) scene: Handle<Scene>,
    /// Stands in for the engine's, which only winit's private key events can fill.
    pub(super) input: InputState,
    /// Events that scripts get in the next frame.
    pub(super) events: Vec<Event<()>>,
    pub(super) running: Cell<bool>,
    pub(super) screen: Option<Screen>,
    frames: u64,
    guests: Vec<Guest>,
}

impl Rig {
    pub(super) fn new(screen: Option<Screen>, guests: Vec<Guest>) -> Self {
        Self {
            scene: Handle::NONE,
            input: InputState::default(),
            events: Vec::new(),
            running: Cell::new(true),
            screen,
            frames: 0,
            guests,
        }
    }

    pub(super) fn scene<'c>(&self, ctx: &'c mut PluginContext) -> Result<&'c mut Scene, String> {
        let scene = ctx.scenes.try_get_mut(self.scene);
        scene.map_err(|_| "The game has no scene at the moment.".into())
    }

    /// Game time. The engine's own also counts the turns spent waiting for files.
    pub(super) fn elapsed_time(&self) -> f32 {
        (self.frames as f64 * f64::from(FRAME_TIME)) as f32
    }

    pub(super) fn plugin<P: Plugin>(&mut self) -> Option<&mut P> {
        self.guests.iter_mut().find_map(|g| g.plugin().cast_mut())
    }

    /// Gives `visit` the context as the game should see it, with the test's input and clock.
    pub(super) fn lend<R>(
        &self,
        ctx: &mut PluginContext,
        visit: impl FnOnce(PluginContext) -> R,
    ) -> R {
        visit(PluginContext {
            scenes: ctx.scenes,
            resource_manager: ctx.resource_manager,
            user_interfaces: ctx.user_interfaces,
            graphics_context: ctx.graphics_context,
            dt: FRAME_TIME,
            lag: &mut 0.0,
            serialization_context: ctx.serialization_context,
            widget_constructors: ctx.widget_constructors,
            dyn_type_constructors: ctx.dyn_type_constructors,
            performance_statistics: ctx.performance_statistics,
            elapsed_time: self.elapsed_time(),
            script_processor: ctx.script_processor,
            loop_controller: ApplicationLoopController::Headless {
                running: &self.running,
            },
            task_pool: ctx.task_pool,
            input_state: &self.input,
        })
    }

    /// Calls one hook of every plugin, up to the first that fails.
    pub(super) fn each_plugin(
        &mut self,
        hook: &str,
        ctx: &mut PluginContext,
        mut call: impl FnMut(&mut dyn Plugin, PluginContext) -> GameResult,
    ) -> Result<(), String> {
        for mut guest in self.guests.clone() {
            guest.attempt(hook, |plugin| self.lend(ctx, |ctx| call(plugin, ctx)))?;
        }
        Ok(())
    }

    /// Does the plugins' part of a frame, and readies the scripts for theirs.
    pub(super) fn begin_frame(&mut self, ctx: &mut PluginContext) -> Result<(), String> {
        self.each_plugin("update", ctx, |plugin, mut ctx| plugin.update(&mut ctx))?;
        let interfaces: Vec<_> = ctx.user_interfaces.pair_iter().map(|(ui, _)| ui).collect();
        for ui in interfaces {
            while let Ok(interface) = ctx.user_interfaces.try_get_mut(ui)
                && let Some(message) = interface.poll_message()
            {
                self.each_plugin("on_ui_message", ctx, |plugin, mut ctx| {
                    plugin.on_ui_message(&mut ctx, &message, ui)
                })?;
            }
        }
        for scene in ctx.scenes.iter_mut() {
            watched::watch_scripts(&mut scene.graph);
        }
        watched::begin_frame(Rc::new(Frame {
            input: self.input.clone(),
            events: std::mem::take(&mut self.events),
            elapsed_time: self.elapsed_time(),
        }));
        Ok(())
    }

    pub(super) fn end_frame(&mut self) {
        self.frames += 1;
        let InputState { keyboard, mouse } = &mut self.input;
        keyboard.pressed_keys.clear();
        keyboard.released_keys.clear();
        mouse.pressed_buttons.clear();
        mouse.released_buttons.clear();
        mouse.speed = Default::default();
    }

    /// When the game replaces the scene in play, the test follows it to the new one.
    pub(super) fn follow_scene(&mut self, ctx: &PluginContext) {
        if !ctx.scenes.is_valid_handle(self.scene) {
            let newest = ctx.scenes.pair_iter().last();
            self.scene = newest.map_or(Handle::NONE, |(scene, _)| scene);
        }
    }

    /// Keeps the engine from calling the hook that it is about to, which the driver has seen to.
    pub(super) fn excuse_guests(&self) {
        self.guests.iter().for_each(Guest::sit_out);
    }
}
