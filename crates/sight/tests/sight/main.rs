//! Tests of the public API, in one binary so that they link once.

mod allocation;
mod cases;
mod files;
mod fog;
mod hairlines;
mod moving;
mod oracle;
mod properties;
mod reference;
mod refusals;
mod shapes;
mod views;

use duskline_sight::{
    Fan, Segment, Viewer, Walls,
    glam::{Vec2, vec2},
};

fn look(walls: &Walls, viewer: Viewer) -> Fan {
    let mut fan = Fan::default();
    walls.look(viewer, &mut fan);
    fan
}

fn ring(corners: &[Vec2]) -> Vec<Segment> {
    (0..corners.len())
        .map(|i| [corners[i], corners[(i + 1) % corners.len()]])
        .collect()
}

fn square(centre: Vec2, half: f32) -> Vec<Segment> {
    ring(
        &[
            vec2(-1.0, -1.0),
            vec2(1.0, -1.0),
            vec2(1.0, 1.0),
            vec2(-1.0, 1.0),
        ]
        .map(|corner| centre + corner * half),
    )
}

/// The same walls twice: indexed, and loose.
fn both_kinds(walls: &[Vec<Segment>]) -> [Walls; 2] {
    let mut loose = Walls::default();
    for wall in walls {
        loose.add(wall).unwrap();
    }
    [Walls::from_segments(walls).unwrap(), loose]
}

#[track_caller]
fn assert_area(fan: &Fan, expected: f64) {
    assert!(
        (fan.area() - expected).abs() <= 1e-6 * expected,
        "area {} is not {expected}",
        fan.area()
    );
}
