//! What one static surface takes from the bakes that are shown.

use std::sync::Arc;

use duskline_baked::{Baked, Layout, Placement, Probe, Unwrap};
use fyrox::scene::mesh::surface::SurfaceResource;
use glam::{Mat4, Vec3};

use super::{Place, Shape, mix::Mix, unwrapped::with_page_uvs};

/// How many triangles stand for a surface that takes its light from probes.
const SAMPLES: usize = 64;
/// How far in front of them the probes are read.
const STAND_OFF: f32 = 0.05;

/// Kept from frame to frame, since it changes only with the surface, its place or the bakes.
pub(super) struct Fitting {
    shape: Arc<Shape>,
    transform: Mat4,
    /// The layout of each bake of the mix. A bake's pictures along the way all share one.
    layouts: [Option<Arc<Layout>>; 2],
    /// The surface with lightmap UVs, if any bake has a place for it.
    pub geometry: Option<SurfaceResource>,
    /// Its page in each bake of the mix.
    pub pages: [Option<u32>; 2],
    /// For each bake without a place for it, the light that it gets instead.
    probes: [Option<(Arc<Baked>, Probe)>; 2],
}

fn layout<'a>(mix: &'a Mix, side: usize) -> Option<&'a Arc<Layout>> {
    Some(&mix.shares.get(side)?.baked.as_ref()?.layout)
}

fn find<'a>(layout: &'a Option<Arc<Layout>>, place: &Place) -> Option<(&'a Placement, &'a Unwrap)> {
    let layout = layout.as_ref()?;
    layout.find(place.find(|key| layout.find(key).is_some())?)
}

/// The UVs that go into a surface's two sets. With one bake, both sets are the same.
fn uv_sets<'a>(
    layouts: &'a [Option<Arc<Layout>>; 2],
    place: &Place,
) -> Option<[(&'a Placement, &'a Unwrap); 2]> {
    let [a, b] = layouts.each_ref().map(|layout| find(layout, place));
    Some([a.or(b)?, b.or(a)?])
}

impl Fitting {
    /// The fitting for this frame, from as much of the last frame's as still holds.
    pub fn renew(
        earlier: Option<Box<Self>>,
        surface: &SurfaceResource,
        shape: Arc<Shape>,
        transform: Mat4,
        mix: &Mix,
    ) -> Box<Self> {
        let mut earlier =
            earlier.filter(|it| Arc::ptr_eq(&it.shape, &shape) && it.transform == transform);
        let is_current = |it: &mut Box<Self>| {
            let own = it.layouts.each_ref().map(|it| it.as_ref().map(Arc::as_ptr));
            own == [0, 1].map(|side| layout(mix, side).map(Arc::as_ptr))
        };
        if let Some(current) = earlier.take_if(is_current) {
            return current;
        }
        let (place, layouts) = (
            shape.place(&transform),
            [0, 1].map(|side| layout(mix, side).cloned()),
        );
        let sets = uv_sets(&layouts, &place);
        // A level's bakes usually have equal layouts, so a fade starts with no new geometry.
        let geometry = match earlier.filter(|it| uv_sets(&it.layouts, &place) == sets) {
            Some(earlier) => earlier.geometry,
            None => sets
                .and_then(|sets| with_page_uvs(surface.state().data_ref()?, sets))
                .map(SurfaceResource::new_embedded),
        };
        let page = |layout: &Option<Arc<Layout>>| Some(find(layout, &place)?.0.page);
        Box::new(Self {
            pages: layouts
                .each_ref()
                .map(|it| page(it).filter(|_| geometry.is_some())),
            probes: [None, None],
            geometry,
            layouts,
            shape,
            transform,
        })
    }

    /// The mean light in front of the surface, from one bake's probes. The middle of a wall or a
    /// floor would be no use: it lies inside, in the dark.
    pub fn probe(&mut self, side: usize, baked: &Arc<Baked>) -> Option<Probe> {
        if let Some((known, probe)) = &self.probes[side]
            && Arc::ptr_eq(known, baked)
        {
            return Some(*probe);
        }
        let (mut light, mut areas) = ([Vec3::ZERO; 6], [0.0; 6]);
        let triangles = &self.shape.triangles;
        // An odd step, since meshes repeat in twos, fours and twelves.
        for triangle in triangles.iter().step_by((triangles.len() / SAMPLES) | 1) {
            let corner = |v: u32| {
                self.transform
                    .transform_point3(self.shape.positions[v as usize])
            };
            let [a, b, c] = triangle.map(corner);
            let (normal, area) = (b - a).cross(c - a).normalize_and_length();
            let probe = baked
                .probes
                .sample((a + b + c) / 3.0 + normal * STAND_OFF)?;
            for (face, axis) in Probe::AXES.into_iter().enumerate() {
                // Every triangle counts a little, for the faces that none turns to.
                let weight = area * (normal.dot(axis).max(0.0).powi(2) + 1e-3);
                light[face] += probe.faces[face] * weight;
                areas[face] += weight;
            }
        }
        let faces = std::array::from_fn(|face| light[face] / areas[face].max(f32::MIN_POSITIVE));
        self.probes[side] = Some((baked.clone(), Probe { faces }));
        Some(Probe { faces })
    }
}
