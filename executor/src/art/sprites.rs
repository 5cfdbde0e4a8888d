//! Small pictures with clear corners.

use super::textures::draw_with_alpha;
use glam::{Vec2, Vec3, Vec4, vec2, vec3};
use image::RgbaImage;

/// The colour at each point from (-1, -1) at the top left to (1, 1), where there is one.
pub type Sprite = fn(Vec2) -> Option<Vec3>;

pub fn draw(sprite: Sprite) -> RgbaImage {
    draw_with_alpha(64, |point| {
        sprite(point * 2.0 - 1.0).map_or(Vec4::ZERO, |color| color.extend(1.0))
    })
}

/// A pointer down at its owner's head, to be tinted.
pub fn pointer(point: Vec2) -> Option<Vec3> {
    (point.y > -0.6 && point.x.abs() < 0.55 * (0.9 - point.y)).then_some(Vec3::ONE)
}

/// A cask, from above.
pub fn cask(point: Vec2) -> Option<Vec3> {
    match point.length() {
        ..0.76 if (point.x * 2.5 + 3.5).fract() < 0.12 => Some(vec3(0.35, 0.2, 0.1)),
        ..0.76 => Some(vec3(0.72, 0.46, 0.22)),
        ..0.86 => Some(vec3(0.3, 0.31, 0.36)),
        ..0.98 => Some(vec3(0.55, 0.33, 0.16)),
        _ => None,
    }
}

/// A cut stone with four facets.
pub fn gem(point: Vec2) -> Option<Vec3> {
    let facet = 0.25 * f32::from(point.x < 0.0) + 0.35 * f32::from(point.y < 0.0);
    let color = vec3(0.9, 0.1, 0.4).lerp(vec3(1.0, 0.85, 0.95), facet);
    ((point * vec2(1.4, 1.0)).abs().element_sum() < 0.9).then_some(color)
}

/// Two slanted eyes, and nothing round them.
pub fn eyes(point: Vec2) -> Option<Vec3> {
    let eye = vec2(point.x.abs() - 0.5, point.y + 0.4 * (point.x.abs() - 0.5));
    ((eye * vec2(1.0, 1.9)).length() < 0.38 && eye.x.abs() > 0.06).then_some(vec3(1.0, 0.95, 0.2))
}
