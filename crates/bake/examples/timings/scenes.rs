//! Generated scenes of any size.

use std::sync::Arc;

use duskline_bake::{Falloff, Instance, Light, LightKind, Material, Mesh, Scene};
use glam::{Mat4, Quat, Vec3, vec3};

/// A roofed level of 8 m rooms with doorways. Each has crates, a lamp, a spot and a glowing panel.
pub fn rooms(columns: u32, rows: u32) -> Scene {
    let (cube, quad, mut scene) = (
        Arc::new(Mesh::cube()),
        Arc::new(Mesh::quad()),
        Scene::default(),
    );
    let mut add = |mesh: &Arc<Mesh>, centre: Vec3, size: Vec3, turn: Quat, material: Material| {
        let (key, transform) = (
            scene.instances.len() as u64,
            Mat4::from_scale_rotation_translation(size, turn, centre),
        );
        scene
            .instances
            .push(Instance::new("Part", key, mesh.clone(), transform).with_material(material));
    };
    let (size, white) = (
        vec3(8.0 * columns as f32, 1.0, 8.0 * rows as f32),
        Material::matte(Vec3::splat(0.7)),
    );
    add(
        &quad,
        (size / 2.0).with_y(3.0),
        size,
        Quat::from_rotation_x(std::f32::consts::PI),
        white.clone(),
    );
    add(
        &quad,
        (size / 2.0).with_y(0.0),
        size,
        Quat::IDENTITY,
        Material::default(),
    );
    for (x, z) in (0..=columns).flat_map(|x| (0..=rows).map(move |z| (x, z))) {
        let corner = vec3(8.0 * x as f32, 0.0, 8.0 * z as f32);
        let tint = [
            vec3(0.8, 0.2, 0.15),
            vec3(0.15, 0.5, 0.8),
            vec3(0.3, 0.7, 0.3),
        ][(x + z) as usize % 3];
        for (along, wanted, outer) in [
            (Vec3::X, x < columns, z % rows == 0),
            (Vec3::Z, z < rows, x % columns == 0),
        ] {
            let stretches: &[(f32, f32)] = if outer {
                &[(4.0, 8.0)]
            } else {
                &[(1.6, 3.2), (6.4, 3.2)]
            };
            for &(middle, length) in stretches.iter().filter(|_| wanted) {
                let material = if along == Vec3::X {
                    white.clone()
                } else {
                    Material::matte(tint)
                };
                add(
                    &cube,
                    corner + along * middle + Vec3::Y * 1.5,
                    vec3(0.2, 3.0, 0.2) + along * length,
                    Quat::IDENTITY,
                    material,
                );
            }
        }
        if x < columns && z < rows {
            for (at, side) in [
                (vec3(2.0, 0.5, 5.5), 1.0),
                (vec3(3.1, 0.3, 5.9), 0.6),
                (vec3(6.0, 0.6, 2.0), 1.2),
            ] {
                add(
                    &cube,
                    corner + at,
                    Vec3::splat(side),
                    Quat::from_rotation_y(at.x + x as f32),
                    Material::matte(vec3(0.6, 0.4, 0.2)),
                );
            }
            add(
                &cube,
                corner + vec3(1.6, 1.6, 0.13),
                vec3(1.5, 0.5, 0.06),
                Quat::IDENTITY,
                white.clone().with_emission(tint * 8.0),
            );
            let falloff = Falloff::Fyrox { range: 8.0 };
            let lamp = LightKind::Point {
                position: corner + vec3(4.0, 2.5, 4.0),
                falloff,
            };
            let (position, direction) = (corner + vec3(7.5, 2.8, 7.5), vec3(-1.0, -1.0, -0.4));
            let spot = LightKind::Spot {
                position,
                direction,
                inner_angle: 0.3,
                outer_angle: 0.5,
                falloff,
            };
            scene.lights.push(
                Light::new(
                    "Lamp",
                    lamp,
                    Vec3::splat(0.5 * ((x + 2 * z) % 3) as f32 + 0.01),
                )
                .with_radius(0.2),
            );
            scene.lights.push(
                Light::new("Spot", spot, vec3(3.0, 2.4, 1.5)).with_radius(0.05 * (x % 2) as f32),
            );
        }
    }
    scene.instances[0].lightmapped = false;
    scene
}

/// Hills of a million triangles under sun and sky.
pub fn hills() -> Scene {
    const SIDE: u32 = 709;
    let height = |x: f32, z: f32| {
        3.0 * (x * 0.17).sin() * (z * 0.13).cos() + 0.3 * (x * 0.9 + z * 0.7).sin()
    };
    let position = |i: u32| ((i % SIDE) as f32 * 0.25, (i / SIDE) as f32 * 0.25);
    let corners = (0..SIDE * (SIDE - 1)).filter(|i| i % SIDE + 1 < SIDE);
    let mesh = Mesh {
        positions: (0..SIDE * SIDE)
            .map(position)
            .map(|(x, z)| vec3(x, height(x, z), z))
            .collect(),
        triangles: corners
            .flat_map(|i| [[i, i + SIDE, i + 1], [i + 1, i + SIDE, i + SIDE + 1]])
            .collect(),
        ..Mesh::default()
    };
    Scene {
        instances: vec![Instance::new("Hills", 0, mesh, Mat4::IDENTITY)],
        lights: vec![Light::sun(vec3(1.0, -0.4, 0.3), Vec3::splat(3.0))],
        sky: vec3(0.3, 0.4, 0.6),
    }
}
