//! Screenshots, read as the linear light that was in the frame before tone mapping.

use duskline::play::{Play, RgbaImage};
use duskline_baked::to_linear;
use fyrox::{
    core::algebra::{Matrix4, Point3},
    scene::Scene,
};
use glam::Vec3;

const SIZE: u32 = 160;

pub struct Picture {
    pub image: RgbaImage,
    view_projection: Matrix4<f32>,
}

pub fn start(scene: Scene) -> Play {
    Play::setup().graphics(SIZE, SIZE).start(scene)
}

impl Picture {
    pub fn of(play: &mut Play) -> Self {
        let camera = play.node("Camera");
        Self {
            image: play.screenshot(),
            view_projection: play.scene(|it| it.graph[camera].as_camera().view_projection_matrix()),
        }
    }

    /// A picture of another scene, in a game that is already running.
    pub fn of_next(play: &mut Play, scene: Scene) -> Self {
        Self::of(play.change_scene(scene))
    }

    /// The mean of the nine pixels round a point in the world.
    pub fn at(&self, point: [f32; 3]) -> Vec3 {
        let on_screen = self.view_projection.transform_point(&Point3::from(point));
        let [x, y] = [on_screen.x, -on_screen.y].map(|v| ((v + 1.0) / 2.0 * SIZE as f32) as u32);
        (0..9)
            .map(|i| self.pixel(x + i % 3 - 1, y + i / 3 - 1))
            .sum::<Vec3>()
            / 9.0
    }

    /// Undoes the engine's ACES curve, which it applies to luminance.
    pub fn pixel(&self, x: u32, y: u32) -> Vec3 {
        let [r, g, b, _] = self.image[(x, y)].0;
        let shown = to_linear([r, g, b]);
        let mapped = shown.dot(Vec3::new(0.2126, 0.7152, 0.0722));
        let (a, b, c) = (2.51 - 2.43 * mapped, 0.03 - 0.59 * mapped, -0.14 * mapped);
        let luminance = (-b + (b * b - 4.0 * a * c).sqrt()) / (2.0 * a);
        shown * luminance / mapped.max(1e-9)
    }
}

/// Each channel is within 5% of the strongest expected one.
#[track_caller]
pub fn assert_near(got: Vec3, expected: Vec3, what: &str) {
    let error = (got - expected).abs().max_element() / expected.max_element();
    assert!(
        error < 0.05,
        "{what}: {got} is {:.1}% from {expected}",
        100.0 * error
    );
}

#[track_caller]
pub fn assert_black(got: Vec3, what: &str) {
    assert!(got.max_element() < 0.002, "{what}: {got} is not black");
}
