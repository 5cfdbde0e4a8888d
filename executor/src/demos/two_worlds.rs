//! The two-camera set-up: a ruin, and a garden that is there only in the light.

use duskline::{
    kit,
    layers::{LayerId, set_layer},
    play::{KeyCode, Play, seconds},
    sight::{LightCaster, Plane, SightView, add_second_camera, screen_texture_material},
    walls::{self, Wall},
};
use fyrox::{
    core::{algebra::Matrix4, math::Rect},
    material::{Material, MaterialResource},
    scene::{
        EnvironmentLightingSource, Scene,
        base::BaseBuilder,
        dim2::rectangle::RectangleBuilder,
        mesh::{
            MeshBuilder, RenderPath,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
    },
};

use super::{
    Demo, set_objective,
    station::palette::{Textures, color},
};
use crate::{Result, assets::Assets, tour::Album};

pub const DEMO: Demo = Demo {
    name: "two_worlds",
    build,
    tour,
};

fn build(assets: &Assets) -> Result<Scene> {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    scene.rendering_options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    scene.rendering_options.ambient_lighting_color = color(0xd0d0d0);
    let graph = &mut scene.graph;
    let textures = Textures::write(assets)?;
    let worlds = [
        ("Garden", textures.leaves, 0x8fd96a, LayerId::LIGHT_ONLY),
        ("Ruin", textures.tread, 0x8a7f94, LayerId::DARK_ONLY),
    ];
    for (name, texture, tint, layer) in worlds {
        let mut material = Material::standard_2d();
        material.bind("diffuseTexture", texture);
        let world = RectangleBuilder::new(BaseBuilder::new().with_name(name))
            .with_material(MaterialResource::new_embedded(material))
            .with_uv_rect(Rect::new(0.0, 0.0, 20.0, 20.0))
            .with_color(color(tint))
            .build(graph);
        graph[world].set_position_xyz(0.0, 0.0, 1.0);
        graph[world].set_scale_xyz(60.0, 60.0, 1.0);
        set_layer(graph, world, layer);
    }
    let pillars = [
        [-4.0, 2.0],
        [3.0, 3.0],
        [5.0, -2.0],
        [-2.0, -3.5],
        [-7.0, -1.5],
    ];
    let pillars =
        pillars.map(|[x, y]| Wall::through([[x - 0.6, y], [x + 0.6, y]]).with_thickness(1.2));
    for wall in pillars
        .into_iter()
        .chain([Wall::room([-12.0, -7.0], [12.0, 7.0])])
    {
        wall.with_plane(Plane::XY)
            .build(graph, walls::default_material());
    }
    walls::rebuild(graph);

    let quad = SurfaceResource::new_embedded(SurfaceData::make_quad(&Matrix4::identity()));
    let window = MeshBuilder::new(BaseBuilder::new().with_name("Light"))
        .with_surfaces(vec![
            SurfaceBuilder::new(quad)
                .with_material(screen_texture_material())
                .build(),
        ])
        .with_render_path(RenderPath::Forward)
        .build(graph);
    graph[window].set_position_xyz(0.0, 0.0, -3.0);
    let player = kit::player(graph, Plane::XY);
    set_objective(graph, player, "The garden is there only in the light");
    let caster = graph[player]
        .try_get_script_mut::<LightCaster>()
        .ok_or("The kit's player has no caster.")?;
    (*caster.mesh, *caster.radius, *caster.softness) = (window.to_base(), 8.0, 0.0);
    let camera = kit::camera(graph, Plane::XY);
    add_second_camera(graph, camera.transmute());
    *SightView::of_mut(graph).dark_color = color(0xb0b0c0);
    Ok(scene)
}

fn tour(play: &mut Play, album: &mut Album) -> Result<()> {
    album.shoot(
        play.hold(KeyCode::KeyD, seconds(0.3)).step(30),
        "a-garden-in-the-light",
    )
}
