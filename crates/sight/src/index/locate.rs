//! Finds the triangle that a point is in.

use super::mesh::{Mesh, OPEN, siblings};
use crate::segment::side;
use glam::DVec2;

/// A grid of triangles to start searching from. Its lines follow the walls' density, so a distant
/// wall does not leave all the others in one cell.
#[derive(Clone, Debug, Default)]
pub(super) struct Locator {
    /// Where each column and each row begins, but for the first.
    lines: [Vec<f32>; 2],
    starts: Vec<u32>,
}

impl Locator {
    pub fn new(mesh: &Mesh, corners: &[DVec2]) -> Self {
        let cells = (2 * corners.len()).isqrt();
        let [(columns, xs), (rows, ys)] = [0, 1].map(|axis| {
            let mut all: Vec<_> = corners.iter().map(|corner| corner[axis] as f32).collect();
            all.sort_unstable_by(f32::total_cmp);
            let mut lines: Vec<_> = (0..=cells)
                .map(|line| all[line * (all.len() - 1) / cells])
                .collect();
            lines.dedup();
            if let [only] = lines[..] {
                lines.push(only);
            }
            let middles: Vec<_> = lines
                .windows(2)
                .map(|pair| f64::from(pair[0]).midpoint(pair[1].into()))
                .collect();
            (lines[1..lines.len() - 1].to_vec(), middles)
        });
        let mut starts = Vec::with_capacity(xs.len() * ys.len());
        for &y in &ys {
            let mut node = starts
                .len()
                .checked_sub(xs.len())
                .map_or(0, |below| starts[below]);
            for &x in &xs {
                node = search(mesh, node, DVec2::new(x, y)).unwrap_or(node);
                starts.push(node);
            }
        }
        Self {
            lines: [columns, rows],
            starts,
        }
    }

    /// A node of the triangle that holds `point`, or `None` outside the frame.
    #[inline]
    pub fn locate(&self, mesh: &Mesh, point: DVec2) -> Option<u32> {
        if !(point.cmpge(mesh.bounds.min) & point.cmple(mesh.bounds.max)).all() {
            return None;
        }
        let [column, row] =
            [0, 1].map(|axis| self.lines[axis].partition_point(|&line| line <= point[axis] as f32));
        search(
            mesh,
            self.starts[row * (self.lines[0].len() + 1) + column],
            point,
        )
    }
}

#[inline]
fn search(mesh: &Mesh, mut node: u32, point: DVec2) -> Option<u32> {
    let [a, b] = mesh.ends(node);
    if side(a, b, point) < 0.0 {
        node = mesh.twins[node as usize];
    }
    // A walk that always prefers one side can circle for ever among constrained triangles.
    let mut coin = 1u32;
    while node != OPEN {
        let ([right, left], [a, b]) = (siblings(node), mesh.ends(node));
        let apex = mesh.nodes[node as usize].apex;
        let (past_right, past_left) = (side(b, apex, point) < 0.0, side(apex, a, point) < 0.0);
        if !(past_right | past_left) {
            return Some(node);
        }
        coin = coin.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let goes_right = past_right & (!past_left | (coin >> 31 == 1));
        node = mesh.twins[if goes_right { right } else { left } as usize];
    }
    None
}
