//! Holds fans and queries to the oracle. `DUSKLINE_CASES=1000000` makes the long run.

use crate::{
    cases::Case,
    oracle::{Oracle, Slice, View, gap},
};
use duskline_sight::{
    Fog,
    glam::{DVec2, Vec2, vec2},
};

/// Queries and outlines may close a gap this narrow, in radians, where coordinates are coarse.
const WIDEST_CRACK: f64 = 2e-3;

/// Checks one case in every `cost`, and reports all the seeds that fail.
pub fn for_all_seeds(cost: u64, check: fn(Case) -> Result<(), String>) {
    let cases = std::env::var("DUSKLINE_CASES").map_or(4000, |count| count.parse().unwrap());
    let failures: Vec<_> = (0..cases / cost)
        .filter_map(|seed| Some(format!("seed {seed}: {}", check(Case::new(seed)).err()?)))
        .collect();
    assert!(
        failures.is_empty(),
        "{} cases failed: {:#?}",
        failures.len(),
        &failures[..failures.len().min(12)]
    );
}

fn area_and_points(mut case: Case) -> Result<(), String> {
    let (found, expected) = (case.fan.area(), case.oracle.area());
    let is_close =
        (found - expected).abs() <= 1e-6 * expected + 1e-8 * f64::from(case.grid.size()).powi(2);
    if !is_close {
        return Err(format!(
            "area {found} is not {expected} for {:?}",
            case.view
        ));
    }
    let unlimited = Oracle::new(
        &case.segments,
        View {
            radius: f32::INFINITY,
            cone: None,
            ..case.view
        },
    );
    for _ in 0..8 {
        let point = case.grid.anywhere();
        // Far from zero, even a random point can be exactly on a wall or a shadow's edge.
        let is_sure = |oracle: &Oracle| {
            [
                point.map(f32::next_up),
                point.map(f32::next_down),
                point.with_x(point.x.next_up()),
                point.with_x(point.x.next_down()),
            ]
            .iter()
            .all(|&near| oracle.sees(near) == oracle.sees(point))
        };
        if case.fan.contains(point) != case.oracle.sees(point) && is_sure(&case.oracle) {
            return Err(format!("contains({point}) is wrong for {:?}", case.view));
        }
        if case.ignored.is_empty()
            && case.walls.is_clear(case.view.position, point) != unlimited.sees(point)
            && is_sure(&unlimited)
        {
            return Err(format!("is_clear({point}) is wrong for {:?}", case.view));
        }
    }
    Ok(())
}

#[test]
fn areas_and_points_match_the_oracle() {
    for_all_seeds(1, area_and_points);
}

#[test]
fn a_far_loose_wall_stays_behind_a_corner_beside_the_eye() {
    area_and_points(Case::new(316_220)).unwrap();
}

#[test]
fn a_viewer_between_three_loose_walls_that_nearly_meet_sees_nothing() {
    area_and_points(Case::new(422_229)).unwrap();
}

/// How wide the slice is for its length. One that ends on a wall beside the eye is a mere line.
fn width(Slice { ends: [a, b], .. }: &Slice) -> f64 {
    a.perp_dot(*b) / a.length_squared().max(b.length_squared())
}

/// The slice as a convex polygon. An arc's chords are within 1e-4 of its radius.
fn polygon(slice: &Slice) -> Vec<DVec2> {
    let chords = if slice.is_wall {
        0
    } else {
        (slice.sweep / 0.025) as u32 + 1
    };
    let arc = (1..chords).map(|i| {
        DVec2::from_angle(slice.sweep * f64::from(i) / f64::from(chords)).rotate(slice.ends[0])
    });
    [DVec2::ZERO, slice.ends[0]]
        .into_iter()
        .chain(arc)
        .chain([slice.ends[1]])
        .collect()
}

#[test]
fn shape_queries_match_the_oracle() {
    for_all_seeds(10, |mut case| {
        let slices: Vec<_> = case
            .oracle
            .slices()
            .into_iter()
            .filter(|slice| slice.ends != [DVec2::ZERO; 2])
            .map(|slice| (width(&slice), polygon(&slice)))
            .collect();
        let size = case.grid.size();
        for count in 1..=4 {
            let (centre, reach, turn) = (
                case.grid.anywhere(),
                case.grid.rng.f32().powi(2) * size * 0.5 + size * 0.02,
                case.grid.rng.f32() * 7.0,
            );
            let step = case.grid.rng.choice([-1.5, 1.5]).unwrap();
            let corners = |scale: f32| {
                (0..count)
                    .map(|i| centre + Vec2::from_angle(turn + step * i as f32) * reach * scale)
                    .collect::<Vec<_>>()
            };
            let (found, shape, radius) = match corners(1.0)[..] {
                [_] => (
                    case.fan.touches_circle(centre, reach),
                    vec![centre],
                    f64::from(reach),
                ),
                [a, b] => (case.fan.touches_segment(a, b), vec![a, b], 0.0),
                ref corners => (case.fan.touches_convex(corners), corners.to_vec(), 0.0),
            };
            let shape: Vec<_> = shape
                .iter()
                .map(|point| point.as_dvec2() - case.oracle.eye)
                .collect();
            let is_within = |least_width: f64, margin: f64| {
                slices.iter().any(|(width, polygon)| {
                    *width > least_width && gap(&shape, polygon) <= radius + margin
                })
            };
            if if found {
                !is_within(-1.0, 1e-3 * f64::from(size))
            } else {
                is_within(WIDEST_CRACK, 0.0)
            } {
                return Err(format!(
                    "{shape:?} with radius {radius} gave {found} for {:?}",
                    case.view
                ));
            }
        }
        Ok(())
    });
}

#[test]
fn the_outline_has_the_fans_area() {
    for_all_seeds(4, |case| {
        let (size, mut points) = (f64::from(case.grid.size()), Vec::new());
        case.fan.outline(1e-5 * size as f32, &mut points);
        let area = crate::ring(&points)
            .iter()
            .map(|[a, b]| a.as_dvec2().perp_dot(b.as_dvec2()))
            .sum::<f64>()
            / 2.0;
        let is_coarse = case.view.position.abs().max_element() > 20.0 * size as f32;
        let cracks = if is_coarse || case.grid.ulps > 0 {
            WIDEST_CRACK * f64::from(case.view.radius).min(6.0 * size).powi(2)
        } else {
            0.0
        };
        let is_close =
            (area - case.fan.area()).abs() <= 2e-4 * (case.fan.area() + size * size) + cracks;
        is_close
            .then_some(())
            .ok_or_else(|| format!("outline {area}, fan {}", case.fan.area()))
    });
}

#[test]
fn fog_marks_the_cells_whose_centres_are_seen() {
    for_all_seeds(10, |mut case| {
        let cell = 2f32.powi(case.grid.size().log2() as i32 - case.grid.rng.i32(1..7));
        let mut fog = Fog::new(cell).unwrap();
        fog.reveal(&case.fan);
        for _ in 0..400 {
            let centre = ((case.grid.anywhere() / cell).floor() + 0.5) * cell;
            // Arcs are revealed as chords, and a centre on the boundary may be left out.
            let is_well_inside = || {
                [
                    vec2(1.0, 0.3),
                    vec2(-0.3, 1.0),
                    vec2(-1.0, -0.3),
                    vec2(0.3, -1.0),
                ]
                .iter()
                .all(|step| case.fan.contains(centre + *step * cell * 0.07))
            };
            let is_on = |wall: &[Vec2; 2]| gap(&[centre.as_dvec2()], &wall.map(DVec2::from)) < 1e-6;
            let is_on_edge = || centre == case.view.position || case.segments.iter().any(is_on);
            let (is_marked, is_seen) = (fog.is_explored(centre), case.fan.contains(centre));
            if is_marked != is_seen && (is_marked || is_well_inside()) && !is_on_edge() {
                return Err(format!(
                    "{centre} marked {is_marked}, cell {cell}, for {:?}",
                    case.view
                ));
            }
        }
        Ok(())
    });
}
