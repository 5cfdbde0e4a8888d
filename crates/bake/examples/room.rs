//! Bakes a lit room in the background and saves it: `cargo run -p duskline-bake --example room [FILE]`.

use std::{sync::Arc, thread, time::Duration};

use duskline_bake::{Instance, Job, Light, Material, Mesh, Scene, Settings};
use glam::{Mat4, Vec3, vec3};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (cube, mut scene) = (Arc::new(Mesh::cube()), Scene::default());
    let blocks = [
        (
            "Floor",
            vec3(0.0, -0.1, 0.0),
            vec3(3.0, 0.2, 3.0),
            Vec3::splat(0.7),
        ),
        (
            "Red wall",
            vec3(-1.4, 1.0, 0.0),
            vec3(0.2, 2.0, 3.0),
            vec3(0.8, 0.1, 0.1),
        ),
        (
            "Crate",
            vec3(0.6, 0.25, 0.4),
            Vec3::splat(0.5),
            vec3(0.6, 0.4, 0.2),
        ),
    ];
    for (key, (name, centre, size, albedo)) in (0..).zip(blocks) {
        let transform = Mat4::from_translation(centre) * Mat4::from_scale(size);
        scene.instances.push(
            Instance::new(name, key, cube.clone(), transform)
                .with_material(Material::matte(albedo)),
        );
    }
    scene
        .lights
        .push(Light::point(vec3(0.0, 1.8, 0.0), Vec3::splat(6.0)).with_radius(0.2));

    let job = Job::start(scene, Settings::default());
    while !job.is_finished() {
        let progress = job.progress();
        println!("{:3.0}% {}", 100.0 * progress.fraction, progress.stage);
        thread::sleep(Duration::from_millis(50));
    }
    let baked = job.wait()?;
    if let Some(probe) = baked.probes.sample(Vec3::Y) {
        println!(
            "The red wall gives {} to things that face it",
            probe.irradiance(Vec3::NEG_X)
        );
    }
    let path = std::env::args_os()
        .nth(1)
        .map_or(std::env::temp_dir().join("room.bake"), Into::into);
    baked.save(&path)?;
    println!("Saved {:?} to {}", baked.pages, path.display());
    Ok(())
}
