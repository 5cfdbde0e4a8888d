//! The camera picture as background, and the light that is estimated from it.

use duskline::{
    grounding::{ArCamera, EstimatedLight, RgbImage},
    play::{Play, RgbaImage, seconds},
};
use fyrox::{
    core::{algebra::Vector3, color::Color},
    scene::{Scene, sprite::SpriteBuilder},
};
use image::buffer::ConvertBuffer;

use crate::set::*;

/// Every level in every channel, with sharp edges, and different in each corner.
pub fn test_card() -> RgbImage {
    RgbImage::from_fn(WIDTH, HEIGHT, |x, y| {
        [
            (x * 8 / 5) as u8,
            (y * 255 / 119) as u8,
            (x * 37 + y * 101) as u8,
        ]
        .into()
    })
}

#[test]
fn the_picture_keeps_its_colours_behind_solid_and_clear_objects() {
    // The default sky is there to be covered.
    let mut scene = Scene::new();
    tracked_camera(&mut scene, frame(test_card(), Vec::new()));
    let mut play = start(scene);
    set_fxaa(&mut play, true);
    let card: RgbaImage = test_card().convert();
    assert!(difference(&play.screenshot(), &card) <= 1);

    play.scene(|scene| {
        block(
            &mut scene.graph,
            at("Solid", [2.0, 0.0, 0.0]),
            [1.0, 0.01, 1.0],
            Color::RED,
        );
        let smoke = SpriteBuilder::new(at("Clear", [-2.0, 0.0, 0.0])).with_size(1.0);
        smoke
            .with_color(Color::from_rgba(0, 0, 0, 128))
            .build(&mut scene.graph);
    });
    let picture = play.step(1).screenshot();
    for (column, row, pixel) in picture.enumerate_pixels() {
        let (x, z) = ground(column, row);
        if (x.abs() - 2.0).abs() > 0.5 || z.abs() > 0.5 {
            let expected = card[(column, row)];
            assert!(
                (0..3).all(|it| pixel[it].abs_diff(expected[it]) <= 1),
                "{column}, {row}: {pixel:?} for {expected:?}"
            );
        }
    }
    assert!(
        level(&picture, 2.0, 0.0) < 60,
        "the solid object is not drawn"
    );
    let through = f32::from(level(&picture, -2.0, 0.0)) / f32::from(level(&card, -2.0, 0.0));
    assert!(
        (0.5..0.85).contains(&through),
        "{through} of the picture comes through"
    );

    play.destroy_graphics().create_graphics();
    assert_eq!(difference(&play.step(1).screenshot(), &picture), 0);
}

#[test]
fn objects_stay_on_their_place_in_the_picture_at_any_window_shape() {
    let mut marked = plain([0, 0, 0]);
    for (x, y) in (90..110).flat_map(|x| (30..50).map(move |y| (x, y))) {
        marked[(x, y)] = [0, 255, 0].into();
    }
    let mut scene = empty(255);
    tracked_camera(&mut scene, frame(marked, Vec::new()));
    let cover = block(
        &mut scene.graph,
        at("Cover", [-1.0, 0.0, 1.0]),
        [1.15, 0.01, 1.15],
        Color::RED,
    );
    let mut play = start(scene);
    for (width, height) in [(160, 120), (200, 80), (100, 140)] {
        play.resize(width, height);
        for is_covered in [false, true] {
            play.scene(|scene| scene.graph[cover].set_visibility(is_covered));
            let is_green = play
                .step(1)
                .screenshot()
                .pixels()
                .any(|pixel| pixel[1] > 100);
            assert_eq!(is_green, !is_covered, "at {width} by {height}");
        }
    }
}

#[test]
fn a_table_hides_what_is_under_it() {
    let mut scene = empty(255);
    tracked_camera(
        &mut scene,
        frame(
            plain([0, 90, 0]),
            vec![plane(1, 0.7, [0.0, -1.0], [2.0, 1.0])],
        ),
    );
    block(
        &mut scene.graph,
        at("Ball", [0.0, 0.1, 0.0]),
        [2.0, 0.2, 1.0],
        Color::WHITE,
    );
    let picture = start(scene).screenshot();
    assert_eq!(level(&picture, 0.5, 0.0), 90);
    assert!(level(&picture, -0.5, 0.0) > 200);
}

#[test]
fn the_pictures_brightness_and_colour_scale_a_matt_object() {
    let mut scene = empty(0);
    sun(&mut scene, 0.7);
    let normal = srgb(0.18).round() as u8;
    let feed = tracked_camera(&mut scene, frame(plain([normal; 3]), Vec::new()));
    let base = at("Object", [0.0; 3]).with_script(EstimatedLight::default());
    block(&mut scene.graph, base, [2.0, 0.01, 2.0], Color::WHITE);
    let mut play = start(scene);
    let lambert = 0.7_f32.cos() / std::f32::consts::PI;
    let full = light_of(level(&play.screenshot(), 0.0, 0.0));
    assert_near(full, lambert, 0.05 * lambert, "a normally lit room");

    feed.send(frame(plain([60; 3]), Vec::new())).unwrap();
    let dim = light_of(level(&play.step(seconds(2.0)).screenshot(), 0.0, 0.0));
    assert_near(dim, lambert * linear(60) / 0.18, 0.005, "a dim room");

    feed.send(frame(plain([normal, 80, 40]), Vec::new()))
        .unwrap();
    let [red, green, blue, _] = play.step(seconds(2.0)).screenshot()[(80, 60)].0.map(linear);
    assert_near(green / red, linear(80) / 0.18, 0.03, "green in a warm room");
    assert_near(blue / red, linear(40) / 0.18, 0.03, "blue in a warm room");
}

#[test]
fn the_estimate_is_smoothed_and_a_trackers_own_comes_first() {
    let mut scene = empty(0);
    let mut lit = frame(plain([255; 3]), Vec::new());
    lit.light = Some([1.0, 0.5, 0.25]);
    let feed = tracked_camera(&mut scene, lit);
    let mut play = Play::start(scene);
    let light = |play: &mut Play| play.script("AR Camera", |it: &mut ArCamera| it.light());
    assert_eq!(light(&mut play), Vector3::new(1.0, 0.5, 0.25));

    feed.send(frame(plain([0; 3]), Vec::new())).unwrap();
    assert_near(
        light(play.step(seconds(0.2))).x,
        (-1.0_f32).exp(),
        1e-3,
        "after the smoothing time",
    );
}

#[test]
fn a_games_own_tracker_outlasts_a_change_to_looping() {
    let mut scene = empty(0);
    let feed = tracked_camera(&mut scene, frame(plain([255; 3]), Vec::new()));
    let mut play = Play::start(scene);
    play.script("AR Camera", |it: &mut ArCamera| *it.looped = false);
    play.step(1);
    feed.send(frame(plain([0; 3]), Vec::new())).unwrap();
    play.step(seconds(2.0));
    assert!(play.script("AR Camera", |it: &mut ArCamera| it.light().x) < 0.01);
}
