//! One wedge of a fan, in full precision.

use crate::angle::{self, Angle, FULL, QUARTER};
use glam::DVec2;

/// What is seen from `lo` to `hi`. Points are relative to the eye.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub lo: Angle,
    pub hi: Angle,
    pub start: DVec2,
    pub end: DVec2,
    /// Otherwise the piece is open, and has ends only once it is clipped to an arc.
    pub is_wall: bool,
}

impl Piece {
    #[inline(always)]
    pub fn on_wall(wall: [DVec2; 2], lo: Angle, hi: Angle) -> Self {
        let [start, end] = angle::meet_rays(wall, [lo, hi].map(angle::direction));
        Self {
            lo,
            hi,
            start,
            end,
            is_wall: true,
        }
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
        let [start, end] = [lo, hi]
            .map(angle::direction)
            .map(|ray| ray * (radius / ray.length()));
        Self {
            lo,
            hi,
            start,
            end,
            is_wall: false,
        }
    }

    /// The part from `lo` to `hi` of a wall, or of an open piece that has no ends yet.
    #[inline]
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

    /// Whether the ends are too close together to give the wall a direction.
    #[inline]
    pub fn is_point(&self) -> bool {
        self.start.distance_squared(self.end) <= 1e-26 * self.start.length_squared()
    }

    /// Positive when `point`, which is in this wall's directions, is nearer than the wall.
    /// It is the distance from the wall's line times the wall's length.
    #[inline]
    pub fn clearance(&self, point: DVec2) -> f64 {
        if self.is_point() {
            self.start.length_squared().min(self.end.length_squared()) - point.length_squared()
        } else {
            (self.end - self.start).perp_dot(point - self.start)
        }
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

/// Appends arcs from `lo` to `hi`. They break at the axes, so that their ends bound them.
#[inline]
pub(super) fn push_arcs(pieces: &mut Vec<Piece>, mut lo: Angle, hi: Angle, radius: f64) {
    while lo < hi {
        let next = hi.min((lo | (QUARTER - 1)) + 1);
        pieces.push(Piece::arc(lo, next, radius));
        lo = next;
    }
}

/// The places of the sorted `pieces` that share directions with a range of up to a turn, each with
/// the directions shared.
#[inline]
pub(crate) fn overlapping(
    pieces: &[Piece],
    [lo, hi]: [Angle; 2],
) -> impl Iterator<Item = (usize, [Angle; 2])> {
    let first = pieces.first().map_or(0, |piece| piece.lo);
    let turn = angle::from(lo, first) - lo;
    let (mut lo, mut hi) = (lo + turn, hi + turn);
    let mut at = pieces.partition_point(|piece| piece.hi <= lo);
    std::iter::from_fn(move || {
        if at == pieces.len() && hi >= first + FULL {
            (at, lo, hi) = (0, lo - FULL, hi - FULL);
        }
        let piece = pieces.get(at).filter(|piece| piece.lo <= hi)?;
        at += 1;
        Some((at - 1, [lo.max(piece.lo), hi.min(piece.hi)]))
    })
}
