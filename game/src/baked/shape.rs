//! A surface's triangles, read once from its vertex buffer, and its identity in a bake.

use std::sync::{Arc, LazyLock, OnceLock, Weak};

use duskline_baked::geometry_hash;
use fyrox::{
    asset::untyped::ResourceHeader,
    core::parking_lot::Mutex,
    fxhash::FxHashMap,
    scene::mesh::{
        buffer::{VertexAttributeUsage as Usage, VertexBuffer, VertexReadTrait},
        surface::{SurfaceData, SurfaceResource},
    },
};
use glam::{Mat4, Vec2, Vec3};
use parry3d::{
    math::Vector,
    query::{Ray, RayCullingMode},
    shape::TriMesh,
};

use super::Place;

/// The geometry of one surface, in its own space.
pub struct Shape {
    /// The vertices.
    pub positions: Vec<Vec3>,
    /// One for each vertex, or empty.
    pub normals: Vec<Vec3>,
    /// The first UV set: one for each vertex, or empty.
    pub uvs: Vec<Vec2>,
    /// The second UV set: one for each vertex, or empty.
    pub lightmap_uvs: Vec<Vec2>,
    /// Indices into the vertices.
    pub triangles: Vec<[u32; 3]>,
    hash: u64,
    tree: OnceLock<Option<TriMesh>>,
}

struct Known {
    /// Keeps the address, which is the resource's key, from being used again.
    source: Weak<Mutex<ResourceHeader>>,
    revision: [u64; 3],
    shape: Arc<Shape>,
}

#[derive(Default)]
struct Cache {
    shapes: FxHashMap<u64, Known>,
    sweep_at: usize,
}

static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);

impl Shape {
    /// The shape of a loaded surface. It is the same `Arc` until the surface is edited.
    pub fn of(surface: &SurfaceResource) -> Option<Arc<Self>> {
        let key = surface.key();
        let state = surface.state();
        let data = state.data_ref()?;
        let revision = [
            data.vertex_buffer.modifications_count(),
            data.geometry_buffer.modifications_count(),
            // A reloaded or replaced buffer starts counting again, at a new address.
            data.vertex_buffer.raw_data().as_ptr() as u64,
        ];
        let mut cache = CACHE.lock();
        if let Some(known) = cache.shapes.get(&key).filter(|k| k.revision == revision) {
            return Some(known.shape.clone());
        }
        if cache.shapes.len() >= cache.sweep_at {
            cache
                .shapes
                .retain(|_, known| known.source.strong_count() > 0);
            cache.sweep_at = 2 * cache.shapes.len();
        }
        let shape = Arc::new(Self::read(data));
        let known = Known {
            source: Arc::downgrade(&surface.as_ref().0),
            revision,
            shape: shape.clone(),
        };
        cache.shapes.insert(key, known);
        Some(shape)
    }

    fn read(data: &SurfaceData) -> Self {
        let positions = vectors(&data.vertex_buffer, Usage::Position);
        let triangles = data.geometry_buffer.iter().map(|triangle| triangle.0);
        let triangles: Vec<_> = triangles
            .filter(|triangle| triangle.iter().all(|&v| (v as usize) < positions.len()))
            .collect();
        Self {
            hash: geometry_hash(&positions, &triangles),
            normals: vectors(&data.vertex_buffer, Usage::Normal),
            uvs: coordinates(&data.vertex_buffer, Usage::TexCoord0),
            lightmap_uvs: coordinates(&data.vertex_buffer, Usage::TexCoord1),
            positions,
            triangles,
            tree: OnceLock::new(),
        }
    }

    /// Names this shape, at this place in the world, in a bake.
    pub fn place(&self, transform: &Mat4) -> Place {
        Place::new(self.hash, transform)
    }

    /// Whether the shape casts a real-time shadow on `to` from a light at `from`, both in its own
    /// space. Shadow maps hold only the triangles that face the light.
    pub fn blocks(&self, from: Vec3, to: Vec3) -> bool {
        let tree = self.tree.get_or_init(|| {
            let finite = self.positions.iter().all(|p| p.is_finite());
            let positions = self.positions.iter().copied().map(vector).collect();
            finite.then(|| TriMesh::new(positions, self.triangles.clone()).ok())?
        });
        let ray = Ray::new(vector(from), vector(to - from));
        tree.as_ref().is_some_and(|tree| {
            tree.cast_local_ray_with_culling(&ray, 1.0, RayCullingMode::IgnoreBackfaces)
                .is_some()
        })
    }
}

/// The vector of parry, whose glam is another version.
pub(super) fn vector(v: Vec3) -> Vector {
    Vector::from_array(v.to_array())
}

fn vectors(buffer: &VertexBuffer, usage: Usage) -> Vec<Vec3> {
    let values = buffer.iter().map_while(|v| v.read_3_f32(usage).ok());
    values.map(|v| Vec3::new(v.x, v.y, v.z)).collect()
}

fn coordinates(buffer: &VertexBuffer, usage: Usage) -> Vec<Vec2> {
    let values = buffer.iter().map_while(|v| v.read_2_f32(usage).ok());
    values.map(|v| Vec2::new(v.x, v.y)).collect()
}
