//! Refuses input that cannot be baked, before anything large is allocated.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use glam::Vec3;

use crate::{BakeError, Instance, Light, LightKind, Mesh, Scene, Settings, limits};

pub(crate) fn validate(scene: &Scene, settings: &Settings) -> Result<(), BakeError> {
    check_settings(scene, settings).map_err(BakeError::Settings)?;
    let triangles = scene
        .instances
        .iter()
        .map(|i| i.mesh.triangles.len() as u64)
        .sum();
    at_most(
        "triangles",
        triangles,
        limits::TRIANGLES,
        "Simplify it, or bake it in parts.",
    )?;
    at_most(
        "lights",
        scene.lights.len() as u64,
        limits::LIGHTS,
        "Remove some, or bake it in parts.",
    )?;
    let (mut meshes, mut keys) = (HashSet::new(), HashMap::new());
    for instance in &scene.instances {
        let fail = |problem: String| BakeError::Mesh {
            name: instance.name.clone(),
            problem,
        };
        if let Some(other) = keys.insert(instance.key, &instance.name) {
            return Err(fail(format!(
                "has the same key as \"{other}\". Give each instance its own."
            )));
        }
        if meshes.insert(Arc::as_ptr(&instance.mesh)) {
            check_mesh(&instance.mesh).map_err(|problem| fail(problem.into()))?;
        }
        check_instance(instance).map_err(fail)?;
    }
    scene.lights.iter().try_for_each(|light| {
        check_light(light).map_err(|problem| BakeError::Light {
            name: light.name.clone(),
            problem: problem.into(),
        })
    })
}

pub(crate) fn at_most(
    what: &'static str,
    count: u64,
    limit: u64,
    cure: &'static str,
) -> Result<(), BakeError> {
    require(count <= limit, || BakeError::TooMany {
        what,
        count,
        limit,
        cure,
    })
}

fn require<E>(holds: bool, otherwise: impl FnOnce() -> E) -> Result<(), E> {
    if holds { Ok(()) } else { Err(otherwise()) }
}

/// Leaves room to square and sum light without overflow.
fn is_light(color: Vec3) -> bool {
    color.cmpge(Vec3::ZERO).all() && color.cmplt(Vec3::splat(1e12)).all()
}

fn is_near(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(limits::DISTANCE)).all()
}

fn is_positive(value: f32) -> bool {
    value.is_finite() && value > 0.0
}

fn check_settings(scene: &Scene, settings: &Settings) -> Result<(), String> {
    let Settings {
        texel_density,
        page_size,
        antialias,
        bounces,
        ..
    } = *settings;
    require(is_positive(texel_density), || {
        format!("The texel density is {texel_density}. Set it above 0.")
    })?;
    require((16..=limits::PAGE_SIZE).contains(&page_size), || {
        format!(
            "The lightmap size is {page_size}. Set it between 16 and {}.",
            limits::PAGE_SIZE
        )
    })?;
    require((0.0..=1.5).contains(&antialias), || {
        format!("The antialias width is {antialias}. Set it between 0 and 1.5.")
    })?;
    require(bounces <= limits::BOUNCES, || {
        format!(
            "{bounces} bounces are too many. Use at most {}.",
            limits::BOUNCES
        )
    })?;
    require(is_light(scene.sky), || {
        format!(
            "The sky's radiance is {}. Use finite numbers from 0 up.",
            scene.sky
        )
    })
}

fn check_mesh(mesh: &Mesh) -> Result<(), &'static str> {
    let count = mesh.positions.len();
    require(
        mesh.positions.iter().all(|p| p.is_finite()),
        || "has a vertex that is not a number. Repair the mesh.",
    )?;
    require(
        mesh.triangles
            .as_flattened()
            .iter()
            .all(|&i| (i as usize) < count),
        || "uses a vertex that it does not have. Repair the mesh.",
    )?;
    let lengths = [mesh.normals.len(), mesh.uvs.len(), mesh.lightmap_uvs.len()];
    require(
        lengths.iter().all(|&n| n == 0 || n == count),
        || "has normals or UVs for only some of its vertices. Repair the mesh.",
    )
}

fn check_instance(instance: &Instance) -> Result<(), String> {
    let Instance {
        transform,
        material,
        ..
    } = instance;
    require(
        transform.is_finite(),
        || "has a transform that is not a number. Reset it.",
    )?;
    require(
        instance
            .mesh
            .positions
            .iter()
            .all(|&p| is_near(transform.transform_point3(p))),
        || {
            format!(
                "reaches more than {} m from the origin. Move it closer.",
                limits::DISTANCE
            )
        },
    )?;
    require(
        !instance.lightmapped || is_positive(instance.lightmap_scale),
        || {
            format!(
                "has a lightmap scale of {}. Set it above 0.",
                instance.lightmap_scale
            )
        },
    )?;
    require(
        is_light(material.albedo) && is_light(material.emission),
        || "has a colour that is negative or not finite. Correct its material.".into(),
    )
}

fn check_light(light: &Light) -> Result<(), &'static str> {
    require(
        is_light(light.color),
        || "has a colour or intensity that is negative or not finite. Correct it.",
    )?;
    require(
        light.radius.is_finite() && light.radius >= 0.0,
        || "has a size that is negative or not finite. Correct it.",
    )?;
    let points = |direction: Vec3| direction.try_normalize().is_some();
    let sound = match light.kind {
        LightKind::Sun { direction } => points(direction),
        LightKind::Point { position, falloff } => is_near(position) && falloff.range() >= 0.0,
        LightKind::Spot {
            position,
            direction,
            inner_angle,
            outer_angle,
            falloff,
        } => {
            is_near(position)
                && points(direction)
                && (inner_angle + outer_angle).is_finite()
                && falloff.range() >= 0.0
        }
    };
    require(
        sound,
        || "has a position, direction, cone or range that is out of bounds. Reset it.",
    )
}
