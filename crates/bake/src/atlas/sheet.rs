//! A sheet is one rectangle of the atlas: the charts of a mesh, or the UVs that it brought.

use std::collections::HashMap;

use duskline_baked::{Unwrap, geometry_hash};
use glam::{UVec2, Vec2, Vec3};

use super::{
    charts::Chart,
    pack,
    raster::{Coverage, Flat, bounds},
};
use crate::Mesh;

/// More overlap than this, and a mesh's own UVs cannot hold light.
pub(super) const MAX_OVERLAP: f32 = 0.05;
/// Texels left free round a mesh's own UVs.
const MARGIN: f32 = 2.0;
/// The fewest texels across a mesh's own UVs, so that the gaps between its islands stay open.
const MIN_SIDE: f32 = 32.0;
/// Sizes are cut off here, far past any limit, so that sums of them cannot overflow.
const HUGE: f32 = 1e7;

pub(super) enum Sheet<'a> {
    Unwrapped {
        mesh: &'a Mesh,
        charts: Vec<Chart>,
    },
    /// `side` is the number of texels that one unit of UV needs.
    Kept {
        meshes: Vec<&'a Mesh>,
        low: Vec2,
        high: Vec2,
        side: f32,
    },
}

/// A sheet laid out at some zoom.
pub(super) struct Spread {
    pub size: UVec2,
    /// With `offset`, takes the unwrap's UVs to texels from the sheet's corner.
    pub scale: Vec2,
    pub offset: Vec2,
    /// Each chart's corner and size, with its border.
    cells: Vec<(UVec2, UVec2)>,
}

/// The triangles of a mesh's own lightmap UVs, moved and scaled.
pub(super) fn own_triangles(mesh: &Mesh, low: Vec2, scale: Vec2) -> impl Iterator<Item = Flat> {
    mesh.triangles
        .iter()
        .map(move |t| Flat(t.map(|v| (mesh.lightmap_uvs[v as usize] - low) * scale)))
}

/// The area of a mesh's surface at a scale.
pub(super) fn surface_area(mesh: &Mesh, scale: Vec3) -> f64 {
    let area = |[a, b, c]: [Vec3; 3]| (b - a).as_dvec3().cross((c - a).as_dvec3()).length() / 2.0;
    mesh.triangles
        .iter()
        .map(|t| area(t.map(|v| mesh.positions[v as usize] * scale)))
        .sum()
}

/// A mesh's own lightmap UVs as an unwrap.
pub(super) fn own_unwrap(mesh: &Mesh) -> Unwrap {
    Unwrap {
        source_hash: geometry_hash(&mesh.positions, &mesh.triangles),
        source_vertices: (0..mesh.positions.len() as u32).collect(),
        uvs: mesh.lightmap_uvs.clone(),
        triangles: mesh.triangles.clone(),
    }
}

impl<'a> Sheet<'a> {
    /// A sheet of the meshes' own UVs, if these can hold light. The scales take them to texels.
    pub fn keep(parts: &[(&'a Mesh, Vec3)]) -> Option<Self> {
        let meshes: Vec<_> = parts.iter().map(|part| part.0).collect();
        if meshes.iter().any(|mesh| {
            mesh.lightmap_uvs.is_empty() || mesh.lightmap_uvs.iter().any(|uv| !uv.is_finite())
        }) {
            return None;
        }
        let all = |low, scale| {
            meshes
                .iter()
                .flat_map(move |mesh| own_triangles(mesh, low, scale))
        };
        let (low, high) = bounds(all(Vec2::ZERO, Vec2::ONE).flat_map(|triangle| triangle.0));
        let uv_area: f64 = all(Vec2::ZERO, Vec2::ONE)
            .map(|triangle| f64::from(triangle.area().abs()))
            .sum();
        if uv_area <= 1e-12
            || Coverage::new(UVec2::splat(256)).draw(all(low, 256.0 / (high - low))) > MAX_OVERLAP
        {
            return None;
        }
        let area: f64 = parts
            .iter()
            .map(|&(mesh, scale)| surface_area(mesh, scale))
            .sum();
        let side = ((area / uv_area).sqrt() as f32).max(MIN_SIDE / (high - low).max_element());
        Some(Self::Kept {
            meshes,
            low,
            high,
            side,
        })
    }

    /// Lays the sheet out at `zoom` times the density that it was made for.
    pub fn spread(&self, zoom: f32) -> Spread {
        match self {
            Self::Kept {
                low, high, side, ..
            } => {
                let size = ((high - low) * side * zoom + 2.0 * MARGIN)
                    .ceil()
                    .min(Vec2::splat(HUGE));
                let scale = Vec2::splat(side * zoom);
                Spread {
                    size: size.as_uvec2(),
                    scale,
                    offset: MARGIN - low * scale,
                    cells: Vec::new(),
                }
            }
            Self::Unwrapped { charts, .. } => {
                // A chart runs from one texel centre to another, inside a border of its own.
                let cell = |chart: &Chart| {
                    (chart.size * zoom - 0.01)
                        .ceil()
                        .clamp(Vec2::ONE, Vec2::splat(HUGE))
                        .as_uvec2()
                        + 3
                };
                let sizes: Vec<_> = charts.iter().map(cell).collect();
                let (corners, size) = pack::into_block(&sizes);
                Spread {
                    size,
                    scale: size.as_vec2(),
                    offset: Vec2::ZERO,
                    cells: corners.into_iter().zip(sizes).collect(),
                }
            }
        }
    }

    /// One unwrap for each of the sheet's meshes.
    pub fn unwraps(&self, spread: &Spread) -> Vec<Unwrap> {
        let (mesh, charts) = match self {
            Self::Kept { meshes, .. } => {
                return meshes.iter().map(|mesh| own_unwrap(mesh)).collect();
            }
            Self::Unwrapped { mesh, charts } => (mesh, charts),
        };
        let mut unwrap = Unwrap {
            source_hash: geometry_hash(&mesh.positions, &mesh.triangles),
            triangles: mesh.triangles.clone(),
            ..Unwrap::default()
        };
        // For each source vertex, the chart that last copied it, and the copy.
        let mut copies = vec![(usize::MAX, 0); mesh.positions.len()];
        for (number, (chart, &(corner, cell))) in charts.iter().zip(&spread.cells).enumerate() {
            let stretch = (cell - 3).as_vec2() / chart.size.max(Vec2::splat(1e-6));
            for &triangle in &chart.triangles {
                for vertex in &mut unwrap.triangles[triangle as usize] {
                    let copy = &mut copies[*vertex as usize];
                    if copy.0 != number {
                        *copy = (number, unwrap.uvs.len() as u32);
                        let within = chart.project(mesh.positions[*vertex as usize]) * stretch;
                        unwrap.uvs.push(
                            (corner.as_vec2()
                                + 1.5
                                + within.clamp(Vec2::ZERO, (cell - 3).as_vec2()))
                                / spread.scale,
                        );
                        unwrap.source_vertices.push(*vertex);
                    }
                    *vertex = copy.1;
                }
            }
        }
        vec![unwrap]
    }
}

/// Numbers things in the order in which they first appear.
pub(super) fn number<K: std::hash::Hash + Eq>(known: &mut HashMap<K, usize>, key: K) -> usize {
    let next = known.len();
    *known.entry(key).or_insert(next)
}
