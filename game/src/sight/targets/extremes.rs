//! A surface's outermost vertices, found once for all the nodes that share it.

use std::{
    f32::consts::TAU,
    sync::{Arc, LazyLock},
};

use fyrox::{
    core::parking_lot::Mutex,
    fxhash::FxHashMap,
    scene::mesh::{
        buffer::{VertexAttributeUsage, VertexReadTrait},
        surface::{Surface, SurfaceData, SurfaceResource},
    },
};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};

use super::footprint::box_corners;
use crate::convert::ToGlam;

/// Sixteen directions round each axis, and the diagonals.
static DIRECTIONS: LazyLock<Vec<Vec3>> = LazyLock::new(|| {
    let ring =
        (0..16).map(|step| Vec2::from_angle(TAU * (step as f32 + 0.01) / 16.0).extend(0.003));
    let diagonals = box_corners(Vec3::NEG_ONE, Vec3::ONE);
    ring.flat_map(|it| [it, it.xzy(), it.zxy()])
        .chain(diagonals)
        .collect()
});

/// By the surface's key, which holding the surface keeps unique. It must not be thread-local: the
/// destructor of one in a hot-reloaded library is called after that has gone.
static EXTREMES: LazyLock<Mutex<FxHashMap<u64, Known>>> = LazyLock::new(Mutex::default);

/// A surface, its count of edits, and its extremes at that count.
type Known = (SurfaceResource, u64, Extremes);

/// A surface's outermost vertices, each with the bone that moves it most.
pub(super) type Extremes = Arc<[(Vec3, u8)]>;

pub(super) fn extremes_of(surface: &Surface) -> Extremes {
    let resource = surface.data_ref();
    let mut cache = EXTREMES.lock();
    if cache.len() == cache.capacity() {
        cache.retain(|_, (resource, ..)| resource.use_count() > 1);
    }
    let data = resource.data_ref();
    let Some(data) = data.as_loaded_ref() else {
        return Extremes::default();
    };
    let edits = data.vertex_buffer.modifications_count();
    match cache.get(&resource.key()) {
        Some((_, known, extremes)) if *known == edits => extremes.clone(),
        _ => {
            let extremes = find_extremes(data);
            cache.insert(resource.key(), (resource.clone(), edits, extremes.clone()));
            extremes
        }
    }
}

fn find_extremes(data: &SurfaceData) -> Extremes {
    let mut by_bone = Vec::<Vec<Vec3>>::new();
    for vertex in data.vertex_buffer.iter() {
        let Ok(position) = vertex.read_3_f32(VertexAttributeUsage::Position) else {
            break;
        };
        let weights = vertex.read_4_f32(VertexAttributeUsage::BoneWeight);
        let bones = vertex.read_4_u8(VertexAttributeUsage::BoneIndices);
        let bone = weights
            .and_then(|weights| Ok(usize::from(bones?[weights.imax()])))
            .unwrap_or(0);
        by_bone.resize_with(by_bone.len().max(bone + 1), Vec::new);
        by_bone[bone].push(position.to_glam());
    }

    // A skeleton has many small pieces, and the diagonals are enough for each.
    let directions = if by_bone.len() > 8 {
        &DIRECTIONS[48..]
    } else {
        &DIRECTIONS[..]
    };
    let mut extremes = Vec::new();
    for (bone, vertices) in (0..=u8::MAX).zip(&by_bone) {
        let first = extremes.len();
        for four in directions.chunks_exact(4) {
            for point in farthest(vertices, four).into_iter().flatten() {
                if !extremes[first..].contains(&(point, bone)) {
                    extremes.push((point, bone));
                }
            }
        }
    }
    extremes.into()
}

/// The vertex that lies farthest in each of four directions.
fn farthest(vertices: &[Vec3], four: &[Vec3]) -> [Option<Vec3>; 4] {
    let [xs, ys, zs] =
        [0, 1, 2].map(|axis| Vec4::from_array([0, 1, 2, 3].map(|lane| four[lane][axis])));
    // Places ride in the lanes as bits, so that there is no branch.
    let (mut reaches, mut places) = (Vec4::NEG_INFINITY, Vec4::splat(f32::from_bits(u32::MAX)));
    for (place, vertex) in (0..).zip(vertices) {
        let reach = xs * vertex.x + ys * vertex.y + zs * vertex.z;
        places = Vec4::select(
            reach.cmpgt(reaches),
            Vec4::splat(f32::from_bits(place)),
            places,
        );
        reaches = reach.max(reaches);
    }
    places
        .to_array()
        .map(|place| vertices.get(place.to_bits() as usize).copied())
}
