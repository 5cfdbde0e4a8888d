//! The pictures in the gallery and in the living room.

use super::textures::{chance, noise};
use glam::{Vec2, Vec3, vec2, vec3};

/// Whether a point of a painting, which is wider than high, lies in a circle.
fn in_disc(point: Vec2, centre: Vec2, radius: f32) -> bool {
    ((point - centre) * vec2(3.6 / 2.6, 1.0)).length() < radius
}

/// Ridges, one in front of another, that go from the colour `far` to `near`.
fn hills(point: Vec2, far: Vec3, near: Vec3) -> Option<Vec3> {
    let mut ridges = (0..4).rev().map(|ridge| ridge as f32);
    let crest =
        |ridge: f32| 0.45 + 0.11 * ridge + 0.2 * noise(vec2(point.x, ridge / 4.0), 4.0 + ridge);
    ridges
        .find(|&ridge| point.y > crest(ridge))
        .map(|ridge| far.lerp(near, ridge / 3.0))
}

pub fn sunset(point: Vec2) -> Vec3 {
    let sky = match in_disc(point, vec2(0.6, 0.45), 0.17) {
        true => vec3(1.0, 0.95, 0.7),
        false => vec3(0.9, 0.3, 0.35).lerp(vec3(1.0, 0.8, 0.35), point.y / 0.6),
    };
    hills(point, vec3(0.8, 0.35, 0.4), vec3(0.22, 0.1, 0.3)).unwrap_or(sky)
}

pub fn moonrise(point: Vec2) -> Vec3 {
    let is_moon = in_disc(point, vec2(0.45, 0.3), 0.16) && !in_disc(point, vec2(0.5, 0.26), 0.14);
    let sky = match is_moon || chance(point * 96.0, 3) > 0.99 {
        true => vec3(1.0, 0.97, 0.8),
        false => vec3(0.2, 0.3, 0.7).lerp(vec3(0.5, 0.8, 0.95), point.y / 0.6),
    };
    hills(point, vec3(0.35, 0.6, 0.75), vec3(0.1, 0.35, 0.3)).unwrap_or(sky)
}

pub fn squares(point: Vec2) -> Vec3 {
    let grid = point * vec2(4.0, 3.0);
    let colors = [
        vec3(0.95, 0.75, 0.2),
        vec3(0.85, 0.25, 0.2),
        vec3(0.15, 0.35, 0.6),
        vec3(0.95, 0.92, 0.85),
    ];
    let corner = vec2(chance(grid, 1), chance(grid, 2)).round();
    let is_inside = grid.fract().distance(corner) < 1.0;
    colors[((chance(grid, 3) * 4.0) as usize + usize::from(is_inside)) % 4]
}
