use crate::saved::Stamp;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    material::{Material, MaterialResource},
    plugin::error::GameResult,
    scene::{
        base::BaseBuilder,
        camera::{Camera, CameraBuilder},
        graph::Graph,
    },
    script::{ScriptContext, ScriptTrait},
};

/// Shows a second world through the light. It sits on a camera that is a child of the main one.
///
/// The main camera then draws the dark-only layers and this one the light-only layers, each with
/// what is always shown. A caster's mesh with the [`screen_texture_material`] shows this camera's
/// picture. The scene is drawn twice, so leave it out where hiding things is all that you need.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c2-5b3e-4f68-8c0d-6e1f2a3b4c13")]
#[visit(optional, post_visit_method = "stamp")]
pub struct SecondCamera {}

impl ScriptTrait for SecondCamera {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let main = graph
            .try_get_node(graph[ctx.handle].parent())
            .ok()
            .and_then(|it| it.cast::<Camera>());
        let settings = main.map(|it| (it.projection_value(), it.viewport(), it.exposure()));
        if let (Some((projection, viewport, exposure)), Some(camera)) =
            (settings, graph[ctx.handle].cast_mut::<Camera>())
        {
            camera.set_projection(projection);
            camera.set_viewport(viewport);
            camera.set_exposure(exposure);
        }
        Ok(())
    }
}

/// Adds a [`SecondCamera`] under `main`.
pub fn add_second_camera(graph: &mut Graph, main: Handle<Camera>) -> Handle<Camera> {
    let base = BaseBuilder::new()
        .with_name("Second Camera")
        .with_script(SecondCamera::default());
    let second = CameraBuilder::new(base).build(graph);
    graph.link_nodes(second, main);
    second
}

/// An unlit material that samples `screenTexture` by screen position, for a mesh with the forward
/// render path. On a caster's mesh, and with no texture bound, it shows the [`SecondCamera`].
pub fn screen_texture_material() -> MaterialResource {
    MaterialResource::new_embedded(Material::from_shader(
        duskline_shaders::SCREEN_TEXTURE.resource(),
    ))
}
