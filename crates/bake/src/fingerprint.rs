//! A hash of everything that a bake depends on.

use std::{collections::HashMap, sync::Arc};

use bytemuck::{Pod, cast_slice};
use xxhash_rust::xxh3::Xxh3;

use crate::{Falloff, Instance, Light, LightKind, Mesh, Scene, Settings};

#[derive(Default)]
struct Digest(Xxh3);

impl Digest {
    fn add<T: Pod>(&mut self, values: &[T]) -> &mut Self {
        self.0.update(&(values.len() as u64).to_le_bytes());
        self.0.update(cast_slice(values));
        self
    }

    fn finish(&self) -> u64 {
        self.0.digest()
    }
}

/// A hash of the scene and settings, equal to [`Baked::fingerprint`](crate::Baked::fingerprint)
/// for as long as that bake is up to date. Names, the order of instances and lights, the quality
/// and the seed do not count: a draft of the right scene is rough, but not stale.
pub fn fingerprint(scene: &Scene, settings: &Settings) -> u64 {
    let mut meshes = HashMap::new();
    let mut parts: Vec<u64> = scene.lights.iter().map(of_light).collect();
    for instance in &scene.instances {
        let mesh = meshes
            .entry(Arc::as_ptr(&instance.mesh))
            .or_insert_with(|| of_mesh(&instance.mesh));
        parts.push(of_instance(instance, *mesh));
    }
    parts.sort_unstable();
    Digest::default()
        .add(&parts)
        .add(&[scene.sky])
        .add(&[settings.texel_density, settings.antialias])
        .add(&[
            settings.page_size,
            settings.packing as u32,
            settings.bounces,
            settings.probes.into(),
        ])
        .finish()
}

fn of_mesh(mesh: &Mesh) -> u64 {
    Digest::default()
        .add(&mesh.positions)
        .add(&mesh.normals)
        .add(&mesh.uvs)
        .add(&mesh.lightmap_uvs)
        .add(&mesh.triangles)
        .finish()
}

fn of_instance(instance: &Instance, mesh: u64) -> u64 {
    let material = &instance.material;
    let textures = [&material.albedo_texture, &material.emission_texture];
    Digest::default()
        .add(&[
            mesh,
            instance.key,
            instance.lightmapped.into(),
            material.two_sided.into(),
        ])
        .add(instance.uv_group.as_slice())
        // Adding zero turns -0 into 0.
        .add(&instance.transform.to_cols_array().map(|v| v + 0.0))
        .add(&[instance.lightmap_scale])
        .add(&[material.albedo, material.emission])
        .add(&textures.map(|texture| texture.as_ref().map_or(0, |texture| texture.hash)))
        .finish()
}

fn of_light(light: &Light) -> u64 {
    let fade = |falloff: Falloff| {
        [
            falloff.range(),
            matches!(falloff, Falloff::Fyrox { .. }).into(),
        ]
    };
    let mut digest = Digest::default();
    match light.kind {
        LightKind::Sun { direction } => digest.add(&[direction + 0.0]),
        LightKind::Point { position, falloff } => digest.add(&[position + 0.0]).add(&fade(falloff)),
        LightKind::Spot {
            position,
            direction,
            inner_angle,
            outer_angle,
            falloff,
        } => digest
            .add(&[position + 0.0, direction + 0.0])
            .add(&[inner_angle, outer_angle])
            .add(&fade(falloff)),
    };
    digest
        .add(&[light.color])
        .add(&[light.radius, light.bake_direct.into()])
        .finish()
}
