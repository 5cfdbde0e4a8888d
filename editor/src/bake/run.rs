//! A bake in the background of the editor.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use duskline::baked::Bake;
use duskline_bake::{Baked, Job, Progress};
use fyrox::core::Uuid;

use super::{Error, check, in_memory, input::Input};

/// One press of Bake, or one draft of the auto mode. It works on a copy of the scene, so the
/// designer can edit, switch tabs or close the scene meanwhile. Dropping it cancels it.
pub(super) struct Run {
    /// The editor's tab that it is for.
    pub tab: Uuid,
    /// A draft is only shown. Anything else becomes an undo step.
    pub is_draft: bool,
    started: Instant,
    current: Option<(Bake, Job)>,
    waiting: VecDeque<(Bake, Input)>,
    done: Vec<(Bake, Baked)>,
}

/// What a [`Run`] has to report.
pub(super) enum News {
    /// The picture so far, as a bake to show.
    Picture(Bake),
    Finished(Vec<(Bake, Baked)>),
    Failed(Error),
}

impl Run {
    pub fn start(tab: Uuid, is_draft: bool, bakes: Vec<(Bake, Input)>) -> Result<Self, Error> {
        bakes.iter().try_for_each(|(_, input)| check(input))?;
        let mut run = Self {
            tab,
            is_draft,
            started: Instant::now(),
            current: None,
            waiting: bakes.into(),
            done: Vec::new(),
        };
        run.start_next();
        Ok(run)
    }

    fn start_next(&mut self) {
        self.current = self.waiting.pop_front().map(|(mut bake, input)| {
            input.sign(&mut bake);
            (bake, Job::start(input.scene, input.settings))
        });
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The name of the bake under way, and the progress of the whole run.
    pub fn progress(&self) -> Option<(&str, Progress)> {
        let (bake, job) = self.current.as_ref()?;
        let (done, waiting) = (self.done.len() as f32, self.waiting.len() as f32);
        let mut progress = job.progress();
        progress.fraction = (done + progress.fraction) / (done + 1.0 + waiting);
        let rest = (1.0 - progress.fraction) / progress.fraction;
        progress.time_left = progress.time_left.map(|_| self.elapsed().mul_f32(rest));
        Some((&bake.name, progress))
    }

    pub fn poll(&mut self) -> Option<News> {
        if let Some((bake, job)) = self.current.take_if(|(_, job)| job.is_finished()) {
            match job.wait() {
                Ok(baked) => self.done.push((bake, baked)),
                Err(error) => return Some(News::Failed(error.into())),
            }
            self.start_next();
        }
        let Some((bake, job)) = &self.current else {
            return Some(News::Finished(std::mem::take(&mut self.done)));
        };
        let mut picture = job.take_preview()?;
        // A picture has no probes yet. The last bake's keep moving things from flashing.
        if let Some(earlier) = bake.baked() {
            picture.probes = earlier.probes.clone();
        }
        Some(News::Picture(Bake {
            file: Some(in_memory(picture)),
            ..bake.clone()
        }))
    }
}
