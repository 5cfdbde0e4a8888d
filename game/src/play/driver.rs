//! The game's end of the line: a plugin that holds the engine still between a test's calls.
//!
//! Only Fyrox's own executor can start plugins and finish their tasks, and it runs on the wall
//! clock. So the driver blocks inside its `update`, and sets the executor's lag to get the next
//! frame at once.

use super::{
    failure::{caught, fail, take_failure},
    files::ProjectFiles,
    guest::Guest,
    rig::{FRAME_TIME, Rig},
    screen::{Screen, close_window},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{reflect::prelude::*, visitor::prelude::*},
    engine::executor::Executor,
    plugin::{
        Plugin, PluginContext,
        error::{GameError, GameResult},
    },
};
use std::{
    fmt,
    sync::mpsc::{Receiver, Sender},
    time::Duration,
};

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
    take_failure();
    executor.add_plugin(Driver {
        line: Line {
            jobs,
            replies,
            job: None,
            in_frame: false,
            rig: Rig::new(screen, guests.clone()),
        },
    });
    for guest in guests {
        if let Err(failure) = guest.join(&mut executor) {
            fail(failure);
        }
    }
    executor.run();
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
        take_failure().map_or(Ok(()), Err)?;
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
        self.line.rig.excuse_guests();
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let go_on = self.line.serve(ctx);
        self.line.rig.excuse_guests();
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
            .unwrap_or_else(fail);
        }
        self.line.rig.excuse_guests();
        Ok(())
    }

    fn on_game_error(&mut self, _: &mut PluginContext, error: &GameError) -> bool {
        fail(format!("A background task failed: {}", error.kind));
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
