//! Gaps too thin to show in an area, which would still give a guard away.

use crate::{assert_area, both_kinds, look, ring, square};
use duskline_sight::{
    Viewer, Walls,
    glam::{Vec2, vec2},
};

#[track_caller]
fn assert_hidden(walls: &Walls, viewer: Vec2, [a, b]: [Vec2; 2]) {
    let (fan, middle) = (
        look(walls, Viewer::at(viewer).with_radius(100.0)),
        a.midpoint(b),
    );
    assert!(
        !fan.touches_segment(a, b),
        "{a} to {b} is seen from {viewer}"
    );
    assert!(!fan.touches_convex(&[a, b, middle + (middle - viewer) * 0.1]));
    assert!(!fan.contains(middle) && !fan.touches_circle(middle, 5e-4));
}

#[test]
fn a_wall_that_ends_on_a_slanted_one_is_joined_to_it_despite_a_distant_wall() {
    let mut rng = fastrand::Rng::with_seed(1);
    for distant in [10.0, 1e6, 1e9] {
        for _ in 0..200 {
            // Exactly on the slanted wall, and finer than any grid that spans the level.
            let joint = vec2(3.0, 1.0) * rng.i32(-999..999) as f32 / (1 << rng.u32(10..30)) as f32;
            let slanted = [vec2(-30.0, -10.0), vec2(30.0, 10.0)];
            let far = vec![[vec2(distant, -distant), vec2(distant, -distant * 0.9)]];
            for walls in both_kinds(&[vec![slanted], vec![[joint, vec2(0.0, 40.0)]], far]) {
                // From the slanted wall itself, a gap at the joint would be in plain view.
                for viewer in [
                    vec2(-6.0, -1.0),
                    vec2(-6.0, (-2f32).next_up()),
                    vec2(-6.0, -2.0),
                ] {
                    assert_hidden(&walls, viewer, [vec2(9.0, 3f32.next_up()), vec2(9.0, 9.0)]);
                }
                assert!(!walls.is_clear(vec2(-6.0, (-2f32).next_up()), vec2(9.0, 3f32.next_up())));
            }
        }
    }
}

#[test]
fn a_distant_wall_does_not_move_near_ones() {
    let far = vec![[vec2(9e8, 9e8), vec2(1e9, 9e8)]];
    let walls = Walls::from_segments([square(vec2(0.3, 0.7), 0.01), far]).unwrap();
    let exact = (f64::from(0.3f32 + 0.01) - f64::from(0.3f32 - 0.01))
        * (f64::from(0.7f32 + 0.01) - f64::from(0.7f32 - 0.01));
    assert_area(&look(&walls, Viewer::at(vec2(0.3, 0.7))), exact);
}

#[test]
fn nothing_shows_between_squares_that_meet_at_a_corner() {
    for walls in both_kinds(&[square(vec2(1.5, 2.5), 0.5), square(vec2(2.5, 1.5), 0.5)]) {
        assert_hidden(&walls, Vec2::ZERO, [vec2(5.0, 6.0), vec2(6.0, 5.0)]);
        assert!(
            !walls.is_clear(Vec2::ZERO, vec2(5.0, 5.0))
                && !walls.is_clear(vec2(5.0, 5.0), Vec2::ZERO)
        );
    }
}

#[test]
fn nothing_shows_between_ends_in_line_with_the_viewer() {
    for side in [-3.0, 3.0] {
        for walls in both_kinds(&[
            vec![[vec2(1.0, 0.0), vec2(1.0, side)]],
            vec![[vec2(2.0, 0.0), vec2(2.0, -side)]],
        ]) {
            assert_hidden(&walls, Vec2::ZERO, [vec2(5.0, -1.0), vec2(5.0, 1.0)]);
            assert!(!walls.is_clear(Vec2::ZERO, vec2(5.0, 0.0)));
        }
    }
}

#[test]
fn nothing_shows_between_ends_one_ulp_apart() {
    for offset in [0.0, 40.0, 3000.0] {
        let y = 0.7f32 + offset;
        for walls in both_kinds(&[
            vec![[vec2(2.0, y - 5.0), vec2(2.0, y)]],
            vec![[vec2(2.0, y.next_up()), vec2(2.0, y + 5.0)]],
        ]) {
            assert_hidden(
                &walls,
                vec2(0.0, y),
                [vec2(5.0, y - 1.0), vec2(5.0, y + 1.0)],
            );
        }
    }
}

#[test]
fn a_millimetre_slit_is_a_real_one() {
    for walls in both_kinds(&[
        vec![[vec2(9.0, -5.0), vec2(9.0, 0.0)]],
        vec![[vec2(9.0, 0.001), vec2(9.0, 5.0)]],
    ]) {
        assert!(
            look(&walls, Viewer::at(Vec2::ZERO)).touches_segment(vec2(20.0, -1.0), vec2(20.0, 1.0))
        );
    }
}

#[test]
fn a_door_that_exactly_fills_its_doorway_seals_it() {
    let (left, right) = (vec2(2.1, -0.7), vec2(2.9, 1.3));
    let mut walls =
        Walls::from_polylines([[vec2(2.0, -9.0), left], [right, vec2(3.0, 9.0)]]).unwrap();
    walls.add(&[[left, right]]).unwrap();
    for viewer in [Vec2::ZERO, vec2(0.0, -0.7), vec2(1.0, 1.3)] {
        assert_hidden(&walls, viewer, [vec2(4.0, -4.0), vec2(4.0, 4.0)]);
    }
}

#[test]
fn a_viewer_on_a_wall_sees_only_the_side_towards_x() {
    for walls in both_kinds(&[
        square(Vec2::ZERO, 10.0),
        vec![[vec2(4.0, -10.0), vec2(4.0, 10.0)]],
    ]) {
        assert_area(&look(&walls, Viewer::at(vec2(4.0, 1.0))), 120.0);
        assert_area(
            &look(&walls, Viewer::at(vec2(4f32.next_down(), 1.0))),
            280.0,
        );
        assert_hidden(
            &walls,
            vec2(4.0, 1.0),
            [vec2(3.999, -9.0), vec2(3.999, 9.0)],
        );
    }
}

#[test]
fn a_viewer_on_a_corner_sees_one_of_the_angles_there() {
    let cross = [
        vec![[vec2(-10.0, 2.0), vec2(10.0, 2.0)]],
        vec![[vec2(4.0, -10.0), vec2(4.0, 10.0)]],
    ];
    for walls in both_kinds(&[square(Vec2::ZERO, 10.0), cross.concat()]) {
        assert_area(&look(&walls, Viewer::at(vec2(4.0, 2.0))), 48.0);
    }
}

#[test]
fn the_face_of_a_wall_is_seen_and_what_is_an_ulp_behind_it_is_not() {
    for walls in both_kinds(&[ring(&[vec2(4.0, 0.0), vec2(0.0, 4.0), vec2(-4.0, -4.0)])]) {
        let fan = look(&walls, Viewer::at(vec2(0.3, 0.1)));
        for (point, is_seen) in [
            (vec2(1.0, 3.0), true),
            (vec2(1.0, 3f32.next_up()), false),
            (vec2(4.0, 0.0), true),
        ] {
            assert_eq!(
                (fan.contains(point), walls.is_clear(fan.origin(), point)),
                (is_seen, is_seen),
                "{point}"
            );
        }
    }
}

#[test]
fn a_narrow_cone_far_from_the_origin_is_not_a_crack() {
    let at = vec2(2000.0, -3000.0);
    let laser = Viewer::at(at)
        .with_radius(9.0)
        .with_cone(Vec2::ONE, 2e-4)
        .with_near_radius(0.5);
    assert!(look(&Walls::default(), laser).touches_circle(at + 5.0, 0.1));
}

#[test]
fn a_point_on_a_wall_seen_edge_on_is_seen() {
    for walls in both_kinds(&[vec![[vec2(1.0, 6.0), vec2(3.0, 6.0)]]]) {
        assert!(look(&walls, Viewer::at(vec2(4.0, 6.0))).contains(vec2(2.0, 6.0)));
    }
}

#[test]
fn a_viewer_on_a_wall_does_not_see_along_it_past_an_obstacle() {
    let floor = vec![[vec2(7.0, 2.0), vec2(2.0, 2.0)]];
    for walls in both_kinds(&[floor, vec![[vec2(5.0, 2.0), vec2(6.0, 4.0)]]]) {
        assert_hidden(&walls, vec2(5.75, 2.0), [vec2(4.99, 1.9), vec2(4.99, 2.1)]);
    }
}
