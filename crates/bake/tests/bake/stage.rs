//! Builds small scenes, and reads their bakes as a renderer would.

use std::f32::consts::{PI, TAU};

use duskline_bake::{Baked, Instance, Light, Material, Mesh, Scene, Settings, bake};
use duskline_baked::Probe;
use glam::{Mat4, Quat, Vec2, Vec3, vec3};

#[derive(Clone, Default)]
pub struct Stage {
    pub scene: Scene,
    pub settings: Settings,
}

pub struct Lit {
    pub scene: Scene,
    pub baked: Baked,
}

impl Stage {
    pub fn add(&mut self, mesh: Mesh, transform: Mat4) -> &mut Instance {
        let key = self.scene.instances.len() as u64;
        self.scene
            .instances
            .push(Instance::new(format!("Part {key}"), key, mesh, transform));
        self.scene.instances.last_mut().unwrap()
    }

    pub fn floor(&mut self, side: f32) -> &mut Instance {
        self.quad(Vec3::ZERO, Vec3::Y, side)
    }

    pub fn quad(&mut self, centre: Vec3, normal: Vec3, side: f32) -> &mut Instance {
        let turn = Quat::from_rotation_arc(Vec3::Y, normal);
        self.add(
            Mesh::quad(),
            Mat4::from_scale_rotation_translation(Vec3::splat(side), turn, centre),
        )
    }

    pub fn block(&mut self, low: Vec3, high: Vec3) -> &mut Instance {
        self.add(
            Mesh::cube(),
            Mat4::from_translation(low.midpoint(high)) * Mat4::from_scale(high - low),
        )
    }

    /// Six one-sided quads that face into the cube from -1 to 1.
    pub fn quad_room(&mut self, material: &Material) {
        for axis in Probe::AXES {
            self.quad(axis, -axis, 2.0).material = material.clone();
        }
    }

    pub fn daylight(&mut self) {
        self.scene.sky = Vec3::ONE;
        self.scene
            .lights
            .push(Light::sun(vec3(-0.5, -1.0, -0.3), Vec3::splat(10.0)));
    }

    /// Moves every instance. Lights stay.
    pub fn transform(&mut self, by: Mat4) {
        self.scene
            .instances
            .iter_mut()
            .for_each(|instance| instance.transform = by * instance.transform);
    }

    pub fn bake(&self) -> Lit {
        Lit {
            scene: self.scene.clone(),
            baked: bake(&self.scene, &self.settings).unwrap(),
        }
    }

    pub fn refusal(&self) -> String {
        bake(&self.scene, &self.settings).unwrap_err().to_string()
    }
}

impl Lit {
    /// The bilinear light of every surface that passes through `point` and faces along `normal`.
    pub fn all_at(&self, point: Vec3, normal: Vec3) -> Vec<Vec3> {
        let mut found = Vec::new();
        for instance in &self.scene.instances {
            let Some((placement, unwrap)) = self.baked.layout.find(instance.key) else {
                continue;
            };
            let world = |v: u32| {
                instance.transform.transform_point3(
                    instance.mesh.positions[unwrap.source_vertices[v as usize] as usize],
                )
            };
            for triangle in &unwrap.triangles {
                let [a, b, c] = triangle.map(|v| world(v) - point);
                let cross = (b - a).cross(c - a);
                let weights = Vec3::from_array(
                    [b.cross(c), c.cross(a), a.cross(b)].map(|part| part.dot(cross)),
                ) / cross.length_squared();
                let front = cross.normalize() * instance.transform.determinant().signum();
                if weights.min_element() > -1e-4
                    && front.dot(a).abs() < 2e-3
                    && front.dot(normal) > 0.7
                {
                    let uv: Vec2 = (0..3)
                        .map(|i| unwrap.uvs[triangle[i] as usize] * weights[i])
                        .sum();
                    found.push(
                        self.baked.pages[placement.page as usize].sample(placement.page_uv(uv)),
                    );
                }
            }
        }
        assert!(!found.is_empty(), "no lightmapped surface at {point}");
        found
    }

    pub fn at(&self, point: Vec3, normal: Vec3) -> Vec3 {
        self.all_at(point, normal)[0]
    }

    /// The red light on the floor.
    pub fn floor(&self, x: f32, z: f32) -> f32 {
        self.at(vec3(x, 0.0, z), Vec3::Y).x
    }
}

/// `count + 1` numbers from `low` to `high`.
pub fn steps(low: f32, high: f32, count: u32) -> impl Iterator<Item = f32> + Clone {
    (0..=count).map(move |i| low + (high - low) * i as f32 / count as f32)
}

/// Points all over the inside of the cube from -1 to 1, corners included, with their normals.
pub fn room_points() -> impl Iterator<Item = (Vec3, Vec3)> {
    Probe::AXES.into_iter().flat_map(|axis| {
        let (u, v) = (vec3(axis.y, axis.z, axis.x), vec3(axis.z, axis.x, axis.y));
        steps(-1.0, 1.0, 26)
            .flat_map(move |a| steps(-1.0, 1.0, 26).map(move |b| (axis + u * a + v * b, -axis)))
    })
}

/// A smooth-shaded surface of revolution about Y, from each ring's point and normal at angle 0.
pub fn lathe(sides: u32, rings: &[(Vec3, Vec3)]) -> Mesh {
    let mut mesh = Mesh::default();
    for (ring, &(point, normal)) in (0..).zip(rings) {
        for side in 0..sides {
            let turn = Quat::from_rotation_y(TAU * side as f32 / sides as f32);
            mesh.positions.push(turn * point);
            mesh.normals.push(turn * normal);
            if ring > 0 {
                let [a, b] = [side, (side + 1) % sides].map(|side| ring * sides + side);
                mesh.triangles
                    .extend([[a - sides, b - sides, b], [a - sides, b, a]]);
            }
        }
    }
    mesh
}

pub fn sphere() -> Mesh {
    let rings: Vec<_> = steps(0.0, PI, 12)
        .map(|angle| vec3(angle.sin().max(0.0), -angle.cos(), 0.0))
        .map(|p| (p, p))
        .collect();
    lathe(24, &rings)
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, share: f32) {
    assert!(
        (found - expected).abs() <= share * expected,
        "{found} is not within {share} of {expected}"
    );
}
