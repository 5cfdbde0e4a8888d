//! Where walls have changed lately, so that viewers far from every change can keep their fans.

use crate::rect::Rect;
use glam::DVec2;
use std::sync::atomic::{AtomicU64, Ordering};

const KEPT: u64 = 4096;

#[derive(Clone, Debug)]
pub(crate) struct Changes {
    first: u64,
    count: u64,
    /// A ring of the regions changed, allocated whole by the first change.
    regions: Vec<Rect>,
}

impl Default for Changes {
    fn default() -> Self {
        // Each set of walls counts from its own start, so a rebuilt level looks changed everywhere.
        static SETS: AtomicU64 = AtomicU64::new(1);
        Self {
            first: SETS.fetch_add(1, Ordering::Relaxed) << 36,
            count: 0,
            regions: Vec::new(),
        }
    }
}

impl Changes {
    pub fn revision(&self) -> u64 {
        self.first.wrapping_add(self.count)
    }

    pub fn record(&mut self, region: Rect) {
        self.regions.resize(KEPT as usize, Rect::EMPTY);
        self.regions[(self.count % KEPT) as usize] = region;
        self.count += 1;
    }

    pub fn any_since(&self, revision: u64, centre: DVec2, radius: f64) -> bool {
        let missed = self.revision().wrapping_sub(revision);
        missed > self.count.min(KEPT)
            || (self.count - missed..self.count).any(|change| {
                self.regions[(change % KEPT) as usize].distance_squared(centre) <= radius * radius
            })
    }
}
