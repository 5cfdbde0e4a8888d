//! The lists that building a fan needs.

use super::{Overlap, Piece, RayHit, overlay::Run, sieve::Quad};
use crate::{angle::Angle, index::Walk};
use std::sync::{
    Mutex,
    atomic::{AtomicUsize, Ordering},
};

/// The lists are not themselves thread-local. Their destructor would be called after a game's
/// hot-reloaded library, with its copy of this code, had been unloaded.
static LOCKERS: [Locker; 256] = [const { Locker(Mutex::new(None)) }; 256];
static THREADS: AtomicUsize = AtomicUsize::new(0);

thread_local!(static LOCKER: usize = THREADS.fetch_add(1, Ordering::Relaxed) % LOCKERS.len());

#[repr(align(128))]
struct Locker(Mutex<Option<Box<Scratch>>>);

/// Each thread keeps one, so that a steady frame allocates nothing and a crowd's fans are all built
/// in the same few cache lines.
#[derive(Default)]
pub(crate) struct Scratch {
    pub walk: Walk,
    /// A fan's pieces in fours, each with the shapes of a batch that are close to it.
    pub quads: Vec<(Quad, u64)>,
    /// Chunks of loose wall in range, with their squared distances and the pieces behind them.
    pub candidates: Vec<(u32, f64, Overlap)>,
    /// Loose segments to lay over the pieces. Each keeps its true ends, though the sector cuts its angles.
    pub spans: Vec<Piece>,
    pub(super) hits: Vec<(Angle, RayHit)>,
    pub(super) later_sector: Vec<Piece>,
    /// Pieces as they were, while their list is written anew.
    pub(super) old: Vec<Piece>,
    pub(super) runs: Vec<Run>,
    pub(super) crossing: Vec<usize>,
}

impl Scratch {
    /// Lends this thread's lists to `work`, or new ones if those are in use.
    #[inline]
    pub fn lend(work: impl FnOnce(&mut Self)) {
        let (mut locked, mut spare) = (LOCKERS[LOCKER.with(|it| *it)].0.try_lock().ok(), None);
        work(
            locked
                .as_deref_mut()
                .unwrap_or(&mut spare)
                .get_or_insert_default(),
        )
    }
}
