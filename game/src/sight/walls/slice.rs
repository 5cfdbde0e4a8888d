//! The walls as they stand at one eye height. Casters share a slice wherever the walls look the
//! same to them, which upright walls do at any height.

use std::thread::{self, JoinHandle};

use duskline_sight::{Segment, SightError, WallId, Walls};
use fyrox::{
    core::{log::Log, pool::Handle},
    scene::node::Node,
};
use glam::Vec2;

use super::{
    Blockers,
    solid::{Knife, Span},
};
use crate::{
    layers::LayerMask,
    sight::{Plane, caster::Outlook},
};

/// Rounds for which a wall must stand still to be worth indexing, and an idle slice is kept.
const SETTLE_ROUNDS: u64 = 120;

/// The number of still, unindexed segments that starts a new index in the background.
const REINDEX_SEGMENTS: usize = 128;

/// One collider's outline.
#[derive(Clone, Default)]
struct Piece {
    segments: Vec<Segment>,
    span: Span,
    id: Option<WallId>,
    /// The round in which it last changed, unless it is as the index has it.
    loose_since: Option<u64>,
}

#[derive(Clone)]
pub(in crate::sight) struct Slice {
    pub walls: Walls,
    /// Tells `walls` from any other, so that its revisions can be compared.
    pub identity: u64,
    /// Whether some collider lies above or below the eye, where it may cover a target.
    pub has_cover: bool,
    /// The thickness of the thinnest wall.
    pub thinnest: f32,
    /// Whether the walls were refused. Casters then see nothing, rather than everything.
    pub is_broken: bool,
    plane: Plane,
    layers: LayerMask,
    height: f32,
    span: Span,
    /// By the index of the collider's handle.
    pieces: Vec<Piece>,
    knife: Knife,
    used: u64,
}

impl Slice {
    fn new(blockers: &Blockers, outlook: &Outlook) -> Self {
        let mut slice = Self {
            walls: Walls::default(),
            identity: 0,
            has_cover: false,
            thinnest: f32::MAX,
            is_broken: false,
            plane: outlook.plane,
            layers: outlook.walls,
            height: outlook.height(),
            span: Span::default(),
            pieces: Vec::new(),
            knife: Knife::default(),
            used: 0,
        };
        (0..blockers.slots.len()).for_each(|index| slice.cut(blockers, index));
        let walls = Walls::from_segments(slice.pieces.iter().map(|piece| &piece.segments));
        slice.adopt(walls, slice.pieces.len(), u64::MAX);
        slice
    }

    /// The wall that stands for a collider, if it has an outline here.
    pub(in crate::sight) fn wall_of(&self, collider: Handle<Node>) -> Option<(WallId, &[Segment])> {
        let piece = self.pieces.get(collider.index() as usize)?;
        Some((piece.id?, &piece.segments[..])).filter(|_| !piece.segments.is_empty())
    }

    /// Each wall that may come within `radius` of `centre`.
    pub(in crate::sight) fn overlap(
        &self,
        centre: Vec2,
        radius: f32,
    ) -> impl Iterator<Item = (WallId, Segment)> {
        let walls = self
            .pieces
            .iter()
            .filter_map(|piece| Some((piece.id?, &piece.segments)));
        walls
            .flat_map(|(id, segments)| segments.iter().map(move |segment| (id, *segment)))
            .filter(move |(_, [a, b])| {
                centre.clamp(a.min(*b), a.max(*b)).distance_squared(centre) <= radius * radius
            })
    }

    fn cut(&mut self, blockers: &Blockers, index: usize) {
        self.pieces
            .resize_with(blockers.slots.len(), Piece::default);
        let piece = &mut self.pieces[index];
        let blocker = blockers.slots[index]
            .as_ref()
            .filter(|it| self.layers.contains(it.layer));
        let Some(solid) = blocker.and_then(|it| it.solid.as_ref()) else {
            piece.segments.clear();
            piece.span = Span::default();
            return;
        };
        piece.span = self
            .knife
            .cut(solid, self.plane, self.height, &mut piece.segments);
        self.span.narrow(piece.span);
        // One mesh can hold both walls and crates, so any change of shape below the eye may be cover.
        self.has_cover |= piece.segments.is_empty();
        solid.for_each_point(|point| {
            self.has_cover |= self.plane.height(point) < piece.span.low - 0.01
        });
        if !piece.segments.is_empty() {
            self.thinnest = self.thinnest.min(solid.thickness());
        }
    }

    /// Cuts a collider again, and puts the result beside the index.
    fn recut(&mut self, blockers: &Blockers, index: usize) {
        let was_empty = self
            .pieces
            .get(index)
            .is_none_or(|piece| piece.segments.is_empty());
        self.cut(blockers, index);
        if !(was_empty && self.pieces[index].segments.is_empty()) {
            self.pieces[index].loose_since = Some(blockers.round);
            self.place(index);
        }
    }

    fn place(&mut self, index: usize) {
        let piece = &mut self.pieces[index];
        let placed = match piece.id {
            Some(id) => self.walls.set(id, &piece.segments),
            None => self
                .walls
                .add(&piece.segments)
                .map(|id| piece.id = Some(id)),
        };
        if let Err(error) = placed {
            self.refuse(&error);
        }
    }

    /// Takes an index of the first `count` pieces, made of those that settled before `cutoff`.
    fn adopt(&mut self, walls: Result<Walls, SightError>, count: usize, cutoff: u64) {
        match walls {
            Ok(walls) => (self.walls, self.is_broken) = (walls, false),
            Err(error) => return self.refuse(&error),
        }
        for index in 0..self.pieces.len() {
            let piece = &mut self.pieces[index];
            piece.id = (index < count).then(|| WallId::from_index(index));
            piece.loose_since.take_if(|round| *round < cutoff);
            if piece.loose_since.is_some() {
                self.place(index);
            }
        }
    }

    fn refuse(&mut self, error: &SightError) {
        if !std::mem::replace(&mut self.is_broken, true) {
            Log::err(format!(
                "Light casters see nothing, since their walls were refused: {error}"
            ));
        }
    }

    fn move_to(&mut self, blockers: &Blockers, height: f32) {
        (self.height, self.span) = (height, Span::default());
        for index in 0..self.pieces.len() {
            if self.pieces[index].span.contains(height) {
                self.span.narrow(self.pieces[index].span);
            } else {
                self.recut(blockers, index);
            }
        }
    }

    /// Starts to index the walls that came or moved and have since stood still, if there are many.
    fn reindex(&self, cutoff: u64) -> Option<Reindex> {
        let has_settled = |piece: &Piece| piece.loose_since.is_none_or(|round| round < cutoff);
        let waiting = self
            .pieces
            .iter()
            .filter(|piece| piece.loose_since.is_some() && has_settled(piece));
        if waiting.map(|piece| piece.segments.len()).sum::<usize>() < REINDEX_SEGMENTS {
            return None;
        }
        let (mut segments, mut ranges) = (Vec::new(), Vec::new());
        for piece in &self.pieces {
            let start = segments.len();
            if has_settled(piece) {
                segments.extend_from_slice(&piece.segments);
            }
            ranges.push(start..segments.len());
        }
        // Not on rayon's pool, where it would hold up the casters. Without threads, the walls stay loose.
        let build = move || Walls::from_segments(ranges.into_iter().map(|range| &segments[range]));
        let result = thread::Builder::new().spawn(build).ok()?;
        let count = self.pieces.len();
        Some(Reindex {
            result,
            identity: self.identity,
            count,
            cutoff,
        })
    }

    fn serves(&self, outlook: &Outlook) -> bool {
        (self.plane, self.layers) == (outlook.plane, outlook.walls)
    }
}

struct Reindex {
    result: JoinHandle<Result<Walls, SightError>>,
    identity: u64,
    count: usize,
    cutoff: u64,
}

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
            blockers
                .changed
                .iter()
                .for_each(|&index| slice.recut(blockers, index));
        }

        if let Some(job) = self.reindex.take_if(|job| job.result.is_finished())
            && let Some(slice) = self
                .slices
                .iter_mut()
                .find(|slice| slice.identity == job.identity)
            && let Ok(walls) = job.result.join()
        {
            slice.adopt(walls, job.count, job.cutoff);
            self.identities += 1;
            slice.identity = self.identities;
        }
        if self.reindex.is_none() && blockers.round.is_multiple_of(SETTLE_ROUNDS / 4) {
            let cutoff = blockers.round.saturating_sub(SETTLE_ROUNDS);
            self.reindex = self.slices.iter().find_map(|slice| slice.reindex(cutoff));
        }
    }

    /// Claims a slice that already fits `outlook`. Every caster tries this before any calls
    /// [`Self::provide`], which would otherwise move a slice that another still needs.
    pub(in crate::sight) fn claim(
        &mut self,
        blockers: &Blockers,
        outlook: &Outlook,
    ) -> Option<usize> {
        let fits = |slice: &Slice| slice.serves(outlook) && slice.span.contains(outlook.height());
        let index = self.slices.iter().position(fits)?;
        self.slices[index].used = blockers.round;
        Some(index)
    }

    /// Claims a slice for `outlook`: one that fits, else an idle one or a copy with its few
    /// differing walls cut again, else a new one.
    pub(in crate::sight) fn provide(&mut self, blockers: &Blockers, outlook: &Outlook) -> usize {
        if let Some(index) = self.claim(blockers, outlook) {
            return index;
        }
        let cost = |slice: &Slice| {
            (
                slice.used == blockers.round,
                (slice.height - outlook.height()).abs().to_bits(),
            )
        };
        let related = self
            .slices
            .iter()
            .enumerate()
            .filter(|(_, slice)| slice.serves(outlook));
        let index = match related.min_by_key(|(_, slice)| cost(slice)) {
            Some((index, slice)) if slice.used != blockers.round => index,
            nearest => {
                let mut slice = nearest
                    .map_or_else(|| Slice::new(blockers, outlook), |(_, slice)| slice.clone());
                self.identities += 1;
                slice.identity = self.identities;
                self.slices.push(slice);
                self.slices.len() - 1
            }
        };
        let slice = &mut self.slices[index];
        slice.move_to(blockers, outlook.height());
        slice.used = blockers.round;
        index
    }

    pub(in crate::sight) fn all(&self) -> &[Slice] {
        &self.slices
    }
}
