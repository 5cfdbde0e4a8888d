//! How lit a point is. None of this needs graphics.

use std::f32::consts::PI;

use duskline_baked::Probe;
use fyrox::{
    core::algebra::Vector3,
    graph::SceneGraph,
    scene::{Scene, mesh::Mesh, node::Node},
};
use glam::Vec3;

use super::{
    Lamp, Role, Shape,
    directory::Directory,
    mix::{Mix, Share},
    sky_light,
    survey::Surveyor,
};
use crate::convert::{ToFyrox, ToGlam};

/// A shadow ray stops this short of both ends, so that a point may lie on a floor, and a lamp on
/// a ceiling.
const CLEARANCE: f32 = 0.01;

/// The light at a point, as the mean over all directions, in linear RGB.
///
/// It counts the bakes that are shown, and real-time lights with their shadows. 1 is what makes a
/// white surface white. A moving mesh casts no shadow on a point inside it, so a character can ask
/// about its own position. A node that is added or moved counts from the next frame.
pub fn light_at(scene: &Scene, point: Vector3<f32>) -> Vector3<f32> {
    let sum = gather(scene, point, |light| match light {
        Arriving::Baked(probe) => probe.average(),
        // The mean over a probe's six faces, so that a light's mode does not change the answer.
        Arriving::Direct(from, light) => light * from.abs().element_sum() / 6.0,
    });
    sum.to_fyrox()
}

/// The luminance of [`light_at`]: one number for a stealth meter.
pub fn brightness_at(scene: &Scene, point: Vector3<f32>) -> f32 {
    light_at(scene, point).dot(&Vector3::new(0.2126, 0.7152, 0.0722))
}

/// Like [`light_at`], for a surface that faces `normal`. Times albedo, it is the surface's colour.
pub fn light_on(scene: &Scene, point: Vector3<f32>, normal: Vector3<f32>) -> Vector3<f32> {
    let normal = normal.to_glam().normalize_or_zero();
    let sum = gather(scene, point, |light| match light {
        Arriving::Baked(probe) => probe.irradiance(normal),
        Arriving::Direct(from, light) => light * from.dot(normal).max(0.0),
    });
    sum.to_fyrox()
}

enum Arriving {
    Baked(Probe),
    /// The way to the light, and what a surface that faces it gets.
    Direct(Vec3, Vec3),
}

fn gather(scene: &Scene, point: Vector3<f32>, receive: impl Fn(Arriving) -> Vec3) -> Vec3 {
    let (graph, point) = (&scene.graph, point.to_glam());
    if !point.is_finite() {
        return Vec3::ZERO;
    }
    let directory = Directory::of(graph);
    let mut directory = directory.lock();
    let landmarks = directory.landmarks(graph);
    let (mix, sky) = (Mix::of(graph, &landmarks), sky_light(scene));
    let baked = |share: &Share| receive(Arriving::Baked(share.probe(point, sky))) * share.weight;
    let mut sum = match mix.shares.is_empty() {
        true => sky,
        false => mix.shares.iter().map(baked).sum(),
    };
    let surveyor = Surveyor::new(graph, &landmarks);
    let lights: Vec<_> = directory.lights(graph).around(point).collect();
    for light in lights {
        let share = mix.real_time_share(light);
        let is_on = share > 0.0 && surveyor.light(light).is_some_and(|it| it.is_shown);
        let Some(lamp) = is_on.then(|| Lamp::of(&graph[light])).flatten() else {
            continue;
        };
        let (source, irradiance) = lamp.reach(point);
        let from = (source - point).normalize_or(Vec3::Y);
        let way = [source - from * CLEARANCE, point + from * CLEARANCE];
        let mut is_shadowed = || {
            let meshes = directory.meshes(graph).along(way[0], way[1]);
            let mut meshes = meshes.filter_map(|mesh| graph.try_get_node(mesh).ok());
            meshes.any(|mesh| blocks(mesh, way) && casts_shadow_on(mesh, point, &surveyor))
        };
        if irradiance.max_element() > 0.0 && !(graph[light].cast_shadows() && is_shadowed()) {
            sum += receive(Arriving::Direct(from, irradiance * share / PI));
        }
    }
    sum
}

/// These are the meshes that the engine's shadow maps draw. Colliders would miss a crate with none.
fn casts_shadow_on(mesh: &Node, point: Vec3, surveyor: &Surveyor) -> bool {
    let is_inside = mesh
        .world_bounding_box()
        .is_contains_point(point.to_fyrox());
    let entry = surveyor.mesh(mesh.handle());
    entry.is_some_and(|it| it.is_shown && !(it.role == Role::Moving && is_inside))
}

/// Whether a mesh's triangles stop a light on its `way`.
fn blocks(mesh: &Node, way: [Vec3; 2]) -> bool {
    let inward = mesh.global_transform().to_glam().inverse();
    let [from, to] = way.map(|end| inward.transform_point3(end));
    let surfaces = mesh.cast::<Mesh>().into_iter().flat_map(Mesh::surfaces);
    let rigid = surfaces.filter(|surface| surface.bones().is_empty());
    let mut shapes = rigid.filter_map(|surface| Shape::of(surface.data_ref()));
    mesh.cast_shadows() && inward.is_finite() && shapes.any(|shape| shape.blocks(from, to))
}
