//! How the wall tool draws walls that are not built yet, and handles on those that are.

use super::placed::Placed;
use crate::viewport::Sketch;
use duskline::walls::{Segment, Stretch};
use fyrox::core::color::Color;
use glam::Vec2;

pub(super) const ACTIVE: Color = Color::opaque(255, 196, 64);
const HANDLE: Color = Color::WHITE;
const RIM: Color = Color::opaque(20, 20, 20);

pub(super) fn color_of(stretch: Stretch) -> Color {
    match stretch {
        Stretch::Solid => ACTIVE,
        Stretch::Door => Color::opaque(120, 230, 120),
        Stretch::Window => Color::opaque(110, 200, 255),
        Stretch::Curtain => Color::opaque(255, 110, 150),
        Stretch::Opening => Color::opaque(200, 200, 200),
    }
}

/// A see-through slab where a stretch would stand.
pub(super) fn slab(sketch: &mut Sketch, placed: &Placed, segment: &Segment, color: Color) {
    let (from, to, rise) = (segment.from, segment.to, placed.wall.rise());
    let side = segment.direction().perp() * *placed.wall.thickness / 2.0;
    let face = [(from, 0.0), (to, 0.0), (to, rise), (from, rise)]
        .map(|(point, height)| placed.world(point, height));
    let top =
        [from - side, to - side, to + side, from + side].map(|point| placed.world(point, rise));
    sketch.fill(&face, color.with_new_alpha(60));
    sketch.fill(&top, color.with_new_alpha(130));
    for i in 0..4 {
        sketch.line(
            face[i],
            face[(i + 1) % 4],
            if i == 0 { 2.5 } else { 1.0 },
            color,
        );
    }
}

/// A built wall's line along its top, with a handle on each point.
pub(super) fn handles(sketch: &mut Sketch, placed: &Placed) {
    let top = |point| placed.world(point, placed.wall.rise());
    for segment in placed.wall.outline.segments() {
        sketch.line(
            top(segment.from),
            top(segment.to),
            2.0,
            color_of(segment.stretch),
        );
    }
    for point in placed.wall.outline.points() {
        sketch.dot(top(point), 5.0, RIM);
        sketch.dot(top(point), 3.5, HANDLE);
    }
}

/// Marks the point that a click would take, with its upright edge.
pub(super) fn marker(sketch: &mut Sketch, placed: &Placed, point: Vec2) {
    let color = Color::opaque(255, 220, 120);
    let [foot, top] = [0.0, placed.wall.rise()].map(|height| placed.world(point, height));
    sketch.line(foot, top, 2.0, color);
    sketch.dot(foot, 6.0, color);
    sketch.dot(top, 4.0, color);
}

/// A stretch's length in the world, for a label.
pub(super) fn length(placed: &Placed, segment: &Segment) -> String {
    format!(
        "{:.2} m",
        (placed.world(segment.to, 0.0) - placed.world(segment.from, 0.0)).length()
    )
}
