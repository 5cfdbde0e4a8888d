//! Each effect's frame time against the same scene without it.
//!
//! `cargo bench --profile dev --bench effects`, with a display. An argument picks cases by name.

use std::path::Path;

use cpu_time::ProcessTime;
use duskline::{
    grounding::{
        self, ArCamera, MotionBlur, Pose, Replay, TrackedFrame, TrackedPlane, Tracker, TrackerError,
    },
    play::Play,
    scanline::{Reach, Scanline, Sweep},
    searchlight::{Cover, Searchlight},
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        log::Log,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        Scene,
        base::BaseBuilder,
        camera::{CameraBuilder, PerspectiveProjection, Projection},
        light::{BaseLightBuilder, directional::DirectionalLightBuilder, point::PointLightBuilder},
        mesh::{
            MeshBuilder,
            surface::{CUBE, Surface},
        },
        node::Node,
        pivot::PivotBuilder,
        sprite::SpriteBuilder,
    },
};

const SIZE: (u32, u32) = (960, 540);
/// Each case is timed this many times, by turns with the plain scene.
const ROUNDS: usize = 7;
const RECORDING: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../data/recordings/living-room/recording.json"
);

struct Case {
    name: &'static str,
    goal: f64,
    scene: fn() -> Scene,
    add: fn(&mut Scene),
}

const CASES: &[Case] = &[
    Case {
        name: "Unused: every script, on a disabled node",
        goal: 0.0,
        scene: boxes,
        add: |scene| {
            let off = named("Off")
                .with_enabled(false)
                .with_script(Scanline::default())
                .with_script(Searchlight::default())
                .with_script(ArCamera::default())
                .with_script(MotionBlur::default())
                .with_script(grounding::ShadowCatcher::default());
            CameraBuilder::new(off).build(&mut scene.graph);
        },
    },
    Case {
        name: "Scanline on 100 boxes",
        goal: 10.0,
        scene: boxes,
        add: |scene| add(scene, "Boxes", Scanline::default()),
    },
    Case {
        name: "Sonar over the whole level",
        goal: 10.0,
        scene: boxes,
        add: |scene| {
            let mut sonar = Scanline::sonar();
            (*sonar.reach, *sonar.sweep) = (Reach::Level, Sweep::Outward);
            add(scene, "Boxes", sonar);
        },
    },
    Case {
        name: "Searchlight over the view",
        goal: 10.0,
        scene: boxes,
        add: |scene| add(scene, "Boxes", Searchlight::default()),
    },
    Case {
        name: "Searchlight on a sprite",
        goal: 10.0,
        scene: boxes,
        add: |scene| {
            let mut light = Searchlight::default();
            *light.cover = Cover::Picture;
            add(scene, "Sprite", light);
        },
    },
    Case {
        name: "All of grounding, one drone",
        goal: 30.0,
        scene: drone,
        add: ground,
    },
    Case {
        name: "All of grounding, 100 boxes",
        goal: 30.0,
        scene: boxes_without_floor,
        add: ground,
    },
];

fn main() {
    Log::enable_writing_to_stdout(false);
    let filter = std::env::args()
        .skip(1)
        .find(|it| !it.starts_with('-'))
        .unwrap_or_default();
    println!("| Case | Frame without, ms | Extra | Its CPU time, ms | Extra | Goal |");
    println!("|---|---:|---:|---:|---:|---:|");
    let mut play = Play::setup().graphics(SIZE.0, SIZE.1).start(Scene::new());
    for case in CASES.iter().filter(|case| case.name.contains(&filter)) {
        let mut with = (case.scene)();
        (case.add)(&mut with);
        let scenes = [(case.scene)(), with];
        let scenes = play.context(|ctx, first| {
            *ctx.scenes[first].enabled = false;
            scenes.map(|scene| ctx.scenes.add(scene))
        });
        let mut frame = |shown: usize| {
            play.context(|ctx, _| {
                (0..2).for_each(|it| *ctx.scenes[scenes[it]].enabled = it == shown)
            });
            // A busy machine does not blur it, and under a software renderer it is all the work.
            let cpu = ProcessTime::now();
            let wall = play.time_frames(1)[0].as_secs_f64() * 1e3;
            [wall, cpu.elapsed().as_secs_f64() * 1e3]
        };
        // The first frames compile shaders.
        let rounds: Vec<_> = (0..ROUNDS + 2).map(|_| [frame(0), frame(1)]).collect();
        print!("| {} |", case.name);
        for clock in 0..2 {
            let pairs = rounds[2..]
                .iter()
                .map(|round| round.map(|times| times[clock]));
            let without = median(pairs.clone().map(|[without, _]| without));
            let extra = median(pairs.map(|[without, with]| 100.0 * (with / without - 1.0)));
            print!(" {without:.0} | {extra:.1}% |");
        }
        println!(" {}% |", case.goal);
        play.context(|ctx, _| {
            scenes
                .into_iter()
                .for_each(|scene| ctx.scenes.remove(scene))
        });
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn find(scene: &Scene, name: &str) -> Handle<Node> {
    scene.graph.find_by_name_from_root(name).unwrap().0
}

fn add(scene: &mut Scene, name: &str, script: impl fyrox::script::ScriptTrait) {
    let node = find(scene, name);
    scene.graph[node].add_script(script);
}

fn named(name: &str) -> BaseBuilder {
    BaseBuilder::new().with_name(name)
}

/// A sun, and a camera that looks at the origin from `eye`.
fn stage(eye: [f32; 3]) -> Scene {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let lens = PerspectiveProjection {
        fov: 42_f32.to_radians(),
        ..Default::default()
    };
    let camera = CameraBuilder::new(named("Camera"))
        .with_projection(Projection::Perspective(lens))
        .build(graph);
    graph[camera].set_position(eye.into());
    graph[camera].set_rotation(UnitQuaternion::face_towards(
        &-Vector3::from(eye),
        &Vector3::y(),
    ));
    let sun = DirectionalLightBuilder::new(BaseLightBuilder::new(named("Sun"))).build(graph);
    graph[sun].set_rotation_angles(0.5, 0.0, 0.4);
    scene
}

fn drone() -> Scene {
    let mut scene = stage([0.0, 1.3, -1.6]);
    let drone = grounding::drone(&mut scene.graph);
    scene.graph[drone].set_position_xyz(0.0, 0.3, 0.0);
    scene.graph[drone].remove_all_scripts();
    scene.graph[drone].set_name("Boxes");
    scene
}

fn cube(scene: &mut Scene, at: [f32; 3], size: [f32; 3]) -> Handle<Node> {
    let surfaces = vec![Surface::new(CUBE.resource())];
    let cube = MeshBuilder::new(named("Box"))
        .with_surfaces(surfaces)
        .build(&mut scene.graph);
    scene.graph[cube].set_position(at.into());
    scene.graph[cube].set_scale(size.into());
    cube.to_base()
}

fn boxes_without_floor() -> Scene {
    let mut scene = stage([0.0, 14.0, -14.0]);
    let group = PivotBuilder::new(named("Boxes")).build(&mut scene.graph);
    for index in 0..100 {
        let [x, z] = [index % 10, index / 10].map(|it| 2.0 * it as f32 - 9.0);
        let cube = cube(&mut scene, [x, 0.5, z], [1.0; 3]);
        scene.graph.link_nodes(cube, group);
    }
    let lamp = PointLightBuilder::new(BaseLightBuilder::new(named("Lamp"))).build(&mut scene.graph);
    scene.graph[lamp].set_position_xyz(0.0, 3.0, 0.0);
    scene
}

fn boxes() -> Scene {
    let mut scene = boxes_without_floor();
    cube(&mut scene, [0.0, -0.5, 0.0], [100.0, 1.0, 100.0]);
    let sprite = SpriteBuilder::new(named("Sprite"))
        .with_size(8.0)
        .build(&mut scene.graph);
    scene.graph[sprite].set_position_xyz(0.0, 4.0, -2.0);
    scene
}

/// The worst that a tracker does: at every step a new picture, a moved camera and a changed plane
/// that fills the view.
struct Busy {
    replay: Replay,
    pose: Pose,
    steps: u32,
}

impl Tracker for Busy {
    fn poll(&mut self, dt: f32) -> Result<Option<TrackedFrame>, TrackerError> {
        let mut frame = self
            .replay
            .poll(1.0 / 15.0)?
            .ok_or("the recording has no new frame")?;
        self.steps += 1;
        let (sway, size) = (
            0.01 * (self.steps % 2) as f32,
            30.0 + 0.01 * self.steps as f32,
        );
        (frame.time, frame.pose) = (f64::from(self.steps) * f64::from(dt), self.pose);
        frame.pose.position[0] += sway;
        let boundary = vec![[-size, -size], [size, -size], [size, size], [-size, size]];
        frame.planes = vec![TrackedPlane {
            id: 1,
            pose: Pose::default(),
            boundary,
        }];
        Ok(Some(frame))
    }
}

fn ground(scene: &mut Scene) {
    let eye = **scene.graph[find(scene, "Camera")]
        .local_transform()
        .position();
    let pose = fyrox::core::algebra::Isometry3::face_towards(
        &eye.into(),
        &(2.0 * eye).into(),
        &Vector3::y(),
    );
    let replay = Replay::open(Path::new(RECORDING)).unwrap();
    let mut camera = ArCamera::default();
    camera.set_tracker(Busy {
        replay,
        pose: pose.into(),
        steps: 0,
    });
    add(scene, "Camera", camera);
    add(scene, "Camera", grounding::ShadowCatcher::default());
    add(scene, "Camera", MotionBlur::default());
    add(scene, "Boxes", grounding::EstimatedLight::default());
}
