//! The time of all of Duskline's logic in one update.

use std::{hint::black_box, time::Instant};

use duskline::{
    convert::{ToFyrox, ToGlam},
    layers::LayerId,
    sight::{Fan, LightCaster, Method, sees},
};
use duskline_sight::{Viewer, Walls};
use duskline_tests::{frames::Frames, set::*};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{Scene, collider::ColliderShape, node::Node},
};
use glam::{Vec2, Vec3};

use crate::median;

const ROOM: f32 = 10.0;

pub fn run() {
    println!("| Through the script | Time | Ratio |\n|---|---|---|");
    methods();
    doors();
    crowd();
    hillside();
    changing_walls();
}

/// Rooms of five boxes each, as centre and half size: two walls with a doorway, and a pillar.
fn boxes(count: usize) -> Vec<(Vec2, Vec2)> {
    let mut random = fastrand::Rng::with_seed(7);
    let side = (count as f32 / 5.0).sqrt().ceil() as usize;
    let mut boxes = Vec::new();
    for room in 0..count / 5 {
        let corner = Vec2::new((room % side) as f32, (room / side) as f32) * ROOM;
        for along in [Vec2::X, Vec2::Y] {
            let door = 2.0 + 4.0 * random.f32();
            for (from, to) in [(0.0, door), (door + 2.0, ROOM)] {
                boxes.push((
                    corner + along * (from + to) / 2.0,
                    along * (to - from) / 2.0 + 0.15,
                ));
            }
        }
        boxes.push((
            corner + 3.0 + Vec2::new(random.f32(), random.f32()) * 4.0,
            Vec2::splat(0.5),
        ));
    }
    boxes
}

fn level(count: usize) -> Scene {
    let mut scene = Scene::new();
    for (centre, half) in boxes(count) {
        blocker(
            &mut scene.graph,
            at("Wall", [centre.x, 1.0, centre.y]),
            ColliderShape::cuboid(half.x, 1.5, half.y),
        );
    }
    scene
}

/// A place in the clear lane of some room, which drifts from frame to frame.
fn place(index: usize, frame: usize, walls: usize) -> Vec3 {
    let mut random = fastrand::Rng::with_seed(index as u64);
    let mut room = || random.usize(..(walls as f32 / 5.0).sqrt() as usize) as f32 * ROOM;
    Vec3::new(
        room() + 1.0 + (frame % 80) as f32 / 10.0,
        0.0,
        room() + 0.5 + 1.5 * random.f32(),
    )
}

/// The median microseconds of Duskline's share of a frame in which `change` runs.
fn time(run: &mut Frames, frames: usize, mut change: impl FnMut(&mut Scene, usize)) -> f64 {
    let frame = |index| {
        change(&mut run.scene, index);
        run.frame()
    };
    median((0..frames).map(frame).collect())
}

fn walk(nodes: &[Handle<Node>], walls: usize) -> impl Fn(&mut Scene, usize) {
    move |scene, frame| {
        for (index, node) in nodes.iter().enumerate() {
            scene.graph[*node].set_position(place(index, frame, walls).to_fyrox());
        }
    }
}

fn add_casters(scene: &mut Scene, count: usize, caster: LightCaster) -> Vec<Handle<Node>> {
    (0..count)
        .map(|_| eye(&mut scene.graph, "Eye", Vec3::ZERO, caster.clone()))
        .collect()
}

/// Every update reads every node, whatever the casters do, so a fan's own time is what a moving
/// caster adds to a still one. Still and moving frames take turns.
fn methods() {
    for count in [1, 50] {
        let [[still, exact], [idle, rays]] =
            [Method::Exact, Method::Rays { offset: 1e-4 }].map(|method| {
                let mut scene = level(2000);
                let casters = add_casters(
                    &mut scene,
                    count,
                    LightCaster::default().with_method(method),
                );
                let (mut run, walk) = (Frames::new(scene), walk(&casters, 2000));
                let mut times = [Vec::new(), Vec::new()];
                for frame in 0..if count == 1 { 400 } else { 40 } {
                    walk(&mut run.scene, frame);
                    times[1].push(run.frame());
                    times[0].push(run.frame());
                }
                times.map(median)
            });
        println!("| 2,000 boxes, {count} still | {still:.0} µs | |");
        println!("| 2,000 boxes, {count} moving, `Exact` | {exact:.0} µs | |");
        println!(
            "| 2,000 boxes, {count} moving, `Rays` | {rays:.0} µs | {:.1} times `Exact`; {:.0} times for the fans alone |",
            rays / exact,
            (rays - idle) / (exact - still)
        );
    }
}

fn doors() {
    let mut scene = level(2000);
    let casters = add_casters(&mut scene, 1, LightCaster::default());
    let doors: Vec<_> = (0..20)
        .map(|_| {
            wall(
                &mut scene.graph,
                "Door",
                Vec3::splat(-50.0),
                [2.0, 3.0, 0.2],
            )
        })
        .collect();
    let (mut run, walk) = (Frames::new(scene), walk(&casters, 2000));
    let without = time(&mut run, 160, &walk);
    let with = time(&mut run, 160, |scene, frame| {
        walk(scene, frame);
        for (index, door) in doors.iter().enumerate() {
            let offset = Vec3::X.rotate_y(index as f32 * 2.4) * (2.0 + index as f32 * 0.6);
            scene.graph[*door].set_position((place(0, frame, 2000) + offset + Vec3::Y).to_fyrox());
        }
    });
    println!(
        "| 2,000 boxes, 1 moving, 20 doors moving in range | {with:.0} µs | {:.2} times without them |",
        with / without
    );
}

/// No two casters share a height, and a boulder beside each room's pillar has another outline at each.
fn hillside() {
    let rise = |place: Vec3| place + Vec3::Y * place.x * 0.1;
    for count in [1, 1000] {
        let mut scene = level(2000);
        for (centre, _) in boxes(2000).into_iter().skip(4).step_by(5) {
            blocker(
                &mut scene.graph,
                at("Boulder", [centre.x + 1.5, 0.6, centre.y]),
                ColliderShape::ball(0.9),
            );
        }
        for node in scene
            .graph
            .linear_iter_mut()
            .filter(|it| it.is_rigid_body())
        {
            let place = node.local_transform().position().to_glam();
            node.set_position(rise(place).to_fyrox());
        }
        let casters = add_casters(&mut scene, count, LightCaster::default());
        let time = time(&mut Frames::new(scene), 40, |scene, frame| {
            for (index, node) in casters.iter().enumerate() {
                scene.graph[*node].set_position(rise(place(index, frame, 2000)).to_fyrox());
            }
        });
        println!("| 2,000 boxes and 400 balls on a slope, {count} moving | {time:.0} µs | |");
    }
}

fn changing_walls() {
    let mut scene = level(20_000);
    let casters = add_casters(&mut scene, 1, LightCaster::default());
    let mut run = Frames::new(scene);
    let engine = |_| {
        let start = Instant::now();
        run.update_scene();
        start.elapsed()
    };
    let engine = median((0..10).map(engine).collect());
    println!("| 20,000 boxes, the engine's own update | {engine:.0} µs | |");
    let steady = time(&mut run, 30, walk(&casters, 20_000));
    let mut added = None;
    let changing = time(&mut run, 30, |scene, frame| match added.take() {
        Some(wall) => scene.graph.remove_node(wall),
        None => {
            added = Some(wall(
                &mut scene.graph,
                "New",
                place(0, frame, 20_000) + Vec3::Z,
                [1.0, 3.0, 0.2],
            ))
        }
    });
    println!("| 20,000 boxes, 1 moving | {steady:.0} µs | |");
    println!(
        "| 20,000 boxes, a wall added or removed | {changing:.0} µs | {:.2} times steady |",
        changing / steady
    );
}

fn crowd() {
    const CASTERS: usize = 1000;
    let outline = |(centre, half): (Vec2, Vec2)| {
        [[-1., -1.], [1., -1.], [1., 1.], [-1., 1.], [-1., -1.]]
            .map(|it| centre + half * Vec2::from(it))
    };
    let walls =
        Walls::from_polylines(boxes(2000).into_iter().map(outline)).expect("the boxes are finite");
    let mut fan = Fan::default();
    let single = |frame| {
        let places: Vec<_> = (0..CASTERS)
            .map(|index| place(index, frame, 2000))
            .collect();
        let start = Instant::now();
        for place in places {
            walls.look(
                Viewer::at(Vec2::new(place.x, place.z)).with_radius(15.0),
                black_box(&mut fan),
            );
        }
        start.elapsed()
    };
    let single = median((0..80).map(single).collect());

    let mut scene = level(2000);
    let casters = add_casters(&mut scene, CASTERS, LightCaster::default());
    let mut run = Frames::new(scene);
    let moving = time(&mut run, 80, walk(&casters, 2000));
    let still = time(&mut run, 80, |_, _| {});
    let hide = |index| {
        person(
            &mut run.scene.graph,
            "Hidden",
            place(CASTERS + index, index, 2000),
            LayerId::LIGHT_ONLY,
        )
    };
    let people: Vec<_> = (0..5000).map(hide).collect();
    let hiding = time(&mut run, 80, walk(&casters, 2000));
    let waiting = time(&mut run, 80, |scene, frame| {
        scene.graph[people[0]].set_position(place(0, frame, 2000).to_fyrox());
    });
    let start = Instant::now();
    for (caster, person) in casters.iter().cycle().zip(&people) {
        black_box(sees(&run.scene.graph, *caster, *person));
    }
    let asking = start.elapsed().as_secs_f64() * 1e6 / people.len() as f64;
    println!("| 1,000 single fans, in the crate | {single:.0} µs | |");
    for (case, time) in [
        ("1,000 still", still),
        ("1,000 moving", moving),
        (
            "1,000 still, 5,000 hidden objects, of which one moves",
            waiting,
        ),
        ("1,000 moving, 5,000 hidden objects", hiding),
    ] {
        println!(
            "| 2,000 boxes, {case} | {time:.0} µs | {:.2} times the single fans |",
            time / single
        );
    }
    println!("| One call of `sees` | {asking:.2} µs | |");
}
