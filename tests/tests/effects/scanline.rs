use duskline::{
    baked::{BakedLight, LightMode, Preset},
    play::{RgbaImage, seconds},
    scanline::{self, Reach, Scanline, Sweep},
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        math::TriangleDefinition,
    },
    scene::{
        Scene,
        camera::CameraBuilder,
        dim2::rectangle::RectangleBuilder,
        mesh::{
            MeshBuilder, RenderPath,
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::AnimatedVertex,
        },
        pivot::PivotBuilder,
    },
};

use crate::set::*;

/// The default script with a line that is wide enough to measure.
pub fn wide() -> Scanline {
    let mut script = Scanline::default();
    *script.line_size = 0.2;
    *script.line_color = Color::repeat_opaque(200);
    script
}

/// The glow of [`wide`] at `d` behind a line's front, or `None` within a pixel of a sharp edge.
pub fn glow(d: f32, spacing: f32) -> Option<f32> {
    let (line, trail) = ((200.0_f32 / 255.0).powf(2.2), (77.0_f32 / 255.0).powf(2.2));
    let is_edge = [0.0, 0.2, spacing]
        .iter()
        .any(|edge| (d - edge).abs() < 0.051);
    let glow = f32::from(d <= 0.2) * line + trail * (1.0 - smoothstep(0.2, 1.2, d));
    (!is_edge).then_some(if d < 0.0 { 0.0 } else { glow })
}

/// Holds every pixel for which `expected` gives a glow at X and Z to that glow.
#[track_caller]
fn assert_glow(picture: &RgbaImage, expected: impl Fn(f32, f32) -> Option<f32>) {
    let mut on_lines = 0;
    for (column, row, pixel) in picture.enumerate_pixels() {
        let (x, z) = ground(column, row);
        if let Some(glow) = expected(x, z) {
            // The engine's frame has 10 bits, and one step of it is several levels near black.
            let step = tone_mapped(glow + 1.0 / 1023.0) - tone_mapped(glow);
            assert_near(pixel[1], tone_mapped(glow), 1.5 + step, (x, z));
            on_lines += u32::from(glow > 0.5);
        }
    }
    assert!(
        on_lines > 20,
        "only {on_lines} pixels of a line were checked"
    );
}

fn floor_with(script: Scanline) -> Scene {
    let mut scene = from_above(0);
    let floor = floor(&mut scene, Color::WHITE);
    scene.graph[floor].add_script(script);
    scene
}

/// A line along +X, `time` seconds after the start.
fn along_x(time: f32) -> impl Fn(f32, f32) -> Option<f32> {
    move |x, _| glow((time - x).rem_euclid(2.0), 2.0)
}

/// A scene with steps of no length, once its clock has been moved on by `time`.
fn at_time(scene: Scene, time: f32) -> duskline::play::Play {
    let mut play = start_with_step(scene, 0.0);
    play.plugin(|paced: &mut Paced| paced.dt = time);
    play.step(1).plugin(|paced: &mut Paced| paced.dt = 0.0);
    play
}

#[test]
fn lines_are_where_the_formula_puts_them_on_black_and_on_metal() {
    let mut play = at_time(floor_with(wide()), 0.7);
    assert_glow(&play.screenshot(), along_x(0.7));

    play.script("Floor", |it: &mut Scanline| *it.metallic = 1.0);
    assert_glow(&play.screenshot(), along_x(0.7));

    play.script("Floor", |it: &mut Scanline| {
        *it.direction = Vector3::new(-3.0, 0.0, 4.0);
        (*it.speed, *it.interval) = (2.0, 1.5);
    });
    assert_glow(&play.screenshot(), |x, z| {
        glow((1.4 + 0.6 * x - 0.8 * z).rem_euclid(3.0), 3.0)
    });
}

#[test]
fn the_interval_is_in_seconds_of_game_time_and_a_pause_holds_it() {
    let mut play = start(floor_with(wide()));
    let first = play.screenshot();
    assert_eq!(difference(&first, &play.screenshot()), 0);
    assert!(difference(&first, &play.step(seconds(1.0)).screenshot()) > 100);

    play.script("Floor", |it: &mut Scanline| *it.paused = true);
    play.step(17)
        .script("Floor", |it: &mut Scanline| *it.paused = false);
    play.scene(|scene| *scene.enabled = false);
    play.step(23).scene(|scene| *scene.enabled = true);
    assert!(difference(&first, &play.step(seconds(1.0)).screenshot()) <= 1);

    play.destroy_graphics().create_graphics();
    set_fxaa(&mut play, false);
    assert!(difference(&first, &play.screenshot()) <= 1);
}

#[test]
fn it_is_the_same_after_ten_hours() {
    let mut play = at_time(floor_with(Scanline::default()), 0.7);
    let young = play.screenshot();
    play.plugin(|paced: &mut Paced| paced.dt = 36.0);
    assert_eq!(difference(&young, &play.step(1000).screenshot()), 0);
}

#[test]
fn speed_zero_gives_one_standing_line() {
    let mut script = wide();
    (*script.speed, *script.offset) = (0.0, 1.0);
    let picture = start(floor_with(script)).step(30).screenshot();
    assert_glow(&picture, |x, _| glow(1.0 - x, f32::MAX));
}

#[test]
fn one_line_runs_over_separate_rotated_and_skinned_objects_and_no_others() {
    let mut scene = from_above(0);
    floor(&mut scene, Color::WHITE);
    let turned = placed("Turned", [0.0, 1.0, 2.0], [0.1, 0.05, 0.1]).with_script(wide());
    block(&mut scene.graph, turned, [7.0, 0.5, 1.6], Color::RED);

    // Its bone carries it from far away to the middle of the view.
    let bone = PivotBuilder::new(at("Bone", [0.0, 1.0, -50.0])).build(&mut scene.graph);
    let corners =
        [[-3.0, 49.5], [-3.0, 50.5], [3.0, 50.5], [3.0, 49.5]].map(|[x, z]| AnimatedVertex {
            position: Vector3::new(x, 0.0, z),
            normal: Vector3::y(),
            tangent: [1.0, 0.0, 0.0, 1.0].into(),
            bone_weights: [1.0, 0.0, 0.0, 0.0],
            ..Default::default()
        });
    let triangles = TriangleBuffer::new(vec![
        TriangleDefinition([0, 1, 2]),
        TriangleDefinition([0, 2, 3]),
    ]);
    let skin = SurfaceData::new(VertexBuffer::new(4, corners.to_vec()).unwrap(), triangles);
    let skin =
        SurfaceBuilder::new(SurfaceResource::new_embedded(skin)).with_bones(vec![bone.to_base()]);
    MeshBuilder::new(at("Skinned", [0.0; 3]).with_script(wide()))
        .with_surfaces(vec![skin.build()])
        .build(&mut scene.graph);
    block(
        &mut scene.graph,
        at("In front", [0.5, 2.0, 0.0]),
        [1.0, 0.1, 1.2],
        Color::WHITE,
    );

    assert_glow(&at_time(scene, 0.7).screenshot(), |x, z| match (x, z) {
        (0.0..1.0, -0.5..0.5) | (_, ..-0.5) | (_, 0.5..0.9) => Some(0.0),
        (-3.0..3.0, -0.5..0.5 | 1.6..2.4) => along_x(0.7)(x, z),
        _ => None,
    });
}

#[test]
fn the_surface_is_lit_with_its_own_albedo_or_keeps_its_material() {
    let mut script = wide();
    (*script.speed, *script.offset) = (0.0, -100.0);
    let mut scene = floor_with(script);
    sun(&mut scene, 0.8);
    let mut play = start(scene);
    let black = level(&play.screenshot(), 0.0, 0.0);

    play.script("Floor", |it: &mut Scanline| *it.reach = Reach::Node);
    let kept = level(&play.screenshot(), 0.0, 0.0);
    assert!(black < 15 && kept > 120, "{black} and {kept}");

    play.script("Floor", |it: &mut Scanline| {
        (*it.reach, *it.smoothness) = (Reach::Surface, 0.0);
        *it.albedo_texture = Some(fyrox::resource::texture::PURE_COLOR.resource());
    });
    assert_near(
        level(&play.screenshot(), 0.0, 0.0),
        kept.into(),
        1.0,
        "a white texture",
    );
}

#[test]
fn a_fired_pulse_sweeps_every_material_and_then_ends() {
    let mut scene = from_above(0);
    block(
        &mut scene.graph,
        at("Deferred", [2.0, -0.5, 0.0]),
        [4.0, 1.0, 8.0],
        Color::WHITE,
    );
    let forward = block(
        &mut scene.graph,
        at("Forward", [-2.0, -0.5, 2.0]),
        [4.0, 1.0, 4.0],
        Color::BLACK,
    );
    scene.graph[forward]
        .as_mesh_mut()
        .set_render_path(RenderPath::Forward);
    let flat = placed(
        "2D",
        [-2.0, 0.0, -2.0],
        [std::f32::consts::FRAC_PI_2, 0.0, 0.0],
    );
    let flat = RectangleBuilder::new(flat)
        .with_color(Color::BLACK)
        .build(&mut scene.graph);
    scene.graph[flat].set_scale_xyz(4.0, 4.0, 1.0);
    let mut script = wide();
    (*script.reach, *script.sweep, *script.speed, *script.range) =
        (Reach::Level, Sweep::Pulse, 2.0, 8.0);
    let sonar =
        PivotBuilder::new(at("Sonar", [0.5, 0.0, 0.0]).with_script(script)).build(&mut scene.graph);

    let mut play = start(scene);
    let quiet = play.screenshot();
    assert!(play.scene(|scene| scanline::fire(&mut scene.graph, sonar)));
    // The pulse stays where it was fired.
    play.teleport("Sonar", [-3.0, 0.0, 0.0])
        .step(seconds(1.25) - 2);
    assert_glow(&play.screenshot(), |x, z| {
        glow(2.5 - Vector2::new(x - 0.5, z).norm(), f32::MAX)
    });

    assert_eq!(difference(&quiet, &play.step(seconds(3.5)).screenshot()), 0);
    assert_eq!(
        play.script("Sonar", |it: &mut Scanline| it.pulses().count()),
        0
    );
}

#[test]
fn distant_lines_do_not_shimmer() {
    let mut scene = empty(0);
    let mut script = Scanline::default();
    (*script.direction, *script.trail_color) = (Vector3::z(), Color::BLACK);
    (*script.line_size, *script.interval) = (0.1, 1.0);
    let base = at("Floor", [0.0, -0.5, 0.0]).with_script(script);
    block(&mut scene.graph, base, [400.0, 1.0, 400.0], Color::WHITE);
    CameraBuilder::new(at("Camera", [0.0, 4.0, 0.0])).build(&mut scene.graph);

    let mut play = start(scene);
    for _ in 0..5 {
        let picture = play.step(7).screenshot();
        // In these rows a pixel spans more than a metre, and a tenth of each metre glows.
        for row in 64..74 {
            assert_near(picture[(80, row)][1], tone_mapped(0.1), 2.0, row);
        }
    }
}

#[test]
fn a_line_adds_its_glow_to_a_baked_surface() {
    let mut script = wide();
    (*script.reach, *script.speed, *script.offset) = (Reach::Node, 0.0, 1.0);
    let mut scene = from_above(0);
    let floor = block(
        &mut scene.graph,
        at("Floor", [0.0, -0.05, 0.0]),
        [8.0, 0.1, 6.0],
        Color::WHITE,
    );
    let sun = sun(&mut scene, 0.9);
    scene.graph[sun].add_script(BakedLight::new(LightMode::Baked));
    duskline_editor::bake::bake_in_memory(&mut scene, Preset::Draft).unwrap();
    // With the sun gone, all light comes from the lightmap.
    scene.graph[sun].set_visibility(false);
    let mut play = start(scene);
    let baked = play.screenshot();
    assert!(level(&baked, 0.0, 0.0) > 100, "the bake does not show");

    play.scene(|scene| scene.graph[floor].add_script(script));
    let picture = play.step(1).screenshot();
    for column in 20..140 {
        if let Some(glow) = glow(1.0 - ground(column, 60).0, f32::MAX) {
            let expected = tone_mapped(light_of(baked[(column, 60)][1]) + glow);
            assert_near(picture[(column, 60)][1], expected, 2.0, column);
        }
    }

    play.script("Floor", |it: &mut Scanline| *it.reach = Reach::Surface);
    assert_glow(&play.screenshot(), |x, _| {
        glow(1.0 - x, f32::MAX).filter(|&glow| glow > 0.5)
    });
    assert!(
        level(&play.screenshot(), 2.0, 0.0) < 20,
        "its own albedo is black"
    );
}
