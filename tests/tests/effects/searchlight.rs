use duskline::{
    play::RgbaImage,
    searchlight::{Cover, Follow, Searchlight},
};
use fyrox::{
    core::{algebra::Vector2, color::Color},
    scene::{Scene, dim2::rectangle::RectangleBuilder, pivot::PivotBuilder, sprite::SpriteBuilder},
};

use crate::set::*;

fn light_at(x: f32, y: f32) -> Searchlight {
    let mut light = Searchlight::default();
    light.aim_at(Vector2::new(x, y));
    light
}

/// An evenly lit floor, under a "Light" node with these scripts.
fn lit_by(lights: impl IntoIterator<Item = Searchlight>) -> Scene {
    let mut scene = from_above(150);
    floor(&mut scene, Color::WHITE);
    let base = lights
        .into_iter()
        .fold(at("Light", [0.0; 3]), |base, light| base.with_script(light));
    PivotBuilder::new(base).build(&mut scene.graph);
    scene
}

/// The middle and the two diameters, in pixels, of what is more than half lit.
pub fn circle(picture: &RgbaImage) -> ([f32; 2], [f32; 2]) {
    let brightest = picture.pixels().map(|pixel| pixel[1]).max().unwrap();
    let lit = picture
        .enumerate_pixels()
        .filter(|(_, _, pixel)| pixel[1] > brightest / 4 * 3);
    let (mut min, mut max) = ([f32::MAX; 2], [f32::MIN; 2]);
    for (x, y, _) in lit {
        min = [min[0].min(x as f32), min[1].min(y as f32)];
        max = [max[0].max(x as f32 + 1.0), max[1].max(y as f32 + 1.0)];
    }
    (
        [0, 1].map(|axis| (min[axis] + max[axis]) / 2.0),
        [0, 1].map(|axis| max[axis] - min[axis]),
    )
}

#[track_caller]
fn assert_circle(picture: &RgbaImage, middle: [f32; 2], diameter: f32) {
    let found = circle(picture);
    for (axis, middle) in middle.into_iter().enumerate() {
        assert_near(found.0[axis], middle, 1.0, ("middle", axis));
        assert_near(found.1[axis], diameter, 1.5, ("diameter", axis));
    }
}

fn sharp(mut light: Searchlight) -> Searchlight {
    *light.edge_width = 0.0;
    light
}

#[test]
fn every_pixel_follows_the_formula_and_lights_add_up() {
    let mut play = start(lit_by([]));
    let plain = play.screenshot();
    let (mut warm, mut strong) = (light_at(0.4, 0.5), light_at(0.6, 0.4));
    (*warm.color, *warm.ambient) = (Color::opaque(255, 128, 0), 0.1);
    (
        *strong.intensity,
        *strong.radius,
        *strong.edge_width,
        *strong.ambient,
    ) = (1.5, 0.1, 0.2, 0.3);
    let picture = play.change_scene(lit_by([warm, strong])).screenshot();

    for (column, row, pixel) in picture.enumerate_pixels() {
        let from = |x: f32, y: f32| {
            (column as f32 + 0.5 - x * 160.0).hypot(row as f32 + 0.5 - y * 120.0) / 120.0
        };
        for (channel, color) in [1.0, (128.0_f32 / 255.0).powf(2.2), 0.0]
            .into_iter()
            .enumerate()
        {
            let light = 0.1
                + (1.0 - smoothstep(0.2, 0.3, from(0.4, 0.5))) * (color - 0.1_f32).max(0.0)
                + (1.0 - smoothstep(0.1, 0.3, from(0.6, 0.4))) * 1.4;
            let expected = srgb(linear(plain[(column, row)][channel]) * light);
            assert_near(pixel[channel], expected, 1.0, (column, row, channel));
        }
    }
}

#[test]
fn the_circle_stays_round_through_a_resize_and_a_new_context() {
    let mut play = start(lit_by([sharp(light_at(0.5, 0.25))]));
    assert_circle(&play.screenshot(), [80.0, 30.0], 48.0);
    assert_circle(&play.resize(240, 100).screenshot(), [120.0, 25.0], 40.0);
    assert_circle(&play.resize(90, 180).screenshot(), [45.0, 45.0], 72.0);
    let picture = play
        .destroy_graphics()
        .create_graphics()
        .step(1)
        .screenshot();
    assert_circle(&picture, [45.0, 45.0], 72.0);
}

#[test]
fn a_weak_light_is_never_darker_than_the_ambient() {
    let mut light = light_at(0.5, 0.5);
    (*light.ambient, *light.intensity) = (0.5, 0.1);
    let picture = start(lit_by([light])).screenshot();
    assert_near(
        level(&picture, 0.0, 0.0),
        level(&picture, 3.0, 2.0).into(),
        1.0,
        "the middle",
    );
}

#[test]
fn it_follows_the_mouse_a_node_or_code() {
    let mut scene = lit_by([sharp(Searchlight::default())]);
    let target = PivotBuilder::new(at("Target", [2.0, 0.0, -1.0])).build(&mut scene.graph);
    let mut play = start(scene);
    assert_circle(&play.screenshot(), [80.0, 60.0], 48.0);
    assert_circle(
        &play.move_mouse(110.0, 40.0).step(1).screenshot(),
        [110.0, 40.0],
        48.0,
    );

    play.script("Light", |it: &mut Searchlight| {
        (*it.follow, *it.target) = (Follow::Node, target.to_base())
    });
    assert_circle(&play.screenshot(), [40.0, 80.0], 48.0);
    assert_circle(
        &play.teleport("Target", [-1.0, 0.0, 1.0]).screenshot(),
        [100.0, 40.0],
        48.0,
    );

    play.script("Light", |it: &mut Searchlight| {
        it.aim_at(Vector2::new(0.25, 0.5))
    });
    assert_circle(&play.screenshot(), [40.0, 60.0], 48.0);
}

#[test]
fn on_a_wide_picture_it_is_round_and_leaves_the_rest_alone() {
    let mut light = sharp(light_at(0.25, 0.5));
    (*light.cover, *light.radius) = (Cover::Picture, 0.4);
    let level_turn = [std::f32::consts::FRAC_PI_2, 0.0, 0.0];
    let build = |is_flat: bool| {
        let mut scene = from_above(255);
        floor(&mut scene, Color::repeat_opaque(70));
        let base = placed("Picture", [0.0, 1.0, 0.0], level_turn).with_script(light.clone());
        let picture = match is_flat {
            true => RectangleBuilder::new(base)
                .build(&mut scene.graph)
                .to_base(),
            false => block(&mut scene.graph, base, [1.0, 1.0, 0.01], Color::WHITE),
        };
        scene.graph[picture].set_scale_xyz(6.0, 2.0, 1.0);
        scene
    };

    let mut play = start(lit_by([]));
    for is_flat in [true, false] {
        let picture = play.change_scene(build(is_flat)).screenshot();
        assert_circle(&picture, [50.0, 60.0], 32.0);
        // A lit mesh keeps its faint reflection of the ambient light.
        let dark = light_of(level(&picture, -2.0, 0.0));
        assert_near(
            dark,
            0.05,
            if is_flat { 0.002 } else { 0.015 },
            "the dark part",
        );

        play.script("Picture", |it: &mut Searchlight| *it.follow = Follow::Mouse);
        assert_circle(
            &play.move_mouse(100.0, 62.0).step(1).screenshot(),
            [100.0, 62.0],
            32.0,
        );

        play.script("Picture", |it: &mut Searchlight| *it.ambient = 1.0);
        assert_eq!(
            level(&play.screenshot(), 0.0, 2.0),
            level(&picture, 0.0, 2.0)
        );
    }
}

#[test]
fn on_a_sprite_it_follows_the_formula() {
    let mut scene = from_above(0);
    let mut light = light_at(0.25, 0.75);
    *light.cover = Cover::Picture;
    SpriteBuilder::new(at("Sprite", [0.0; 3]).with_script(light))
        .with_size(4.0)
        .build(&mut scene.graph);
    let picture = start(scene).screenshot();
    for (column, row) in (40..120).flat_map(|column| (20..100).map(move |row| (column, row))) {
        let from = (column as f32 + 0.5 - 60.0).hypot(row as f32 + 0.5 - 80.0) / 80.0;
        let light = 0.05 + 0.95 * (1.0 - smoothstep(0.2, 0.3, from));
        assert_near(
            picture[(column, row)][1],
            tone_mapped(light),
            2.0,
            (column, row),
        );
    }
}
