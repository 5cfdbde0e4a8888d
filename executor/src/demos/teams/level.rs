//! Three rooms, with somebody of each team in them.

use duskline::{
    kit::{self, FollowCamera},
    layers::{Layer, LayerId, LayerRule, Layers, TeamMask, set_layer},
    sight::{FollowOwner, LightCaster, Plane, SightView},
    walls::{self, Stretch, Wall},
};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        Scene,
        graph::Graph,
        mesh::surface::SurfaceData,
        node::Node,
        sound::{SoundBuilder, Status},
        sprite::SpriteBuilder,
    },
};

use super::{CREW, GHOSTS, GUARDS};
use crate::{
    Result,
    art::{
        palette::{Textures, color, paint, patterned},
        sprites, tune,
    },
    assets::Assets,
    demos::staging::{floor, indoors, mesh, named, script, set_captions, sun},
};

pub fn build(assets: &Assets) -> Result<Scene> {
    let mut scene = indoors(0x88_90A4);
    let graph = &mut scene.graph;
    sun(graph, [-0.3, 0.9, -0.35], 0xFF_FFFF, 1.3);
    rooms(graph, &Textures::write(assets)?);

    let player = kit::player(graph, Plane::XZ);
    set_captions(
        graph,
        player,
        "Teams share their sight, and the living never see a ghost",
        "[WASD] Walk      [V] View      [J] Friend joins or leaves      [C] Stowaway crouches      [G] Guard's torch",
    );
    set_layer(graph, player, LayerId::LIGHT_ONLY);
    let camera = kit::camera(graph, Plane::XZ);
    *script::<FollowCamera>(graph, camera).distance = 21.0;
    let guard = kit::guard(graph, Plane::XZ, &[]);
    graph[guard].set_position_xyz(-8.0, 0.0, 5.0);
    graph[guard].set_rotation_y(3.1);
    pawns(graph, assets)?;
    SightView::of_mut(graph);
    Ok(scene)
}

fn rooms(graph: &mut Graph, textures: &Textures) {
    floor(
        graph,
        [-10.1, -4.1],
        [10.1, 8.1],
        patterned(0xA9_B6C4, &textures.tiles, 0.25),
    );
    let mut walls = [
        Wall::room([-10.0, -4.0], [10.0, 8.0]),
        Wall::through([[3.5, -4.0], [3.5, 8.0]]),
        Wall::through([[-10.0, 2.5], [-3.0, 2.5], [-3.0, 8.0]]),
    ];
    walls[1].cut([3.5, 5.5], 1.8, Stretch::Opening);
    walls[2].cut([-8.0, 2.5], 1.8, Stretch::Opening);
    for wall in walls {
        wall.with_height(2.0).build(graph, paint(0xD8_DEE8));
    }
    // Lower than the eye, so it casts no shadow of sight, but higher than a crouching stowaway.
    Wall::through([[-1.5, 3.0], [1.5, 3.0]])
        .with_height(0.85)
        .with_thickness(0.6)
        .build(graph, paint(0xC9_8A4B));
    walls::rebuild(graph);
    let tower = SurfaceData::make_cylinder(24, 0.6, 2.2, true, &Matrix4::identity());
    mesh(
        graph,
        named("Tower", [6.5, 0.0, 3.5]),
        tower,
        paint(0x7D_8AA0),
    );
}

fn pawns(graph: &mut Graph, assets: &Assets) -> Result<()> {
    let mut tag = Material::standard_sprite();
    tag.bind(
        "diffuseTexture",
        assets.texture("tag", &sprites::draw(sprites::pointer))?,
    );
    let tag = MaterialResource::new_embedded(tag);
    let eye = |team| LightCaster::default().with_team(team);

    let friend = pawn(graph, "Friend", 0x4F_C3F7, [7.0, 0.0, -1.0], &tag);
    let sight = eye(CREW).with_radius(5.0).with_softness(1.5);
    graph[friend].add_script(sight.with_color(color(0xBF_E6FF)).with_falloff(0.4));

    // His eye is above the walls, so they do not block him.
    let lookout = pawn(graph, "Lookout", 0xFF_D54F, [6.5, 2.2, 3.5], &tag);
    graph[lookout].add_script(eye(GUARDS).with_radius(7.0));

    let stowaway = pawn(graph, "Stowaway", 0xAB_6BE0, [0.0, 0.0, 3.8], &tag);
    let music = SoundBuilder::new(named("Music box", [0.0; 3]).with_script(FollowOwner::default()))
        .with_buffer(Some(assets.sound("music-box", &tune::wav()?)?))
        .with_status(Status::Playing)
        .with_looping(true)
        .with_spatial_blend_factor(0.0)
        .with_gain(0.2)
        .build(graph);
    graph.link_nodes(music, stowaway);

    let ghost = pawn(graph, "Ghost", 0x9D_FFCF, [-2.5, 0.0, -1.5], &tag);
    graph[ghost].add_script(
        eye(GHOSTS)
            .with_ignores_walls(true)
            .with_color(color(0xC8_FFE4)),
    );
    let ghosts = Layer::new("Ghosts", LayerRule::Always).with_teams(TeamMask::NONE.with(GHOSTS));
    let ghosts = Layers::of_mut(graph).add(ghosts)?;
    set_layer(graph, ghost, ghosts);
    Ok(())
}

/// A figure that shows only in the light, with a tag over its head.
fn pawn(
    graph: &mut Graph,
    name: &str,
    rgb: u32,
    at: [f32; 3],
    tag: &MaterialResource,
) -> Handle<Node> {
    let head = SurfaceData::make_sphere(16, 16, 0.28, &Matrix4::identity());
    let head = mesh(graph, named("Head", [0.0, 1.15, 0.0]), head, paint(rgb));
    let tag = SpriteBuilder::new(named("Tag", [0.0, 2.2, 0.0]).with_script(FollowOwner::default()))
        .with_material(tag.clone())
        .with_color(color(rgb))
        .with_size(0.35)
        .build(graph);
    let body = SurfaceData::make_cone(24, 0.4, 1.1, &Matrix4::identity());
    let node = mesh(
        graph,
        named(name, at).with_child(head).with_child(tag),
        body,
        paint(rgb),
    );
    set_layer(graph, node, LayerId::LIGHT_ONLY);
    node
}
