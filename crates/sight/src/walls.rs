//! A level's walls, and looking among them.

use crate::{
    Fan, Segment, SightError, Viewer,
    angle::FULL,
    changes::Changes,
    fan::{Piece, Scratch},
    index::Index,
    limits::MAX_SEGMENTS,
    loose::{Chain, Loose},
    segment,
    viewer::{self, Sector},
};
use glam::Vec2;
use rayon::prelude::*;

/// Names a wall in one [`Walls`]. A removed wall's id never comes to name another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct WallId {
    index: u32,
    generation: u32,
}

impl WallId {
    /// The id of the wall that had this place in the list given to a constructor of [`Walls`].
    pub fn from_index(index: usize) -> Self {
        Self {
            index: index.try_into().unwrap_or(u32::MAX),
            generation: 0,
        }
    }

    /// The wall's place. [`Walls::add`] reuses the places of removed walls.
    pub fn index(self) -> usize {
        self.index as usize
    }
}

#[derive(Clone, Debug, Default)]
struct Slot {
    /// Even while the wall exists, odd once it is removed.
    generation: u32,
    segment_count: usize,
    chain: Chain,
}

/// Everything that blocks sight.
///
/// Walls may cross, overlap, be doubled, touch, or have no length. Those given to a constructor are
/// *indexed*, which makes them nearly free to look among. Those added or moved later are *loose*:
/// each one in view costs a little, and no change ever rebuilds the index.
#[derive(Clone, Debug, Default)]
pub struct Walls {
    index: Index,
    loose: Loose,
    slots: Vec<Slot>,
    vacant: Vec<u32>,
    segment_count: usize,
    changes: Changes,
}

impl Walls {
    /// Indexes polylines. Polyline `i` becomes the wall [`WallId::from_index`]`(i)`.
    pub fn from_polylines(
        polylines: impl IntoIterator<Item = impl AsRef<[Vec2]>>,
    ) -> Result<Self, SightError> {
        Self::indexed(polylines, |wall, polyline, segments| {
            let points = polyline.as_ref();
            segments.extend(
                points
                    .windows(2)
                    .take(MAX_SEGMENTS + 1)
                    .map(|pair| [pair[0], pair[1]]),
            );
            segment::check(wall, points)
        })
    }

    /// Indexes lists of segments. List `i` becomes the wall [`WallId::from_index`]`(i)`.
    pub fn from_segments(
        walls: impl IntoIterator<Item = impl AsRef<[Segment]>>,
    ) -> Result<Self, SightError> {
        Self::indexed(walls, |wall, list, segments| {
            segments.extend(list.as_ref().iter().take(MAX_SEGMENTS + 1));
            segment::check(wall, list.as_ref().as_flattened())
        })
    }

    fn indexed<T>(
        items: impl IntoIterator<Item = T>,
        append: impl Fn(WallId, T, &mut Vec<Segment>) -> Result<(), SightError>,
    ) -> Result<Self, SightError> {
        let (mut walls, mut segments, mut wall_ends) = (Self::default(), Vec::new(), Vec::new());
        for (place, item) in items.into_iter().enumerate() {
            append(WallId::from_index(place), item, &mut segments)?;
            if segments.len() > MAX_SEGMENTS {
                return Err(SightError::TooManySegments);
            }
            walls.slots.push(Slot {
                segment_count: segments.len() - walls.segment_count,
                ..Slot::default()
            });
            walls.segment_count = segments.len();
            wall_ends.push(segments.len());
        }
        let strays;
        (walls.index, strays) = Index::new(&segments, &wall_ends)?;
        for (place, ends) in strays {
            walls.loose.insert(
                WallId::from_index(place),
                &mut walls.slots[place].chain,
                [ends].into_iter(),
            );
        }
        Ok(walls)
    }

    /// Adds a loose wall.
    pub fn add(&mut self, segments: &[Segment]) -> Result<WallId, SightError> {
        let wall = match self.vacant.last() {
            Some(&index) => WallId {
                index,
                generation: self.slots[index as usize].generation.wrapping_add(1),
            },
            None => WallId::from_index(self.slots.len()),
        };
        self.check(wall, segments, 0)?;
        if self.vacant.pop().is_none() {
            self.slots.push(Slot::default());
        }
        self.slots[wall.index()].generation = wall.generation;
        self.replace(wall, segments);
        Ok(wall)
    }

    /// Moves or reshapes a wall, which becomes loose. With no segments it blocks nothing for now.
    ///
    /// This allocates nothing when a loose wall keeps its number of segments.
    pub fn set(&mut self, wall: WallId, segments: &[Segment]) -> Result<(), SightError> {
        let old = self.slot(wall).ok_or(SightError::UnknownWall(wall))?;
        self.check(wall, segments, old.segment_count)?;
        self.replace(wall, segments);
        Ok(())
    }

    /// Removes a wall for good. Removing it again does nothing.
    pub fn remove(&mut self, wall: WallId) {
        if self.slot(wall).is_some() {
            self.replace(wall, &[]);
            self.slots[wall.index()].generation += 1;
            self.vacant.push(wall.index);
        }
    }

    fn slot(&self, wall: WallId) -> Option<&Slot> {
        self.slots
            .get(wall.index())
            .filter(|slot| slot.generation == wall.generation)
    }

    fn check(&self, wall: WallId, segments: &[Segment], replaced: usize) -> Result<(), SightError> {
        if self.segment_count - replaced + segments.len() > MAX_SEGMENTS {
            return Err(SightError::TooManySegments);
        }
        segment::check(wall, segments.as_flattened())
    }

    fn replace(&mut self, wall: WallId, segments: &[Segment]) {
        let slot = &mut self.slots[wall.index()];
        self.segment_count = self.segment_count - slot.segment_count + segments.len();
        slot.segment_count = segments.len();
        let old = self
            .index
            .remove(wall)
            .union(self.loose.remove(&mut slot.chain));
        let new = self.loose.insert(
            wall,
            &mut slot.chain,
            segments.iter().map(|ends| ends.map(segment::widen)),
        );
        self.changes.record(old.union(new));
    }

    /// How many segments are outside the index. When thousands have come to rest, index them anew.
    pub fn loose_segments(&self) -> usize {
        self.loose.segment_count
    }

    /// A number that changes whenever a wall does. Walls that were built separately never share one.
    pub fn revision(&self) -> u64 {
        self.changes.revision()
    }

    /// Whether a wall within `radius` of `centre` may have changed since [`revision`](Self::revision).
    ///
    /// The last 4,096 changes are kept, and older revisions give true. So after a false answer,
    /// remember the new revision.
    pub fn changed_since(&self, revision: u64, centre: Vec2, radius: f32) -> bool {
        self.changes
            .any_since(revision, centre.as_dvec2(), radius.into())
    }

    /// Fills `fan` with what `viewer` sees. A viewer that is not at a finite point within
    /// [`MAX_COORDINATE`](crate::limits::MAX_COORDINATE) sees nothing.
    pub fn look(&self, viewer: Viewer, fan: &mut Fan) {
        let trace = |eye, sector: Sector, pieces: &mut Vec<Piece>, scratch: &mut Scratch| {
            if viewer.is_ghost {
                let [lo, hi] = sector.range.unwrap_or([0, FULL]);
                return pieces.push(Piece::open(lo, hi));
            }
            self.index
                .look(eye, sector, viewer.ignored, &mut scratch.walk, pieces);
            if self.loose.segment_count + viewer.extra.len() > 0 {
                self.loose
                    .gather(eye, sector.radius, &viewer, pieces, scratch);
                scratch.overlay_spans(pieces);
            }
        };
        Scratch::lend(|scratch| fan.fill(viewer, scratch, trace));
    }

    /// Fills each fan with what its viewer sees, on all cores.
    ///
    /// ```
    /// # use duskline_sight::{Fan, Viewer, Walls, glam::Vec2};
    /// let viewers = [Viewer::at(Vec2::ZERO).with_radius(1.0); 100];
    /// let mut fans = vec![Fan::default(); 100];
    /// Walls::default().look_all(&viewers, &mut fans);
    /// assert!(fans.iter().all(|fan| fan.contains(Vec2::splat(0.5))));
    /// ```
    ///
    /// If one list is longer, its last items are left alone.
    pub fn look_all(&self, viewers: &[Viewer], fans: &mut [Fan]) {
        // Fewer fans than this take less time than waking a thread.
        const BATCH: usize = 32;
        let look = |(viewer, fan): (&Viewer, &mut Fan)| self.look(*viewer, fan);
        if viewers.len() < 2 * BATCH {
            viewers.iter().zip(fans).for_each(look);
        } else {
            viewers
                .par_iter()
                .zip(fans)
                .with_min_len(BATCH)
                .for_each(look);
        }
    }

    /// Whether a viewer at `from` has `to` in line of sight. It builds no fan.
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        let (eye, target) = (viewer::eye(from), segment::widen(to));
        segment::is_in_range(from)
            && to.is_finite()
            && (from == to || !(self.index.blocks(eye, target) || self.loose.blocks(eye, target)))
    }
}
