//! What baked light costs a game: a frame against real-time light, and asking how lit a point is.

mod stations;

use std::{
    hint::black_box,
    path::Path,
    time::{Duration, Instant},
};

use cpu_time::ProcessTime;
use duskline::{
    baked::{Lightmaps, Preset, brightness_at},
    play::Play,
};
use duskline_editor::bake::bake_in_memory;
use fyrox::{
    core::{algebra::Vector3, log::Log},
    renderer::QualitySettings,
    scene::Scene,
};

/// Each way to light the level is timed this many times, by turns.
const ROUNDS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Lit {
    Baked,
    /// The engine draws no shadow for a lamp as far away as the station's are from its camera.
    RealTime,
    /// With those shadows, which the bake has too.
    WithShadows,
    /// No bake, and only the lights that the baked level draws too.
    WithoutLamps,
}

fn main() {
    Log::set_log_info(false);
    println!(
        "| Level | Baked frame | Real-time lamps | With their shadows | No bake and no lamps | First `brightness_at` of a frame | Each further one |"
    );
    println!("|---|---|---|---|---|---|---|");
    for (name, count) in stations::levels() {
        let level = Path::new(stations::PROJECT).join(stations::STATION);
        let mut play = Play::setup().graphics(960, 540).load(level);
        play.scene(|scene| {
            let root = scene.graph.get_root();
            stations::multiply(&mut scene.graph, root, count);
            lightmaps(scene).bakes.truncate(1);
            bake_in_memory(scene, Preset::Draft).unwrap();
        });
        let [first, further] = time_queries(&mut play).map(|time| time.as_secs_f64() * 1e6);
        let [baked, others @ ..] = time_frames(&mut play).map(|time| time.as_secs_f64());
        let ratios = others.map(|other| format!("{:.2}×", other / baked));
        println!(
            "| {name} | {:.0} ms | {} | {first:.1} µs | {further:.1} µs |",
            baked * 1e3,
            ratios.join(" | "),
        );
    }
}

fn lightmaps(scene: &mut Scene) -> &mut Lightmaps {
    Lightmaps::find_mut(&mut scene.graph).unwrap()
}

fn medians<const N: usize>(rounds: Vec<[Duration; N]>) -> [Duration; N] {
    std::array::from_fn(|column| {
        let mut times: Vec<_> = rounds.iter().map(|round| round[column]).collect();
        times.sort();
        times[times.len() / 2]
    })
}

fn time_queries(play: &mut Play) -> [Duration; 2] {
    let point = play.position("Player") + Vector3::y();
    let ask = |scene: &Scene, count: u32| {
        let start = Instant::now();
        (0..count).for_each(|_| _ = black_box(brightness_at(scene, point)));
        start.elapsed() / count
    };
    let round = |_| play.step(1).scene(|scene| [ask(scene, 1), ask(scene, 20)]);
    medians((0..31).map(round).collect())
}

/// The processor time of a whole frame: logic and drawing.
fn time_frames(play: &mut Play) -> [Duration; 4] {
    let bake = play.scene(|scene| lightmaps(scene).bakes[0].clone());
    let mut time = |lit: Lit| {
        play.context(|context, _| {
            let renderer = &mut context.graphics_context.as_initialized_mut().renderer;
            let mut quality = renderer.get_quality_settings();
            quality.point_shadows_distance = match lit {
                Lit::WithShadows => 100.0,
                _ => QualitySettings::default().point_shadows_distance,
            };
            renderer.set_quality_settings(&quality).unwrap();
        });
        play.scene(|scene| {
            lightmaps(scene).bakes[0].file = bake.file.clone().filter(|_| lit == Lit::Baked);
            for &lamp in &bake.baked_lights {
                scene.graph[lamp].set_visibility(lit != Lit::WithoutLamps);
            }
        });
        // The first frame after a change uploads the lightmaps again.
        play.step(1).draw();
        let start = ProcessTime::now();
        play.step(1).draw();
        start.elapsed()
    };
    let round = |_| {
        [
            Lit::Baked,
            Lit::RealTime,
            Lit::WithShadows,
            Lit::WithoutLamps,
        ]
        .map(&mut time)
    };
    medians((0..ROUNDS).map(round).collect())
}
