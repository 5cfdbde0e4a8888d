//! What a running bake shares with other threads.

use std::{
    fmt,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use crate::{BakeError, Baked};

/// How far a bake has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    /// From 0 to 1. It never goes back.
    pub fraction: f32,
    /// What the baker is doing, in a few words for a progress bar.
    pub stage: &'static str,
    /// An estimate, once there is enough to go on.
    pub time_left: Option<Duration>,
}

impl fmt::Display for Progress {
    /// The stage, and the time left once that is known.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.time_left {
            Some(left) => write!(f, "{}, {} s left", self.stage, left.as_secs() + 1),
            None => f.write_str(self.stage),
        }
    }
}

/// Watches and cancels one call of [`bake_with`](crate::bake_with) from any thread.
#[derive(Debug)]
pub struct Monitor {
    cancelled: AtomicBool,
    wants_previews: bool,
    started: Instant,
    state: Mutex<State>,
}

#[derive(Debug, Default)]
struct State {
    stage: &'static str,
    fraction: f32,
    stage_span: f32,
    stage_end: f32,
    preview: Option<Baked>,
}

impl Default for Monitor {
    /// A monitor that asks for no previews.
    fn default() -> Self {
        Self {
            cancelled: AtomicBool::new(false),
            wants_previews: false,
            started: Instant::now(),
            state: Mutex::new(State {
                stage: "Starting",
                ..State::default()
            }),
        }
    }
}

impl Monitor {
    /// A monitor that asks for pictures along the way. They do not change the result.
    pub fn with_previews() -> Self {
        Self {
            wants_previews: true,
            ..Self::default()
        }
    }

    /// Makes the bake return [`BakeError::Cancelled`] soon. This call does not wait.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// How far the bake has come.
    pub fn progress(&self) -> Progress {
        let State {
            stage, fraction, ..
        } = *self.state();
        let time_left =
            (fraction > 0.05).then(|| self.started.elapsed().mul_f32((1.0 - fraction) / fraction));
        Progress {
            fraction,
            stage,
            time_left,
        }
    }

    /// The picture so far, if there is a new one. It has the final layout, and no probes.
    pub fn take_preview(&self) -> Option<Baked> {
        self.state().preview.take()
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub(crate) fn check(&self) -> Result<(), BakeError> {
        if self.is_cancelled() {
            Err(BakeError::Cancelled)
        } else {
            Ok(())
        }
    }

    /// Starts a stage that ends at the fraction `end` of the whole bake.
    pub(crate) fn begin(&self, stage: &'static str, end: f32) -> Result<(), BakeError> {
        let mut state = self.state();
        state.fraction = state.stage_end;
        (state.stage, state.stage_span, state.stage_end) = (stage, end - state.stage_end, end);
        self.check()
    }

    /// Notes that another `share` of the current stage is done.
    pub(crate) fn advance(&self, share: f32) {
        let mut state = self.state();
        state.fraction = (state.fraction + share * state.stage_span).min(state.stage_end);
    }

    pub(crate) fn wants_previews(&self) -> bool {
        self.wants_previews
    }

    pub(crate) fn show(&self, preview: Baked) {
        self.state().preview = Some(preview);
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
