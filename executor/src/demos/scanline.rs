//! A city at night under three scanlines: one across it, one up its monument, and a sonar.

use super::{
    Demo,
    staging::{camera, captions, indoors, lamp, mesh, named, sun},
};
use crate::{
    Result,
    art::{
        palette::{color, paint},
        solids::Solids,
        textures::{chance, draw},
    },
    assets::Assets,
    tour::Album,
};
use duskline::{
    play::{Play, seconds},
    scanline::{self, Scanline, Sweep},
};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{Scene, graph::Graph, mesh::surface::SurfaceData, node::Node, pivot::PivotBuilder},
};
use glam::{Vec2, Vec3, vec2, vec3};

pub const DEMO: Demo = Demo {
    name: "scanline",
    build,
    update: None,
    tour,
};

fn build(assets: &Assets) -> Result<Scene> {
    let mut scene = indoors(0x3C_4670);
    scene.rendering_options.clear_color = Some(color(0x01_0204));
    let graph = &mut scene.graph;

    let mut across = Scanline::default();
    *across.albedo_texture = Some(assets.texture("city", &draw(128, slabs))?);
    *across.direction = [-1.0, 0.35, -0.45].into();
    (*across.line_color, *across.trail_color) = (color(0xB0_FFFF), color(0x00_5888));
    (*across.speed, *across.interval) = (3.0, 3.0);
    (*across.line_size, *across.trail_size) = (0.06, 2.6);
    let city = PivotBuilder::new(named("City", [0.0; 3]).with_script(across)).build(graph);
    for block in [ground(graph), towers(graph)] {
        graph.link_nodes(block, city);
    }
    monument(graph);

    let sonar = scanline::sonar(graph);
    let pulse = graph.try_get_script_of_mut::<Scanline>(sonar)?;
    (*pulse.line_color, *pulse.trail_color) = (color(0xFF_90E0), color(0x78_1460));
    (*pulse.sweep, *pulse.interval, *pulse.speed) = (Sweep::Outward, 6.0, 7.0);
    *pulse.offset = -14.0;

    sun(graph, [0.7, 0.9, 0.5], 0xA8_BCFF, 1.6);
    lamp(graph, [0.0, 1.2, 0.0], 0xFF_8830, 5.0, 7.5);
    camera(graph, [6.5, 9.5, -14.0], [0.0, 0.4, 0.0], 42.0);
    captions(
        graph,
        "World scanline",
        "One line across the city, one up the monument, and a sonar",
    );
    Ok(scene)
}

fn slabs(point: Vec2) -> Vec3 {
    let is_joint = (point * 4.0).fract().min_element() < 0.04;
    vec3(0.27, 0.29, 0.36)
        * if is_joint {
            0.55
        } else {
            0.9 + 0.2 * chance(point * 4.0, 1)
        }
}

fn ground(graph: &mut Graph) -> Handle<Node> {
    let (mut solids, stone) = (Solids::default(), paint(0));
    solids.sheet(
        &stone,
        &[[-60.0, -60.0], [60.0, -60.0], [60.0, 60.0], [-60.0, 60.0]],
        0.0,
    );
    solids.turned(
        &stone,
        [0.0; 3],
        24,
        &[(3.2, 0.0), (3.2, 0.15), (2.6, 0.15), (2.6, 0.3)],
    );
    solids.build(graph, named("Ground", [0.0; 3]))
}

/// Blocks and drums round a square. They are low on the camera's side.
fn towers(graph: &mut Graph) -> Handle<Node> {
    let (mut solids, stone) = (Solids::default(), paint(0));
    for (column, row) in (0..11).flat_map(|column| (0..8).map(move |row| (column, row))) {
        let cell = vec2(column as f32, row as f32);
        let place = (cell - vec2(6.0, 2.0)) * 3.0;
        if place.length() < 5.0 || chance(cell, 1) < 0.15 {
            continue;
        }
        let height = (0.6 + 0.2 * (place.y + 6.0).min(16.0)) * (0.5 + chance(cell, 2));
        let width = 1.3 + 0.7 * chance(cell, 3);
        let [foot, top] = [0.0, height].map(|y| [place.x, y, place.y]);
        if chance(cell, 4) < 0.25 {
            let profile = [(0.55, 0.0), (0.42, 0.3), (0.2, 0.45)];
            let profile = profile.map(|(radius, y)| (radius * width, height + y * width));
            solids.turned(
                &stone,
                foot,
                12,
                &[(0.55 * width, 0.0), profile[0], profile[1], profile[2]],
            );
        } else {
            solids.block(&stone, foot, [width, height, width]);
            solids.block(&stone, top, [0.55 * width, 0.25 * height, 0.55 * width]);
        }
    }
    solids.build(graph, named("Towers", [0.0; 3]))
}

/// A black metal ball in tilted rings: separate, rotated objects under one line.
fn monument(graph: &mut Graph) {
    let mut upward = Scanline::default();
    *upward.direction = [0.0, 1.0, 0.0].into();
    (*upward.line_color, *upward.trail_color) = (color(0xFF_E8A0), color(0xC8_4808));
    (*upward.speed, *upward.interval) = (0.4, 1.5);
    (*upward.line_size, *upward.trail_size) = (0.04, 0.5);
    (*upward.metallic, *upward.smoothness) = (1.0, 0.7);
    let root =
        PivotBuilder::new(named("Monument", [0.0, 2.5, 0.0]).with_script(upward)).build(graph);
    let ring = |radius| SurfaceData::make_torus(radius, 0.11, 8, 40, &Matrix4::identity());
    let parts = [
        (
            "Ball",
            SurfaceData::make_sphere(20, 20, 1.15, &Matrix4::identity()),
            [0.0, 0.0],
        ),
        ("Inner ring", ring(1.65), [0.15, 0.45]),
        ("Outer ring", ring(2.15), [-0.1, -0.35]),
    ];
    for (name, shape, [pitch, roll]) in parts {
        let part = mesh(graph, named(name, [0.0; 3]), shape, paint(0));
        graph[part].set_rotation_angles(pitch, 0.0, roll);
        graph.link_nodes(part, root);
    }
}

fn tour(play: &mut Play, album: &mut Album) -> Result<()> {
    album.shoot(play.step(seconds(1.5)), "lines")?;
    album.shoot(play.step(seconds(1.6)), "sonar")
}
