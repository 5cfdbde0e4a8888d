//! Cuts a mesh into charts: connected pieces that lie flat without folding over.

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use super::raster::{Coverage, Flat, bounds};
use crate::{Mesh, Monitor};

/// The cosine of the widest angle between a chart's plane and any of its triangles.
const CONE: f32 = 0.72;
/// Shading normals that differ by more than this across an edge make it a crease.
const CREASE: f32 = 0.95;
/// Triangles of fewer texels than this are not worth a seam at a crease.
const SMALL: f32 = 4.0;

/// Triangles, and their projection onto a plane.
pub(super) struct Chart {
    pub triangles: Vec<u32>,
    axes: [Vec3; 2],
    low: Vec2,
    /// Its bounds in texels.
    pub size: Vec2,
}

impl Chart {
    /// Where a mesh position lies in the chart, from 0 to its size.
    pub fn project(&self, position: Vec3) -> Vec2 {
        Vec2::from_array(self.axes.map(|axis| axis.dot(position))) - self.low
    }
}

struct Cutter<'a> {
    mesh: &'a Mesh,
    /// Takes the mesh's positions to texels.
    scale: Vec3,
    /// Each triangle's unit normal and area.
    faces: Vec<(Vec3, f32)>,
    monitor: &'a Monitor,
}

/// Every triangle ends up in one chart, unless the bake is cancelled.
pub(super) fn cut(mesh: &Mesh, scale: Vec3, monitor: &Monitor) -> Vec<Chart> {
    let face = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|v| mesh.positions[v as usize] * scale);
        let cross = (b - a).cross(c - a);
        (cross.normalize_or_zero(), cross.length() / 2.0)
    };
    let cutter = Cutter {
        mesh,
        scale,
        faces: mesh.triangles.par_iter().map(face).collect(),
        monitor,
    };
    cutter
        .grow()
        .into_par_iter()
        .flat_map_iter(|(normal, triangles)| cutter.flatten(normal, triangles))
        .collect()
}

impl Cutter<'_> {
    fn corners(&self, triangle: u32) -> [Vec3; 3] {
        self.mesh.triangles[triangle as usize].map(|v| self.mesh.positions[v as usize] * self.scale)
    }

    /// For each edge, the triangle that continues the surface across it.
    fn neighbours(&self) -> Vec<Option<u32>> {
        let vertices = self.mesh.triangles.as_flattened();
        let ends = |edge: usize| {
            [edge, edge / 3 * 3 + (edge + 1) % 3].map(|corner| vertices[corner] as usize)
        };
        // Keyed by position, since hard edges and texture seams split vertices.
        let key = |edge: usize| {
            let [a, b] = ends(edge).map(|v| {
                xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(&(self.mesh.positions[v] + 0.0)))
            });
            (a.wrapping_add(b), edge as u32)
        };
        let mut edges: Vec<_> = (0..vertices.len()).into_par_iter().map(key).collect();
        let mut neighbours = vec![None; edges.len()];
        if !self.monitor.is_cancelled() {
            edges.par_sort_unstable();
        }
        for run in edges
            .chunk_by(|a, b| a.0 == b.0)
            .take_while(|_| !self.monitor.is_cancelled())
        {
            for &(_, edge) in run {
                let (normal, area) = self.faces[edge as usize / 3];
                let shading = |edge: u32| {
                    let sum = ends(edge as usize)
                        .iter()
                        .filter_map(|&v| self.mesh.normals.get(v))
                        .sum::<Vec3>();
                    sum.try_normalize()
                        .unwrap_or(self.faces[edge as usize / 3].0)
                };
                let continues = |&other: &u32| {
                    let (other_normal, other_area) = self.faces[other as usize / 3];
                    other != edge
                        && normal.dot(other_normal) > 0.0
                        && (area.max(other_area) < SMALL
                            || shading(edge).dot(shading(other)) > CREASE)
                };
                neighbours[edge as usize] = run
                    .iter()
                    .take(8)
                    .map(|e| e.1)
                    .find(continues)
                    .map(|other| other / 3);
            }
        }
        neighbours
    }

    /// Floods outwards from the largest triangles.
    fn grow(&self) -> Vec<(Vec3, Vec<u32>)> {
        let neighbours = self.neighbours();
        let (mut seeds, no_area): (Vec<_>, Vec<_>) =
            (0..self.faces.len() as u32).partition(|&t| self.faces[t as usize].0 != Vec3::ZERO);
        // Only the leading bits count, so that rounding does not decide the order.
        seeds.par_sort_by_key(|&t| std::cmp::Reverse(self.faces[t as usize].1.to_bits() >> 21));
        let mut taken = vec![false; self.faces.len()];
        let mut regions = vec![(Vec3::ZERO, no_area)];
        for seed in seeds
            .into_iter()
            .take_while(|_| !self.monitor.is_cancelled())
        {
            if std::mem::replace(&mut taken[seed as usize], true) {
                continue;
            }
            let (normal, mut region, mut next) = (self.faces[seed as usize].0, vec![seed], 0);
            while let Some(&triangle) = region.get(next) {
                next += 1;
                for &other in neighbours[triangle as usize * 3..][..3].iter().flatten() {
                    if !taken[other as usize] && self.faces[other as usize].0.dot(normal) > CONE {
                        taken[other as usize] = true;
                        region.push(other);
                    }
                }
            }
            regions.push((normal, region));
        }
        regions
    }

    /// Projects a region, and halves it for as long as it overlaps itself or is mostly hole.
    fn flatten(&self, normal: Vec3, mut triangles: Vec<u32>) -> Vec<Chart> {
        if triangles.is_empty() || self.monitor.is_cancelled() {
            return Vec::new();
        }
        if normal == Vec3::ZERO {
            return vec![Chart {
                triangles,
                axes: [Vec3::ZERO; 2],
                low: Vec2::ZERO,
                size: Vec2::ZERO,
            }];
        }
        let (axes, low, size) = self.tightest_axes(normal, &triangles);
        let chart = Chart {
            triangles: Vec::new(),
            axes: axes.map(|axis| axis * self.scale),
            low,
            size,
        };
        let flat = |t: u32| {
            Flat(
                self.mesh.triangles[t as usize]
                    .map(|v| chart.project(self.mesh.positions[v as usize])),
            )
        };
        let area: f32 = triangles.iter().map(|&t| self.faces[t as usize].1).sum();
        let is_curved = triangles
            .iter()
            .any(|&t| self.faces[t as usize].0.dot(normal) < 0.9999);
        let folds = is_curved && {
            let zoom = (1024.0 / size.max_element()).min(2.0);
            let zoomed = triangles
                .iter()
                .map(|&t| Flat(flat(t).0.map(|corner| corner * zoom)));
            Coverage::new((size * zoom).as_uvec2() + 1).draw(zoomed) > 0.0
        };
        let is_hollow = size.element_product() > 400.0 + 4.0 * area;
        if triangles.len() == 1 || !(folds || is_hollow) {
            return vec![Chart { triangles, ..chart }];
        }
        // A fold is parted in the order of the flood, and a hole across its length.
        if !folds {
            triangles.sort_by_cached_key(|&t| {
                (flat(t).0.iter().map(|corner| corner.x).sum::<f32>() * 16.0) as i64
            });
        }
        let rest = triangles.split_off(triangles.len() / 2);
        [triangles, rest]
            .into_iter()
            .flat_map(|half| self.flatten(normal, half))
            .collect()
    }

    /// The axes, along some edge, that give the smallest bounds, with the longer side first.
    fn tightest_axes(&self, normal: Vec3, triangles: &[u32]) -> ([Vec3; 2], Vec2, Vec2) {
        let measure = |along: Vec3, step: usize| {
            let axes = [along, normal.cross(along)];
            let corners = triangles
                .iter()
                .step_by(step)
                .flat_map(|&t| self.corners(t));
            let (low, high) =
                bounds(corners.map(|corner| Vec2::from_array(axes.map(|axis| axis.dot(corner)))));
            (axes, low, high - low)
        };
        let mut best = (f32::INFINITY, normal.any_orthonormal_vector());
        for [a, b, c] in triangles.iter().take(4).map(|&t| self.corners(t)) {
            for along in [b - a, c - b, a - c]
                .iter()
                .filter_map(|edge| edge.reject_from_normalized(normal).try_normalize())
            {
                let (axes, _, size) = measure(along, 1 + triangles.len() / 1024);
                if (size + 1.0).element_product() < 0.999 * best.0 {
                    best = (
                        (size + 1.0).element_product(),
                        axes[usize::from(size.y > 1.001 * size.x)],
                    );
                }
            }
        }
        measure(best.1, 1)
    }
}
