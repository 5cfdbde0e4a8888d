//! A gallery at night: one light follows the mouse, one the thief, and a painting has its own.

use super::{
    Demo,
    staging::{camera, captions, indoors, named, rectangle, sun},
};
use crate::{
    Result,
    art::{
        paintings::{moonrise, squares, sunset},
        palette::{color, paint, patterned},
        solids::Solids,
        textures::{self, Formula, draw},
    },
    assets::Assets,
    tour::Album,
};
use duskline::{
    kit::{self, Switch},
    play::{KeyCode, Play},
    searchlight::{Cover, Searchlight},
    sight::Plane::XZ,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        Scene,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};

pub const DEMO: Demo = Demo {
    name: "searchlight",
    build,
    update: None,
    tour,
};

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
        "[Mouse] Aim      [WASD] Walk      [E] Use",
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
    let picture = assets.texture(name, &draw(256, formula))?;
    Ok(rectangle(
        graph,
        named(name, [x, 3.05, WALL - 0.11]),
        &picture,
        [3.6, 2.6],
    ))
}

fn tour(play: &mut Play, album: &mut Album) -> Result<()> {
    album.shoot(play.move_mouse(230.0, 185.0).step(10), "view")?;
    album.shoot(
        play.tap(KeyCode::KeyE).move_mouse(460.0, 160.0).step(10),
        "picture",
    )
}
