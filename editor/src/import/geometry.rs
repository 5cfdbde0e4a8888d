//! A glTF mesh as a Fyrox surface, with its lightmap UVs.

use duskline_bake::Mesh;
use fyrox::{
    core::math::TriangleDefinition,
    scene::mesh::{
        buffer::{
            BytesStorage, TriangleBuffer, VertexAttributeDataType, VertexAttributeDescriptor,
            VertexAttributeUsage, VertexBuffer, VertexReadTrait, VertexTrait, VertexWriteTrait,
        },
        surface::SurfaceData,
        vertex::StaticVertex,
    },
};
use glam::{Mat3, Vec3};

const SECOND_UVS: VertexAttributeDescriptor = VertexAttributeDescriptor {
    usage: VertexAttributeUsage::TexCoord1,
    data_type: VertexAttributeDataType::F32,
    size: 2,
    divisor: 0,
    shader_location: 6,
    normalized: false,
};

/// `mesh` with `stretch` applied to it. With `bumpy`, its tangents follow its texture.
pub(super) fn surface(mesh: &Mesh, stretch: Mat3, bumpy: bool) -> Option<SurfaceData> {
    let count = mesh.positions.len();
    let has_second_uvs = mesh.lightmap_uvs.len() == count;
    let turn = stretch.inverse().transpose();
    let mut floats = Vec::new();
    let mut push = |index: u32, normal: Vec3| {
        let (index, normal) = (index as usize, (turn * normal).normalize_or(Vec3::Y));
        floats.extend((stretch * mesh.positions[index]).to_array());
        floats.extend(mesh.uvs.get(index).copied().unwrap_or_default().to_array());
        floats.extend(normal.to_array());
        // Fyrox's own shaders lose the normal without a tangent.
        floats.extend(normal.any_orthonormal_vector().extend(1.0).to_array());
        if has_second_uvs {
            floats.extend(mesh.lightmap_uvs[index].to_array());
        }
    };
    let mut triangles = mesh.triangles.clone();
    let count = if mesh.normals.len() == count {
        (0..)
            .zip(&mesh.normals)
            .for_each(|(index, &normal)| push(index, normal));
        count
    } else {
        // glTF asks for flat shading, so each triangle gets vertices of its own.
        for (first, triangle) in (0..).step_by(3).zip(&mut triangles) {
            let [a, b, c] = triangle.map(|index| mesh.positions[index as usize]);
            triangle
                .iter()
                .for_each(|&index| push(index, (b - a).cross(c - a)));
            *triangle = [first, first + 1, first + 2];
        }
        3 * triangles.len()
    };
    if stretch.determinant() < 0.0 {
        triangles
            .iter_mut()
            .for_each(|triangle| triangle.swap(1, 2));
    }

    let layout = StaticVertex::layout()
        .iter()
        .map(|it| VertexAttributeDescriptor { ..*it });
    let layout: Vec<_> = layout.chain(has_second_uvs.then_some(SECOND_UVS)).collect();
    let vertices = VertexBuffer::new_with_layout(&layout, count, BytesStorage::new(floats)).ok()?;
    let triangles = triangles.into_iter().map(TriangleDefinition).collect();
    let mut data = SurfaceData::new(vertices, TriangleBuffer::new(triangles));
    if bumpy {
        follow_texture(&mut data);
    }
    Some(data)
}

/// The engine's tangents are NaN wherever a triangle has no area in the texture.
fn follow_texture(data: &mut SurfaceData) -> Option<()> {
    const TANGENT: VertexAttributeUsage = VertexAttributeUsage::Tangent;
    let plain = data.vertex_buffer.clone();
    data.calculate_tangents().ok()?;
    for (mut vertex, plain) in data.vertex_buffer.modify().iter_mut().zip(plain.iter()) {
        if !vertex.read_4_f32(TANGENT).ok()?.sum().is_finite() {
            vertex
                .write_4_f32(TANGENT, plain.read_4_f32(TANGENT).ok()?)
                .ok()?;
        }
    }
    Some(())
}
