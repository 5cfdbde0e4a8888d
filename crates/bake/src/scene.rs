//! What to bake: meshes, their instances and materials, and the sky.

use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3};

use crate::{Light, Texture};

/// Everything static in a level. Distances are in metres, and colours are linear RGB.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// The things that receive, block and bounce light.
    pub instances: Vec<Instance>,
    /// Sun, point and spot lights. Glowing materials need no entry here.
    pub lights: Vec<Light>,
    /// The radiance of a uniform sky. A floor open to all of it bakes to this value.
    pub sky: Vec3,
}

/// Triangles in their own space. The front of a triangle is the side that its normals point to,
/// or without normals the side from which it winds anticlockwise. The front gets the lightmap;
/// both sides block and bounce light.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The vertices.
    pub positions: Vec<Vec3>,
    /// One for each vertex, or empty for flat shading.
    pub normals: Vec<Vec3>,
    /// Texture coordinates: one for each vertex, or empty.
    pub uvs: Vec<Vec2>,
    /// Lightmap coordinates to keep: one for each vertex, or empty to have the mesh unwrapped.
    /// A set that overlaps itself cannot hold light, and is replaced as if it were missing.
    pub lightmap_uvs: Vec<Vec2>,
    /// Indices into the vertices.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// A square of side 1 about the origin, facing +Y.
    pub fn quad() -> Self {
        let mut mesh = Self::default();
        mesh.add_square(Vec3::ZERO, Vec3::Z, Vec3::X);
        mesh
    }

    /// A cube of side 1 about the origin.
    pub fn cube() -> Self {
        let mut mesh = Self::default();
        for (u, v) in [(Vec3::X, Vec3::Y), (Vec3::Y, Vec3::Z), (Vec3::Z, Vec3::X)] {
            mesh.add_square(u.cross(v) / 2.0, u, v);
            mesh.add_square(v.cross(u) / 2.0, v, u);
        }
        mesh
    }

    fn add_square(&mut self, centre: Vec3, u: Vec3, v: Vec3) {
        let first = self.positions.len() as u32;
        for uv in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y] {
            self.positions
                .push(centre + u * (uv.x - 0.5) + v * (uv.y - 0.5));
            self.normals.push(u.cross(v));
            self.uvs.push(uv);
        }
        self.triangles
            .extend([[0, 1, 2], [0, 2, 3]].map(|t| t.map(|i| first + i)));
    }
}

/// A mesh with one material, placed in the world.
#[derive(Clone, Debug)]
pub struct Instance {
    /// Names it in messages.
    pub name: String,
    /// Finds it in the result. It must be unique, and should stay the same from bake to bake.
    pub key: u64,
    /// Its shape. Instances that share the `Arc` and a scale share an unwrap.
    pub mesh: Arc<Mesh>,
    /// From the mesh's space to the world. It may mirror and scale unevenly.
    pub transform: Mat4,
    /// How it bounces and gives light.
    pub material: Material,
    /// Multiplies the texel density.
    pub lightmap_scale: f32,
    /// If false, it blocks and bounces light but gets no lightmap.
    pub lightmapped: bool,
    /// Instances with the same group are the parts of one object (one for each material), whose
    /// own [`Mesh::lightmap_uvs`] were laid out together. They share one place in the atlas.
    pub uv_group: Option<u64>,
}

impl Instance {
    /// A lightmapped instance with the default material.
    pub fn new(
        name: impl Into<String>,
        key: u64,
        mesh: impl Into<Arc<Mesh>>,
        transform: Mat4,
    ) -> Self {
        Self {
            name: name.into(),
            key,
            mesh: mesh.into(),
            transform,
            material: Material::default(),
            lightmap_scale: 1.0,
            lightmapped: true,
            uv_group: None,
        }
    }

    /// Sets the material.
    pub fn with_material(self, material: Material) -> Self {
        Self { material, ..self }
    }
}

/// A Lambertian surface.
#[derive(Clone, Debug)]
pub struct Material {
    /// The share of light that it bounces, from 0 to 1.
    pub albedo: Vec3,
    /// Multiplies the albedo.
    pub albedo_texture: Option<Arc<Texture>>,
    /// The radiance that it gives off.
    pub emission: Vec3,
    /// Multiplies the emission.
    pub emission_texture: Option<Arc<Texture>>,
    /// Whether the back glows as well as the front.
    pub two_sided: bool,
}

impl Material {
    /// A plain colour that does not glow.
    pub fn matte(albedo: Vec3) -> Self {
        Self {
            albedo,
            albedo_texture: None,
            emission: Vec3::ZERO,
            emission_texture: None,
            two_sided: false,
        }
    }

    /// Sets the emission.
    pub fn with_emission(self, emission: Vec3) -> Self {
        Self { emission, ..self }
    }
}

impl Default for Material {
    /// Mid grey.
    fn default() -> Self {
        Self::matte(Vec3::splat(0.5))
    }
}
