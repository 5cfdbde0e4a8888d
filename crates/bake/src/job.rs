//! A bake in the background.

use std::{
    sync::{
        Arc,
        mpsc::{self, RecvTimeoutError},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use crate::{BakeError, Baked, Monitor, Progress, Scene, Settings, bake_with};

/// Like [`bake`](crate::bake()), and calls `report` ten times a second, as a progress bar needs.
/// A panic in the baker comes back as [`BakeError::Internal`].
pub fn bake_reporting(
    scene: &Scene,
    settings: &Settings,
    mut report: impl FnMut(Progress),
) -> Result<Baked, BakeError> {
    let monitor = &Monitor::default();
    // Nothing is sent: the wait ends when the worker drops its end.
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let worker = scope.spawn(move || {
            let _running = running;
            bake_with(scene, settings, monitor)
        });
        while ended.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
            report(monitor.progress());
        }
        worker.join().unwrap_or_else(|_| Err(panicked()))
    })
}

fn panicked() -> BakeError {
    BakeError::Internal("it panicked.".into())
}

/// A bake on threads of its own, with previews. Only [`wait`](Self::wait) blocks, so a user
/// interface can poll it each frame. Dropping it cancels it.
#[derive(Debug)]
pub struct Job {
    monitor: Arc<Monitor>,
    thread: Option<JoinHandle<Result<Baked, BakeError>>>,
}

impl Job {
    /// Starts baking.
    pub fn start(scene: Scene, settings: Settings) -> Self {
        let monitor = Arc::new(Monitor::with_previews());
        let shared = monitor.clone();
        let thread = thread::spawn(move || {
            // A pool of its own, or the host's parallel work would queue behind the bake.
            let pool = rayon::ThreadPoolBuilder::new().build();
            let pool = pool.map_err(|error| BakeError::Internal(error.to_string()))?;
            pool.install(|| bake_with(&scene, &settings, &shared))
        });
        Self {
            monitor,
            thread: Some(thread),
        }
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        self.monitor.progress()
    }

    /// The picture so far, if there is a new one. It has the final layout, and no probes.
    pub fn take_preview(&self) -> Option<Baked> {
        self.monitor.take_preview()
    }

    /// Asks it to stop.
    pub fn cancel(&self) {
        self.monitor.cancel();
    }

    /// Whether [`wait`](Self::wait) would return at once.
    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Waits for the result. A panic in the baker comes back as [`BakeError::Internal`].
    pub fn wait(mut self) -> Result<Baked, BakeError> {
        let result = self.thread.take().and_then(|thread| thread.join().ok());
        result.unwrap_or_else(|| Err(panicked()))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel();
    }
}
