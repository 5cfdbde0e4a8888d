//! Sorts many shapes at once into seen, hidden and unsure.
//!
//! Searching for each shape's wedges would stall on one mispredicted branch after another. Here the
//! wedges go in fours, one to a lane, and each four picks its shapes out of a batch by a mask. It
//! works in single precision, and leaves whatever is too close to call to the exact query.

use super::{Fan, Piece, crack::WIDEST};
use crate::angle::{FULL, QUARTER};
use glam::{DVec2, Mat4, Vec2, Vec4};

/// One bit of a mask for each.
const BATCH: usize = u64::BITS as usize;
/// With more pieces than this, a search for each shape's own is quicker.
const MAX_PIECES: usize = 2048;
/// Well above the error of a depth, relative to the shape's distance and size.
const TOLERANCE: f32 = 1e-5;

/// A circle round a convex shape, about a point inside that shape.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Disc {
    pub centre: Vec2,
    pub radius: f32,
}

impl Disc {
    pub fn round(corners: &[Vec2]) -> Self {
        let sum: DVec2 = corners.iter().map(|corner| corner.as_dvec2()).sum();
        let centre = (sum / corners.len().max(1) as f64).as_vec2();
        let reach = |corner: &Vec2| corner.as_dvec2().distance_squared(centre.as_dvec2());
        let radius = corners.iter().map(reach).fold(0.0, f64::max).sqrt() as f32;
        Self { centre, radius }
    }
}

/// Four neighbouring pieces, each as the limits that enclose it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quad {
    /// The x and y of the inward unit normals of its two sides, and of its wall.
    normals: [[Vec4; 2]; 3],
    to_wall: Vec4,
    reach: Vec4,
    /// The middle of their directions and half their width, in quarter turns.
    directions: [f32; 2],
}

impl Quad {
    /// Fewer than four pieces fill the lanes with the last.
    #[inline]
    fn of(pieces: &[Piece]) -> Self {
        let mut rows = [[Vec4::ZERO; 4]; 2];
        let mut openness = Vec4::ZERO;
        for lane in 0..4 {
            let piece = &pieces[lane.min(pieces.len() - 1)];
            // A narrow piece may look through a crack, and is too short to tell where its wall
            // points. With no normal, nothing counts as inside it, or as behind its wall.
            let is_wide = piece.hi - piece.lo >= WIDEST;
            let wall = (piece.end - piece.start)
                .perp()
                .as_vec2()
                .extend(piece.start.perp_dot(piece.end) as f32);
            rows[0][lane] = Vec4::from((piece.start.as_vec2(), piece.end.as_vec2()));
            rows[1][lane] = wall.extend(0.0) * f32::from(u8::from(piece.is_wall & is_wide));
            openness[lane] = f32::from(u8::from(!piece.is_wall & is_wide)) * f32::MAX;
        }
        let [ends, wall] = rows.map(|[a, b, c, d]| Mat4::from_cols(a, b, c, d).transpose());
        let length = |x: Vec4, y: Vec4| (x * x + y * y).sqrt() + f32::MIN_POSITIVE;
        let [start, end] = [
            length(ends.x_axis, ends.y_axis),
            length(ends.z_axis, ends.w_axis),
        ];
        let side = length(wall.x_axis, wall.y_axis);
        let (lo, hi) = (pieces[0].lo, pieces[pieces.len() - 1].hi);
        Self {
            normals: [
                [-ends.y_axis / start, ends.x_axis / start],
                [ends.w_axis / end, -ends.z_axis / end],
                [wall.x_axis / side, wall.y_axis / side],
            ],
            to_wall: wall.z_axis / side + openness,
            reach: start.max(end),
            directions: [((lo + hi) >> 1) & (FULL - 1), (hi - lo) >> 1]
                .map(|it| it as f32 / QUARTER as f32),
        }
    }

    /// How far a point is inside each of the three lines.
    #[inline(always)]
    fn depths(&self, point: Vec2) -> [Vec4; 3] {
        let [right, left, wall] = self.normals.map(|[x, y]| x * point.x + y * point.y);
        [right, left, wall + self.to_wall]
    }

    /// How far a point is inside each piece. Outside, it is no farther off than the piece is.
    #[inline(always)]
    fn depth(&self, [right, left, wall]: [Vec4; 3], distance: f32) -> Vec4 {
        right.min(left).min(wall.min(self.reach - distance))
    }
}

/// A batch of discs, relative to the eye.
struct Batch {
    xs: [f32; BATCH],
    ys: [f32; BATCH],
    distances: [f32; BATCH],
    errors: [f32; BATCH],
    /// With their errors.
    radii: [f32; BATCH],
    /// As `angle::around` gives them, in quarter turns.
    middles: [f32; BATCH],
    halves: [f32; BATCH],
    count: usize,
}

impl Batch {
    #[inline]
    fn of(fan: &Fan, discs: impl ExactSizeIterator<Item = Disc>) -> Self {
        let [xs, ys, distances, errors, radii, middles, halves] = [[0.0; BATCH]; 7];
        let mut batch = Self {
            xs,
            ys,
            distances,
            errors,
            radii,
            middles,
            halves,
            count: discs.len(),
        };
        for (at, disc) in (0..BATCH).zip(discs) {
            (batch.xs[at], batch.ys[at]) = fan.offset(disc.centre).as_vec2().into();
            batch.radii[at] = disc.radius;
        }
        // Far from zero, rounding can put the centre of a thin shape outside it.
        let margin = fan.margin() as f32 + f32::EPSILON * fan.origin.abs().max_element();
        for at in (0..batch.count.min(BATCH)).step_by(4) {
            let [x, y, radius] =
                [&batch.xs, &batch.ys, &batch.radii].map(|it| Vec4::from_slice(&it[at..]));
            let distance = (x * x + y * y).sqrt();
            let error = TOLERANCE * (distance + radius) + margin;
            let radius = radius + error;
            let upper = 1.0 - x / (x.abs() + y.abs() + f32::MIN_POSITIVE);
            let tangent = radius / (distance * distance - radius * radius).sqrt();
            distance.write_to_slice(&mut batch.distances[at..]);
            error.write_to_slice(&mut batch.errors[at..]);
            radius.write_to_slice(&mut batch.radii[at..]);
            Vec4::select(y.cmplt(Vec4::ZERO), 4.0 - upper, upper)
                .write_to_slice(&mut batch.middles[at..]);
            Vec4::select(tangent.cmplt(Vec4::splat(1.5)), tangent, Vec4::splat(4.0))
                .write_to_slice(&mut batch.halves[at..]);
        }
        batch
    }

    /// The discs that lie in a quad's directions and within its reach.
    #[inline]
    fn near(&self, quad: &Quad) -> u64 {
        let ([middle, half], reach) = (quad.directions, quad.reach.max_element());
        let mut mask = 0;
        for at in (0..self.count.min(BATCH)).step_by(4) {
            let [middles, halves, distances, radii] =
                [&self.middles, &self.halves, &self.distances, &self.radii]
                    .map(|it| Vec4::from_slice(&it[at..]));
            let apart = (middles - middle).abs();
            let is_far =
                apart.min(4.0 - apart).cmpgt(halves + half) | distances.cmpgt(radii + reach);
            mask |= u64::from((!is_far).bitmask()) << at;
        }
        mask & u64::MAX >> (BATCH - self.count)
    }
}

/// The places of a mask's set bits.
#[inline(always)]
fn places(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros() as usize % BATCH)?;
        mask &= mask - 1;
        Some(place)
    })
}

impl Fan {
    /// Keeps the `shapes` of which any part is seen.
    #[inline]
    pub(crate) fn sift<'a>(
        &self,
        shapes: &mut Vec<u32>,
        disc_of: impl Fn(u32) -> Disc,
        corners_of: impl Fn(u32) -> &'a [Vec2],
        quads: &mut Vec<(Quad, u64)>,
    ) {
        if self.pieces.len() > MAX_PIECES || shapes.len() < 3 {
            return shapes.retain(|&shape| self.touches_convex(corners_of(shape)));
        }
        quads.clear();
        quads.extend(self.pieces.chunks(4).map(|pieces| (Quad::of(pieces), 0)));
        let mut kept = 0;
        for first in (0..shapes.len()).step_by(BATCH) {
            let some = &shapes[first..shapes.len().min(first + BATCH)];
            let batch = Batch::of(self, some.iter().map(|&shape| disc_of(shape)));

            // By centres and discs.
            let mut seen = 0;
            for (quad, close) in &mut *quads {
                *close = 0;
                for at in places(batch.near(quad)) {
                    let depths = quad.depths(Vec2::new(batch.xs[at], batch.ys[at]));
                    let depth = quad.depth(depths, batch.distances[at]);
                    seen |= u64::from(depth.cmpgt(Vec4::splat(batch.errors[at])).any()) << at;
                    *close |= u64::from(!depth.cmplt(Vec4::splat(-batch.radii[at])).all()) << at;
                }
            }

            // By corners.
            let mut unsure = 0;
            for (quad, close) in &*quads {
                for at in places(close & !seen) {
                    let error = Vec4::splat(batch.errors[at]);
                    let (mut deepest, mut lines) = (Vec4::MIN, [Vec4::MIN; 3]);
                    for &corner in corners_of(some[at]) {
                        let corner = self.offset(corner).as_vec2();
                        let depths = quad.depths(corner);
                        deepest = deepest.max(quad.depth(depths, corner.length()));
                        lines = [0, 1, 2].map(|line| lines[line].max(depths[line]));
                    }
                    let nearest = batch.distances[at] - batch.radii[at];
                    seen |= u64::from(deepest.cmpgt(error).any()) << at;
                    unsure |= u64::from(!quad.depth(lines, nearest).cmplt(-error).all()) << at;
                }
            }

            for at in places(unsure & !seen) {
                seen |= u64::from(self.touches_convex(corners_of(some[at]))) << at;
            }
            for at in places(seen) {
                shapes[kept] = shapes[first + at];
                kept += 1;
            }
        }
        shapes.truncate(kept);
    }
}
