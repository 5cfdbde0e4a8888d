//! Draws each probe as a small cube whose sides show the light that reaches them.

use duskline_baked::{Probe, Probes};
use fyrox::{
    core::math::TriangleDefinition,
    material::{Material, MaterialResource},
    scene::mesh::{
        buffer::{TriangleBuffer, VertexBuffer},
        surface::{Surface, SurfaceBuilder, SurfaceData, SurfaceResource},
        vertex::StaticVertex,
    },
};
use glam::Vec3;

use super::atlas::texture;

const HALF_SIDE: f32 = 0.07;
/// Past this many, only those nearest to the camera are drawn.
const MOST: usize = 8000;
const TEXTURE_WIDTH: usize = 256;

/// A surface for a forward mesh. `None` if there are no probes.
pub(super) fn surface(probes: &Probes, camera: Vec3) -> Option<Surface> {
    let mut probes: Vec<_> = probes.iter().collect();
    if probes.len() > MOST {
        probes.select_nth_unstable_by_key(MOST, |(at, _)| at.distance(camera).to_bits());
        probes.truncate(MOST);
    }
    let height = (6 * probes.len()).div_ceil(TEXTURE_WIDTH);
    let (mut colours, mut vertices, mut triangles) = (Vec::new(), Vec::new(), Vec::new());
    for (centre, probe) in probes {
        for (axis, light) in Probe::AXES.into_iter().zip(probe.faces) {
            let texel = [colours.len() % TEXTURE_WIDTH, colours.len() / TEXTURE_WIDTH];
            let u = (texel[0] as f32 + 0.5) / TEXTURE_WIDTH as f32;
            let v = (texel[1] as f32 + 0.5) / height as f32;
            colours.push(light);
            let across = Vec3::new(axis.y, axis.z, axis.x);
            let up = axis.cross(across);
            let first = vertices.len() as u32;
            for corner in [-across - up, across - up, across + up, up - across] {
                let position = (centre + (axis + corner) * HALF_SIDE).to_array();
                vertices.push(StaticVertex::from_pos_uv(position.into(), [u, v].into()));
            }
            let halves = [[0, 1, 2], [0, 2, 3]];
            triangles.extend(halves.map(|half| TriangleDefinition(half.map(|i| first + i))));
        }
    }
    colours.resize(TEXTURE_WIDTH * height, Vec3::ZERO);
    let vertices = VertexBuffer::new(vertices.len(), vertices)
        .ok()
        .filter(|v| !v.is_empty())?;
    let data = SurfaceData::new(vertices, TriangleBuffer::new(triangles));
    let mut material = Material::standard();
    material.bind(
        "diffuseTexture",
        texture(TEXTURE_WIDTH as u32, height as u32, &colours)?,
    );
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(data));
    Some(
        surface
            .with_material(MaterialResource::new_embedded(material))
            .build(),
    )
}
