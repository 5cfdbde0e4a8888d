//! Bad input, and input past the limits.

use crate::{assert_area, look, square};
use duskline_sight::{
    Fog, SightError, Viewer, WallId, Walls,
    glam::{Vec2, vec2},
    limits::MAX_SEGMENTS,
};

const BAD: [f32; 4] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30];

#[test]
fn a_bad_coordinate_names_its_wall_and_changes_nothing() {
    for bad in BAD {
        let error =
            Walls::from_polylines([vec![Vec2::ZERO, Vec2::X], vec![], vec![vec2(0.0, bad)]])
                .unwrap_err();
        assert!(
            error.to_string().starts_with("wall 2 has a point at"),
            "{error}"
        );
        let mut walls = Walls::from_segments([square(Vec2::ZERO, 1.0)]).unwrap();
        let (segments, revision) = ([[Vec2::ZERO, vec2(bad, 0.0)]], walls.revision());
        assert!(
            walls
                .set(WallId::from_index(0), &segments)
                .unwrap_err()
                .to_string()
                .starts_with("wall 0")
        );
        assert!(
            walls
                .add(&segments)
                .unwrap_err()
                .to_string()
                .starts_with("wall 1")
        );
        assert_eq!(walls.revision(), revision);
        assert_area(&look(&walls, Viewer::at(Vec2::ZERO)), 4.0);
    }
}

#[test]
fn a_bad_viewer_sees_nothing() {
    let (walls, viewer) = (
        Walls::from_segments([square(Vec2::ZERO, 1.0)]).unwrap(),
        Viewer::at(Vec2::ZERO),
    );
    let mut viewers = BAD.map(|bad| Viewer::at(vec2(bad, 0.0))).to_vec();
    viewers.extend(
        [0.0, -1.0, f32::NAN]
            .into_iter()
            .flat_map(|bad| [viewer.with_radius(bad), viewer.with_cone(Vec2::X, bad)]),
    );
    viewers.push(viewer.with_cone(Vec2::NAN, 1.0).with_near_radius(f32::NAN));
    for viewer in viewers {
        let (fan, mut fog) = (look(&walls, viewer), Fog::new(1.0).unwrap());
        fog.reveal(&fan);
        assert!(
            fan.is_empty() && fan.area() == 0.0 && fog.bounds().is_none(),
            "{viewer:?}"
        );
        assert!(!fan.contains(Vec2::ZERO) && !fan.touches_circle(Vec2::ZERO, 9.0));
    }
}

#[test]
fn a_bad_target_is_not_seen() {
    let walls = Walls::from_segments([square(Vec2::ZERO, 1.0)]).unwrap();
    let fan = look(&walls, Viewer::at(Vec2::ZERO));
    for point in BAD.map(|bad| vec2(bad, 0.0)) {
        assert!(
            !fan.contains(point)
                && !fan.touches_circle(point, 1.0)
                && !fan.touches_segment(point, point)
        );
        assert!(!walls.is_clear(Vec2::ZERO, point) && !walls.is_clear(point, Vec2::ZERO));
    }
}

#[test]
fn too_many_segments_are_refused_before_they_are_all_read() {
    let endless = std::iter::repeat([Vec2::ZERO, Vec2::X]);
    assert!(matches!(
        Walls::from_polylines(endless),
        Err(SightError::TooManySegments)
    ));
    let too_many = vec![[Vec2::ZERO, Vec2::X]; MAX_SEGMENTS + 1];
    assert!(matches!(
        Walls::default().add(&too_many),
        Err(SightError::TooManySegments)
    ));
}

#[test]
fn a_lattice_of_a_hundred_million_crossings_is_refused() {
    let lines = (0..10_000).map(|i| i as f32).flat_map(|at| {
        [
            [vec2(at, -1.0), vec2(at, 1e4)],
            [vec2(-1.0, at), vec2(1e4, at)],
        ]
    });
    assert!(matches!(
        Walls::from_polylines(lines),
        Err(SightError::TooTangled)
    ));
}

#[test]
fn hundreds_of_walls_through_one_point_are_not_too_tangled() {
    let spokes = (0..300)
        .map(|i| Vec2::from_angle(i as f32 * 0.01) * 20.0)
        .map(|end| vec![[end, -end]]);
    let walls = Walls::from_segments(spokes.chain([square(Vec2::ZERO, 10.0)])).unwrap();
    let exact = 50.0 * f64::from(0.01f32).tan();
    assert_area(&look(&walls, Viewer::at(vec2(5.0, 0.02))), exact);
}
