//! Each effect together with line of sight. A hidden guard must change no pixel.

use duskline::{
    grounding::{self, MotionBlur},
    layers::{LayerId, OnLayer},
    play::{Play, RgbaImage},
    scanline::{Reach, Scanline, Sweep},
    searchlight::Searchlight,
    sight::LightCaster,
};
use duskline_tests::set::blocker;
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{
        Scene,
        base::BaseBuilder,
        collider::ColliderShape,
        light::{BaseLightBuilder, point::PointLightBuilder},
        node::Node,
        pivot::PivotBuilder,
    },
};

use crate::{motion_blur::arrive, scanline::wide, searchlight::circle, set::*};

const HIDDEN: [f32; 3] = [-1.5, 0.0, -1.5];
const SEEN: [f32; 3] = [-1.5, 0.0, 1.5];
/// The edge of sight runs through his middle.
const HALF_SEEN: [f32; 3] = [-1.5, 0.0, 0.0];

/// A viewer at X = 3, whose view of all with X < 0 and Z < 0 is blocked by a wall that is not drawn.
/// The "Guard" is a pivot that holds a floating "Figure", one metre square.
fn level_with(dress: impl FnOnce(&mut Scene, Handle<Node>)) -> Play {
    let mut scene = from_above(150);
    floor(&mut scene, Color::WHITE);
    let mut viewer = LightCaster::default();
    (*viewer.radius, *viewer.falloff, *viewer.softness) = (50.0, 0.0, 0.0);
    PivotBuilder::new(at("Viewer", [3.0, 0.0, 0.0]).with_script(viewer)).build(&mut scene.graph);

    blocker(
        &mut scene.graph,
        at("Wall", [0.0, 1.0, -5.0]),
        ColliderShape::cuboid(0.05, 1.0, 5.0),
    );

    let figure = block(
        &mut scene.graph,
        at("Figure", [0.0, 1.0, 0.0]),
        [1.0, 0.2, 1.0],
        Color::RED,
    );
    let guard = at("Guard", SEEN)
        .with_script(OnLayer::new(LayerId::LIGHT_ONLY))
        .with_child(figure);
    let guard = PivotBuilder::new(guard).build(&mut scene.graph);
    dress(&mut scene, guard.to_base());
    start(scene)
}

/// Checks that the guard changes the picture in sight and not out of it, and that nothing of him
/// shows in the dark when he is half seen. Returns the picture with him in sight.
#[track_caller]
fn assert_no_leak(
    mut play: Play,
    may_spill: bool,
    mut shoot: impl FnMut(&mut Play) -> RgbaImage,
) -> RgbaImage {
    let [seen, half_seen, hidden] =
        [SEEN, HALF_SEEN, HIDDEN].map(|place| shoot(play.teleport("Guard", place)));
    let guard = play.node("Guard");
    play.step(1).scene(|scene| scene.graph.remove_node(guard));
    let gone = shoot(play.step(2));
    assert!(difference(&seen, &gone) > 30, "he does not show in sight");
    assert_eq!(difference(&hidden, &gone), 0, "he shows out of sight");
    if !may_spill {
        assert!(
            difference(&half_seen, &gone) > 30,
            "his seen half does not show"
        );
        let dark =
            |picture: &RgbaImage| image::imageops::crop_imm(picture, 0, 63, WIDTH, 57).to_image();
        assert_eq!(
            difference(&dark(&half_seen), &dark(&gone)),
            0,
            "his hidden half shows"
        );
    }
    seen
}

/// One line that stands across the guard.
fn standing(reach: Reach) -> Scanline {
    let mut script = wide();
    (*script.reach, *script.speed, *script.offset) = (reach, 0.0, -1.4);
    script
}

#[test]
fn a_guards_own_scanline_is_cut_with_him() {
    let play = level_with(|scene, guard| scene.graph[guard].add_script(standing(Reach::Surface)));
    let seen = assert_no_leak(play, false, Play::screenshot);
    assert!(level(&seen, -1.5, 1.5) > 200 && level(&seen, -1.2, 1.5) < 40);
}

#[test]
fn a_line_over_the_level_is_dimmed_and_does_not_bend_over_a_hidden_guard() {
    let mut script = standing(Reach::Level);
    // On a slant, the line lies elsewhere on the guard than on the floor.
    (*script.direction, *script.offset) = ([1.0, 0.3, 0.0].into(), -1.2);
    let play = level_with(|scene, _| {
        PivotBuilder::new(BaseBuilder::new().with_script(script)).build(&mut scene.graph);
    });
    let seen = assert_no_leak(play, false, Play::screenshot);
    let [line, dimmed_line, dimmed_floor] =
        [(-1.35, 2.7), (-1.35, -2.7), (-0.7, -2.7)].map(|(x, z)| level(&seen, x, z));
    assert!(
        line > dimmed_line + 20 && dimmed_line > dimmed_floor + 10,
        "{line}, {dimmed_line}, {dimmed_floor}"
    );
}

#[test]
fn rings_from_a_hidden_guard_do_not_show() {
    let mut script = standing(Reach::Level);
    (*script.sweep, *script.offset) = (Sweep::Outward, 2.5);
    assert_no_leak(
        level_with(|scene, guard| scene.graph[guard].add_script(script)),
        true,
        Play::screenshot,
    );
}

#[test]
fn a_searchlight_does_not_follow_a_hidden_guard() {
    let play = level_with(|scene, guard| {
        let mut light = Searchlight::following(guard);
        *light.edge_width = 0.0;
        PivotBuilder::new(BaseBuilder::new().with_script(light)).build(&mut scene.graph);
    });
    let seen = assert_no_leak(play, true, Play::screenshot);
    assert_eq!(circle(&seen), ([110.0, 30.0], [48.0, 48.0]));
}

#[test]
fn a_searchlight_that_a_hidden_guard_carries_does_not_show() {
    let play = level_with(|scene, guard| {
        let torch = BaseBuilder::new().with_script(Searchlight::following(Handle::NONE));
        let torch = PivotBuilder::new(torch).build(&mut scene.graph);
        scene.graph.link_nodes(torch, guard);
    });
    assert_no_leak(play, true, Play::screenshot);
}

#[test]
fn a_searchlight_on_the_dark_shows_no_hidden_guard() {
    let play = level_with(|scene, _| {
        let mut light = Searchlight::default();
        light.aim_at([110.0 / 160.0, 0.5].into());
        (*light.radius, *light.intensity) = (0.5, 8.0);
        PivotBuilder::new(BaseBuilder::new().with_script(light)).build(&mut scene.graph);
    });
    assert_no_leak(play, false, Play::screenshot);
}

#[test]
fn a_catcher_takes_no_shadow_from_a_hidden_guard() {
    let play = level_with(|scene, _| {
        sun(scene, 0.95);
        grounding::shadow_catcher(&mut scene.graph);
    });
    let seen = assert_no_leak(play, false, Play::screenshot);
    assert_near(
        level(&seen, -0.2, 1.5),
        f32::from(level(&seen, -0.2, 2.7)) / 2.0,
        1.0,
        "his shadow",
    );
}

#[test]
fn a_catcher_takes_no_shadow_from_the_lamp_of_a_hidden_guard() {
    let play = level_with(|scene, guard| {
        let lamp = PointLightBuilder::new(BaseLightBuilder::new(at("Lamp", [0.0, 2.0, 0.0])));
        let lamp = lamp.build(&mut scene.graph);
        scene.graph.link_nodes(lamp, guard);
        block(
            &mut scene.graph,
            at("Post", [1.0, 0.5, 1.0]),
            [0.4, 1.0, 0.4],
            Color::WHITE,
        );
        grounding::shadow_catcher(&mut scene.graph);
    });
    assert_no_leak(play, true, Play::screenshot);
}

#[test]
fn motion_blur_smears_nothing_of_a_hidden_guard() {
    let play = level_with(|scene, _| {
        let (camera, _) = scene.graph.find_by_name_from_root("Camera").unwrap();
        scene.graph[camera].add_script(MotionBlur::default());
    });
    let seen = assert_no_leak(play, false, |play| arrive(play, 0.4, false));
    let [floor, edge, guard] = [-0.7, -1.0, -1.5].map(|x| level(&seen, x, 1.5));
    assert!(
        floor > edge + 30 && edge > guard + 30,
        "{floor}, {edge}, {guard}"
    );
}
