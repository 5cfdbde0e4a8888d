//! Where objects lie in the atlas.

use glam::{Vec2, Vec3};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// Where every lightmapped object lies in the atlas. It depends on geometry and texel density
/// alone, not on lights, materials or quality.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// The lightmap meshes. Instances of one mesh at one scale share theirs.
    pub unwraps: Vec<Unwrap>,
    /// One for each lightmapped instance, sorted by key.
    pub placements: Vec<Placement>,
}

impl Layout {
    /// The place and the unwrap of the instance that was baked under `key`.
    pub fn find(&self, key: u64) -> Option<(&Placement, &Unwrap)> {
        let index = self.placements.binary_search_by_key(&key, |p| p.key).ok()?;
        let placement = &self.placements[index];
        Some((placement, self.unwraps.get(placement.unwrap as usize)?))
    }
}

/// One instance's part of the atlas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The key that the caller gave the instance.
    pub key: u64,
    /// An index into [`Layout::unwraps`].
    pub unwrap: u32,
    /// An index into [`Baked::pages`](crate::Baked::pages).
    pub page: u32,
    /// Multiplies the unwrap's UVs.
    pub scale: Vec2,
    /// Is added after the scale.
    pub offset: Vec2,
}

impl Placement {
    /// Takes one of the unwrap's UVs to the page.
    pub fn page_uv(&self, uv: Vec2) -> Vec2 {
        uv * self.scale + self.offset
    }
}

/// A mesh with lightmap UVs, told as changes to its source, which is never altered.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Unwrap {
    /// The [`geometry_hash`] of the source mesh.
    pub source_hash: u64,
    /// For each new vertex, the source vertex that it copies. Seams copy a vertex several times.
    pub source_vertices: Vec<u32>,
    /// For each new vertex, its lightmap UV.
    pub uvs: Vec<Vec2>,
    /// The source's triangles, in the same order and winding, over the new vertices.
    pub triangles: Vec<[u32; 3]>,
}

impl Unwrap {
    /// Whether this unwrap was made for exactly this geometry.
    pub fn fits(&self, positions: &[Vec3], triangles: &[[u32; 3]]) -> bool {
        self.source_hash == geometry_hash(positions, triangles)
            && self
                .source_vertices
                .iter()
                .all(|&v| (v as usize) < positions.len())
    }
}

/// A hash of a mesh's shape that stays the same from release to release.
pub fn geometry_hash(positions: &[Vec3], triangles: &[[u32; 3]]) -> u64 {
    xxh3_64_with_seed(
        bytemuck::cast_slice(triangles),
        xxh3_64(bytemuck::cast_slice(positions)),
    )
}
