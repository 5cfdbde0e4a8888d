//! Flat-shaded solids, gathered into one mesh with a surface for each material.

use duskline::convert::ToFyrox;
use fyrox::{
    core::{math::TriangleDefinition, pool::Handle},
    material::MaterialResource,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        mesh::{
            MeshBuilder,
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
        },
        node::Node,
    },
};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use std::f32::consts::TAU;

/// The metres that one repeat of a texture covers.
const TEXTURE_SPAN: f32 = 4.0;

#[derive(Default)]
pub struct Solids(Vec<Faces>);

struct Faces {
    material: MaterialResource,
    vertices: Vec<StaticVertex>,
    triangles: Vec<TriangleDefinition>,
}

impl Solids {
    /// A box with a bevelled top, standing on the middle of its base. Nothing has an underside.
    pub fn block(&mut self, material: &MaterialResource, base: [f32; 3], size: [f32; 3]) {
        let [width, height, depth] = size;
        let bevel = 0.12 * width.min(height).min(depth);
        let ring = |y: f32, inset: f32| {
            let half = vec2(width, depth) / 2.0 - inset;
            let corners = [
                vec2(-1.0, -1.0),
                vec2(1.0, -1.0),
                vec2(1.0, 1.0),
                vec2(-1.0, 1.0),
            ];
            corners
                .map(|corner| Vec3::from(base) + lift(corner * half, y))
                .to_vec()
        };
        // A bevel too small to see would only add charts to the lightmap.
        match bevel < 0.04 {
            true => self.loft(material, &[ring(0.0, 0.0), ring(height, 0.0)]),
            false => self.loft(
                material,
                &[
                    ring(0.0, 0.0),
                    ring(height - bevel, 0.0),
                    ring(height, bevel),
                ],
            ),
        }
    }

    /// A shape turned about an upright axis, from a profile of (radius, height) that runs upwards.
    pub fn turned(
        &mut self,
        material: &MaterialResource,
        base: [f32; 3],
        sides: u8,
        profile: &[(f32, f32)],
    ) {
        let rings: Vec<Vec<_>> = profile
            .iter()
            .map(|&(radius, y)| {
                let angles =
                    (0..sides).map(|side| (f32::from(side) + 0.5) * TAU / f32::from(sides));
                angles
                    .map(|angle| Vec3::from(base) + lift(Vec2::from_angle(angle) * radius, y))
                    .collect()
            })
            .collect();
        self.loft(material, &rings);
    }

    /// A faceted ball.
    pub fn ball(&mut self, material: &MaterialResource, centre: [f32; 3], radius: f32) {
        let profile = [(0.55, -0.8), (1.0, -0.15), (0.85, 0.5), (0.4, 0.9)];
        self.turned(
            material,
            centre,
            7,
            &profile.map(|(r, y)| (r * radius, y * radius)),
        );
    }

    /// A level, convex face whose outline runs anticlockwise in (x, z).
    pub fn sheet(&mut self, material: &MaterialResource, outline: &[[f32; 2]], y: f32) {
        let corners: Vec<_> = outline
            .iter()
            .rev()
            .map(|&point| lift(point.into(), y))
            .collect();
        self.face(material, &corners, None);
    }

    /// A face that shows its texture once. It looks along +Z, and leans back by `lean` at the top.
    pub fn picture(
        &mut self,
        material: &MaterialResource,
        base: [f32; 3],
        size: [f32; 2],
        lean: f32,
    ) {
        let (base, half) = (Vec3::from(base), Vec3::X * size[0] / 2.0);
        let up = Vec3::new(0.0, size[1], -lean);
        let uvs = [
            vec2(0.0, 1.0),
            vec2(1.0, 1.0),
            vec2(1.0, 0.0),
            vec2(0.0, 0.0),
        ];
        self.face(
            material,
            &[base - half, base + half, base + half + up, base - half + up],
            Some(uvs),
        );
    }

    /// Joins rings of equal length, from the bottom up, and closes the top.
    pub fn loft(&mut self, material: &MaterialResource, rings: &[Vec<Vec3>]) {
        for pair in rings.windows(2) {
            let (low, high) = (&pair[0], &pair[1]);
            for this in 0..low.len() {
                let next = (this + 1) % low.len();
                self.face(
                    material,
                    &[low[next], low[this], high[this], high[next]],
                    None,
                );
            }
        }
        let top: Vec<_> = rings[rings.len() - 1].iter().rev().copied().collect();
        self.face(material, &top, None);
    }

    fn face(&mut self, material: &MaterialResource, corners: &[Vec3], uvs: Option<[Vec2; 4]>) {
        let index = self.0.iter().position(|faces| faces.material == *material);
        let index = index.unwrap_or_else(|| {
            let (material, vertices, triangles) = (material.clone(), Vec::new(), Vec::new());
            self.0.push(Faces {
                material,
                vertices,
                triangles,
            });
            self.0.len() - 1
        });
        let Faces {
            vertices,
            triangles,
            ..
        } = &mut self.0[index];
        let normal = (corners[1] - corners[0])
            .cross(corners[2] - corners[0])
            .normalize();
        let first = vertices.len() as u32;
        for (index, &corner) in corners.iter().enumerate() {
            let projected = match normal.y.abs() > 0.7 {
                true => corner.xz(),
                false => vec2(corner.xz().perp_dot(normal.xz().normalize()), corner.y),
            };
            let uv = uvs.map_or(projected / TEXTURE_SPAN, |uvs| uvs[index]);
            vertices.push(StaticVertex::from_pos_uv_normal(
                corner.to_fyrox(),
                uv.to_fyrox(),
                normal.to_fyrox(),
            ));
        }
        let fan = (2..corners.len() as u32).map(|last| [first, first + last - 1, first + last]);
        triangles.extend(fan.map(TriangleDefinition));
    }

    pub fn build(self, graph: &mut Graph, base: BaseBuilder) -> Handle<Node> {
        let surfaces = self.0.into_iter().map(
            |Faces {
                 material,
                 vertices,
                 triangles,
             }| {
                let vertices =
                    VertexBuffer::new(vertices.len(), vertices).expect("the engine's own layout");
                let mut data = SurfaceData::new(vertices, TriangleBuffer::new(triangles));
                data.calculate_tangents()
                    .expect("every vertex has a normal and a UV");
                SurfaceBuilder::new(SurfaceResource::new_embedded(data))
                    .with_material(material)
                    .build()
            },
        );
        MeshBuilder::new(base)
            .with_surfaces(surfaces.collect())
            .build(graph)
            .to_base()
    }
}

fn lift(point: Vec2, y: f32) -> Vec3 {
    Vec3::new(point.x, y, point.y)
}
