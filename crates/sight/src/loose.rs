//! The walls that move: kept outside the triangulation, and laid over each view afterwards.

use crate::{
    Viewer, WallId,
    angle::{self, Angle, FULL},
    box_tree::{BoxTree, Leaf},
    fan::{Overlap, Piece, Scratch},
    rect::Rect,
    segment::{is_behind, is_in_range, side, widen},
};
use glam::DVec2;

/// Long walls are stored in chunks of this many segments, so that most of one can be passed over.
const CHUNK: usize = 8;
/// Fewer chunks than this are quicker to test one by one than to test for being hidden together.
const WORTH_CULLING: u32 = 24;

#[derive(Clone, Debug)]
struct Chunk {
    wall: WallId,
    bounds: Rect,
    leaf: Leaf,
    /// The wall's next chunk, or for a spare chunk the next spare one.
    next: Option<u32>,
    len: usize,
    /// A closed convex outline. Its segments are turned to have the inside on their left.
    is_convex: bool,
    segments: [[DVec2; 2]; CHUNK],
}

/// The first chunk of a wall, if it has any.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Chain(Option<u32>);

#[derive(Clone, Debug, Default)]
pub(crate) struct Loose {
    chunks: Vec<Chunk>,
    spare: Option<u32>,
    tree: BoxTree,
    pub segment_count: usize,
}

impl Loose {
    /// Adds segments to a wall's chain, and gives the region changed.
    pub fn insert(
        &mut self,
        wall: WallId,
        chain: &mut Chain,
        mut segments: impl ExactSizeIterator<Item = [DVec2; 2]>,
    ) -> Rect {
        let mut changed = Rect::EMPTY;
        self.segment_count += segments.len();
        while segments.len() > 0 {
            let len = segments.len().min(CHUNK);
            let mut segments = std::array::from_fn(|_| segments.next().unwrap_or_default());
            let bounds = Rect::of(segments[..len].as_flattened().iter().copied());
            let is_convex = turn_inside_left(&mut segments[..len]);
            let at = self.spare.unwrap_or(self.chunks.len() as u32);
            let chunk = Chunk {
                wall,
                bounds,
                leaf: self.tree.insert(bounds, at),
                next: chain.0.replace(at),
                len,
                is_convex,
                segments,
            };
            match self.chunks.get_mut(at as usize) {
                Some(spare) => self.spare = std::mem::replace(spare, chunk).next,
                None => self.chunks.push(chunk),
            }
            changed = changed.union(bounds);
        }
        changed
    }

    /// Empties a wall's chain, and gives the region changed.
    pub fn remove(&mut self, chain: &mut Chain) -> Rect {
        let mut changed = Rect::EMPTY;
        while let Some(at) = chain.0 {
            let chunk = &mut self.chunks[at as usize];
            self.tree.remove(chunk.leaf);
            self.segment_count -= chunk.len;
            changed = changed.union(chunk.bounds);
            chain.0 = std::mem::replace(&mut chunk.next, self.spare.replace(at));
        }
        changed
    }

    /// Fills the scratch's spans with the segments, the viewer's own too, that are within `radius`
    /// and may be in front of `pieces`.
    pub fn gather(
        &self,
        eye: DVec2,
        radius: f64,
        viewer: &Viewer,
        pieces: &[Piece],
        scratch: &mut Scratch,
    ) {
        let Scratch {
            candidates, spans, ..
        } = scratch;
        let behind = |bounds: Rect| Overlap::new(pieces, bounds.moved(-eye).directions());
        let may_show = |bounds: Rect, count: u32| {
            let distance = bounds.distance_squared(eye);
            distance < radius * radius
                && (count < WORTH_CULLING || behind(bounds).reaches(pieces, distance))
        };
        // Separate loops, so that the searches of the second overlap with no branch to wait for.
        candidates.clear();
        self.tree.search(may_show, |at| {
            candidates.push((at, 0.0, Overlap::default()))
        });
        for (at, distance, overlap) in &mut *candidates {
            let bounds = self.chunks[*at as usize].bounds;
            (*distance, *overlap) = (bounds.distance_squared(eye), behind(bounds));
        }
        spans.clear();
        let range = [pieces[0].lo, pieces[pieces.len() - 1].hi];
        for &(at, distance, overlap) in &*candidates {
            let chunk = &self.chunks[at as usize];
            if overlap.reaches(pieces, distance) && !viewer.ignored.contains(&chunk.wall) {
                chunk.push_spans(eye, range, spans);
            }
        }
        for ends in viewer
            .extra
            .iter()
            .filter(|ends| ends.iter().all(|end| is_in_range(*end)))
        {
            let ends = ends.map(widen);
            if Rect::of(ends).distance_squared(eye) < radius * radius {
                push_span(ends.map(|end| end - eye), range, spans);
            }
        }
    }

    /// Whether a loose wall is between `eye` and `target`.
    pub fn blocks(&self, eye: DVec2, target: DVec2) -> bool {
        let mut is_blocked = false;
        let margin = crate::viewer::step(eye.abs().max(target.abs()));
        self.tree.search(
            |bounds, _| bounds.is_near_segment([eye, target], margin),
            |at| {
                let chunk = &self.chunks[at as usize];
                is_blocked |= chunk.segments[..chunk.len].iter().any(|&[a, b]| {
                    is_behind([a, b], eye, target)
                        && side(eye, target, a) * side(eye, target, b) <= 0.0
                });
            },
        );
        is_blocked
    }
}

impl Chunk {
    /// Appends those of its segments that can face the eye.
    #[inline]
    fn push_spans(&self, eye: DVec2, range: [Angle; 2], spans: &mut Vec<Piece>) {
        let mut facing = 0u32;
        for (place, &[a, b]) in self.segments[..self.len].iter().enumerate() {
            facing |= u32::from((a - eye).perp_dot(b - eye) < 0.0) << place;
        }
        let mut wanted = if self.is_convex && facing != 0 {
            facing
        } else {
            (1 << self.len) - 1
        };
        while wanted != 0 {
            let [a, b] = self.segments[wanted.trailing_zeros() as usize];
            wanted &= wanted - 1;
            push_span([a - eye, b - eye], range, spans);
        }
    }
}

/// Appends the parts of a segment, relative to the eye, that lie in the directions `from` to `to`.
#[inline]
fn push_span([a, b]: [DVec2; 2], [from, to]: [Angle; 2], spans: &mut Vec<Piece>) {
    let span = Piece::spanning(a, b);
    let turn = angle::from(span.lo, from) - span.lo;
    for turn in [turn, turn - FULL] {
        let (lo, hi) = (from.max(span.lo + turn), to.min(span.hi + turn));
        if lo < hi {
            spans.push(Piece { lo, hi, ..span });
        }
    }
}

/// If the segments are a closed convex outline, turns them counter-clockwise and gives true.
fn turn_inside_left(segments: &mut [[DVec2; 2]]) -> bool {
    let count = segments.len();
    if count < 3 || (0..count).any(|i| segments[i][1] != segments[(i + 1) % count][0]) {
        return false;
    }
    let (mut least, mut most) = (0.0f64, 0.0f64);
    for [a, b] in &*segments {
        for [corner, _] in &*segments {
            let turn = (b - a).perp_dot(corner - a);
            (least, most) = (least.min(turn), most.max(turn));
        }
    }
    if least < 0.0 {
        segments.iter_mut().for_each(|ends| ends.reverse());
    }
    (least < 0.0) != (most > 0.0)
}
