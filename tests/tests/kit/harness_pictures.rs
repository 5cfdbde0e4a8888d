//! `Play` itself, with graphics.

use crate::harness::probe_scene;
use duskline::play::{KeyCode, Play, RgbaImage};
use fyrox::{
    asset::untyped::ResourceKind,
    core::{algebra::Vector3, color::Color, uuid::Uuid},
    gui::{UserInterface, border::BorderBuilder, brush::Brush, widget::WidgetBuilder},
    material::{
        Material, MaterialResource,
        shader::{ShaderResource, ShaderResourceExtension},
    },
    scene::{
        Scene,
        base::BaseBuilder,
        camera::{CameraBuilder, OrthographicProjection, Projection},
        dim2::rectangle::RectangleBuilder,
        transform::TransformBuilder,
    },
};

/// A square of side 1 on black, in the upper half of a view that is 4 high.
fn square(material: Material) -> Scene {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    scene.rendering_options.ambient_lighting_color = Color::WHITE;
    let projection = OrthographicProjection {
        vertical_size: 2.0,
        ..Default::default()
    };
    CameraBuilder::new(BaseBuilder::new())
        .with_projection(Projection::Orthographic(projection))
        .build(&mut scene.graph);
    let place = TransformBuilder::new().with_local_position(Vector3::new(0.0, 1.0, 1.0));
    RectangleBuilder::new(BaseBuilder::new().with_local_transform(place.build()))
        .with_material(MaterialResource::new_embedded(material))
        .build(&mut scene.graph);
    scene
}

fn start() -> Play {
    Play::setup()
        .graphics(128, 64)
        .start(square(Material::standard_2d()))
}

/// The width and height of what is lit, and its top row.
fn lit(picture: &RgbaImage) -> (u32, u32, u32) {
    let lit = || {
        picture
            .enumerate_pixels()
            .filter(|(_, _, pixel)| pixel[0] > 128)
    };
    let (xs, ys) = (|| lit().map(|p| p.0), || lit().map(|p| p.1));
    let top = ys().min().expect("nothing is lit");
    let width = xs().max().unwrap() - xs().min().unwrap() + 1;
    (width, ys().max().unwrap() - top + 1, top)
}

#[test]
fn a_screenshot_is_upright_and_follows_a_resize() {
    let mut play = start();
    let picture = play.screenshot();
    assert_eq!(
        (picture.dimensions(), lit(&picture)),
        ((128, 64), (16, 16, 8))
    );
    let picture = play.resize(96, 128).screenshot();
    assert_eq!(
        (picture.dimensions(), lit(&picture)),
        ((96, 128), (32, 32, 16))
    );
}

#[test]
fn a_new_graphics_context_or_scene_gives_the_same_picture() {
    let mut play = start();
    let before = play.screenshot();
    play.destroy_graphics().step(3).create_graphics().step(1);
    assert!(play.screenshot() == before);
    assert!(
        play.change_scene(square(Material::standard_2d()))
            .screenshot()
            == before
    );
}

#[test]
fn only_the_frames_asked_for_are_drawn() {
    let mut play = start();
    let scenes_drawn = |play: &mut Play| {
        play.context(|ctx, _| {
            ctx.graphics_context
                .as_initialized_ref()
                .renderer
                .scene_data_map
                .len()
        })
    };
    assert_eq!(scenes_drawn(play.step(30)), 0);
    assert_eq!(play.time_frames(3).len(), 3);
    assert_eq!(scenes_drawn(&mut play), 1);
}

#[test]
fn interfaces_are_blended_in_on_request() {
    let mut play = start();
    play.context(|ctx, _| {
        let mut ui = UserInterface::new([128.0, 64.0].into());
        let veil = Brush::Solid(Color::from_rgba(0, 0, 255, 128));
        let widget = WidgetBuilder::new().with_width(128.0).with_height(32.0);
        BorderBuilder::new(widget.with_background(veil.into())).build(&mut ui.build_ctx());
        ctx.user_interfaces.add(ui);
    });
    let (bare, veiled) = (play.step(2).screenshot(), play.screenshot_with_ui());
    assert_eq!(veiled[(64, 48)], bare[(64, 48)]);
    assert!(veiled[(64, 16)][0].abs_diff(bare[(64, 16)][0] / 2) <= 2);
    assert!(veiled[(10, 16)][2].abs_diff(128) <= 2);
}

#[test]
#[should_panic(expected = "Failed to compile")]
fn a_shader_that_does_not_compile_fails_the_test() {
    let source = r#"(name: "Broken", resources: [], passes: [(name: "Forward",
        vertex_shader: "void main() { nonsense }", fragment_shader: "void main() {}")])"#;
    let shader = ShaderResource::from_str(Uuid::new_v4(), source, ResourceKind::Embedded).unwrap();
    start()
        .change_scene(square(Material::from_shader(shader)))
        .draw();
}

#[test]
#[should_panic(expected = "out of fuel")]
fn a_scripts_error_fails_a_test_with_graphics() {
    start().change_scene(probe_scene()).hold(KeyCode::KeyX, 1);
}

#[test]
#[should_panic(expected = "already has a game with graphics")]
fn a_second_game_with_graphics_is_refused_and_does_not_hang() {
    let _games = (start(), start());
}
