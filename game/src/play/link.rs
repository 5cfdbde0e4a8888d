//! The test's end of the line to a game's thread.

use super::{
    driver::{self, Blueprint, Flow, Job},
    failure::caught,
    rig::Rig,
    screen::Screen,
    turns::{self, Turn},
};
use fyrox::{
    core::log::{Log, LogMessage, MessageKind},
    plugin::PluginContext,
};
use std::sync::mpsc::{Receiver, Sender, channel};

/// Scenes are visited recursively, so a game gets as much stack as a main thread has.
pub(super) const STACK_SIZE: usize = 8 << 20;

pub(super) struct Link {
    jobs: Option<Sender<Box<Job<'static>>>>,
    replies: Receiver<Result<(), String>>,
    log_feed: Receiver<LogMessage>,
    log: Vec<String>,
    _turn: Option<Turn>,
}

impl Link {
    /// Starts a game, with a screen if it has a `size`.
    #[track_caller]
    pub(super) fn open(blueprint: Blueprint, size: Option<(u32, u32)>) -> Self {
        // The engine writes past the test harness's capture, so `log` prints in its place.
        Log::enable_writing_to_stdout(false);
        let (listener, log_feed) = channel();
        Log::add_listener(listener);

        let (jobs, job_feed) = channel();
        let (reply, replies) = channel();
        let game = move |screen: Result<Option<Screen>, String>| {
            let ended = caught(|| {
                driver::run(blueprint, screen?, job_feed, reply.clone());
                Ok(())
            });
            if ended.is_err() {
                // The test may be gone already.
                let _ = reply.send(ended);
            }
        };
        let turn = match size {
            Some(size) => Some(turns::take(size, |screen| game(screen.map(Some)))),
            None => {
                let thread = std::thread::Builder::new().name("game".into());
                let started = thread.stack_size(STACK_SIZE).spawn(|| game(Ok(None)));
                started.expect("cannot start a thread for the game");
                None
            }
        };
        Self {
            jobs: Some(jobs),
            replies,
            log_feed,
            log: Vec::new(),
            _turn: turn,
        }
    }

    /// Has the game call `job` between frames until it is done, and panics if anything failed.
    #[track_caller]
    pub(super) fn run<'a>(
        &mut self,
        job: impl FnMut(&mut Rig, &mut PluginContext) -> Result<Flow, String> + Send + 'a,
    ) {
        let job: Box<Job<'a>> = Box::new(job);
        // SAFETY: only the lifetime changes. This function does not return until a reply comes
        // or the game's end of the line closes, and the game drops a job before either.
        let job = unsafe { std::mem::transmute::<Box<Job<'a>>, Box<Job<'static>>>(job) };
        if let Some(jobs) = &self.jobs {
            // If the game is gone, its last words are among the replies.
            let _ = jobs.send(job);
        }
        let reply = self.replies.recv();
        self.log();
        if let Err(failure) = reply.unwrap_or_else(|_| Err("The game has stopped.".into())) {
            panic!("{failure}");
        }
    }

    /// Has the game call `job` once, between frames.
    #[track_caller]
    pub(super) fn call<R: Send>(
        &mut self,
        job: impl FnOnce(&mut Rig, &mut PluginContext) -> Result<R, String> + Send,
    ) -> R {
        let (mut job, mut result) = (Some(job), None);
        self.run(|rig, ctx| {
            result = job.take().map(|job| job(rig, ctx)).transpose()?;
            Ok(Flow::Done)
        });
        result.expect("a job that did not fail has a result")
    }

    pub(super) fn log(&mut self) -> &[String] {
        for message in self.log_feed.try_iter() {
            // The one line that names a damaged resource's file is logged as mere information.
            if message.kind != MessageKind::Information
                || message.content.contains("failed to load")
            {
                let line = message.content.trim_end();
                eprintln!("[{:?}] {line}", message.kind);
                self.log.push(line.into());
            }
        }
        &self.log
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // Closing the line stops the game. Wait, so that it lets go of the test's files.
        self.jobs = None;
        while self.replies.recv().is_ok() {}
    }
}
