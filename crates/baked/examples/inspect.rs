//! Prints what a bake file holds: `cargo run -p duskline-baked --example inspect [FILE]`.

use duskline_baked::Baked;

fn main() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saved/v1/room.bake");
    let path = std::env::args_os().nth(1).unwrap_or(sample.into());
    let baked = Baked::load(path).unwrap_or_else(|error| {
        eprintln!("{error}");
        std::process::exit(1);
    });
    println!("{:?}", baked.pages);
    println!(
        "{} objects, {} probes",
        baked.layout.placements.len(),
        baked.probes.positions.len()
    );
    if let Some(probe) = baked.probes.sample(glam::Vec3::Y) {
        println!(
            "One metre above the origin, the light is {}",
            probe.average()
        );
    }
}
