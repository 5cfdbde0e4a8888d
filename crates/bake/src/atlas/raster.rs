//! Triangles on a grid of texels.

use std::ops::Range;

use glam::{UVec2, Vec2};

/// A triangle measured in texels, whose centres lie at half-integers.
#[derive(Clone, Copy, Default)]
pub(crate) struct Flat(pub [Vec2; 3]);

impl Flat {
    /// Signed by the winding.
    pub fn area(&self) -> f32 {
        let [a, b, c] = self.0;
        (b - a).perp_dot(c - a) / 2.0
    }

    pub fn bounds(&self) -> (Vec2, Vec2) {
        bounds(self.0)
    }

    fn edges(&self) -> [(Vec2, Vec2); 3] {
        let [a, b, c] = self.0;
        [(a, b), (b, c), (c, a)]
    }

    pub fn contains(&self, point: Vec2) -> bool {
        let area = self.area();
        self.edges()
            .iter()
            .all(|&(p, q)| (q - p).perp_dot(point - p) * area > 0.0)
    }

    pub fn nearest(&self, point: Vec2) -> Vec2 {
        if self.contains(point) {
            return point;
        }
        let on_edge = |(p, q): (Vec2, Vec2)| {
            p.lerp(
                q,
                ((point - p).dot(q - p) / (q - p).length_squared().max(1e-20)).clamp(0.0, 1.0),
            )
        };
        let closer = |a: Vec2, b: Vec2| {
            if a.distance_squared(point) <= b.distance_squared(point) {
                a
            } else {
                b
            }
        };
        let [a, b, c] = self.edges().map(on_edge);
        closer(closer(a, b), c)
    }

    /// The triangle with each edge moved in by `margin`, or halved if it is too thin for that.
    pub fn shrunk(&self, margin: f32) -> Self {
        let [a, b, c] = self.0;
        let [ab, bc, ca] = self.edges().map(|(p, q)| p.distance(q));
        let perimeter = (ab + bc + ca).max(1e-20);
        let centre = a + ((b - a) * ca + (c - a) * ab) / perimeter;
        let share = (margin * perimeter / (2.0 * self.area().abs())).min(0.5);
        Self(self.0.map(|corner| corner.lerp(centre, share)))
    }

    /// Visits at least the texels of `rows` whose centres are within `reach` of the triangle.
    pub fn visit(
        &self,
        reach: f32,
        width: u32,
        rows: Range<u32>,
        mut visit: impl FnMut(UVec2, Vec2),
    ) {
        let span =
            |low: f32, high: f32| (low - reach - 0.5).ceil() as u32..(high + reach + 0.5) as u32;
        let (low, high) = self.bounds();
        let ys = span(low.y, high.y);
        for y in ys.start.max(rows.start)..ys.end.min(rows.end) {
            let (top, bottom) = (y as f32 + 0.5 - reach, y as f32 + 0.5 + reach);
            let (mut left, mut right) = (f32::MAX, f32::MIN);
            for (p, q) in self
                .edges()
                .into_iter()
                .filter(|(p, q)| p.y.min(q.y) <= bottom && p.y.max(q.y) >= top)
            {
                let x_at = |y: f32| p.x + (q.x - p.x) * ((y - p.y) / (q.y - p.y)).clamp(0.0, 1.0);
                let (a, b) = if p.y == q.y {
                    (p.x, q.x)
                } else {
                    (x_at(top), x_at(bottom))
                };
                (left, right) = (left.min(a).min(b), right.max(a).max(b));
            }
            let xs = span(left, right);
            (xs.start..xs.end.min(width))
                .for_each(|x| visit(UVec2::new(x, y), Vec2::new(x as f32, y as f32) + 0.5));
        }
    }
}

pub(crate) fn bounds(points: impl IntoIterator<Item = Vec2>) -> (Vec2, Vec2) {
    points
        .into_iter()
        .fold((Vec2::MAX, Vec2::MIN), |(low, high), p| {
            (low.min(p), high.max(p))
        })
}

/// Finds triangles that lie on top of each other.
pub(super) struct Coverage {
    size: UVec2,
    taken: Vec<bool>,
}

impl Coverage {
    pub fn new(size: UVec2) -> Self {
        Self {
            size,
            taken: vec![false; size.element_product() as usize],
        }
    }

    /// Draws triangles, and returns the share of their texels that were taken already.
    pub fn draw(&mut self, triangles: impl Iterator<Item = Flat>) -> f32 {
        let (mut all, mut twice) = (0u64, 0u64);
        for triangle in triangles {
            // Shrunk, so that a centre on a shared edge does not count for both sides.
            let inner = triangle.shrunk(0.01);
            inner.visit(0.0, self.size.x, 0..self.size.y, |texel, centre| {
                if inner.contains(centre) {
                    all += 1;
                    twice += u64::from(std::mem::replace(
                        &mut self.taken[(texel.y * self.size.x + texel.x) as usize],
                        true,
                    ));
                }
            });
            if twice > self.taken.len() as u64 {
                break;
            }
        }
        twice as f32 / all.max(1) as f32
    }
}
