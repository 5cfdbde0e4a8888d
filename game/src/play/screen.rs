//! The hidden window of a game with graphics.

use super::failure::caught;
use fyrox::{
    application::ApplicationHandler,
    core::log::{Log, LogMessage},
    dpi::PhysicalSize,
    engine::{
        ApplicationLoopController, GraphicsContext, GraphicsContextParams, executor::Executor,
    },
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    platform::pump_events::EventLoopExtPumpEvents,
    plugin::PluginContext,
    renderer::Renderer,
    window::{WindowAttributes, WindowId},
};
use std::{
    cell::{Cell, RefCell},
    mem::swap,
    rc::Rc,
    sync::mpsc::{Receiver, channel},
    time::{Duration, Instant},
};

pub(super) type SharedLoop = Rc<RefCell<EventLoop<()>>>;

pub(super) struct Screen {
    event_loop: SharedLoop,
    size: (u32, u32),
    /// A second engine, with no game in it. The executor draws only on its own schedule and hides
    /// its engine, so this one makes the graphics context and borrows the scenes to draw them.
    painter: Executor,
    log: Receiver<LogMessage>,
}

impl Screen {
    pub(super) fn new(event_loop: SharedLoop, size: (u32, u32)) -> Self {
        let (listener, log) = channel();
        Log::add_listener(listener);
        Self {
            event_loop,
            size,
            painter: Executor::new(None),
            log,
        }
    }

    pub(super) fn create(&mut self, ctx: &mut PluginContext) -> Result<(), String> {
        if let GraphicsContext::Initialized(_) = ctx.graphics_context {
            return Err("The game has graphics already.".into());
        }
        let painter = &mut self.painter;
        painter.resource_manager = ctx.resource_manager.clone();
        painter.graphics_context = GraphicsContext::Uninitialized(GraphicsContextParams {
            window_attributes: WindowAttributes::default()
                .with_visible(false)
                .with_inner_size(PhysicalSize::new(self.size.0, self.size.1)),
            vsync: false,
            ..Default::default()
        });
        let mut created = None;
        while created.is_none() {
            pump(&self.event_loop, |active| {
                created.get_or_insert_with(|| painter.initialize_graphics_context(active));
            });
        }
        if let Some(Err(error)) = created {
            return Err(format!(
                "Graphics did not start. They need OpenGL 3.3. ({error})"
            ));
        }
        swap(&mut painter.graphics_context, ctx.graphics_context);

        // SSAO is seeded at random, so no two frames would be the same.
        let renderer = renderer(ctx)?;
        let mut quality = renderer.get_quality_settings();
        quality.use_ssao = false;
        let set = renderer.set_quality_settings(&quality);
        set.map_err(|error| error.to_string())
    }

    pub(super) fn resize(
        &mut self,
        size: (u32, u32),
        ctx: &mut PluginContext,
    ) -> Result<(), String> {
        renderer(ctx)?;
        self.size = size;
        let window = &ctx.graphics_context.as_initialized_ref().window;
        let (wanted, start) = (PhysicalSize::new(size.0, size.1), Instant::now());
        let _ = window.request_inner_size(wanted);
        while window.inner_size() != wanted {
            if start.elapsed() > Duration::from_secs(10) {
                return Err(format!("The display refuses a window of {size:?} pixels."));
            }
            pump(&self.event_loop, |_| {});
        }
        swap(&mut self.painter.graphics_context, ctx.graphics_context);
        let resized = self.painter.set_frame_size(size);
        swap(&mut self.painter.graphics_context, ctx.graphics_context);
        resized.map_err(|error| error.to_string())
    }

    /// Draws a frame as it looks at game time `time`, and waits until the GPU has finished.
    pub(super) fn draw(&mut self, time: f32, ctx: &mut PluginContext) -> Result<(), String> {
        let painter = &mut self.painter;
        // An engine's clock can only be moved by an update, and this one has nothing to update.
        let (behind, running) = (time - painter.elapsed_time(), &Cell::new(true));
        let controller = ApplicationLoopController::Headless { running };
        painter.post_update(behind, &Default::default(), &mut 0.0, controller);

        self.trade(ctx);
        let drawn = caught(|| self.painter.render().map_err(|error| error.to_string()));
        self.trade(ctx);
        drawn.map_err(|reason| format!("Drawing failed: {reason}"))?;
        renderer(ctx)?.server.finish();
        Ok(())
    }

    /// The engine only logs a shader that does not build, and draws on without it.
    pub(super) fn check_shaders(&self) -> Result<(), String> {
        let lines = self.log.try_iter().map(|message| message.content);
        let starts = ["Failed to compile ", "Failed to link "];
        let broken = lines.filter(|line| starts.iter().any(|start| line.starts_with(start)));
        broken.last().map_or(Ok(()), Err)
    }

    fn trade(&mut self, ctx: &mut PluginContext) {
        swap(&mut self.painter.scenes, ctx.scenes);
        swap(&mut self.painter.user_interfaces, ctx.user_interfaces);
        swap(&mut self.painter.graphics_context, ctx.graphics_context);
    }
}

pub(super) const NO_GRAPHICS: &str = "The game has no graphics. Turn them on with Setup::graphics.";

pub(super) fn renderer<'c>(ctx: &'c mut PluginContext) -> Result<&'c mut Renderer, String> {
    match ctx.graphics_context {
        GraphicsContext::Initialized(graphics) => Ok(&mut graphics.renderer),
        GraphicsContext::Uninitialized(_) => Err(NO_GRAPHICS.into()),
    }
}

/// The engine drops the window before its surface, and X11 then fails the next window for that.
pub(super) fn close_window(ctx: &mut PluginContext) {
    let none = GraphicsContext::Uninitialized(Default::default());
    if let GraphicsContext::Initialized(graphics) = std::mem::replace(ctx.graphics_context, none) {
        drop(graphics.renderer);
        drop(graphics.window);
    }
}

/// Turns the event loop once, and calls `inside` while it is active.
fn pump(event_loop: &SharedLoop, inside: impl FnMut(&ActiveEventLoop)) {
    struct Once<F>(F);

    impl<F: FnMut(&ActiveEventLoop)> ApplicationHandler for Once<F> {
        fn resumed(&mut self, _: &ActiveEventLoop) {}

        fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}

        fn about_to_wait(&mut self, active: &ActiveEventLoop) {
            // A loop that is told to wait skips its turn when there are no events.
            active.set_control_flow(ControlFlow::Poll);
            (self.0)(active);
        }
    }

    let mut event_loop = event_loop.borrow_mut();
    event_loop.pump_app_events(Some(Duration::ZERO), &mut Once(inside));
}
