//! The camera, light and captions that the effects' demos have in common.

use super::station::palette::color;
use duskline::kit::Hud;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    scene::{
        EnvironmentLightingSource, Scene,
        base::BaseBuilder,
        camera::{CameraBuilder, PerspectiveProjection, Projection},
        graph::Graph,
        light::{BaseLightBuilder, directional::DirectionalLightBuilder, point::PointLightBuilder},
        node::Node,
        pivot::PivotBuilder,
        transform::TransformBuilder,
    },
};

/// A scene with no sky, and an even light of this colour.
pub fn indoors(ambient: u32) -> Scene {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    scene.rendering_options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    scene.rendering_options.ambient_lighting_color = color(ambient);
    scene
}

pub fn named(name: &str, at: [f32; 3]) -> BaseBuilder {
    let transform = TransformBuilder::new().with_local_position(at.into());
    BaseBuilder::new()
        .with_name(name)
        .with_local_transform(transform.build())
}

pub fn camera(graph: &mut Graph, from: [f32; 3], to: [f32; 3], degrees: f32) -> Handle<Node> {
    // The builder's own with_fov has no effect.
    let lens = Projection::Perspective(PerspectiveProjection {
        fov: degrees.to_radians(),
        z_near: 0.1,
        z_far: 200.0,
    });
    let camera = CameraBuilder::new(named("Camera", from))
        .with_projection(lens)
        .build(graph);
    let way = Vector3::from(to) - Vector3::from(from);
    graph[camera].set_rotation(UnitQuaternion::face_towards(&way, &Vector3::y()));
    camera.to_base()
}

/// A directional light that comes from the direction `from`.
pub fn sun(graph: &mut Graph, from: [f32; 3], rgb: u32, intensity: f32) -> Handle<Node> {
    let light = BaseLightBuilder::new(named("Sun", [0.0, 4.0, 0.0]))
        .with_color(color(rgb))
        .with_intensity(intensity)
        .with_scatter_enabled(false);
    let sun = DirectionalLightBuilder::new(light).build(graph);
    let turn = UnitQuaternion::rotation_between(&Vector3::y(), &from.into());
    graph[sun].set_rotation(turn.unwrap_or_default());
    sun.to_base()
}

/// A point light without shadows.
pub fn lamp(
    graph: &mut Graph,
    at: [f32; 3],
    rgb: u32,
    intensity: f32,
    radius: f32,
) -> Handle<Node> {
    let light = BaseLightBuilder::new(named("Lamp", at).with_cast_shadows(false))
        .with_color(color(rgb))
        .with_intensity(intensity)
        .with_scatter_enabled(false);
    PointLightBuilder::new(light)
        .with_radius(radius)
        .build(graph)
        .to_base()
}

pub fn captions(graph: &mut Graph, top: &str, bottom: &str) {
    let mut hud = Hud::default();
    (*hud.objective, *hud.controls) = (top.into(), bottom.into());
    PivotBuilder::new(named("Captions", [0.0; 3]).with_script(hud)).build(graph);
}
