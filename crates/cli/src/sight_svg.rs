//! The picture that `duskline sight --svg` draws.

use duskline_sight::{Fan, Level, Viewer, Walls};
use glam::{DVec2, Vec2};

/// The drawing's longer side, and the margin round it, in pixels.
const SIZE: f64 = 1000.0;
const MARGIN: f64 = 20.0;

/// Walls in white, fans in amber and viewers in red, with +y up.
pub fn draw(level: &Level, walls: &Walls, viewers: &[Viewer]) -> String {
    let mut fan = Fan::default();
    let fan_corners = viewers.iter().flat_map(|&viewer| {
        walls.look(viewer, &mut fan);
        <[Vec2; 2]>::from(fan.bounds())
    });
    let points = level
        .walls
        .iter()
        .flatten()
        .copied()
        .chain(fan_corners)
        .map(DVec2::from);
    let (min, max) = points
        .map(|point| (point, point))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or_default();
    let scale = SIZE / (max - min).max_element().max(f32::MIN_POSITIVE.into());
    let to_pixels = |point: DVec2| DVec2::new(point.x - min.x, max.y - point.y) * scale + MARGIN;
    let list = |points: &[Vec2], origin: Vec2| {
        let pixels = points
            .iter()
            .map(|point| to_pixels(point.as_dvec2() + origin.as_dvec2()));
        pixels
            .map(|DVec2 { x, y }| format!("{x:.2},{y:.2}"))
            .collect::<Vec<_>>()
            .join(" ")
    };

    let DVec2 {
        x: width,
        y: height,
    } = ((max - min) * scale + 2.0 * MARGIN).round();
    // Many fans overlap, and would add up to a solid fill.
    let opacity = (0.6 / (viewers.len() as f64).sqrt()).clamp(0.05, 0.6);
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
        ),
        r##"<rect width="100%" height="100%" fill="#14161f"/>"##.into(),
        format!(r##"<g fill="#ffc24b" fill-opacity="{opacity:.2}">"##),
    ];
    let mut outline = Vec::new();
    for &viewer in viewers {
        walls.look(viewer, &mut fan);
        fan.outline((0.1 / scale) as f32, &mut outline);
        lines.push(format!(
            r#"<polygon points="{}"/>"#,
            list(&outline, fan.origin())
        ));
    }
    lines.push(
        r##"</g><g fill="none" stroke="#e8ecf4" stroke-width="1.2" stroke-linejoin="round">"##
            .into(),
    );
    lines.extend(
        level
            .walls
            .iter()
            .map(|wall| format!(r#"<polyline points="{}"/>"#, list(wall, Vec2::ZERO))),
    );
    lines.push(r##"</g><g fill="#ff4d5e">"##.into());
    let dots = level
        .viewers
        .iter()
        .map(|viewer| to_pixels(viewer.as_dvec2()));
    lines
        .extend(dots.map(|DVec2 { x, y }| format!(r#"<circle cx="{x:.2}" cy="{y:.2}" r="2.5"/>"#)));
    lines.push("</g></svg>\n".into());
    lines.join("\n")
}
