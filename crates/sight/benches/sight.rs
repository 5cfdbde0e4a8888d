//! Times the crate on the level files named on the command line. `scripts/bench fans` runs it.
//!
//! Each figure is the best of several passes, and the passes of all figures take turns, so that a
//! busy machine disturbs their ratios little.

use duskline_sight::{
    Fan, Fog, Level, Segment, Shapes, SightError, Viewer, WallId, Walls,
    glam::{Vec2, vec2},
};
use fastrand::Rng;
use std::{
    collections::BTreeMap,
    hint::black_box,
    time::{Duration, Instant},
};

const PASSES: usize = 7;
const RADIUS: f32 = 15.0;

/// Microseconds for each item, by name.
#[derive(Default)]
struct Figures(BTreeMap<&'static str, f64>);

impl Figures {
    fn time(&mut self, name: &'static str, items: usize, work: impl FnOnce()) {
        let start = Instant::now();
        work();
        self.record(name, items, start.elapsed());
    }

    fn record(&mut self, name: &'static str, items: usize, taken: Duration) {
        let best = self.0.entry(name).or_insert(f64::INFINITY);
        *best = best.min(taken.as_secs_f64() * 1e6 / items as f64);
    }
}

fn door(centre: Vec2, turn: f32) -> [Segment; 4] {
    let corners = [
        vec2(-1.0, -0.1),
        vec2(1.0, -0.1),
        vec2(1.0, 0.1),
        vec2(-1.0, 0.1),
    ]
    .map(|corner| centre + Vec2::from_angle(turn).rotate(corner));
    [0, 1, 2, 3].map(|side| [corners[side], corners[(side + 1) % 4]])
}

fn door_near(at: Vec2, rng: &mut Rng) -> [Segment; 4] {
    door(
        at + Vec2::from_angle(rng.f32() * 6.3) * rng.f32().sqrt() * RADIUS,
        rng.f32() * 6.3,
    )
}

/// Times fans with and without twenty doors scattered in range of each viewer.
fn doors(
    figures: &mut Figures,
    walls: &mut Walls,
    viewers: &[Viewer],
    level: &Level,
) -> Result<(), SightError> {
    let (mut rng, mut fan) = (Rng::with_seed(1), Fan::default());
    let doors = (0..20)
        .map(|_| walls.add(&[]))
        .collect::<Result<Vec<WallId>, _>>()?;
    let places: Vec<_> = level
        .viewers
        .iter()
        .map(|&at| [(); 20].map(|()| door_near(at, &mut rng)))
        .collect();
    let (mut moving, mut looking) = (Duration::ZERO, Duration::ZERO);
    for (&viewer, places) in viewers.iter().zip(&places) {
        let start = Instant::now();
        for (&door, place) in doors.iter().zip(places) {
            walls.set(door, place)?;
        }
        let moved = Instant::now();
        walls.look(viewer, black_box(&mut fan));
        looking += moved.elapsed();
        moving += moved - start;
    }
    figures.record("move_door", 20 * viewers.len(), moving);
    figures.record("look_20_doors", viewers.len(), looking);
    doors.into_iter().for_each(|door| walls.remove(door));
    Ok(())
}

fn measure(level: &Level) -> Result<Figures, SightError> {
    let (mut figures, mut rng, mut fan) = (Figures::default(), Rng::with_seed(2), Fan::default());
    let mut walls = Walls::from_polylines(&level.walls)?;
    let unlimited: Vec<_> = level.viewers.iter().map(|&at| Viewer::at(at)).collect();
    let limited: Vec<_> = unlimited
        .iter()
        .map(|viewer| viewer.with_radius(RADIUS))
        .collect();
    let crowd: Vec<_> = limited.iter().copied().cycle().take(1000).collect();
    let mut fans = vec![Fan::default(); crowd.len()];
    let objects: Vec<_> = level
        .viewers
        .iter()
        .cycle()
        .take(5000)
        .map(|&at| door_near(at, &mut rng).map(|side| side[0]))
        .collect();
    let (mut shapes, mut seen) = (Shapes::default(), Vec::new());
    shapes.update(objects.len(), objects.iter().copied().enumerate());
    let (mut fog, mut cluttered) = (Fog::new(0.125)?, walls.clone());
    for object in &objects {
        cluttered.add(&door(object[0] + 1e4, 0.0))?;
    }

    for _ in 0..PASSES {
        for (name, walls, viewers) in [
            ("look", &walls, &unlimited),
            ("look_radius", &walls, &limited),
            ("look_5000_far_walls", &cluttered, &limited),
        ] {
            figures.time(name, 4 * viewers.len(), || {
                (0..4)
                    .flat_map(|_| viewers)
                    .for_each(|&viewer| walls.look(viewer, black_box(&mut fan)))
            });
        }
        doors(&mut figures, &mut walls, &limited, level)?;
        figures.time("look_all", crowd.len(), || {
            walls.look_all(&crowd, &mut fans)
        });
        figures.time("classify_5000", fans.len(), || {
            for fan in &fans {
                shapes.find_seen(fan, 0.0, black_box(&mut seen));
            }
        });
        figures.time("reveal", 100, || {
            fans[..100].iter().for_each(|fan| fog.reveal(fan))
        });
        let (mut changing, count) = (walls.clone(), level.walls.len().min(200));
        figures.time("remove_and_add", count, || {
            for (place, object) in objects[..count].iter().enumerate() {
                changing.remove(WallId::from_index(place * level.walls.len() / count));
                changing
                    .add(&door(object[0], 0.0))
                    .expect("the door is valid");
            }
        });
    }
    Ok(figures)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Cargo passes `--bench`.
    for path in std::env::args()
        .skip(1)
        .filter(|arg| !arg.starts_with("--"))
    {
        println!(
            "{}",
            serde_json::to_string(&measure(&Level::load(path)?)?.0)?
        );
    }
    Ok(())
}
