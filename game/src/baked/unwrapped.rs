//! Copies of surfaces that carry lightmap UVs. The source is never touched.

use duskline_baked::{Placement, Unwrap};
use fyrox::{
    core::math::TriangleDefinition,
    fxhash::FxHashMap,
    scene::mesh::{
        buffer::{
            BytesStorage, TriangleBuffer, VertexAttributeDataType, VertexAttributeDescriptor,
            VertexAttributeUsage, VertexBuffer,
        },
        surface::SurfaceData,
    },
};

/// Where baked_light.shader reads them. It is clear of the engine's attributes, so a second UV set
/// that the material uses for something else stays as it is.
const LIGHTMAP_UVS: VertexAttributeDescriptor = VertexAttributeDescriptor {
    usage: VertexAttributeUsage::TexCoord7,
    data_type: VertexAttributeDataType::F32,
    size: 4,
    divisor: 0,
    shader_location: 15,
    normalized: false,
};

/// `source` with its UVs in two bakes, whose layouts may differ. `None` if an unwrap was made for
/// another mesh.
///
/// Each object's scale and offset go into its vertices. The engine has no properties for single
/// instances, so in the shader they would cost a material for each object on each frame.
pub(super) fn with_page_uvs(
    source: &SurfaceData,
    [(place_a, a), (place_b, b)]: [(&Placement, &Unwrap); 2],
) -> Option<SurfaceData> {
    let buffer = &source.vertex_buffer;
    let stride = usize::from(buffer.vertex_size());
    let mut bytes = Vec::with_capacity(a.uvs.len() * (stride + 16));
    let mut vertices = FxHashMap::default();
    let mut triangles = Vec::with_capacity(a.triangles.len());
    for (in_a, in_b) in a.triangles.iter().zip(&b.triangles) {
        let mut triangle = [0; 3];
        for (corner, index) in triangle.iter_mut().enumerate() {
            let (in_a, in_b) = (in_a[corner] as usize, in_b[corner] as usize);
            let next = vertices.len() as u32;
            *index = *vertices.entry((in_a, in_b)).or_insert(next);
            if *index == next {
                let start = *a.source_vertices.get(in_a)? as usize * stride;
                bytes.extend_from_slice(buffer.raw_data().get(start..start + stride)?);
                let uvs = [
                    place_a.page_uv(*a.uvs.get(in_a)?),
                    place_b.page_uv(*b.uvs.get(in_b)?),
                ];
                bytes.extend_from_slice(bytemuck::cast_slice(&uvs));
            }
        }
        triangles.push(TriangleDefinition(triangle));
    }
    let layout: Vec<_> = buffer.layout_descriptor().chain([LIGHTMAP_UVS]).collect();
    let buffer = VertexBuffer::new_with_layout(&layout, vertices.len(), BytesStorage::new(bytes));
    // Not a clone of the source, which would share its slot in the renderer's cache.
    Some(SurfaceData::new(
        buffer.ok()?,
        TriangleBuffer::new(triangles),
    ))
}
