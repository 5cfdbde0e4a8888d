//! The one thread on which games with graphics take turns.
//!
//! winit allows one event loop in a process, and Fyrox's built-in resources remember their place
//! in one renderer, so two renderers must never be alive together.

use super::{
    failure::caught,
    link::STACK_SIZE,
    screen::{Screen, SharedLoop},
};
use fyrox::event_loop::EventLoop;
use std::{
    cell::{Cell, RefCell},
    marker::PhantomData,
    rc::Rc,
    sync::{
        LazyLock,
        mpsc::{Sender, channel},
    },
};

type Game = Box<dyn FnOnce(Result<SharedLoop, String>) + Send>;

static QUEUE: LazyLock<Sender<Game>> = LazyLock::new(|| {
    let (queue, games) = channel::<Game>();
    let thread = std::thread::Builder::new().name("game with graphics".into());
    let started = thread.stack_size(STACK_SIZE).spawn(|| {
        let event_loop = caught(open_event_loop);
        games.into_iter().for_each(|game| game(event_loop.clone()));
    });
    started.expect("cannot start a thread for graphics");
    queue
});

thread_local! {
    static HAS_TURN: Cell<bool> = const { Cell::new(false) };
}

/// Held by the test's thread while it has a game with graphics.
pub(super) struct Turn(PhantomData<*const ()>);

impl Drop for Turn {
    fn drop(&mut self) {
        HAS_TURN.set(false);
    }
}

/// Queues a game, which runs when those before it have ended.
#[track_caller]
pub(super) fn take(
    size: (u32, u32),
    game: impl FnOnce(Result<Screen, String>) + Send + 'static,
) -> Turn {
    assert!(
        !HAS_TURN.replace(true),
        "This test already has a game with graphics. Drop that one first, or use change_scene."
    );
    let queued = QUEUE.send(Box::new(move |event_loop| {
        game(event_loop.map(|event_loop| Screen::new(event_loop, size)));
    }));
    assert!(queued.is_ok(), "The thread for graphics has stopped.");
    Turn(PhantomData)
}

fn open_event_loop() -> Result<SharedLoop, String> {
    let mut builder = EventLoop::builder();
    // On Linux this one switch serves Wayland too.
    #[cfg(target_os = "linux")]
    fyrox::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    #[cfg(windows)]
    fyrox::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
    match builder.build() {
        Ok(event_loop) => Ok(Rc::new(RefCell::new(event_loop))),
        Err(error) => Err(format!(
            "Graphics need a display. Without one, run the tests under xvfb-run. ({error})"
        )),
    }
}
