//! Radii, cones, ghosts, rays and the shape that a fan hands out.

use crate::{assert_area, both_kinds, look, ring, square};
use duskline_sight::{
    Fan, RayHit, Viewer, Walls,
    glam::{Vec2, vec2},
};
use std::f64::consts::PI;

#[test]
fn no_walls_give_a_full_circle() {
    for walls in [
        Walls::default(),
        Walls::from_polylines([vec![], vec![Vec2::ONE], vec![Vec2::ONE; 2]]).unwrap(),
    ] {
        let fan = look(&walls, Viewer::at(vec2(3.0, 4.0)).with_radius(2.0));
        assert_area(&fan, 4.0 * PI);
        assert_eq!(fan.bounds(), (vec2(1.0, 2.0), vec2(5.0, 6.0)));
        assert!(
            fan.wedges()
                .all(|wedge| !wedge.is_wall && wedge.start.perp_dot(wedge.end) > 0.0)
        );
    }
}

#[test]
fn an_open_view_with_no_radius_is_unbounded() {
    for walls in both_kinds(&[vec![[vec2(1.0, -1.0), vec2(1.0, 1.0)]]]) {
        let fan = look(&walls, Viewer::at(Vec2::ZERO));
        assert!(!fan.is_bounded() && fan.area() == f64::INFINITY);
        assert!(fan.contains(vec2(-1e9, 1e9)) && !fan.contains(vec2(1e9, 0.0)));
        assert!(
            fan.wedges()
                .all(|wedge| wedge.start.is_finite() && wedge.end.is_finite())
        );
    }
}

#[test]
fn a_viewer_far_outside_the_walls_sees_their_shadow() {
    let walls = Walls::from_segments([square(Vec2::ZERO, 1.0)]).unwrap();
    for from in [
        vec2(1e6, 0.0),
        vec2(-5e3, 5e3),
        vec2(0.0, -1e8),
        vec2(50.0, 20.0),
    ] {
        let (fan, towards) = (look(&walls, Viewer::at(from)), from.normalize());
        assert!(
            fan.contains(towards * 30.0) && fan.contains(towards.perp() * 30.0),
            "{from}"
        );
        assert!(!fan.contains(-towards * 30.0), "{from}");
    }
}

#[test]
fn a_cone_is_a_sector_and_its_near_radius_fills_the_rest() {
    let cone = Viewer::at(Vec2::ZERO)
        .with_radius(4.0)
        .with_cone(vec2(1.0, -0.2), 1.0);
    assert_area(&look(&Walls::default(), cone), 8.0);
    assert_area(
        &look(&Walls::default(), cone.with_near_radius(1.0)),
        8.0 + PI - 0.5,
    );
    assert_area(
        &look(&Walls::default(), cone.with_near_radius(9.0)),
        16.0 * PI,
    );
    assert_area(
        &look(&Walls::default(), cone.with_cone(Vec2::ZERO, 7.0)),
        16.0 * PI,
    );
    assert_area(
        &look(
            &Walls::default(),
            cone.with_cone(Vec2::ZERO, 1.0).with_near_radius(1.0),
        ),
        PI,
    );
}

#[test]
fn a_ghost_sees_through_every_wall() {
    for walls in both_kinds(&[square(Vec2::ZERO, 1.0)]) {
        assert_area(
            &look(
                &walls,
                Viewer::at(Vec2::ZERO).with_radius(3.0).through_walls(),
            ),
            9.0 * PI,
        );
    }
}

#[test]
fn nearly_visible_reaches_just_round_a_corner() {
    let walls = Walls::from_polylines([[vec2(2.0, 0.0), vec2(2.0, 9.0)]]).unwrap();
    let fan = look(&walls, Viewer::at(Vec2::ZERO).with_radius(10.0));
    assert!(fan.is_within(vec2(6.0, 1.0), 1.01) && !fan.is_within(vec2(6.0, 1.0), 0.99));
    assert!(fan.is_within(vec2(-11.0, 0.5), 1.1) && !fan.is_within(vec2(-11.0, 0.5), 0.9));
}

#[test]
fn a_shape_that_holds_the_whole_fan_is_seen() {
    let fan = look(
        &Walls::from_segments([square(Vec2::ZERO, 1.0)]).unwrap(),
        Viewer::at(Vec2::ZERO),
    );
    assert!(fan.touches_convex(&[vec2(-9.0, -9.0), vec2(9.0, -9.0), vec2(0.0, 9.0)]));
    assert!(fan.touches_circle(vec2(5.0, 0.0), 50.0) && !fan.touches_convex(&[]));
}

#[test]
fn the_outline_of_a_room_is_its_corners() {
    let mut points = Vec::new();
    look(
        &Walls::from_segments([square(Vec2::ZERO, 2.0)]).unwrap(),
        Viewer::at(Vec2::ONE),
    )
    .outline(0.01, &mut points);
    points.sort_by(|a, b| a.to_angle().total_cmp(&b.to_angle()));
    assert_eq!(
        points,
        [
            vec2(-3.0, -3.0),
            vec2(1.0, -3.0),
            vec2(1.0, 1.0),
            vec2(-3.0, 1.0)
        ]
    );
}

#[test]
fn a_round_room_of_thousands_of_corners_is_seen_whole() {
    let corners: Vec<_> = (0..5000)
        .map(|i| Vec2::from_angle(i as f32 / 5000.0 * std::f32::consts::TAU) * 10.0)
        .collect();
    for walls in both_kinds(&[ring(&corners)]) {
        assert_area(&look(&walls, Viewer::at(vec2(3.0, 1.0))), 100.0 * PI);
    }
}

#[test]
fn a_batch_gives_the_same_fans_as_single_looks() {
    let walls = Walls::from_segments([square(Vec2::ZERO, 9.0), square(Vec2::ONE, 1.0)]).unwrap();
    let viewers: Vec<_> = (0..300)
        .map(|i| Viewer::at(Vec2::from_angle(i as f32) * 5.0))
        .collect();
    let mut fans = vec![Fan::default(); viewers.len()];
    walls.look_all(&viewers, &mut fans);
    assert!(
        viewers
            .iter()
            .zip(&fans)
            .all(|(&viewer, fan)| fan.wedges().eq(look(&walls, viewer).wedges()))
    );
}

#[test]
fn rays_beside_each_corner_give_the_exact_fan() {
    // A wall from (2, -1) to (2, 1), and rays in no order.
    let hit = |y: f32| RayHit {
        offset: vec2(2.0, y),
        is_wall: true,
    };
    let miss = |y: f32| RayHit {
        offset: vec2(2.0, y).normalize() * 6.0,
        is_wall: false,
    };
    let hits = [
        hit(0.9999),
        miss(-1.0001),
        RayHit {
            offset: Vec2::NAN,
            is_wall: true,
        },
        miss(1.0001),
        hit(-0.9999),
    ];
    let walls = Walls::from_polylines([[vec2(7.0, 4.0), vec2(7.0, 6.0)]]).unwrap();
    let (all_round, mut fan) = (
        Viewer::at(Vec2::splat(5.0)).with_radius(6.0),
        Fan::default(),
    );
    let cone = all_round.with_cone(vec2(1.0, 0.5), 1.2);
    for viewer in [
        all_round,
        cone,
        cone.with_near_radius(2.1),
        all_round.with_cone(-Vec2::X, 6.0),
        all_round.through_walls(),
    ] {
        fan.set_from_rays(viewer, hits);
        assert!(
            (fan.area() / look(&walls, viewer).area() - 1.0).abs() < 1e-3,
            "{viewer:?}"
        );
        assert_eq!(
            fan.contains(vec2(9.0, 5.0)),
            viewer == all_round.through_walls()
        );
    }
    for hits in [&[][..], &[miss(0.0)]] {
        fan.set_from_rays(all_round, hits.iter().copied());
        assert_area(&fan, 36.0 * PI);
    }
}

#[test]
fn a_long_fence_of_short_planks_hides_half_of_the_view() {
    for along in [Vec2::X, Vec2::ONE] {
        let posts: Vec<_> = (0..5000).map(|post| along * post as f32).collect();
        let walls = Walls::from_polylines([posts]).unwrap();
        let viewer = Viewer::at(along * 2000.0 + along.perp() * 0.5).with_radius(100.0);
        let (radius, gap) = (100f64, f64::from(along.length()) * 0.5);
        let hidden =
            radius.powi(2) * (gap / radius).acos() - gap * (radius.powi(2) - gap * gap).sqrt();
        assert_area(
            &look(&walls, viewer),
            std::f64::consts::PI * radius.powi(2) - hidden,
        );
    }
}
