//! Shares slices out among the casters.

use super::{Blockers, Patch, Slice, slice::Reindex};
use crate::sight::caster::Outlook;

/// Rounds for which a wall must stand still to be worth indexing, and an idle slice is kept.
const SETTLE_ROUNDS: u64 = 120;

/// The most slices of the same walls. Casters at yet other heights keep their patches.
const MAX_HEIGHTS: usize = 8;

/// Every slice that a scene's casters need.
#[derive(Default)]
pub(in crate::sight) struct Slices {
    slices: Vec<Slice>,
    reindex: Option<Reindex>,
    identities: u64,
}

impl Slices {
    /// Catches up with the last round of `blockers`.
    pub(in crate::sight) fn refresh(&mut self, blockers: &Blockers) {
        self.slices
            .retain(|slice| slice.used + SETTLE_ROUNDS > blockers.round);
        for slice in &mut self.slices {
            for &slot in &blockers.changed {
                slice.recut(blockers, slot);
            }
        }

        if let Some(job) = self.reindex.take_if(|job| job.is_finished())
            && let Some(slice) = self
                .slices
                .iter_mut()
                .find(|slice| slice.identity == job.identity)
        {
            job.hand_to(slice);
            self.identities += 1;
            slice.identity = self.identities;
        }
        if self.reindex.is_none() && blockers.round.is_multiple_of(SETTLE_ROUNDS / 4) {
            let cutoff = blockers.round.saturating_sub(SETTLE_ROUNDS);
            self.reindex = self.slices.iter().find_map(|slice| slice.reindex(cutoff));
        }
    }

    /// Claims a slice that fits `outlook`. Every caster tries this before any calls
    /// [`Self::provide`], which would otherwise move a slice that another still needs.
    pub(in crate::sight) fn claim(
        &mut self,
        blockers: &Blockers,
        outlook: &Outlook,
    ) -> Option<usize> {
        let index = self.slices.iter().position(|slice| slice.fits(outlook))?;
        self.slices[index].used = blockers.round;
        Some(index)
    }

    /// Claims a slice for a caster that found none to fit. That is the nearest in height, until its
    /// `patch` has cost as much at one height as a slice of its own would.
    pub(in crate::sight) fn provide(
        &mut self,
        blockers: &Blockers,
        outlook: &Outlook,
        patch: Option<&Patch>,
    ) -> usize {
        if let Some(index) = self.claim(blockers, outlook) {
            return index;
        }
        let related = || (0..self.slices.len()).filter(|&it| self.slices[it].serves(outlook));
        let distance = |&it: &usize| (self.slices[it].height - outlook.height()).abs().to_bits();
        let is_worth_own = |slice: &Slice| patch.is_some_and(|it| it.rent > slice.size);
        let idle = related()
            .filter(|&it| self.slices[it].used != blockers.round)
            .min_by_key(distance);
        let (index, is_own) = match (related().min_by_key(distance), idle) {
            (None, _) => (self.add(Slice::new(blockers, outlook)), false),
            (Some(nearest), _) if !is_worth_own(&self.slices[nearest]) => (nearest, false),
            (_, Some(idle)) => (idle, true),
            (Some(nearest), None) if related().count() >= MAX_HEIGHTS => (nearest, false),
            (Some(nearest), None) => (self.add(self.slices[nearest].clone()), true),
        };
        if is_own {
            self.slices[index].move_to(blockers, outlook.height());
        }
        self.slices[index].used = blockers.round;
        index
    }

    fn add(&mut self, mut slice: Slice) -> usize {
        self.identities += 1;
        slice.identity = self.identities;
        self.slices.push(slice);
        self.slices.len() - 1
    }

    pub(in crate::sight) fn all(&self) -> &[Slice] {
        &self.slices
    }
}
