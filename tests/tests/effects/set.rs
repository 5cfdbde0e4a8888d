//! A small set seen from straight above, and the sums for what it should look like.

use std::sync::{
    Arc,
    mpsc::{Receiver, Sender, channel},
};

use duskline::{
    Duskline,
    grounding::{
        self, ArCamera, Pose, RgbImage, TrackedFrame, TrackedPlane, Tracker, TrackerError,
    },
    play::{Play, RgbaImage},
};
pub use duskline_tests::set::{at, block};
use duskline_tests::set::{camera, flat, plain_scene};
use fyrox::{
    core::{
        algebra::{Isometry3, UnitQuaternion, Vector3},
        color::Color,
        pool::Handle,
        reflect::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
    scene::{
        Scene,
        base::BaseBuilder,
        light::{BaseLightBuilder, directional::DirectionalLightBuilder},
        node::Node,
        transform::TransformBuilder,
    },
};

pub const WIDTH: u32 = 160;
pub const HEIGHT: u32 = 120;
pub const PIXELS_PER_METRE: f32 = 20.0;

/// No sky, and only an even light of this sRGB level.
pub fn empty(ambient: u8) -> Scene {
    let mut scene = plain_scene();
    scene.rendering_options.ambient_lighting_color = Color::repeat_opaque(ambient);
    scene
}

/// With a "Camera" that shows 8 by 6 metres round the origin: +X is left and +Z is up.
pub fn from_above(ambient: u8) -> Scene {
    let mut scene = empty(ambient);
    camera(&mut scene.graph, [0.0, 10.0, 0.0], 90.0, flat(3.0));
    scene
}

pub fn placed(name: &str, at: [f32; 3], turn: [f32; 3]) -> BaseBuilder {
    let transform = TransformBuilder::new()
        .with_local_position(at.into())
        .with_local_rotation(UnitQuaternion::new(Vector3::from(turn)));
    BaseBuilder::new()
        .with_name(name)
        .with_local_transform(transform.build())
}

/// A "Floor" whose top is at height 0.
pub fn floor(scene: &mut Scene, color: Color) -> Handle<Node> {
    block(
        &mut scene.graph,
        at("Floor", [0.0, -0.5, 0.0]),
        [16.0, 1.0, 16.0],
        color,
    )
}

/// A "Sun" that shines down, leaning `tilt` radians towards +X.
pub fn sun(scene: &mut Scene, tilt: f32) -> Handle<Node> {
    let light = BaseLightBuilder::new(placed("Sun", [0.0, 5.0, 0.0], [0.0, 0.0, tilt]));
    DirectionalLightBuilder::new(light)
        .build(&mut scene.graph)
        .to_base()
}

/// Starts with graphics, without FXAA, which no formula here includes, or the engine's shadows.
pub fn start(scene: Scene) -> Play {
    let mut play = Play::setup().graphics(WIDTH, HEIGHT).start(scene);
    set_fxaa(&mut play, false);
    play
}

/// As [`start`], but each step is `dt` seconds long for Duskline.
pub fn start_with_step(scene: Scene, dt: f32) -> Play {
    let setup = Play::setup().graphics(WIDTH, HEIGHT).without_duskline();
    let mut play = setup
        .plugin(move || Paced {
            inner: Duskline::default(),
            dt,
        })
        .start(scene);
    set_fxaa(&mut play, false);
    play
}

pub fn set_fxaa(play: &mut Play, fxaa: bool) {
    play.context(|ctx, _| {
        let renderer = &mut ctx.graphics_context.as_initialized_mut().renderer;
        let mut quality = renderer.get_quality_settings();
        quality.fxaa = fxaa;
        quality.csm_settings.enabled = false;
        renderer.set_quality_settings(&quality).unwrap();
    });
}

/// Duskline, with steps of another length.
#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct Paced {
    inner: Duskline,
    pub dt: f32,
}

impl Plugin for Paced {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        self.inner.register(context)
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let real = std::mem::replace(&mut context.dt, self.dt);
        let result = self.inner.update(context);
        context.dt = real;
        result
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        self.inner.before_rendering(context)
    }

    fn on_os_event(
        &mut self,
        event: &fyrox::event::Event<()>,
        context: PluginContext,
    ) -> GameResult {
        self.inner.on_os_event(event, context)
    }
}

/// World X and Z at the middle of a pixel of [`from_above`].
pub fn ground(column: u32, row: u32) -> (f32, f32) {
    let metres =
        |pixel: u32, size: u32| (size as f32 / 2.0 - pixel as f32 - 0.5) / PIXELS_PER_METRE;
    (metres(column, WIDTH), metres(row, HEIGHT))
}

/// The green level at world X and Z in a picture of [`from_above`].
pub fn level(picture: &RgbaImage, x: f32, z: f32) -> u8 {
    let pixel = |metres: f32, size: u32| (size as f32 / 2.0 - metres * PIXELS_PER_METRE) as u32;
    picture[(pixel(x, WIDTH), pixel(z, HEIGHT))][1]
}

pub fn linear(level: u8) -> f32 {
    match f32::from(level) / 255.0 {
        value @ ..=0.04045 => value / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    }
}

pub fn srgb(light: f32) -> f32 {
    255.0
        * match light.min(1.0) {
            light @ ..=0.0031308 => 12.92 * light,
            light => 1.055 * light.powf(1.0 / 2.4) - 0.055,
        }
}

/// The level that a grey of this much light gets from the engine's tone mapping.
pub fn tone_mapped(light: f32) -> f32 {
    let x = light.min(1.0);
    srgb(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14))
}

/// The light that the engine shows as a grey of this level.
pub fn light_of(level: u8) -> f32 {
    let steps = (0..=1023).map(|step| step as f32 / 1023.0);
    let miss = |light: f32| (tone_mapped(light) - f32::from(level)).abs();
    steps.min_by(|a, b| miss(*a).total_cmp(&miss(*b))).unwrap()
}

pub fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The largest difference between two pictures, in levels.
pub fn difference(a: &RgbaImage, b: &RgbaImage) -> u8 {
    a.iter()
        .zip(b.iter())
        .map(|(a, b)| a.abs_diff(*b))
        .max()
        .unwrap()
}

#[track_caller]
pub fn assert_near(
    actual: impl Into<f32>,
    expected: f32,
    tolerance: f32,
    what: impl std::fmt::Debug,
) {
    let actual = actual.into();
    assert!(
        (actual - expected).abs() <= tolerance,
        "{what:?}: {actual}, expected {expected}"
    );
}

struct Fed(Receiver<TrackedFrame>);

impl Tracker for Fed {
    fn poll(&mut self, _: f32) -> Result<Option<TrackedFrame>, TrackerError> {
        Ok(self.0.try_iter().last())
    }
}

/// Adds an "AR Camera" that shows `first`, and then the frames that are sent to it.
pub fn tracked_camera(scene: &mut Scene, first: TrackedFrame) -> Sender<TrackedFrame> {
    let (feed, frames) = channel();
    feed.send(first).unwrap();
    let camera = grounding::ar_camera(&mut scene.graph);
    let script = scene
        .graph
        .try_get_node_mut(camera)
        .unwrap()
        .try_get_script_mut::<ArCamera>();
    script.unwrap().set_tracker(Fed(frames));
    feed
}

/// A frame from 3 m above the origin, which shows the ground exactly as [`from_above`] does.
pub fn frame(picture: RgbImage, planes: Vec<TrackedPlane>) -> TrackedFrame {
    let up = Vector3::y() * 3.0;
    TrackedFrame {
        time: 0.0,
        picture: Arc::new(picture),
        vertical_fov: 90.0,
        pose: Isometry3::face_towards(&up.into(), &(up * 2.0).into(), &Vector3::z()).into(),
        planes,
        light: None,
        cut: false,
    }
}

pub fn plain(color: [u8; 3]) -> RgbImage {
    RgbImage::from_pixel(WIDTH, HEIGHT, color.into())
}

/// A level plane from `min` to `max` in X and Z.
pub fn plane(id: u64, height: f32, min: [f32; 2], max: [f32; 2]) -> TrackedPlane {
    TrackedPlane {
        id,
        pose: Pose {
            position: [0.0, height, 0.0],
            ..Pose::default()
        },
        boundary: vec![min, [max[0], min[1]], max, [min[0], max[1]]],
    }
}
