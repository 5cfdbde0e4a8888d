//! The lists that building a fan needs.

use super::{Overlap, Piece, RayHit, overlay::Run, sieve::Quad};
use crate::{angle::Angle, index::Walk};
use std::{cell::Cell, mem::ManuallyDrop, thread};

thread_local! {
    static SCRATCH: ManuallyDrop<Cell<Option<Box<Scratch>>>> = const { ManuallyDrop::new(Cell::new(None)) };
    static CLEANUP: Cleanup = const { Cleanup };
}

/// Frees the scratch of a thread that ends.
struct Cleanup;

impl Drop for Cleanup {
    fn drop(&mut self) {
        SCRATCH.with(|kept| kept.set(None));
    }
}

/// Each thread keeps one, so that a steady frame allocates nothing and a crowd's fans are all built
/// in the same few cache lines.
#[derive(Default)]
pub(crate) struct Scratch {
    pub walk: Walk,
    /// A fan's pieces in fours, each with the shapes of a batch that are close to it.
    pub quads: Vec<(Quad, u64)>,
    pub boxes: Vec<u32>,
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
    /// Lends this thread's lists to `work`.
    #[inline]
    pub fn lend<R>(work: impl FnOnce(&mut Self) -> R) -> R {
        // A call from within `work` finds none.
        let mut scratch = SCRATCH.with(|kept| kept.take()).unwrap_or_else(Self::fresh);
        let result = work(&mut scratch);
        SCRATCH.with(|kept| kept.set(Some(scratch)));
        result
    }

    #[cold]
    fn fresh() -> Box<Self> {
        // The main thread ends with the process, by when a hot-reloaded library has taken the
        // destructor's code away.
        if thread::current().name() != Some("main") {
            _ = CLEANUP.try_with(|_| ());
        }
        Box::default()
    }
}
