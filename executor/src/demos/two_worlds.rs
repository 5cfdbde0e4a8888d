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
    scene::{
        Scene,
        mesh::{RenderPath, surface::SurfaceData},
    },
};

use super::{
    Demo,
    staging::{indoors, mesh, named, rectangle, script, set_captions},
};
use crate::{
    Result,
    art::palette::{Textures, color},
    assets::Assets,
    tour::Album,
};

pub const DEMO: Demo = Demo {
    name: "two_worlds",
    build,
    update: None,
    tour,
};

fn build(assets: &Assets) -> Result<Scene> {
    let mut scene = indoors(0xD0_D0D0);
    let graph = &mut scene.graph;
    let textures = Textures::write(assets)?;
    let worlds = [
        ("Garden", textures.leaves, 0x8fd96a, LayerId::LIGHT_ONLY),
        ("Ruin", textures.tread, 0x8a7f94, LayerId::DARK_ONLY),
    ];
    for (name, texture, tint, layer) in worlds {
        let world = rectangle(graph, named(name, [0.0, 0.0, 1.0]), &texture, [60.0; 2]);
        let picture = graph[world].as_rectangle_mut();
        picture.set_uv_rect(Rect::new(0.0, 0.0, 20.0, 20.0));
        picture.set_color(color(tint));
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
            .build(graph, walls::flat_material());
    }
    walls::rebuild(graph);

    let quad = SurfaceData::make_quad(&Matrix4::identity());
    let window = mesh(
        graph,
        named("Light", [0.0, 0.0, -3.0]),
        quad,
        screen_texture_material(),
    );
    graph[window]
        .as_mesh_mut()
        .set_render_path(RenderPath::Forward);
    let player = kit::player(graph, Plane::XY);
    set_captions(
        graph,
        player,
        "The garden is there only in the light",
        "[WASD] Walk",
    );
    let caster = script::<LightCaster>(graph, player);
    (*caster.mesh, *caster.radius, *caster.softness) = (window, 8.0, 0.0);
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
