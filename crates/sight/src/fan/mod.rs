//! What a viewer sees.

mod clip;
mod crack;
mod overlay;
mod piece;
mod query;
mod rays;
mod scratch;
mod sieve;

pub(crate) use piece::{Overlap, Piece};
pub use rays::RayHit;
pub(crate) use scratch::Scratch;
pub(crate) use sieve::Disc;

use crate::{
    Viewer,
    angle::FULL,
    limits::HORIZON,
    rect::Rect,
    viewer::{self, Sector},
};
use glam::{DVec2, Vec2};

/// A slice of a [`Fan`], less than half a turn wide, with its tip at the fan's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wedge {
    /// The clockwise end of its far side, relative to the origin.
    pub start: Vec2,
    /// The counter-clockwise end of its far side, relative to the origin.
    pub end: Vec2,
    /// Whether the far side is a straight piece of wall. Otherwise it is an arc about the origin.
    pub is_wall: bool,
}

/// The region that a viewer sees, as wedges about its position. The default one is empty.
///
/// Keep a fan from frame to frame: it holds the memory that filling it needs.
#[derive(Clone, Debug, Default)]
pub struct Fan {
    origin: Vec2,
    radius: f32,
    eye: DVec2,
    pieces: Vec<Piece>,
    /// Relative to the eye.
    bounds: Rect,
}

impl Fan {
    /// Builds the fan. For each sector of the view, `trace` fills an empty list with pieces that are
    /// in order, have no gaps, and are not yet clipped.
    #[inline]
    pub(crate) fn fill(
        &mut self,
        viewer: Viewer,
        scratch: &mut Scratch,
        mut trace: impl FnMut(DVec2, Sector, &mut Vec<Piece>, &mut Scratch),
    ) {
        (self.origin, self.radius, self.eye) =
            (viewer.position, viewer.radius, viewer::eye(viewer.position));
        self.pieces.clear();
        for sector in viewer.sectors().into_iter().flatten() {
            if !self.pieces.is_empty() {
                let mut later = std::mem::take(&mut scratch.later_sector);
                trace(self.eye, sector, &mut later, scratch);
                scratch.clip(sector.radius, &mut later);
                self.pieces.append(&mut later);
                scratch.later_sector = later;
                break;
            }
            trace(self.eye, sector, &mut self.pieces, scratch);
            if sector.range.is_none() && viewer.radius >= HORIZON {
                // Walls mostly enclose a view with no radius, and then there is nothing to clip.
                self.bounds = bounds_of(&self.pieces);
                if self.bounds.magnitude() < sector.radius / 2.0 {
                    return;
                }
            }
            scratch.clip(sector.radius, &mut self.pieces);
        }
        self.bounds = bounds_of(&self.pieces);
    }

    /// Where the viewer stood.
    pub fn origin(&self) -> Vec2 {
        self.origin
    }

    /// The viewer's radius, which is infinite if it had none.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The area seen, which is infinite unless the fan [is bounded](Self::is_bounded).
    pub fn area(&self) -> f64 {
        let finite = self.pieces.iter().filter(|piece| self.is_finite(piece));
        if self.is_bounded() {
            finite.fold(0.0, |sum, piece| sum + piece.area())
        } else {
            f64::INFINITY
        }
    }

    /// False when the viewer had no radius, and walls did not enclose its view.
    /// The arcs of such a fan lie at [`HORIZON`].
    pub fn is_bounded(&self) -> bool {
        self.solid_pieces().all(|piece| self.is_finite(&piece))
    }

    fn is_finite(&self, piece: &Piece) -> bool {
        self.radius < HORIZON || piece.reach_squared() < f64::from(0.9 * HORIZON).powi(2)
    }

    /// Whether nothing at all is seen.
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    /// The lower and upper corners of the box round the fan, in the walls' coordinates.
    pub fn bounds(&self) -> (Vec2, Vec2) {
        if self.is_empty() {
            return (self.origin, self.origin);
        }
        let Rect { min, max } = self.bounds.moved(self.eye);
        (min.as_vec2(), max.as_vec2())
    }

    /// The wedges, counter-clockwise. A cone with no near radius leaves a gap after the last.
    pub fn wedges(&self) -> impl ExactSizeIterator<Item = Wedge> + Clone {
        self.solid_pieces().map(|piece| Wedge {
            start: piece.start.as_vec2(),
            end: piece.end.as_vec2(),
            is_wall: piece.is_wall,
        })
    }

    /// Replaces `points` with the fan as a counter-clockwise polygon, relative to the origin.
    ///
    /// Arcs become chords that are at most `tolerance` inside them, up to 256 to a quarter turn.
    pub fn outline(&self, tolerance: f32, points: &mut Vec<Vec2>) {
        points.clear();
        self.trace_outline(tolerance.into(), |point| points.push(point.as_vec2()));
        // Neighbouring wedges find their common corner separately, to within rounding.
        let is_same = |a: Vec2, b: Vec2| a.distance_squared(b) <= 1e-14 * a.length_squared();
        points.dedup_by(|a, b| is_same(*a, *b));
        if let [first, .., last] = points[..]
            && is_same(first, last)
        {
            points.pop();
        }
    }

    /// Gives the outline's corners, some of them twice, relative to the eye.
    pub(crate) fn trace_outline(&self, tolerance: f64, mut corner: impl FnMut(DVec2)) {
        for piece in self.solid_pieces() {
            corner(piece.start);
            if !piece.is_wall {
                let sweep = piece.start.angle_to(piece.end);
                let chords = (sweep / (8.0 * tolerance.max(0.0) / piece.start.length()).sqrt())
                    .ceil()
                    .clamp(1.0, 256.0);
                let (turn, mut point) = (DVec2::from_angle(sweep / chords), piece.start);
                for _ in 1..chords as u32 {
                    point = turn.rotate(point);
                    corner(point);
                }
            }
            corner(piece.end);
        }
        if !self.is_empty() && !self.is_whole_turn() {
            corner(DVec2::ZERO);
        }
    }

    pub(crate) fn eye(&self) -> DVec2 {
        self.eye
    }

    fn is_whole_turn(&self) -> bool {
        self.pieces
            .first()
            .zip(self.pieces.last())
            .is_some_and(|(first, last)| last.hi - first.lo == FULL)
    }
}

#[inline]
fn bounds_of(pieces: &[Piece]) -> Rect {
    pieces
        .iter()
        .fold(Rect::of([DVec2::ZERO]), |bounds, piece| {
            bounds.union(Rect {
                min: piece.start.min(piece.end),
                max: piece.start.max(piece.end),
            })
        })
}
