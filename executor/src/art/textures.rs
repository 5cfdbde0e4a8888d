//! Textures, each a formula over the unit square. All of them tile.

use glam::{Vec2, Vec3, Vec4, vec2, vec3};
use image::{Rgba, RgbaImage};
use std::f32::consts::TAU;

/// A texture, as the colour at each point of the unit square.
pub type Formula = fn(Vec2) -> Vec3;

pub fn draw(size: u32, formula: Formula) -> RgbaImage {
    draw_with_alpha(size, |point| formula(point).extend(1.0))
}

/// Takes four samples a pixel, so that thin lines are smooth.
pub fn draw_with_alpha(size: u32, color_at: impl Fn(Vec2) -> Vec4) -> RgbaImage {
    let offsets = [
        vec2(0.4, 0.1),
        vec2(0.9, 0.4),
        vec2(0.6, 0.9),
        vec2(0.1, 0.6),
    ];
    RgbaImage::from_fn(size, size, |x, y| {
        let samples =
            offsets.map(|offset| color_at((vec2(x as f32, y as f32) + offset) / size as f32));
        let color = samples.into_iter().sum::<Vec4>() * 255.0 / 4.0;
        Rgba(color.to_array().map(|level| level as u8))
    })
}

/// A number from 0 to 1 that looks random and belongs to a cell of the grid.
pub fn chance(point: Vec2, seed: u32) -> f32 {
    let cell = point.floor().as_ivec2().as_uvec2();
    let mut bits = cell.x.wrapping_mul(0x9E37_79B1)
        ^ cell.y.wrapping_mul(0x85EB_CA77)
        ^ seed.wrapping_mul(0xC2B2_AE3D);
    for _ in 0..2 {
        bits = (bits ^ (bits >> 15)).wrapping_mul(0x2C1B_3C6D);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Smooth noise with `cells` bumps across the square.
pub fn noise(point: Vec2, cells: f32) -> f32 {
    let (point, wrap) = (point * cells, Vec2::splat(cells));
    let share = point.fract().map(|t| t * t * (3.0 - 2.0 * t));
    let corner = |x, y| chance((point.floor() + vec2(x, y)) % wrap, cells as u32);
    let row = |y| corner(0.0, y) * (1.0 - share.x) + corner(1.0, y) * share.x;
    row(0.0) * (1.0 - share.y) + row(1.0) * share.y
}

/// How far a point is from the nearest line of the grid, along each axis.
fn inset(point: Vec2) -> Vec2 {
    0.5 - (point.fract() - 0.5).abs()
}

/// Riveted plates, four by four, some of them vents.
pub fn plates(point: Vec2) -> Vec3 {
    let grid = point * 4.0;
    let edge = inset(grid);
    let is_vent =
        chance(grid, 5) > 0.9 && edge.min_element() > 0.2 && (grid.y * 10.0).fract() < 0.5;
    let shade = if edge.min_element() < 0.018 {
        0.5
    } else if edge.distance(Vec2::splat(0.11)) < 0.028 || is_vent {
        0.62
    } else if edge.min_element() < 0.04 {
        1.0
    } else {
        0.8 + 0.12 * chance(grid, 1) + 0.05 * noise(point, 16.0)
    };
    Vec3::splat(shade)
}

/// Octagonal tiles with dark diamonds between them.
pub fn tiles(point: Vec2) -> Vec3 {
    let edge = inset(point * 4.0);
    let corner = edge.element_sum();
    Vec3::splat(if corner < 0.17 {
        0.55
    } else if edge.min_element() < 0.014 || corner < 0.2 {
        0.68
    } else {
        0.88 + 0.08 * chance(point * 4.0, 2) + 0.04 * noise(point, 8.0)
    })
}

/// Tread plate in large sheets.
pub fn tread(point: Vec2) -> Vec3 {
    let cell = point * 16.0;
    let stud = (cell.fract() - 0.5)
        * if cell.floor().element_sum() % 2.0 < 1.0 {
            Vec2::ONE
        } else {
            vec2(1.0, -1.0)
        };
    let is_stud = (stud.x + stud.y).abs() < 0.14 && stud.length() < 0.36;
    Vec3::splat(if inset(point * 2.0).min_element() < 0.012 {
        0.45
    } else {
        0.72 + 0.12 * noise(point, 8.0) + if is_stud { 0.15 } else { 0.0 }
    })
}

/// Wall panels, for a texture two metres square.
pub fn panels(point: Vec2) -> Vec3 {
    let edge = inset(point * vec2(2.0, 1.0));
    let is_band = (0.2..0.26).contains(&edge.y);
    Vec3::splat(if edge.x < 0.015 {
        0.66
    } else if is_band {
        0.78
    } else {
        0.92 + 0.05 * chance(point * vec2(2.0, 1.0), 3)
    })
}

pub fn hazard(point: Vec2) -> Vec3 {
    match (point.element_sum() * 8.0).fract() < 0.5 {
        true => vec3(0.98, 0.76, 0.12),
        false => vec3(0.13, 0.13, 0.16),
    }
}

pub fn leaves(point: Vec2) -> Vec3 {
    let clumps = 0.6 * noise(point, 16.0) + 0.4 * noise(point, 32.0);
    vec3(0.16, 0.48, 0.2).lerp(vec3(0.55, 0.85, 0.28), (clumps * 5.0).round() / 5.0)
}

/// A console's display: a wave, bars and lines of text.
pub fn display(point: Vec2) -> Vec3 {
    let wave = 0.27 + 0.1 * (point.x * TAU * 3.0).sin() + 0.04 * (point.x * TAU * 7.0).cos();
    let (bar, word) = (point * vec2(14.0, 1.0), point * vec2(12.0, 12.0));
    let is_bar = point.x < 0.5 && bar.x.fract() > 0.3 && point.y > 0.85 - 0.3 * chance(bar, 4);
    let is_text = point.x > 0.55 && point.y > 0.55 && word.y.fract() > 0.5 && chance(word, 6) > 0.3;
    let is_lit =
        inset(point).min_element() > 0.05 && ((point.y - wave).abs() < 0.03 || is_bar || is_text);
    Vec3::splat(if is_lit { 1.0 } else { 0.3 })
}

/// Rows of indicator lights.
pub fn indicators(point: Vec2) -> Vec3 {
    let grid = point * vec2(6.0, 8.0);
    let is_lamp = inset(grid).cmpgt(vec2(0.18, 0.28)).all();
    match chance(grid, 7) {
        _ if !is_lamp => Vec3::splat(0.08),
        0.0..0.3 => Vec3::splat(0.14),
        0.3..0.7 => vec3(0.75, 0.5, 1.0),
        0.7..0.9 => vec3(0.3, 0.9, 1.0),
        _ => vec3(1.0, 0.4, 0.6),
    }
}

pub fn stars(point: Vec2) -> Vec3 {
    let cloud = 0.6 * noise(point, 3.0) + 0.3 * noise(point, 7.0) + 0.1 * noise(point, 17.0);
    let nebula = vec3(0.05, 0.07, 0.16).lerp(vec3(0.26, 0.14, 0.36), cloud * cloud);
    let grid = point * 24.0;
    let centre = vec2(chance(grid, 8), chance(grid, 9)) * 0.7 + 0.15;
    let size = 0.09 * chance(grid, 10).powi(3);
    if grid.fract().distance(centre) < size {
        vec3(0.9, 0.94, 1.0)
    } else {
        nebula
    }
}
