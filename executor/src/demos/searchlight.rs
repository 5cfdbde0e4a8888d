//! A gallery at night: one light follows the mouse, one the thief, and a painting has its own.

use super::{
    Demo,
    staging::{camera, captions, indoors, named, sun},
    station::{
        palette::{color, paint, patterned},
        solids::Solids,
        textures::{self, chance, draw, noise},
    },
};
use crate::{Result, assets::Assets, tour::Album};
use duskline::{
    kit::{self, Switch},
    play::{KeyCode, Play},
    searchlight::{Cover, Searchlight},
    sight::Plane::XZ,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        Scene,
        collider::{ColliderBuilder, ColliderShape},
        dim2::rectangle::RectangleBuilder,
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use glam::{Vec2, Vec3, vec2, vec3};

pub const DEMO: Demo = Demo {
    name: "searchlight",
    build,
    tour,
};

/// A texture, as the colour at each point of the unit square.
pub type Formula = fn(Vec2) -> Vec3;

/// The Z of the wall that the paintings hang on.
const WALL: f32 = 3.0;
const PLINTHS: [f32; 2] = [-2.9, 2.9];

fn build(assets: &Assets) -> Result<Scene> {
    let mut scene = indoors(0xA0_9C98);
    let graph = &mut scene.graph;
    hall(graph, assets)?;
    let art: [(_, Formula, _); 3] = [
        ("sunset", sunset, 5.6),
        ("moonrise", moonrise, 0.0),
        ("squares", squares, -5.6),
    ];
    for (name, formula, x) in art {
        let canvas = painting(graph, assets, name, formula, x)?;
        if name == "moonrise" {
            let mut own = Searchlight::default();
            (*own.cover, *own.radius, *own.ambient) = (Cover::Picture, 0.35, 0.08);
            graph[canvas].add_script(own);
        }
    }

    let thief = kit::player(graph, XZ);
    graph[thief].set_position_xyz(-1.5, 0.0, -1.0);
    // The kit's player comes with line of sight and captions, which this level does without.
    graph[thief].remove_all_scripts();
    graph[thief].add_script(kit::Player::default());
    let chest = PivotBuilder::new(named("Chest", [0.0, 0.7, 0.0])).build(graph);
    graph.link_nodes(chest, thief);

    let (mut torch, mut follower) = (
        Searchlight::default(),
        Searchlight::following(chest.to_base()),
    );
    (*torch.center, *torch.color) = ([0.25, 0.3].into(), color(0xFF_F0D0));
    (*torch.radius, *torch.edge_width, *torch.intensity) = (0.2, 0.06, 1.3);
    (*follower.radius, *follower.edge_width, *follower.color) = (0.13, 0.1, color(0xA0_C8FF));
    (*torch.ambient, *follower.ambient) = (0.03, 0.03);
    let lights = named("Searchlights", [0.0; 3])
        .with_script(torch)
        .with_script(follower);
    let lights = PivotBuilder::new(lights).build(graph);

    let switch = kit::switch(graph, XZ);
    graph[switch].set_position_xyz(-2.8, 0.0, -1.2);
    let script = graph.try_get_script_of_mut::<Switch>(switch)?;
    (*script.action, *script.toggles) = ("Turn the lights on".into(), vec![lights.to_base()]);

    sun(graph, [0.35, 1.0, -0.8], 0xFF_F0DC, 1.9);
    camera(graph, [0.0, 4.2, -10.5], [0.0, 1.5, 1.0], 40.0);
    captions(
        graph,
        "Searchlight",
        "Mouse  Aim      WASD or arrows  Walk      E  Use",
    );
    Ok(scene)
}

fn hall(graph: &mut Graph, assets: &Assets) -> Result<()> {
    let tiles = assets.texture("tiles", &draw(256, textures::tiles))?;
    let (stone, gold) = (paint(0xE4_DED2), paint(0xD8_A838));
    let mut solids = Solids::default();
    let floor = [[-12.0, -8.0], [12.0, -8.0], [12.0, WALL], [-12.0, WALL]];
    solids.sheet(&patterned(0xC8_BCA8, &tiles, 1.0), &floor, 0.0);
    solids.sheet(
        &paint(0x8C_2030),
        &[[-12.0, -2.2], [12.0, -2.2], [12.0, 0.2], [-12.0, 0.2]],
        0.01,
    );
    solids.block(&paint(0x2E_6468), [0.0, 0.0, WALL + 0.1], [24.0, 8.0, 0.2]);
    solids.block(&stone, [0.0, 0.0, WALL], [24.0, 0.9, 0.16]);
    let vase = [
        (0.14, 0.0),
        (0.1, 0.08),
        (0.3, 0.42),
        (0.32, 0.62),
        (0.12, 0.85),
        (0.19, 1.02),
    ];
    for (x, glaze) in PLINTHS.into_iter().zip([gold, paint(0x38_70D8)]) {
        solids.block(&stone, [x, 0.0, 1.7], [0.8, 1.2, 0.8]);
        solids.turned(&glaze, [x, 1.2, 1.7], 16, &vase);
    }
    solids.build(graph, named("Hall", [0.0; 3]));

    let body = RigidBodyBuilder::new(named("Bounds", [0.0; 3]))
        .with_body_type(RigidBodyType::Static)
        .build(graph);
    let bounds = [
        ([0.0, -0.5, 0.0], [12.0, 0.5, 8.0]),
        ([0.0, 1.0, WALL + 0.4], [12.0, 1.0, 0.5]),
        ([0.0, 1.0, -3.5], [12.0, 1.0, 0.5]),
        ([6.5, 1.0, 0.0], [0.5, 1.0, 8.0]),
        ([-6.5, 1.0, 0.0], [0.5, 1.0, 8.0]),
    ];
    for (at, [x, y, z]) in bounds
        .into_iter()
        .chain(PLINTHS.map(|x| ([x, 1.0, 1.7], [0.4, 1.0, 0.4])))
    {
        let collider = ColliderBuilder::new(named("Collider", at))
            .with_shape(ColliderShape::cuboid(x, y, z))
            .build(graph);
        graph.link_nodes(collider, body);
    }
    Ok(())
}

/// Hangs a picture in a frame, and returns the picture.
fn painting(
    graph: &mut Graph,
    assets: &Assets,
    name: &str,
    formula: Formula,
    x: f32,
) -> Result<Handle<Node>> {
    let mut frame = Solids::default();
    frame.block(&paint(0xD8_A838), [x, 1.6, WALL], [3.9, 2.9, 0.2]);
    frame.build(graph, named("Frame", [0.0; 3]));
    let mut material = Material::standard_2d();
    material.bind("diffuseTexture", assets.texture(name, &draw(256, formula))?);
    let canvas = RectangleBuilder::new(named(name, [x, 3.05, WALL - 0.11]))
        .with_material(MaterialResource::new_embedded(material))
        .build(graph);
    graph[canvas].set_scale_xyz(3.6, 2.6, 1.0);
    Ok(canvas.to_base())
}

/// Whether a point of a painting, which is wider than high, lies in a circle.
fn in_disc(point: Vec2, centre: Vec2, radius: f32) -> bool {
    ((point - centre) * vec2(3.6 / 2.6, 1.0)).length() < radius
}

/// Ridges, one in front of another, that go from the colour `far` to `near`.
fn hills(point: Vec2, far: Vec3, near: Vec3) -> Option<Vec3> {
    let mut ridges = (0..4).rev().map(|ridge| ridge as f32);
    let crest =
        |ridge: f32| 0.45 + 0.11 * ridge + 0.2 * noise(vec2(point.x, ridge / 4.0), 4.0 + ridge);
    ridges
        .find(|&ridge| point.y > crest(ridge))
        .map(|ridge| far.lerp(near, ridge / 3.0))
}

pub fn sunset(point: Vec2) -> Vec3 {
    let sky = match in_disc(point, vec2(0.6, 0.45), 0.17) {
        true => vec3(1.0, 0.95, 0.7),
        false => vec3(0.9, 0.3, 0.35).lerp(vec3(1.0, 0.8, 0.35), point.y / 0.6),
    };
    hills(point, vec3(0.8, 0.35, 0.4), vec3(0.22, 0.1, 0.3)).unwrap_or(sky)
}

fn moonrise(point: Vec2) -> Vec3 {
    let is_moon = in_disc(point, vec2(0.45, 0.3), 0.16) && !in_disc(point, vec2(0.5, 0.26), 0.14);
    let sky = match is_moon || chance(point * 96.0, 3) > 0.99 {
        true => vec3(1.0, 0.97, 0.8),
        false => vec3(0.2, 0.3, 0.7).lerp(vec3(0.5, 0.8, 0.95), point.y / 0.6),
    };
    hills(point, vec3(0.35, 0.6, 0.75), vec3(0.1, 0.35, 0.3)).unwrap_or(sky)
}

pub fn squares(point: Vec2) -> Vec3 {
    let grid = point * vec2(4.0, 3.0);
    let colors = [
        vec3(0.95, 0.75, 0.2),
        vec3(0.85, 0.25, 0.2),
        vec3(0.15, 0.35, 0.6),
        vec3(0.95, 0.92, 0.85),
    ];
    let corner = vec2(chance(grid, 1), chance(grid, 2)).round();
    let is_inside = grid.fract().distance(corner) < 1.0;
    colors[((chance(grid, 3) * 4.0) as usize + usize::from(is_inside)) % 4]
}

fn tour(play: &mut Play, album: &mut Album) -> Result<()> {
    album.shoot(play.move_mouse(230.0, 185.0).step(10), "view")?;
    album.shoot(
        play.tap(KeyCode::KeyE).move_mouse(460.0, 160.0).step(10),
        "picture",
    )
}
