//! The walls that move: kept outside the triangulation, and laid over each view afterwards.

use crate::{
    WallId,
    angle::{self, FULL, Span},
    box_tree::{BoxTree, Leaf},
    fan::{Piece, overlapping},
    rect::Rect,
    segment::{is_behind, side},
};
use glam::DVec2;

/// Long walls are stored in chunks of this many segments, so that most of one can be passed over.
const CHUNK: usize = 8;

#[derive(Clone, Debug)]
struct Chunk {
    wall: WallId,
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
            changed = changed.union(Rect::of(
                chunk.segments[..chunk.len].as_flattened().iter().copied(),
            ));
            chain.0 = std::mem::replace(&mut chunk.next, self.spare.replace(at));
        }
        changed
    }

    /// Lists, in order of angle, the segments that may be in front of `pieces` and within `radius`.
    pub fn gather(
        &self,
        eye: DVec2,
        radius: f64,
        ignored: &[WallId],
        pieces: &[Piece],
        spans: &mut Vec<Span>,
    ) {
        spans.clear();
        let (from, to) = (pieces[0].lo, pieces[pieces.len() - 1].hi);
        let may_show = |bounds: Rect| {
            let distance = bounds.distance_squared(eye);
            distance < radius * radius
                && (distance == 0.0 || {
                    let range =
                        angle::around(bounds.centre() - eye, bounds.min.distance(bounds.max) / 2.0);
                    overlapping(pieces, range)
                        .any(|(at, _)| !pieces[at].is_wall || pieces[at].reach_squared() > distance)
                })
        };
        self.tree.search(may_show, |at| {
            let chunk = &self.chunks[at as usize];
            if ignored.contains(&chunk.wall) {
                return;
            }
            let segments = || {
                chunk.segments[..chunk.len]
                    .iter()
                    .map(|ends| ends.map(|end| end - eye))
            };
            let faces_eye = |[a, b]: &[DVec2; 2]| a.perp_dot(*b) < 0.0;
            let hides_its_back = chunk.is_convex && segments().any(|ends| faces_eye(&ends));
            for [a, b] in segments().filter(|ends| !hides_its_back || faces_eye(ends)) {
                let span = Span::new(a, b);
                let turn = angle::from(span.lo, from) - span.lo;
                for turn in [turn, turn - FULL] {
                    let (lo, hi) = (from.max(span.lo + turn), to.min(span.hi + turn));
                    if lo < hi {
                        spans.push(Span { lo, hi, ..span });
                    }
                }
            }
        });
        spans.sort_unstable_by_key(|span| span.lo);
    }

    /// Whether a loose wall is between `eye` and `target`.
    pub fn blocks(&self, eye: DVec2, target: DVec2) -> bool {
        let mut is_blocked = false;
        let margin = crate::viewer::step(eye.abs().max(target.abs()));
        self.tree.search(
            |bounds| bounds.is_near_segment([eye, target], margin),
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
