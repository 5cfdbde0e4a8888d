//! How lit a point is. None of this needs graphics.

use std::f32::consts::PI;

use duskline_baked::Probe;
use fyrox::{
    core::algebra::Vector3,
    scene::{Scene, graph::Graph, mesh::Mesh},
};
use glam::Vec3;

use super::{
    Lamp, Role, Shape, Survey,
    mix::{Mix, Share},
    sky_light,
};
use crate::convert::{ToFyrox, ToGlam};

/// A shadow ray stops this short of both ends, so that a point may lie on a floor, and a lamp on
/// a ceiling.
const CLEARANCE: f32 = 0.01;

/// The light at a point, as the mean over all directions, in linear RGB.
///
/// It counts the bakes that are shown, and real-time lights with their shadows. 1 is what makes a
/// white surface white. A moving mesh casts no shadow on a point inside it, so a character can ask
/// about its own position.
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
    let (mix, sky) = (Mix::of(graph), sky_light(scene));
    let baked = |share: &Share| receive(Arriving::Baked(share.probe(point, sky))) * share.weight;
    let mut sum = match mix.shares.is_empty() {
        true => sky,
        false => mix.shares.iter().map(baked).sum(),
    };
    let survey = Survey::of(graph, graph.get_root());
    for light in survey.lights.iter().filter(|light| light.is_shown) {
        let node = &graph[light.node];
        let Some((source, irradiance)) = Lamp::of(node).map(|lamp| lamp.reach(point)) else {
            continue;
        };
        let irradiance = irradiance * mix.real_time_share(light.node);
        if irradiance.max_element() > 0.0
            && !(node.cast_shadows() && is_shadowed(graph, &survey, point, source))
        {
            let from = (source - point).normalize_or(Vec3::Y);
            sum += receive(Arriving::Direct(from, irradiance / PI));
        }
    }
    sum
}

/// Tests the meshes that the engine's shadow maps draw. Colliders would miss a crate that has none.
fn is_shadowed(graph: &Graph, survey: &Survey, point: Vec3, source: Vec3) -> bool {
    let step = (source - point).normalize_or_zero() * CLEARANCE;
    let (from, to) = (source - step, point + step);
    survey.meshes.iter().any(|entry| {
        let node = &graph[entry.node];
        let bounds = node.world_bounding_box();
        let is_own = entry.role == Role::Moving && bounds.is_contains_point(point.to_fyrox());
        if !entry.is_shown || !node.cast_shadows() || is_own {
            return false;
        }
        let (low, high) = (from.min(to), from.max(to));
        if (0..3).any(|axis| high[axis] < bounds.min[axis] || low[axis] > bounds.max[axis]) {
            return false;
        }
        let inward = node.global_transform().to_glam().inverse();
        let (from, to) = (inward.transform_point3(from), inward.transform_point3(to));
        let surfaces = node.cast::<Mesh>().into_iter().flat_map(Mesh::surfaces);
        inward.is_finite()
            && surfaces
                .filter(|surface| surface.bones().is_empty())
                .filter_map(|surface| Shape::of(surface.data_ref()))
                .any(|shape| shape.blocks(from, to))
    })
}
