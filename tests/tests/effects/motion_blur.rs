use duskline::{
    grounding::MotionBlur,
    play::{Play, RgbaImage},
};
use fyrox::{
    core::{algebra::Vector3, color::Color},
    graph::SceneGraph,
    scene::Scene,
};
use image::buffer::ConvertBuffer;

use crate::{ar_picture::test_card, set::*};

/// A white square on a black floor. Its edge at X = 1 is at column 60.
fn square(blur: MotionBlur) -> Scene {
    let mut scene = from_above(255);
    floor(&mut scene, Color::BLACK);
    block(
        &mut scene.graph,
        at("Square", [0.0; 3]),
        [2.0, 0.1, 2.0],
        Color::WHITE,
    );
    let (camera, _) = scene.graph.find_by_name_from_root("Camera").unwrap();
    scene.graph[camera].add_script(blur);
    scene
}

/// Moves the camera `step` metres in one step, to end above the origin.
pub fn arrive(play: &mut Play, step: f32, is_cut: bool) -> RgbaImage {
    let camera = play.teleport("Camera", [-step, 10.0, 0.0]).node("Camera");
    play.scene(|scene| {
        scene.graph[camera].set_position(Vector3::y() * 10.0);
        if is_cut {
            scene.graph[camera]
                .try_get_script_mut::<MotionBlur>()
                .unwrap()
                .cut();
        }
    });
    play.step(1).screenshot()
}

#[test]
fn four_samples_span_the_way_moved_while_the_shutter_is_open() {
    let mut play = start(square(MotionBlur::default()));
    let sharp = play.screenshot();
    // 0.4 m is 8 pixels, so the samples are 1 and 3 pixels to either side.
    let blurred = arrive(&mut play, 0.4, false);
    for column in 50..70 {
        let taps = [-3, -1, 1, 3].map(|offset| f32::from(sharp[((column + offset) as u32, 60)][1]));
        assert_near(
            blurred[(column as u32, 60)][1],
            taps.iter().sum::<f32>() / 4.0,
            1.0,
            column,
        );
    }
    assert_eq!(
        blurred[(80, 38)],
        sharp[(80, 38)],
        "it smears across the motion"
    );
    assert_eq!(
        difference(&play.step(1).screenshot(), &sharp),
        0,
        "a still camera"
    );
}

#[test]
fn a_turn_smears_each_way_round_the_middle() {
    let mut play = start(square(MotionBlur::default()));
    let (sharp, camera) = (play.screenshot(), play.node("Camera"));
    let level_view = play.scene(|scene| **scene.graph[camera].local_transform().rotation());
    for roll in [0.2, 0.0] {
        let roll = fyrox::core::algebra::UnitQuaternion::new(Vector3::z() * roll);
        play.scene(|scene| scene.graph[camera].set_rotation(level_view * roll));
        play.step(1);
    }
    let blurred = play.screenshot();
    // The middle of a side slides along itself, and its ends swing across it.
    assert_eq!(blurred[(61, 60)], sharp[(61, 60)]);
    assert!(blurred[(59, 43)][1] > sharp[(59, 43)][1] + 30);
}

#[test]
fn the_same_speed_smears_alike_at_any_frame_rate() {
    let at_rate = |rate: f32| {
        let mut play = start_with_step(square(MotionBlur::default()), 1.0 / rate);
        arrive(&mut play, 24.0 / rate, false)
    };
    let usual = at_rate(60.0);
    assert!(
        (100..140).contains(&usual[(59, 60)][1]),
        "it is not blurred"
    );
    assert!(difference(&usual, &at_rate(20.0)) <= 1);
    assert!(difference(&usual, &at_rate(240.0)) <= 1);
}

#[test]
fn a_cut_is_sharp() {
    let mut play = start(square(MotionBlur::default()));
    let sharp = play.screenshot();
    assert_eq!(
        difference(&arrive(&mut play, 3.0, false), &sharp),
        0,
        "a long jump"
    );
    assert_eq!(
        difference(&arrive(&mut play, 0.4, true), &sharp),
        0,
        "a jump that is declared"
    );
}

#[test]
fn over_a_camera_picture_only_objects_smear_and_they_do_between_frames() {
    let mut scene = empty(255);
    block(
        &mut scene.graph,
        at("Square", [0.0; 3]),
        [2.0, 0.01, 2.0],
        Color::WHITE,
    );
    let mut earlier = frame(test_card(), Vec::new());
    (earlier.time, earlier.pose.position[0]) = (-1.0 / 20.0, -1.2);
    let feed = tracked_camera(&mut scene, earlier.clone());
    let mut play = start(scene);

    feed.send(frame(test_card(), Vec::new())).unwrap();
    let (blurred, card): (_, RgbaImage) = (play.step(1).screenshot(), test_card().convert());
    let white = f32::from(blurred[(80, 60)][1]);
    for (column, share) in [(20, 0.0), (56, 0.0), (57, 0.25), (59, 0.5)] {
        let expected = f32::from(card[(column, 60)][1]) * (1.0 - share) + white * share;
        assert_near(blurred[(column, 60)][1], expected, 2.0, column);
    }
    assert!((0..WIDTH).all(|column| blurred[(column, 30)][2].abs_diff(card[(column, 30)][2]) <= 1));
    assert_eq!(difference(&play.step(2).screenshot(), &blurred), 0);

    feed.send(earlier).unwrap();
    play.step(1);
    feed.send(duskline::grounding::TrackedFrame {
        cut: true,
        ..frame(test_card(), Vec::new())
    })
    .unwrap();
    assert_near(
        play.step(1).screenshot()[(59, 60)][1],
        card[(59, 60)][1].into(),
        1.0,
        "after a cut",
    );
}
