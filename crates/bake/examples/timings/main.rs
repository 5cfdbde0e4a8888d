//! Times what a user waits for, on a generated scene:
//! `cargo run --release -p duskline-bake --example timings rooms|rooms-x10|hills [cancel]`.

mod scenes;

use std::{
    error::Error,
    hint::black_box,
    thread::sleep,
    time::{Duration, Instant},
};

use duskline_bake::{Baked, Job, Packing, Scene, Settings};
use glam::Vec3;

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let name = args.next().unwrap_or("rooms".into());
    let (scene, settings) = match name.as_str() {
        "rooms" => (scenes::rooms(5, 2), Settings::default()),
        "rooms-x10" => (scenes::rooms(10, 10), Settings::default()),
        "hills" => (
            scenes::hills(),
            Settings {
                page_size: 2048,
                packing: Packing::OnePage,
                ..Settings::default()
            },
        ),
        _ => return Err("name a scene: rooms, rooms-x10 or hills".into()),
    };
    let triangles: usize = scene
        .instances
        .iter()
        .map(|instance| instance.mesh.triangles.len())
        .sum();
    println!(
        "{name}: {triangles} triangles, {} lights",
        scene.lights.len()
    );

    let (started, job, mut first) = (
        Instant::now(),
        Job::start(scene.clone(), settings.clone()),
        None,
    );
    while !job.is_finished() {
        first = first.or(job.take_preview().map(|_| started.elapsed()));
        sleep(Duration::from_millis(5));
    }
    let (baked, whole) = (job.wait()?, started.elapsed());
    println!(
        "  first picture {:.2?}, whole bake {whole:.2?}, {:?}",
        first.unwrap_or(whole),
        baked.pages
    );
    // Only Linux reports it here.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .filter_map(|line| line.strip_prefix("VmHWM:"))
        .for_each(|peak| println!("  peak memory {}", peak.trim()));
    time_use(&baked)?;
    if args.next().as_deref() == Some("cancel") {
        time_cancelling(&scene, &settings, whole);
    }
    Ok(())
}

fn time_use(baked: &Baked) -> Result<(), Box<dyn Error>> {
    let started = Instant::now();
    let bytes = baked.to_bytes();
    let packed = started.elapsed();
    Baked::from_bytes(&bytes, "memory")?;
    println!(
        "  file {} kB, packed in {packed:.1?}, unpacked in {:.1?}",
        bytes.len() / 1000,
        started.elapsed() - packed
    );
    let started = Instant::now();
    baked
        .probes
        .iter()
        .for_each(|(at, _)| _ = black_box(baked.probes.sample(at + Vec3::splat(0.3))));
    let count = baked.probes.positions.len() as u32;
    println!(
        "  {count} probes, {:.1?} for each sample",
        started.elapsed() / count.max(1)
    );
    Ok(())
}

/// Cancels at moments that crowd towards the start, where the stages are short and many.
fn time_cancelling(scene: &Scene, settings: &Settings, whole: Duration) {
    let delay = |step: i32| {
        let job = Job::start(scene.clone(), settings.clone());
        sleep(whole.mul_f32(0.9 * 0.7f32.powi(step)));
        let (stage, started) = (job.progress().stage, Instant::now());
        job.cancel();
        drop(job.wait());
        (started.elapsed(), stage)
    };
    let (worst, stage) = (0..16).map(delay).max().unwrap_or_default();
    println!("  slowest of 16 cancels {worst:.1?} ({stage})");
}
