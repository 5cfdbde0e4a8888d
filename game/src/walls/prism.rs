//! Raises a footprint into a closed mesh, with one unit of texture to one unit of the world.

use super::footprint::Contour;
use crate::{convert::ToFyrox, models::geometry, sight::Plane};
use fyrox::{
    core::math::TriangleDefinition,
    scene::mesh::{surface::SurfaceData, vertex::StaticVertex},
};
use glam::{DVec2, Mat4, Vec2, Vec3};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};
use std::ops::Range;

/// The texture runs on round corners whose cosine is above this, as on a curved wall.
const GENTLE_TURN: f32 = 0.85;

/// A 2D wall lies this far in front of its node, or a tile map at the same Z would cover it.
const FLAT_LIFT: f32 = 0.02;

/// A mesh that covers `contours` over a range of `heights`; on XY, only its flat face.
/// Textures are laid out where `transform` puts the mesh, so that they line up across walls.
pub(super) fn prism(
    contours: &[Contour],
    plane: Plane,
    heights: Range<f32>,
    transform: &Mat4,
) -> SurfaceData {
    let mut mesh = Faces {
        plane,
        transform,
        vertices: Vec::new(),
        triangles: Vec::new(),
    };
    let (corners, triangles) = triangulate(contours);
    match plane {
        // A 2D camera looks along +Z.
        Plane::XY => mesh.add_cap(&corners, &triangles, -FLAT_LIFT, -Vec3::Z),
        Plane::XZ => {
            mesh.add_cap(&corners, &triangles, heights.end, Vec3::Y);
            mesh.add_cap(&corners, &triangles, heights.start, -Vec3::Y);
            for contour in contours {
                mesh.add_sides(contour, &heights);
            }
        }
    }
    geometry(mesh.vertices, mesh.triangles)
}

struct Faces<'a> {
    plane: Plane,
    transform: &'a Mat4,
    vertices: Vec<StaticVertex>,
    triangles: Vec<TriangleDefinition>,
}

impl Faces<'_> {
    fn in_world(&self, position: Vec3) -> Vec3 {
        self.transform.transform_point3(position)
    }

    /// Adds anticlockwise `triangles` at a height, turned to face along `normal`.
    fn add_cap(&mut self, corners: &[Vec2], triangles: &[[u32; 3]], height: f32, normal: Vec3) {
        let first = self.vertices.len() as u32;
        for &corner in corners {
            let position = self.plane.lift(corner, height);
            let uv = self.plane.flatten(self.in_world(position));
            self.vertices.push(vertex(position, uv, normal));
        }
        let front = self
            .plane
            .lift(Vec2::X, 0.0)
            .cross(self.plane.lift(Vec2::Y, 0.0));
        for &[a, b, c] in triangles {
            let order = if front.dot(normal) > 0.0 {
                [a, b, c]
            } else {
                [a, c, b]
            };
            self.triangles
                .push(TriangleDefinition(order.map(|i| first + i)));
        }
    }

    fn add_sides(&mut self, contour: &Contour, heights: &Range<f32>) {
        let mut previous: Option<(Vec3, f32)> = None;
        for (i, &from) in contour.iter().enumerate() {
            let (from, to) = (narrow(from), narrow(contour[(i + 1) % contour.len()]));
            let Some(along) = (to - from).try_normalize() else {
                continue;
            };
            let normal = self.plane.lift(-along.perp(), 0.0);
            let [start, end] = [from, to].map(|p| self.in_world(self.plane.lift(p, 0.0)));
            let direction = (end - start).normalize_or_zero();
            let u_start = match previous {
                Some((before, u)) if before.dot(direction) > GENTLE_TURN => u,
                _ => start.dot(direction),
            };
            let u_end = u_start + (end - start).length();
            previous = Some((direction, u_end));

            let first = self.vertices.len() as u32;
            for (point, u) in [(from, u_start), (to, u_end)] {
                for height in [heights.start, heights.end] {
                    let position = self.plane.lift(point, height);
                    // Seen from outside the edge runs leftwards, and pictures start at the top.
                    let uv = -Vec2::new(u, self.in_world(position).y);
                    self.vertices.push(vertex(position, uv, normal));
                }
            }
            for corners in [[0, 1, 2], [2, 1, 3]] {
                self.triangles
                    .push(TriangleDefinition(corners.map(|i| first + i)));
            }
        }
    }
}

/// The corners of `contours`, and anticlockwise triangles that fill them.
fn triangulate(contours: &[Contour]) -> (Vec<Vec2>, Vec<[u32; 3]>) {
    let mut mesh = ConstrainedDelaunayTriangulation::<Point2<f64>>::new();
    let rings: Vec<Vec<_>> = contours
        .iter()
        .map(|contour| {
            let corners = contour
                .iter()
                .map(|&[x, y]| spade::mitigate_underflow(Point2::new(x, y)));
            corners
                .filter_map(|corner| mesh.insert(corner).ok())
                .collect()
        })
        .collect();
    let mut borders = Vec::new();
    for ring in &rings {
        for (i, &from) in ring.iter().enumerate() {
            borders.extend(mesh.try_add_constraint(from, ring[(i + 1) % ring.len()]));
        }
    }

    // The wall lies to the left of every border. Spread from there without crossing one.
    let mut filled = vec![false; mesh.num_all_faces()];
    let mut triangles = Vec::new();
    while let Some(edge) = borders.pop() {
        if let Some(face) = mesh.directed_edge(edge).face().as_inner()
            && !std::mem::replace(&mut filled[face.index()], true)
        {
            triangles.push(face.vertices().map(|vertex| vertex.index() as u32));
            let open = face
                .adjacent_edges()
                .into_iter()
                .filter(|edge| !edge.is_constraint_edge());
            borders.extend(open.map(|edge| edge.rev().fix()));
        }
    }
    let corners = mesh
        .vertices()
        .map(|vertex| narrow(vertex.position().into()))
        .collect();
    (corners, triangles)
}

fn vertex(position: Vec3, uv: Vec2, normal: Vec3) -> StaticVertex {
    StaticVertex::from_pos_uv_normal(position.to_fyrox(), uv.to_fyrox(), normal.to_fyrox())
}

fn narrow(point: [f64; 2]) -> Vec2 {
    DVec2::from(point).as_vec2()
}
