//! A drone in a recorded living room.

mod film;
mod room;

use super::{
    Demo,
    staging::{captions, indoors, sun},
};
use crate::{Result, assets::Assets, tour::Album};
use duskline::{
    grounding::{self, ArCamera},
    play::{KeyCode, Play, seconds},
};
use fyrox::scene::Scene;

pub const DEMO: Demo = Demo {
    name: "grounding",
    build,
    update: None,
    tour,
};

fn build(assets: &Assets) -> Result<Scene> {
    let recording = film::shoot(assets)?;
    let mut scene = indoors(0x90_9090);
    let graph = &mut scene.graph;
    let camera = grounding::ar_camera(graph);
    let start = film::camera_at(0);
    graph[camera].set_position(start.translation.vector);
    graph[camera].set_rotation(start.rotation);
    let script = graph.try_get_script_of_mut::<ArCamera>(camera)?;
    (*script.recording, *script.normal_brightness) = (recording.into(), 0.27);

    let drone = grounding::drone(graph);
    graph[drone].set_position_xyz(0.45, 0.55, 0.25);
    sun(graph, room::LIGHT_FROM, 0xFF_FFFF, 1.6);
    captions(
        graph,
        "Land the drone on the floor and on the table",
        "[WASD] Fly      [Space] Up      [Shift] Down",
    );
    Ok(scene)
}

fn tour(play: &mut Play, album: &mut Album) -> Result<()> {
    use KeyCode::*;
    play.script("AR Camera", |camera: &mut ArCamera| {
        *camera.show_planes = true
    });
    album.shoot(play.step(seconds(1.0)), "planes")?;
    play.script("AR Camera", |camera: &mut ArCamera| {
        *camera.show_planes = false
    });
    album.shoot(play.step(seconds(2.5)), "hovering")?;
    album.shoot(play.hold(ShiftLeft, seconds(1.0)), "on-the-floor")?;
    play.hold(Space, seconds(0.9))
        .hold(KeyW, seconds(0.25))
        .hold(KeyD, seconds(1.2));
    album.shoot(
        play.step(seconds(0.5)).hold(ShiftLeft, seconds(0.8)),
        "on-the-table",
    )?;
    album.shoot(play.step(seconds(4.0)), "lights-out")
}
