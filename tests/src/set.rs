//! Small scenes for the tests and benchmarks of sight.

use duskline::{
    convert::ToFyrox,
    layers::{LayerId, OnLayer},
    sight::LightCaster,
};
use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        EnvironmentLightingSource, Scene,
        base::BaseBuilder,
        camera::{CameraBuilder, OrthographicProjection, Projection},
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
};
use glam::Vec3;

/// The start of a named node at a place.
pub fn at(name: &str, position: impl Into<Vec3>) -> BaseBuilder {
    let transform = TransformBuilder::new().with_local_position(position.into().to_fyrox());
    BaseBuilder::new()
        .with_name(name)
        .with_local_transform(transform.build())
}

/// The standard material in one colour.
pub fn paint(color: Color) -> MaterialResource {
    let mut material = Material::standard();
    material.set_property("diffuseColor", color);
    MaterialResource::new_embedded(material)
}

/// A mesh with one surface.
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

/// The geometry of a box.
pub fn cuboid(size: impl Into<Vec3>) -> SurfaceData {
    SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&size.into().to_fyrox()))
}

/// A box that is drawn, with no collider.
pub fn block(
    graph: &mut Graph,
    base: BaseBuilder,
    size: impl Into<Vec3>,
    color: Color,
) -> Handle<Node> {
    mesh(graph, base, cuboid(size), paint(color))
}

/// A static body on the wall layer, with nothing to draw.
pub fn blocker(graph: &mut Graph, base: BaseBuilder, shape: ColliderShape) -> Handle<Node> {
    let collider = ColliderBuilder::new(at("Collider", Vec3::ZERO))
        .with_shape(shape)
        .build(graph);
    RigidBodyBuilder::new(
        base.with_child(collider)
            .with_script(OnLayer::new(LayerId::WALLS)),
    )
    .with_body_type(RigidBodyType::Static)
    .build(graph)
    .to_base()
}

/// A grey box that blocks sight.
pub fn wall(
    graph: &mut Graph,
    name: &str,
    centre: impl Into<Vec3>,
    size: impl Into<Vec3>,
) -> Handle<Node> {
    let size = size.into();
    let look = block(
        graph,
        at("Look", Vec3::ZERO),
        size,
        Color::opaque(190, 190, 190),
    );
    let shape = ColliderShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0);
    blocker(graph, at(name, centre).with_child(look), shape)
}

/// A caster with nothing to draw.
pub fn eye(
    graph: &mut Graph,
    name: &str,
    position: impl Into<Vec3>,
    caster: LightCaster,
) -> Handle<Node> {
    PivotBuilder::new(at(name, position).with_script(caster))
        .build(graph)
        .to_base()
}

/// A red box of a person's height, with its feet at `position`, on `layer`.
pub fn person(
    graph: &mut Graph,
    name: &str,
    position: impl Into<Vec3>,
    layer: LayerId,
) -> Handle<Node> {
    let look = block(
        graph,
        at("Look", [0.0, 0.9, 0.0]),
        [0.6, 1.8, 0.6],
        Color::RED,
    );
    let base = at(name, position)
        .with_child(look)
        .with_script(OnLayer::new(layer));
    PivotBuilder::new(base).build(graph).to_base()
}

/// A scene that is lit evenly, with no sky.
pub fn plain_scene() -> Scene {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    scene.rendering_options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    scene.rendering_options.ambient_lighting_color = Color::opaque(170, 170, 170);
    scene
}

/// A camera named `Camera` that looks along +Z from `position`, then down by `pitch` degrees.
pub fn camera(
    graph: &mut Graph,
    position: impl Into<Vec3>,
    pitch: f32,
    projection: Projection,
) -> Handle<Node> {
    let camera = CameraBuilder::new(at("Camera", position))
        .with_projection(projection)
        .build(graph)
        .to_base();
    graph
        .node_mut(camera)
        .set_rotation(UnitQuaternion::from_axis_angle(
            &Vector3::x_axis(),
            pitch.to_radians(),
        ));
    camera
}

/// A parallel projection that shows `half_height` above and below its middle.
pub fn flat(half_height: f32) -> Projection {
    Projection::Orthographic(OrthographicProjection {
        z_near: 0.1,
        z_far: 64.0,
        vertical_size: half_height,
    })
}
