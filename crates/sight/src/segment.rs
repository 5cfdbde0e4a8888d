//! Segments as callers give them, and the few tests that are made on them.

use crate::{SightError, WallId, limits::MAX_COORDINATE};
use glam::{DVec2, Vec2};

/// A straight piece of wall, which blocks sight from both sides.
pub type Segment = [Vec2; 2];

pub(crate) fn is_in_range(point: Vec2) -> bool {
    point.abs().cmple(Vec2::splat(MAX_COORDINATE)).all()
}

pub(crate) fn check(wall: WallId, points: &[Vec2]) -> Result<(), SightError> {
    match points.iter().find(|&&point| !is_in_range(point)) {
        Some(&point) => Err(SightError::BadPoint { wall, point }),
        None => Ok(()),
    }
}

/// The point in double precision. Coordinates below 2^-21 are rounded to a multiple of 2^-44,
/// which keeps products of them from underflowing, and -0 becomes 0.
#[inline]
pub(crate) fn widen(point: Vec2) -> DVec2 {
    const SHIFT: f64 = 384.0;
    point
        .as_dvec2()
        .map(|v| if v.abs() < 1.0 { v + SHIFT - SHIFT } else { v })
}

/// Positive when `c` is left of the line from `a` to `b`. The sign is exact.
#[inline]
pub(crate) fn side(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    let [a, b, c] = [a, b, c].map(|DVec2 { x, y }| robust::Coord { x, y });
    robust::orient2d(a, b, c)
}

#[inline]
pub(crate) fn distance_squared([a, b]: [DVec2; 2], point: DVec2) -> f64 {
    let along = b - a;
    let share = (point - a).dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
    (a + along * share.clamp(0.0, 1.0)).distance_squared(point)
}

/// Whether a segment comes within the root of `limit` of zero. It needs no division and no branch.
#[inline(always)]
pub(crate) fn comes_within([a, b]: [DVec2; 2], limit: f64) -> bool {
    let along = b - a;
    let passes_near = (a.dot(along) * b.dot(along) < 0.0)
        & (a.perp_dot(b).powi(2) <= limit * along.length_squared());
    passes_near | (a.length_squared() <= limit) | (b.length_squared() <= limit)
}

/// Whether the wall's line is between `eye` and `target`. A target on the line is not behind it.
pub(crate) fn is_behind([a, b]: [DVec2; 2], eye: DVec2, target: DVec2) -> bool {
    let behind = side(a, b, target);
    side(a, b, eye) * behind < 0.0 && behind.abs() > slack(target) * a.distance(b)
}

/// How far behind a wall a point still counts as on it: more than cutting can bend the wall.
#[inline]
pub(crate) fn slack(point: DVec2) -> f64 {
    crate::viewer::step(point) / 16.0
}
