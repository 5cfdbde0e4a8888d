//! Scan conversion of a fan into fog cells.

use super::{EDGE, Fog, SIDE};
use crate::{Fan, limits::MAX_REVEAL_CELLS};
use glam::{DVec2, IVec2};

impl Fog {
    /// Marks as explored each cell whose centre is in `fan`, up to [`MAX_REVEAL_CELLS`] from its origin.
    pub fn reveal(&mut self, fan: &Fan) {
        if fan.is_empty() {
            return;
        }
        // From here on, the centre of cell (i, j) is the point (i, j).
        let eye = self.in_cells(fan.eye()) - 0.5;
        let (reach, edge) = (f64::from(MAX_REVEAL_CELLS), DVec2::splat(EDGE.into()));
        let (min, max) = fan.bounds();
        let min = self
            .in_cells(min.map(f32::next_down).as_dvec2())
            .max(eye - reach)
            .floor()
            .clamp(-edge, edge)
            .as_ivec2();
        let end = self
            .in_cells(max.map(f32::next_up).as_dvec2())
            .min(eye + reach)
            .ceil()
            .clamp(-edge, edge)
            .as_ivec2();
        if !min.cmplt(end).all() {
            return;
        }
        let first_tile = min.div_euclid(IVec2::splat(SIDE));
        let tiles = (end - 1).div_euclid(IVec2::splat(SIDE)) + 1 - first_tile;
        let (corner, words) = (first_tile * SIDE, tiles.x as usize + 1);
        let (eye, min, end) = (
            eye - corner.as_dvec2(),
            (min - corner).as_dvec2(),
            (end - corner).as_dvec2(),
        );

        // Each edge flips one bit in every row that it crosses: that of the first cell to its right.
        let mut canvas = std::mem::take(&mut self.canvas);
        canvas.clear();
        canvas.resize(words * (tiles.y * SIDE) as usize, 0);
        let mut flip = |a: DVec2, b: DVec2| {
            let [from, to] = [a.y.min(b.y), a.y.max(b.y)]
                .map(|y| (y + eye.y).clamp(min.y, end.y).ceil() as usize);
            // Measured from the nearer end, since the other may be at the horizon.
            let near = if a.length_squared() < b.length_squared() {
                a
            } else {
                b
            };
            let (near, slope) = (near + eye, (b.x - a.x) / (b.y - a.y));
            for row in from..to {
                let x = (near.x + (row as f64 - near.y) * slope)
                    .clamp(a.x.min(b.x) + eye.x, a.x.max(b.x) + eye.x);
                let column = x.clamp(min.x, end.x).ceil() as usize;
                canvas[row * words + column / 64] ^= 1 << (column % 64);
            }
        };
        let mut ends: Option<[DVec2; 2]> = None;
        fan.trace_outline(f64::from(self.cell_size) / 32.0, |point| {
            let point = self.in_cells(point);
            let [_, last] = ends.get_or_insert([point; 2]);
            flip(std::mem::replace(last, point), point);
        });
        if let Some([first, last]) = ends {
            flip(last, first);
        }

        // A cell is inside when an odd number of bits are set up to it.
        for row in canvas.chunks_exact_mut(words) {
            let mut carry = 0;
            for word in row {
                *word = [1, 2, 4, 8, 16, 32]
                    .iter()
                    .fold(*word, |bits, shift| bits ^ bits << shift)
                    ^ carry;
                carry = (*word as i64 >> 63) as u64;
            }
        }
        for (y, band) in (0..).zip(canvas.chunks_exact(words * SIDE as usize)) {
            for x in 0..tiles.x {
                self.merge(
                    first_tile + IVec2::new(x, y),
                    &std::array::from_fn(|row| band[row * words + x as usize]),
                );
            }
        }
        self.canvas = canvas;
    }
}
