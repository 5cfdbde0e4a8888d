//! The scene as one list of triangles round the origin.

use glam::{DMat3, DVec3, Vec2, Vec3};
use rayon::prelude::*;

use crate::{BakeError, Instance, Material, Monitor, Scene, Texture, trace::Bvh};

/// The scene, moved so that its middle is at the origin, where floats are finest.
pub(crate) struct World<'a> {
    pub scene: &'a Scene,
    /// The place in the scene that became the origin.
    pub centre: DVec3,
    pub triangles: Vec<Triangle>,
    pub bvh: Bvh,
}

/// A triangle with area.
#[derive(Clone, Copy)]
pub(crate) struct Triangle {
    pub corners: [Vec3; 3],
    /// The shading normal at each corner.
    pub normals: [Vec3; 3],
    /// The unit normal of its plane, on the front.
    pub normal: Vec3,
    pub area: f32,
    /// A bound on the rounding error of points on it. Tracing widens it by this much, so that no
    /// ray slips between neighbours.
    pub error: f32,
    /// Whether the shading normals differ from the plane's.
    pub smooth: bool,
    pub instance: u32,
    /// Its index in the instance's mesh.
    pub index: u32,
}

impl<'a> World<'a> {
    pub fn new(scene: &'a Scene, monitor: &Monitor) -> Result<Self, BakeError> {
        let centre = middle(scene);
        let place = |(number, instance): (usize, &'a Instance)| {
            let normals = DMat3::from_mat4(instance.transform.as_dmat4());
            let [x, y, z] = [normals.x_axis, normals.y_axis, normals.z_axis];
            // The cofactor matrix turns normals even where a scale of zero leaves no inverse.
            let mirror = if normals.determinant() < 0.0 {
                -1.0
            } else {
                1.0
            };
            let normals = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * mirror;
            let indices = (0..instance.mesh.triangles.len())
                .into_par_iter()
                .filter(|_| !monitor.is_cancelled());
            indices.filter_map(move |index| {
                Triangle::new(instance, number, index, centre, (normals, mirror))
            })
        };
        let triangles: Vec<_> = scene
            .instances
            .par_iter()
            .enumerate()
            .flat_map(place)
            .collect();
        monitor.check()?;
        let bvh = Bvh::new(&triangles, monitor)?;
        Ok(Self {
            scene,
            centre,
            triangles,
            bvh,
        })
    }

    pub fn triangle(&self, id: u32) -> &Triangle {
        &self.triangles[id as usize]
    }

    pub fn instance(&self, triangle: &Triangle) -> &Instance {
        &self.scene.instances[triangle.instance as usize]
    }

    pub fn material(&self, triangle: &Triangle) -> &Material {
        &self.instance(triangle).material
    }

    pub fn albedo(&self, triangle: &Triangle, at: Vec3) -> Vec3 {
        let material = self.material(triangle);
        (material.albedo * self.texture(material.albedo_texture.as_deref(), triangle, at))
            .min(Vec3::ONE)
    }

    pub fn emission(&self, triangle: &Triangle, at: Vec3) -> Vec3 {
        let material = self.material(triangle);
        material.emission * self.texture(material.emission_texture.as_deref(), triangle, at)
    }

    #[inline]
    fn texture(&self, texture: Option<&Texture>, triangle: &Triangle, at: Vec3) -> Vec3 {
        let Some(texture) = texture else {
            return Vec3::ONE;
        };
        let mesh = &self.instance(triangle).mesh;
        if mesh.uvs.is_empty() {
            return texture.mean;
        }
        let (vertices, weights) = (
            mesh.triangles[triangle.index as usize],
            triangle.weights(at),
        );
        texture.sample(
            (0..3)
                .map(|i| mesh.uvs[vertices[i] as usize] * weights[i])
                .sum::<Vec2>(),
        )
    }

    /// The share of `rays` that meet the back of a triangle, as those in a solid do.
    pub fn enclosure(&self, rays: impl ExactSizeIterator<Item = (Vec3, Vec3)>) -> f32 {
        let (count, mut tracer) = (rays.len(), self.bvh.tracer());
        let backs = rays.filter(|&(origin, direction)| {
            tracer
                .nearest(origin, direction)
                .is_some_and(|hit| self.triangle(hit.triangle).shows_back(direction))
        });
        backs.count() as f32 / count as f32
    }
}

/// The median of the instances' middles, which one far-off object does not move.
fn middle(scene: &Scene) -> DVec3 {
    let middle_of = |instance: &Instance| {
        let positions = &instance.mesh.positions;
        let mean =
            positions.iter().map(|p| p.as_dvec3()).sum::<DVec3>() / positions.len().max(1) as f64;
        instance.transform.as_dmat4().transform_point3(mean)
    };
    let mut middles: Vec<_> = scene.instances.iter().map(middle_of).collect();
    DVec3::from_array(std::array::from_fn(|axis| {
        middles.sort_by(|a, b| a[axis].total_cmp(&b[axis]));
        middles
            .get(middles.len() / 2)
            .map_or(0.0, |middle| middle[axis])
    }))
}

impl Triangle {
    fn new(
        instance: &Instance,
        number: usize,
        index: usize,
        centre: DVec3,
        (turn, mirror): (DMat3, f64),
    ) -> Option<Self> {
        let (mesh, transform) = (&instance.mesh, instance.transform.as_dmat4());
        let vertices = mesh.triangles[index].map(|v| v as usize);
        let corners = vertices
            .map(|v| (transform.transform_point3(mesh.positions[v].as_dvec3()) - centre).as_vec3());
        let [a, b, c] = corners.map(|corner| corner.as_dvec3());
        let cross = (b - a).cross(c - a) * mirror;
        let reach = a.abs().max(b.abs()).max(c.abs()).max_element();
        // Tracing rounds in proportion to the reach; the scene's own floats, to its distance.
        let error = (1e-6 * reach.max(1.0) + 6e-8 * centre.abs().max_element()) as f32;
        let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
        if cross.length() <= (1e-7 * longest * longest).max(1e-14) {
            return None;
        }
        let mut normal = cross.normalize().as_vec3();
        let given = vertices.map(|v| {
            mesh.normals
                .get(v)
                .and_then(|n| (turn * n.as_dvec3()).try_normalize())
        });
        if given
            .iter()
            .all(|n| n.is_some_and(|n| n.as_vec3().dot(normal) < 0.0))
        {
            normal = -normal;
        }
        let normals = given.map(|n| {
            n.map(|n| n.as_vec3())
                .filter(|n| n.dot(normal) > 0.05)
                .unwrap_or(normal)
        });
        let smooth = normals.iter().any(|n| n.dot(normal) < 0.99999);
        let area = cross.length() as f32 / 2.0;
        Some(Self {
            corners,
            normals,
            normal,
            area,
            error,
            smooth,
            instance: number as u32,
            index: index as u32,
        })
    }

    /// How far above the surface a ray must start to miss it and its widened neighbours.
    pub fn clearance(&self) -> f32 {
        4.0 * self.error
    }

    pub fn side(&self, back: bool) -> Vec3 {
        if back { -self.normal } else { self.normal }
    }

    pub fn shows_back(&self, direction: Vec3) -> bool {
        self.normal.dot(direction) > 0.0
    }

    pub fn bounds(&self) -> (Vec3, Vec3) {
        let [a, b, c] = self.corners;
        (a.min(b).min(c), a.max(b).max(c))
    }

    /// The corners, turned so that the longest edge runs from the second to the third.
    pub fn facing_longest_edge(&self) -> [Vec3; 3] {
        let [a, b, c] = self.corners;
        let length = |t: &[Vec3; 3]| t[1].distance_squared(t[2]);
        [[b, c, a], [c, a, b]]
            .into_iter()
            .fold(
                [a, b, c],
                |best, t| if length(&t) > length(&best) { t } else { best },
            )
    }

    /// The barycentric coordinates of a point, projected onto the plane.
    pub fn weights(&self, point: Vec3) -> Vec3 {
        let [a, b, c] = self.corners;
        let cross = (b - a).cross(c - a);
        let scaled = cross / cross.length_squared();
        let (v, w) = (
            (point - a).cross(c - a).dot(scaled),
            (b - a).cross(point - a).dot(scaled),
        );
        Vec3::new(1.0 - v - w, v, w)
    }

    pub fn point(&self, weights: Vec3) -> Vec3 {
        let [a, b, c] = self.corners;
        a + (b - a) * weights.y + (c - a) * weights.z
    }

    pub fn shading_normal(&self, point: Vec3) -> Vec3 {
        if !self.smooth {
            return self.normal;
        }
        let weights = self.weights(point);
        (0..3)
            .map(|i| self.normals[i] * weights[i])
            .sum::<Vec3>()
            .normalize_or(self.normal)
    }

    /// From a point to the curved surface that the shading normals imply. Shadow rays start there,
    /// or facets would shadow each other (Hanika, "Hacking the Shadow Terminator").
    pub fn bulge(&self, point: Vec3) -> Vec3 {
        let weights = self.weights(point);
        let towards =
            |i: usize| self.normals[i] * (self.corners[i] - point).dot(self.normals[i]).max(0.0);
        (0..3).map(|i| towards(i) * weights[i].max(0.0)).sum()
    }
}
