//! Many shapes at once give the answers that each gives alone.

use crate::{cases::Case, look, properties::for_all_seeds, square};
use duskline_sight::{
    Fan, Shapes, Viewer, Walls, convex_hull,
    glam::{Vec2, vec2},
};

fn seen_by(shapes: &Shapes, fan: &Fan, margin: f32) -> Vec<u32> {
    let mut seen = vec![7];
    shapes.find_seen(fan, margin, &mut seen);
    seen
}

/// A point, a segment or a polygon, from a speck to the size of the level.
fn scatter(case: &mut Case) -> Vec<Vec2> {
    let grid = &mut case.grid;
    if grid.rng.u8(..4) == 0 {
        // Exactly on corners and along walls.
        return (0..grid.rng.u8(1..4)).map(|_| grid.node()).collect();
    }
    let (centre, reach) = (grid.anywhere(), grid.rng.f32().powi(4) * grid.size());
    let corner = |_| centre + (vec2(grid.rng.f32(), grid.rng.f32()) - 0.5) * reach;
    (0..1 + (reach.to_bits() % 6)).map(corner).collect()
}

fn together_and_alone(mut case: Case) -> Result<(), String> {
    let (mut shapes, mut all) = (Shapes::default(), Vec::<Vec<Vec2>>::new());
    for count in [3, 150, 150, 150, 40] {
        all.resize(count, Vec::new());
        let changed: Vec<_> = (0..count).filter(|_| case.grid.rng.u8(..4) > 0).collect();
        for &shape in &changed {
            all[shape] = scatter(&mut case);
        }
        shapes.update(
            count,
            changed.iter().map(|&shape| (shape, all[shape].clone())),
        );

        let (seen, near) = (
            seen_by(&shapes, &case.fan, 0.0),
            seen_by(&shapes, &case.fan, 0.01),
        );
        for (shape, points) in (0..).zip(&all) {
            let mut hull = points.clone();
            convex_hull(&mut hull);
            let is_seen = case.fan.touches_convex(&hull);
            if seen.contains(&shape) != is_seen || is_seen && !near.contains(&shape) {
                return Err(format!("{hull:?} is wrong for {:?}", case.view));
            }
        }
        if !seen.is_sorted_by(|a, b| a < b) {
            return Err(format!("{seen:?} is out of order"));
        }
    }
    Ok(())
}

#[test]
fn shapes_that_come_move_and_go_are_seen_as_each_is_alone() {
    for_all_seeds(20, together_and_alone);
}

#[test]
fn a_segment_just_behind_a_wall_is_not_given_away_by_its_rounded_middle() {
    for seed in [4372, 9168, 14_745, 27_974, 42_988] {
        together_and_alone(Case::new(seed)).unwrap();
    }
}

#[test]
fn a_margin_adds_a_shape_just_behind_a_wall() {
    let walls = Walls::from_segments([square(Vec2::ZERO, 2.0)]).unwrap();
    let fan = look(&walls, Viewer::at(Vec2::ZERO));
    let mut shapes = Shapes::default();
    shapes.update(
        3,
        [1.0, 2.5, 4.0]
            .map(|x| [vec2(x, 0.0)])
            .into_iter()
            .enumerate(),
    );
    assert_eq!(seen_by(&shapes, &fan, 0.0), [0]);
    assert_eq!(seen_by(&shapes, &fan, 1.0), [0, 1]);
}

#[test]
fn broken_shapes_are_never_seen_and_hide_no_others() {
    let odd = [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN];
    let points = |shape: usize| [vec2(1.0, 1.0), Vec2::splat(*odd.get(shape).unwrap_or(&0.5))];
    let mut shapes = Shapes::default();
    shapes.update(21, (0..20).chain([99]).map(|shape| (shape, points(shape))));
    for radius in [5.0, f32::INFINITY] {
        let fan = look(
            &Walls::default(),
            Viewer::at(Vec2::ZERO).with_radius(radius),
        );
        assert_eq!(seen_by(&shapes, &fan, 0.0), Vec::from_iter(2..20));
    }
    assert_eq!(seen_by(&shapes, &Fan::default(), 1.0), [0; 0]);
}
