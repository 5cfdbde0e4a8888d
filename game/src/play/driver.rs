//! The game's end of the line: a plugin that holds the engine still between a test's calls.
//!
//! Only Fyrox's own executor can start plugins and finish their tasks, and it runs on the wall
//! clock. So the driver blocks inside its `update`, and sets the executor's lag to get the next
//! frame at once.

use super::{
    files::ProjectFiles,
    guest::Guest,
    link::caught,
    screen::{Screen, close_window},
    watched::{self, Frame},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    engine::{ApplicationLoopController, executor::Executor, input::InputState},
    event::Event,
    plugin::{
        Plugin, PluginContext,
        error::{GameError, GameResult},
    },
    scene::Scene,
};
use std::{
    cell::Cell,
    fmt,
    rc::Rc,
    sync::mpsc::{Receiver, Sender},
    time::Duration,
};

pub(super) const FRAME_TIME: f32 = Executor::DEFAULT_TIME_STEP;

/// A test's request. It is called again after each frame that it asks for.
pub(super) type Job<'a> =
    dyn FnMut(&mut Rig, &mut PluginContext) -> Result<Flow, String> + Send + 'a;

/// What a job needs next.
pub(super) enum Flow {
    Done,
    /// A frame of the game.
    Frame,
    /// A turn of the engine alone, in which background tasks can finish.
    Wait,
}

impl Flow {
    pub(super) fn count_down(frames: &mut u32) -> Self {
        match frames.checked_sub(1) {
            Some(left) => {
                *frames = left;
                Self::Frame
            }
            None => Self::Done,
        }
    }
}

/// All that a game needs which can cross to its thread.
pub(super) struct Blueprint {
    pub(super) plugins: Vec<Box<dyn FnOnce() -> Box<dyn Plugin> + Send>>,
    pub(super) files: ProjectFiles,
}

/// Runs a game until the test hangs up.
pub(super) fn run(
    blueprint: Blueprint,
    screen: Option<Screen>,
    jobs: Receiver<Box<Job<'static>>>,
    replies: Sender<Result<(), String>>,
) {
    let mut executor = Executor::new(None);
    // Throttling would stretch frames to catch up with the wall clock.
    executor.set_throttle_threshold(f32::MAX);
    executor.set_resource_hot_reloading_enabled(false);
    blueprint.files.mount(&executor.resource_manager);

    let guests = blueprint.plugins.into_iter().map(|make| Guest::new(make()));
    let guests: Vec<_> = guests.collect();
    watched::take_failure();
    executor.add_plugin(Driver {
        line: Line {
            jobs,
            replies,
            job: None,
            in_frame: false,
            rig: Rig {
                scene: Handle::NONE,
                input: InputState::default(),
                events: Vec::new(),
                running: Cell::new(true),
                screen,
                frames: 0,
                guests: guests.clone(),
            },
        },
    });
    for guest in guests {
        if let Err(failure) = guest.join(&mut executor) {
            watched::fail(failure);
        }
    }
    executor.run();
}

/// The state of a game that jobs work on.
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
    fn begin_frame(&mut self, ctx: &mut PluginContext) -> Result<(), String> {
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

    fn end_frame(&mut self) {
        self.frames += 1;
        let InputState { keyboard, mouse } = &mut self.input;
        keyboard.pressed_keys.clear();
        keyboard.released_keys.clear();
        mouse.pressed_buttons.clear();
        mouse.released_buttons.clear();
        mouse.speed = Default::default();
    }

    /// When the game replaces the scene in play, the test follows it to the new one.
    fn follow_scene(&mut self, ctx: &PluginContext) {
        if !ctx.scenes.is_valid_handle(self.scene) {
            let newest = ctx.scenes.pair_iter().last();
            self.scene = newest.map_or(Handle::NONE, |(scene, _)| scene);
        }
    }
}

struct Line {
    // A job must be dropped before the test hears of the end, so `replies` comes last.
    job: Option<Box<Job<'static>>>,
    jobs: Receiver<Box<Job<'static>>>,
    rig: Rig,
    in_frame: bool,
    replies: Sender<Result<(), String>>,
}

impl Line {
    /// Serves the test until the engine has to turn. False once the test has hung up.
    fn serve(&mut self, ctx: &mut PluginContext) -> bool {
        if std::mem::take(&mut self.in_frame) {
            self.rig.end_frame();
        }
        loop {
            let Some(mut job) = self.job.take().or_else(|| self.jobs.recv().ok()) else {
                return false;
            };
            match caught(|| self.advance(&mut *job, ctx)) {
                Ok(Flow::Frame | Flow::Wait) => {
                    self.job = Some(job);
                    return true;
                }
                outcome => {
                    drop(job);
                    // A test that has gone shows at the next `recv`.
                    let _ = self.replies.send(outcome.map(|_| ()));
                }
            }
        }
    }

    fn advance(&mut self, job: &mut Job, ctx: &mut PluginContext) -> Result<Flow, String> {
        watched::take_failure().map_or(Ok(()), Err)?;
        self.rig.follow_scene(ctx);
        let flow = job(&mut self.rig, ctx)?;
        match flow {
            Flow::Frame => {
                self.rig.begin_frame(ctx)?;
                self.in_frame = true;
            }
            Flow::Wait => std::thread::sleep(Duration::from_millis(2)),
            Flow::Done => {}
        }
        Ok(flow)
    }

    /// Keeps the engine from calling the hook that it is about to, which the driver has seen to.
    fn excuse_guests(&self) {
        self.rig.guests.iter().for_each(Guest::sit_out);
    }
}

impl fmt::Debug for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Line")
    }
}

#[derive(Debug, Reflect)]
#[reflect(non_cloneable)]
struct Driver {
    #[reflect(hidden)]
    line: Line,
}

impl Visit for Driver {
    fn visit(&mut self, _: &str, _: &mut Visitor) -> VisitResult {
        Ok(())
    }
}

impl Plugin for Driver {
    fn init(&mut self, _: Option<&str>, _: PluginContext) -> GameResult {
        self.line.excuse_guests();
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let go_on = self.line.serve(ctx);
        self.line.excuse_guests();
        let scripted = &ctx.script_processor.scripted_scenes;
        let new_scene = ctx
            .scenes
            .pair_iter()
            .any(|(scene, _)| !scripted.iter().any(|s| s.handle == scene));
        if !go_on {
            close_window(ctx);
            ctx.loop_controller.exit();
        } else if new_scene {
            wait_for_resources(ctx.resource_manager);
        }
        // The executor runs frames back to back while it lags by one or more after this one. It
        // notices new scenes, and the request to exit, only once it has caught up.
        *ctx.lag = if go_on && !new_scene {
            3.0 * FRAME_TIME
        } else {
            0.0
        };
        Ok(())
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let Line { rig, in_frame, .. } = &mut self.line;
        if *in_frame {
            rig.each_plugin("post_update", ctx, |plugin, mut ctx| {
                plugin.post_update(&mut ctx)
            })
            .unwrap_or_else(watched::fail);
        }
        self.line.excuse_guests();
        Ok(())
    }

    fn on_game_error(&mut self, _: &mut PluginContext, error: &GameError) -> bool {
        watched::fail(format!("A background task failed: {}", error.kind));
        true
    }
}

/// The engine holds a new scene's scripts back while files load, for however many frames it takes.
fn wait_for_resources(resources: &ResourceManager) {
    let loading = resources.state().get_wait_context();
    while !loading.is_all_loaded() {
        std::thread::sleep(Duration::from_millis(1));
    }
}
