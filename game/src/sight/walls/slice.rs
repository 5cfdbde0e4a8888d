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
    pub(super) height: f32,
    span: Span,
    /// How many segments it has.
    pub(super) size: usize,
    /// By the index of the collider's handle.
    pieces: Vec<Piece>,
    knife: Knife,
    /// The last round in which a caster looked through it.
    pub(super) used: u64,
}

impl Slice {
    pub(super) fn new(blockers: &Blockers, outlook: &Outlook) -> Self {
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
            size: 0,
            pieces: Vec::new(),
            knife: Knife::default(),
            used: 0,
        };
        (0..blockers.slots.len()).for_each(|index| slice.cut(blockers, index));
        let walls = Walls::from_segments(slice.pieces.iter().map(|piece| &piece.segments));
        slice.adopt(walls, slice.pieces.len(), u64::MAX);
        slice
    }

    /// The wall that stands for the collider in a slot, if it has an outline here.
    pub(in crate::sight) fn wall_at(&self, slot: usize) -> Option<WallId> {
        self.pieces
            .get(slot)
            .filter(|it| !it.segments.is_empty())?
            .id
    }

    pub(in crate::sight) fn outline_of(&self, collider: Handle<Node>) -> &[Segment] {
        self.pieces
            .get(collider.index() as usize)
            .map_or(&[], |it| &it.segments)
    }

    /// The heights at which the collider in a slot has the outline that it has here.
    pub(super) fn span_of(&self, slot: usize) -> Span {
        self.pieces
            .get(slot)
            .map_or_else(Span::default, |it| it.span)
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
        self.size -= piece.segments.len();
        let Some(solid) = blockers.solid_on(index, self.layers) else {
            piece.segments.clear();
            piece.span = Span::default();
            return;
        };
        piece.span = self
            .knife
            .cut(solid, self.plane, self.height, &mut piece.segments);
        self.size += piece.segments.len();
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
    pub(super) fn recut(&mut self, blockers: &Blockers, index: usize) {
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

    pub(super) fn move_to(&mut self, blockers: &Blockers, height: f32) {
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
    pub(super) fn reindex(&self, cutoff: u64) -> Option<Reindex> {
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

    /// Whether every wall is here as `outlook` has it.
    pub(in crate::sight) fn fits(&self, outlook: &Outlook) -> bool {
        self.serves(outlook) && self.span.contains(outlook.height())
    }

    pub(super) fn serves(&self, outlook: &Outlook) -> bool {
        (self.plane, self.layers) == (outlook.plane, outlook.walls)
    }
}

/// An index that is being built on another thread.
pub(super) struct Reindex {
    result: JoinHandle<Result<Walls, SightError>>,
    /// That of the slice which it is for.
    pub identity: u64,
    count: usize,
    cutoff: u64,
}

impl Reindex {
    pub(super) fn is_finished(&self) -> bool {
        self.result.is_finished()
    }

    pub(super) fn hand_to(self, slice: &mut Slice) {
        if let Ok(walls) = self.result.join() {
            slice.adopt(walls, self.count, self.cutoff);
        }
    }
}
