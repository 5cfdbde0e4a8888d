//! One wedge of a fan, in full precision.

use crate::angle::{self, Angle, FULL};
use glam::DVec2;

/// What is seen from `lo` to `hi`. Points are relative to the eye.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub lo: Angle,
    pub hi: Angle,
    pub start: DVec2,
    pub end: DVec2,
    /// Otherwise the piece is open, with its ends at infinity until it is clipped to an arc.
    pub is_wall: bool,
}

impl Piece {
    #[inline(always)]
    pub fn on_wall(wall: [DVec2; 2], lo: Angle, hi: Angle) -> Self {
        let [start, end] = angle::meet_rays(wall, [angle::direction(lo), angle::direction(hi)]);
        Self {
            lo,
            hi,
            start,
            end,
            is_wall: true,
        }
    }

    /// A whole segment, given its ends in either order.
    #[inline]
    pub fn spanning(a: DVec2, b: DVec2) -> Self {
        let (start, end) = if a.perp_dot(b) < 0.0 { (b, a) } else { (a, b) };
        let lo = angle::of(start);
        Self {
            lo,
            hi: angle::after(end, lo),
            start,
            end,
            is_wall: true,
        }
    }

    /// The direction of a point of this piece, whatever rounding has done to the point.
    #[inline]
    pub fn angle_of(&self, point: DVec2) -> Angle {
        angle::near(point, (self.lo + self.hi) >> 1)
            .max(self.lo)
            .min(self.hi)
    }

    #[inline]
    pub fn open(lo: Angle, hi: Angle) -> Self {
        Self {
            lo,
            hi,
            start: DVec2::INFINITY,
            end: DVec2::INFINITY,
            is_wall: false,
        }
    }

    #[inline]
    pub fn arc(lo: Angle, hi: Angle, radius: f64) -> Self {
        let (first, last) = (angle::direction(lo), angle::direction(hi));
        let scales =
            radius / DVec2::new(first.length_squared(), last.length_squared()).map(f64::sqrt);
        let (start, end) = (first * scales.x, last * scales.y);
        Self {
            lo,
            hi,
            start,
            end,
            is_wall: false,
        }
    }

    /// The part from `lo` to `hi` of a wall, or of an open piece that has no ends yet.
    #[inline(always)]
    pub fn part(&self, lo: Angle, hi: Angle) -> Self {
        if self.is_wall {
            Self::on_wall([self.start, self.end], lo, hi)
        } else {
            Self::open(lo, hi)
        }
    }

    #[inline]
    pub fn reach_squared(&self) -> f64 {
        self.start.length_squared().max(self.end.length_squared())
    }

    /// Positive when `point` is on the eye's side of this wall's line.
    #[inline]
    pub fn clearance(&self, point: DVec2) -> f64 {
        (self.end - self.start).perp_dot(point - self.start)
    }

    pub fn area(&self) -> f64 {
        let cross = self.start.perp_dot(self.end);
        if self.is_wall {
            cross / 2.0
        } else {
            cross.atan2(self.start.dot(self.end)) * self.start.length_squared() / 2.0
        }
    }
}

/// Visits the sorted pieces that share directions with a range of up to a turn.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overlap {
    lo: Angle,
    hi: Angle,
    at: usize,
}

impl Overlap {
    #[inline]
    pub fn new(pieces: &[Piece], [lo, hi]: [Angle; 2]) -> Self {
        let turn = angle::from(lo, pieces.first().map_or(0, |piece| piece.lo)) - lo;
        Self {
            lo: lo + turn,
            hi: hi + turn,
            at: pieces.partition_point(|piece| piece.hi <= lo + turn),
        }
    }

    /// Whether `test` holds for any of them, given its place and the directions shared.
    #[inline]
    pub fn any(self, pieces: &[Piece], mut test: impl FnMut(usize, [Angle; 2]) -> bool) -> bool {
        [(self.at, 0), (0, FULL)].into_iter().any(|(from, turn)| {
            let (lo, hi) = (self.lo - turn, self.hi - turn);
            let mut shared = (from..)
                .zip(&pieces[from..])
                .take_while(|(_, piece)| piece.lo <= hi);
            shared.any(|(at, piece)| test(at, [lo.max(piece.lo), hi.min(piece.hi)]))
        })
    }

    /// Whether any of them reaches as far as the root of `distance_squared`.
    #[inline]
    pub fn reaches(self, pieces: &[Piece], distance_squared: f64) -> bool {
        self.any(pieces, |at, _| {
            pieces[at].reach_squared() >= distance_squared
        })
    }
}
