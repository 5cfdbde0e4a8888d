//! The scene that most of these tests start from, and ways to read it.

use duskline::{
    convert::ToGlam,
    play::{Play, RgbaImage},
    sight::{LightCaster, SightView},
};
use duskline_tests::set::*;
use fyrox::{
    core::color::Color,
    graph::SceneGraph,
    scene::{Scene, camera::Camera},
};
use glam::{Mat4, Vec2, Vec3};

/// The side of a picture, in pixels. It shows 12 m, so a pixel is 1/16 m.
pub const SIDE: u32 = 192;

/// Seen from above: `Eye` at the origin, and a wall across +Z that ends at x = 0. The wall hides
/// x < 0 beyond z = 2.
pub fn yard(caster: LightCaster) -> Scene {
    let mut scene = plain_scene();
    let graph = &mut scene.graph;
    block(
        graph,
        at("Floor", [0.0, -0.5, 0.0]),
        [60.0, 1.0, 60.0],
        Color::opaque(200, 200, 200),
    );
    wall(graph, "Wall", [-10.0, 1.25, 2.1], [20.0, 2.5, 0.2]);
    eye(graph, "Eye", Vec3::ZERO, caster);
    camera(graph, [0.0, 20.0, 0.0], 90.0, flat(6.0));
    scene
}

pub fn show(scene: Scene) -> Play {
    Play::setup().graphics(SIDE, SIDE).start(scene)
}

/// The area of a caster's fan.
pub fn area(play: &mut Play, caster: &str) -> f64 {
    play.script(caster, |it: &mut LightCaster| {
        it.fan().expect("no fan").area()
    })
}

pub fn sees_point(play: &mut Play, caster: &str, point: [f32; 3]) -> bool {
    play.script(caster, |it: &mut LightCaster| it.sees_point(point.into()))
}

/// Changes the scene's view, and steps a frame.
pub fn change_view(play: &mut Play, change: impl FnOnce(&mut SightView) + Send) {
    play.scene(|scene| change(SightView::of_mut(&mut scene.graph)));
    play.step(1);
}

pub fn remove(play: &mut Play, name: &str) {
    let node = play.node(name);
    play.scene(|scene| scene.graph.remove_node(node));
    play.step(1);
}

/// A screenshot that can be read by places in the world.
pub struct Shot {
    pub image: RgbaImage,
    world_to_clip: Mat4,
}

impl Shot {
    pub fn take(play: &mut Play) -> Self {
        let (image, node) = (play.screenshot(), play.node("Camera"));
        let world_to_clip = play.scene(|scene| {
            scene.graph[node]
                .cast::<Camera>()
                .unwrap()
                .view_projection_matrix()
                .to_glam()
        });
        if let Some(folder) = std::env::var_os("DUSKLINE_SHOTS") {
            let test = std::thread::current().name().unwrap().replace("::", "-");
            let paths = (0..)
                .map(|count| std::path::Path::new(&folder).join(format!("{test}-{count}.png")));
            image
                .save(paths.into_iter().find(|path| !path.exists()).unwrap())
                .unwrap();
        }
        Self {
            image,
            world_to_clip,
        }
    }

    pub fn color(&self, point: [f32; 3]) -> [u8; 3] {
        let size = Vec2::new(self.image.width() as f32, self.image.height() as f32);
        let clip = self.world_to_clip.project_point3(point.into());
        let pixel = Vec2::new(1.0 + clip.x, 1.0 - clip.y) / 2.0 * size;
        let [red, green, blue, _] = self.image.get_pixel(pixel.x as u32, pixel.y as u32).0;
        [red, green, blue]
    }

    /// The green channel, which stands for how lit a grey surface is.
    pub fn light(&self, point: [f32; 3]) -> u8 {
        self.color(point)[1]
    }

    pub fn is_red(&self, point: [f32; 3]) -> bool {
        is_red(self.color(point))
    }

    pub fn red_pixels(&self) -> usize {
        self.image
            .pixels()
            .filter(|it| is_red([it[0], it[1], it[2]]))
            .count()
    }

    pub fn pixels_unlike(&self, other: &Self) -> usize {
        self.image
            .pixels()
            .zip(other.image.pixels())
            .filter(|(a, b)| a != b)
            .count()
    }
}

fn is_red([red, green, _]: [u8; 3]) -> bool {
    u16::from(red) > 8 + green as u16 * 3 / 2
}
