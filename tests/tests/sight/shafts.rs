//! Fans as meshes, and the two-camera set-up.

use duskline::{
    layers::{LayerId, OnLayer},
    sight::{LightCaster, SightView, add_second_camera, screen_texture_material},
};
use duskline_tests::set::*;
use fyrox::{
    core::color::Color,
    graph::SceneGraph,
    scene::mesh::{Mesh, RenderPath},
};
use glam::Vec3;

use crate::{
    flat::{flat_yard, rectangle},
    yard::*,
};

#[test]
fn the_fan_drives_a_mesh_of_any_material_wherever_that_stands() {
    let mut scene = yard(LightCaster::default().with_radius(5.0).with_team(1));
    *SightView::of_mut(&mut scene.graph).dark_color = Color::WHITE;
    let shaft = block(
        &mut scene.graph,
        at("Shaft", [100.0, 0.1, 0.0]),
        Vec3::ONE,
        Color::RED,
    );
    scene.graph[shaft].set_rotation_y(1.0);
    let mut play = show(scene);
    play.script("Eye", |it: &mut LightCaster| *it.mesh = shaft);
    let shot = Shot::take(&mut play);
    assert!(shot.is_red([1.0, 0.0, 4.0]) && !shot.is_red([-1.0, 0.0, 4.0]));
    let drawn = shot.red_pixels() as f64 / 256.0;
    assert!(
        (drawn / area(&mut play, "Eye") - 1.0).abs() < 0.03,
        "{drawn}"
    );
    assert!(Shot::take(play.teleport("Eye", [0.0, 0.0, 4.0])).is_red([-1.0, 0.0, 4.0]));
}

#[test]
fn a_second_world_shows_through_the_light_on_the_same_frame_in_its_true_colours() {
    const MEADOW: Color = Color::opaque(60, 190, 90);
    let mut plain = flat_yard();
    rectangle(
        &mut plain.graph,
        at("Meadow", [0.0, 0.0, 0.8]),
        [40.0, 40.0],
        MEADOW,
    );
    let mut play = show(plain);
    let meadow = Shot::take(&mut play).color([3.0, 4.0, 0.0]);

    let mut scene = flat_yard();
    let graph = &mut scene.graph;
    for (layer, color) in [
        (LayerId::LIGHT_ONLY, MEADOW),
        (LayerId::DARK_ONLY, Color::RED),
    ] {
        rectangle(
            graph,
            at("World", [0.0, 0.0, 0.8]).with_script(OnLayer::new(layer)),
            [40.0, 40.0],
            color,
        );
    }
    let window = mesh(
        graph,
        at("Window", [0.0, 0.0, -1.0]),
        cuboid(Vec3::ONE),
        screen_texture_material(),
    );
    graph[window]
        .cast_mut::<Mesh>()
        .unwrap()
        .set_render_path(RenderPath::Forward);
    let find = |name| graph.find_by_name_from_root(name).unwrap().0;
    let (eye, camera) = (find("Eye"), find("Camera"));
    *graph[eye].try_get_script_mut::<LightCaster>().unwrap().mesh = window;
    add_second_camera(graph, camera.transmute());

    play.change_scene(scene);
    for size in [SIDE, SIDE + 64] {
        let shot = Shot::take(play.resize(size, SIDE));
        assert!(shot.is_red([-3.0, 4.0, 0.0]));
        let seen = shot.color([3.0, 4.0, 0.0]);
        assert!(
            seen.iter().zip(meadow).all(|(a, b)| a.abs_diff(b) <= 4),
            "{seen:?}, not {meadow:?}"
        );
    }
}
