//! Directions as integers.
//!
//! A direction is measured along the diamond `|x| + |y| = 1`, which orders directions as true
//! angles do and needs no trigonometry. Every corner gets one integer, so all comparisons agree
//! with each other, and walls that share a corner leave no gap between them.

use glam::DVec2;

/// Counter-clockwise from +x. It keeps counting past [`FULL`], so a range never wraps.
pub(crate) type Angle = i64;

pub(crate) const QUARTER: Angle = 1 << 51;
pub(crate) const FULL: Angle = 4 * QUARTER;

/// The direction of `offset`, in `0..FULL`. A zero offset gives some angle in that range.
#[inline(always)]
pub(crate) fn of(offset: DVec2) -> Angle {
    unreduced(offset) & (FULL - 1)
}

/// The direction of `offset`, counted within half a turn of `reference`.
#[inline(always)]
pub(crate) fn near(offset: DVec2, reference: Angle) -> Angle {
    reference + (unreduced(offset).wrapping_sub(reference) << 11 >> 11)
}

/// The direction of `offset`, which is known to lie up to half a turn after `start`.
#[inline(always)]
pub(crate) fn after(offset: DVec2, start: Angle) -> Angle {
    near(offset, start + QUARTER).max(start)
}

/// The same direction as `angle`, counted within the turn that begins at `start`.
#[inline(always)]
pub(crate) fn from(angle: Angle, start: Angle) -> Angle {
    start + ((angle - start) & (FULL - 1))
}

#[inline(always)]
fn unreduced(offset: DVec2) -> i64 {
    // Floats from 2 to 4 are evenly spaced, so their bits count the way round the upper half.
    let upper = (3.0 - offset.x / (offset.x.abs() + offset.y.abs())).to_bits() as i64;
    let below = offset.y.to_bits() as i64 >> 63;
    (upper ^ below).wrapping_sub(below)
}

/// The point of the diamond at `angle`.
#[inline(always)]
pub(crate) fn direction(angle: Angle) -> DVec2 {
    let signed = angle << 11 >> 11;
    let x = 3.0 - f64::from_bits(2f64.to_bits() + signed.unsigned_abs());
    let y = (1.0 - x.abs()).to_bits() | (signed as u64 & 1 << 63);
    DVec2::new(x, f64::from_bits(y))
}

/// Where two rays meet the segment. A ray that misses by rounding gives the nearer end.
#[inline(always)]
pub(crate) fn meet_rays([a, b]: [DVec2; 2], [first, second]: [DVec2; 2]) -> [DVec2; 2] {
    let (xs, ys, along) = (
        DVec2::new(first.x, second.x),
        DVec2::new(first.y, second.y),
        b - a,
    );
    let shares = ((a.x * ys - a.y * xs) / (xs * along.y - ys * along.x)).map(on_segment);
    [a + along * shares.x, a + along * shares.y]
}

/// Limits a share of a segment's length to its ends. NaN, from one seen edge on, gives its start.
#[inline(always)]
#[expect(clippy::manual_clamp, reason = "`clamp` keeps NaN")]
pub(crate) fn on_segment(share: f64) -> f64 {
    share.max(0.0).min(1.0)
}

/// A range that holds every direction in which a circle lies, and a little more.
#[inline]
pub(crate) fn around(centre: DVec2, radius_squared: f64) -> [Angle; 2] {
    // The tangent exceeds the angle in radians, and a radian is at most a quarter of the diamond.
    let tangent = (radius_squared / (centre.length_squared() - radius_squared)).sqrt();
    if tangent < 1.5 {
        let (middle, half) = (of(centre), (tangent * QUARTER as f64) as Angle + 4);
        [middle - half, middle + half]
    } else {
        [0, FULL]
    }
}
