use std::f32::consts::TAU;

use duskline_sight::Wedge;
use fyrox::core::math::TriangleDefinition;
use fyrox::scene::mesh::{
    buffer::{TriangleBuffer, VertexBuffer},
    surface::SurfaceData,
    vertex::StaticVertex,
};
use glam::{Mat4, Vec2};

use super::{Plane, sighting::Sighting};
use crate::convert::ToFyrox;

/// The pieces of a full circle in a light shaft.
const ARC_STEPS: f32 = 96.0;

/// The far sides of a wedge's triangles: its wall, or chords of its arc at most `step` radians wide.
pub(super) fn chords(wedge: Wedge, step: f32) -> impl Iterator<Item = [Vec2; 2]> {
    let angle = if wedge.is_wall {
        0.0
    } else {
        wedge.start.angle_to(wedge.end).abs()
    };
    let count = (angle / step).ceil().max(1.0) as u32;
    // The ends keep their exact values, so that neighbouring wedges leave no crack.
    let corner = move |index| match index {
        0 => wedge.start,
        _ if index == count => wedge.end,
        _ => wedge
            .start
            .rotate(Vec2::from_angle(angle * index as f32 / count as f32)),
    };
    (0..count).map(move |index| [corner(index), corner(index + 1)])
}

/// A surface with no triangles yet, for [`shape_like_fan`].
pub(super) fn empty_surface() -> SurfaceData {
    let vertices =
        VertexBuffer::new::<StaticVertex>(0, Vec::new()).expect("the engine's own layout is valid");
    SurfaceData::new(vertices, TriangleBuffer::new(Vec::new()))
}

/// Shapes `data` like a fan, for a mesh with this global transform. The fan lies at the mesh's own
/// height and faces up, or in XY towards a camera that looks along +Z.
pub(super) fn shape_like_fan(data: &mut SurfaceData, sighting: &Sighting, transform: Mat4) {
    let plane = sighting.outlook.plane;
    let (origin, height) = (
        sighting.outlook.origin(),
        plane.height(transform.w_axis.truncate()),
    );
    let to_local = transform.inverse();
    let facing = plane.lift(Vec2::ZERO, if plane == Plane::XZ { 1.0 } else { -1.0 });
    let normal = transform
        .transpose()
        .transform_vector3(facing)
        .normalize_or(facing);
    let vertex = |offset: Vec2| {
        let position = to_local.transform_point3(plane.lift(origin + offset, height));
        StaticVertex {
            position: position.to_fyrox(),
            tex_coord: (plane.flatten(position) + 0.5).to_fyrox(),
            normal: normal.to_fyrox(),
            tangent: normal.any_orthonormal_vector().extend(1.0).to_fyrox(),
        }
    };

    // Changed in place: a new buffer would restart the counter by which the engine sees changes.
    let (mut vertices, mut triangles) =
        (data.vertex_buffer.modify(), data.geometry_buffer.modify());
    vertices.clear();
    triangles.clear();
    let sides = sighting
        .fan
        .wedges()
        .flat_map(|wedge| chords(wedge, TAU / ARC_STEPS));
    for (first, [start, end]) in (0..).step_by(3).zip(sides) {
        if vertices
            .push_vertices(&[Vec2::ZERO, end, start].map(vertex))
            .is_ok()
        {
            triangles.push(TriangleDefinition([first, first + 1, first + 2]));
        }
    }
}
