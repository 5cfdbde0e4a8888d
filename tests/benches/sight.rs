//! Sight through the script, and the frame time of its picture. An argument, `logic` or `picture`,
//! runs one half.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use duskline::{
    convert::ToFyrox,
    layers::LayerId,
    play::Play,
    sight::{
        Fan, Glow, LightCaster, Method, SightView, add_second_camera, screen_texture_material,
    },
};
use duskline_sight::{Viewer, Walls};
use duskline_tests::{rounds::Rounds, set::*};
use fyrox::{
    core::{color::Color, log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{
        Scene,
        camera::Projection,
        collider::ColliderShape,
        light::{BaseLightBuilder, directional::DirectionalLightBuilder, point::PointLightBuilder},
        mesh::{Mesh, RenderPath},
        node::Node,
    },
};
use glam::{Vec2, Vec3};

const ROOM: f32 = 10.0;

fn main() {
    Log::set_log_info(false);
    let wants = |half: &str| {
        std::env::args().all(|it| it == half || !["logic", "picture"].contains(&it.as_str()))
    };
    if wants("logic") {
        println!("| Through the script | Time | Ratio |\n|---|---|---|");
        methods();
        changing_walls();
        crowd();
    }
    if wants("picture") {
        println!("\n| Picture, 960x540 | Frame | Without Duskline | Extra |\n|---|---|---|---|");
        picture();
    }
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

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e6
}

/// The median microseconds of Duskline's share of a frame in which `change` runs.
fn time(rounds: &mut Rounds, frames: usize, mut change: impl FnMut(&mut Scene, usize)) -> f64 {
    let frame = |index| {
        change(&mut rounds.scene, index);
        rounds.frame()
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

fn methods() {
    for count in [1, 50] {
        let [(still, exact), (_, rays)] =
            [Method::Exact, Method::Rays { offset: 1e-4 }].map(|method| {
                let mut scene = level(2000);
                let casters = add_casters(
                    &mut scene,
                    count,
                    LightCaster::default().with_method(method),
                );
                let mut rounds = Rounds::new(scene);
                let moving = time(&mut rounds, 80, walk(&casters, 2000));
                (time(&mut rounds, 80, |_, _| {}), moving)
            });
        println!("| 2,000 boxes, {count} still | {still:.0} µs | |");
        println!("| 2,000 boxes, {count} moving, `Exact` | {exact:.0} µs | |");
        println!(
            "| 2,000 boxes, {count} moving, `Rays` | {rays:.0} µs | {:.0} times `Exact` |",
            rays / exact
        );
    }
}

fn changing_walls() {
    let mut scene = level(20_000);
    let casters = add_casters(&mut scene, 1, LightCaster::default());
    let mut rounds = Rounds::new(scene);
    let engine = |_| {
        let start = Instant::now();
        rounds.update_scene();
        start.elapsed()
    };
    let engine = median((0..10).map(engine).collect());
    println!("| 20,000 boxes, the engine's own update | {engine:.0} µs | |");
    let steady = time(&mut rounds, 30, walk(&casters, 20_000));
    let mut added = None;
    let changing = time(&mut rounds, 30, |scene, frame| match added.take() {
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
    let mut rounds = Rounds::new(scene);
    let moving = time(&mut rounds, 80, walk(&casters, 2000));
    let still = time(&mut rounds, 80, |_, _| {});
    for index in 0..5000 {
        person(
            &mut rounds.scene.graph,
            "Hidden",
            place(CASTERS + index, index, 2000),
            LayerId::LIGHT_ONLY,
        );
    }
    let hiding = time(&mut rounds, 80, walk(&casters, 2000));
    println!("| 1,000 single fans, in the crate | {single:.0} µs | |");
    for (case, time) in [
        ("1,000 still", still),
        ("1,000 moving", moving),
        ("1,000 moving, 5,000 hidden objects", hiding),
    ] {
        println!(
            "| 2,000 boxes, {case} | {time:.0} µs | {:.2} times the single fans |",
            time / single
        );
    }
}

/// A hundred boxes under a sun and a lamp, and ten people on the edges of the pillars' shadows.
fn showroom() -> (Scene, [Handle<Node>; 2]) {
    let mut scene = plain_scene();
    let graph = &mut scene.graph;
    block(
        graph,
        at("Floor", [0.0, -0.5, 0.0]),
        [80.0, 1.0, 80.0],
        Color::opaque(180, 180, 180),
    );
    for index in 0..100 {
        let ring = if index < 10 {
            4.0
        } else {
            9.0 + index as f32 / 10.0
        };
        let direction = Vec3::X.rotate_y(index as f32 * if index < 10 { 0.628 } else { 2.4 });
        wall(graph, "Box", direction * ring + Vec3::Y, [0.6, 2.0, 0.6]);
        if index < 10 {
            person(
                graph,
                "Guard",
                direction.rotate_y(0.09) * 7.0,
                LayerId::LIGHT_ONLY,
            );
        }
    }
    let sun =
        DirectionalLightBuilder::new(BaseLightBuilder::new(at("Sun", Vec3::ZERO))).build(graph);
    graph[sun].set_rotation_z(0.6);
    PointLightBuilder::new(BaseLightBuilder::new(at("Lamp", [0.0, 4.0, 0.0])))
        .with_radius(12.0)
        .build(graph);
    let nodes = [
        eye(graph, "Eye", Vec3::ZERO, LightCaster::default()),
        camera(graph, [0.0, 11.0, -6.0], 62.0, Projection::default()),
    ];
    (scene, nodes)
}

fn picture() {
    type SetUp = fn(&mut Scene, [Handle<Node>; 2]);
    let cases: [(&str, SetUp); 4] = [
        ("One caster, ten objects on the edge of view", |_, _| {}),
        (
            "The same, with fog of war and ten glowing cones",
            |scene, _| {
                *SightView::of_mut(&mut scene.graph).fog_of_war = true;
                let cone = LightCaster::default()
                    .with_team(1)
                    .with_radius(7.0)
                    .with_cone_angle(60.0)
                    .with_glow(Glow::Always);
                scatter(scene, 10, cone);
            },
        ),
        ("256 casters", |scene, _| {
            scatter(scene, 255, LightCaster::default().with_radius(6.0))
        }),
        ("Two cameras", |scene, [eye, camera]| {
            let graph = &mut scene.graph;
            let window = mesh(
                graph,
                at("Window", Vec3::ZERO),
                cuboid(Vec3::ONE),
                screen_texture_material(),
            );
            graph[window]
                .cast_mut::<Mesh>()
                .expect("a mesh")
                .set_render_path(RenderPath::Forward);
            *graph[eye]
                .try_get_script_mut::<LightCaster>()
                .expect("a caster")
                .mesh = window;
            add_second_camera(graph, camera.transmute());
        }),
    ];
    for (name, set_up) in cases {
        // In turns, so that both see the same machine.
        let mut times = [Vec::new(), Vec::new()];
        for turn in 0..4 {
            let ((mut scene, nodes), setup) = (showroom(), Play::setup().graphics(960, 540));
            let mut play = if turn % 2 == 0 {
                set_up(&mut scene, nodes);
                setup.start(scene)
            } else {
                setup.without_duskline().start(scene)
            };
            play.step(6).time_frames(2);
            for frame in 0..8 {
                // Every caster moves, so every fan and the mask are made again.
                play.scene(|scene| {
                    for node in scene
                        .graph
                        .linear_iter_mut()
                        .filter(|it| it.has_script::<LightCaster>())
                    {
                        node.local_transform_mut()
                            .offset((Vec3::X.rotate_y(frame as f32) * 0.02).to_fyrox());
                    }
                });
                times[turn % 2].extend(play.time_frames(1));
            }
        }
        let [with, without] = times.map(|it| median(it) / 1e3);
        println!(
            "| {name} | {with:.0} ms | {without:.0} ms | {:.0}% |",
            (with / without - 1.0) * 100.0
        );
    }
}

fn scatter(scene: &mut Scene, count: usize, caster: LightCaster) {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..count {
        let position = (Vec3::new(random.f32(), 0.5, random.f32()) - 0.5) * 30.0;
        eye(&mut scene.graph, "Scout", position, caster.clone());
    }
}
