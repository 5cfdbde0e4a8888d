//! The nodes that several demos are built from.

use crate::art::palette::{color, flat};
use duskline::{kit::Hud, sight::Plane, walls};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    material::MaterialResource,
    resource::texture::TextureResource,
    scene::{
        EnvironmentLightingSource, Scene,
        base::BaseBuilder,
        camera::{CameraBuilder, PerspectiveProjection, Projection},
        dim2::rectangle::RectangleBuilder,
        graph::Graph,
        light::{BaseLightBuilder, directional::DirectionalLightBuilder, point::PointLightBuilder},
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        node::Node,
        pivot::PivotBuilder,
        transform::TransformBuilder,
    },
    script::ScriptTrait,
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

pub fn group(graph: &mut Graph, name: &str) -> Handle<Node> {
    PivotBuilder::new(named(name, [0.0; 3]))
        .build(graph)
        .to_base()
}

pub fn mesh(
    graph: &mut Graph,
    base: BaseBuilder,
    data: SurfaceData,
    material: MaterialResource,
) -> Handle<Node> {
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(data)).with_material(material);
    MeshBuilder::new(base)
        .with_surfaces(vec![surface.build()])
        .build(graph)
        .to_base()
}

/// A solid floor between two corners. A texture repeats every metre.
pub fn floor(
    graph: &mut Graph,
    corner: [f32; 2],
    opposite: [f32; 2],
    material: MaterialResource,
) -> Handle<Node> {
    let node = walls::floor(graph, Plane::XZ, corner, opposite);
    graph[node].as_mesh_mut().surfaces_mut()[0].set_material(material);
    node
}

/// A 2D rectangle that shows a picture.
pub fn rectangle(
    graph: &mut Graph,
    base: BaseBuilder,
    picture: &TextureResource,
    [width, height]: [f32; 2],
) -> Handle<Node> {
    let node = RectangleBuilder::new(base)
        .with_material(flat(picture.clone()))
        .build(graph);
    graph[node].set_scale_xyz(width, height, 1.0);
    node.to_base()
}

/// The script that one of the kit's objects comes with.
pub fn script<S: ScriptTrait>(graph: &mut Graph, node: Handle<Node>) -> &mut S {
    graph[node]
        .try_get_script_mut()
        .expect("the kit gave the node this script")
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

/// Words for a level without the kit's player, which brings its own [`Hud`].
pub fn captions(graph: &mut Graph, top: &str, bottom: &str) {
    let node = group(graph, "Captions");
    graph[node].add_script(Hud::default());
    set_captions(graph, node, top, bottom);
}

pub fn set_captions(graph: &mut Graph, node: Handle<Node>, top: &str, bottom: &str) {
    let hud = script::<Hud>(graph, node);
    (*hud.objective, *hud.controls) = (top.into(), bottom.into());
}
