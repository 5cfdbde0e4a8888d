//! Threads, previews, cancelling and staleness.

use duskline_bake::{BakeError, Job, Light, Material, Monitor, Quality, bake_with, fingerprint};
use glam::{Mat4, Vec3, vec3};

use crate::stage::{Stage, sphere};

fn busy_stage() -> Stage {
    let mut stage = Stage::default();
    stage.floor(5.0);
    stage.add(sphere(), Mat4::from_translation(Vec3::Y * 0.8));
    stage
        .block(vec3(1.5, 0.0, -1.0), vec3(1.7, 1.0, 0.0))
        .material = Material::default().with_emission(Vec3::splat(9.0));
    stage
        .scene
        .lights
        .push(Light::point(vec3(-2.0, 2.0, 1.0), Vec3::ONE).with_radius(0.2));
    stage.daylight();
    stage
}

#[test]
fn the_seed_alone_decides_the_bytes() {
    let mut stage = busy_stage();
    let on = |threads, stage: &Stage| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| stage.bake().baked.to_bytes())
    };
    let one = on(1, &stage);
    assert!(one == on(2, &stage) && one == on(7, &stage));
    assert!(
        one == Job::start(stage.scene.clone(), stage.settings.clone())
            .wait()
            .unwrap()
            .to_bytes()
    );
    stage.settings.seed = 1;
    assert!(one != on(2, &stage));
}

#[test]
fn a_job_reports_progress_and_shows_previews() {
    let stage = busy_stage();
    let (job, mut last) = (Job::start(stage.scene, stage.settings), 0.0);
    while !job.is_finished() {
        let fraction = job.progress().fraction;
        assert!(fraction >= last);
        last = fraction;
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    let (progress, preview) = (job.progress(), job.take_preview().unwrap());
    assert_eq!(
        (progress.fraction, progress.time_left),
        (1.0, Some(std::time::Duration::ZERO))
    );
    assert!(job.take_preview().is_none());
    let baked = job.wait().unwrap();
    let (floor, _) = baked.layout.find(0).unwrap();
    let corner = floor.page_uv(glam::Vec2::splat(0.1));
    assert_eq!(preview.layout, baked.layout);
    crate::stage::assert_near(
        preview.pages[0].sample(corner).x,
        baked.pages[0].sample(corner).x,
        0.1,
    );
}

#[test]
fn a_cancelled_bake_stops_in_whatever_stage_it_is() {
    let mut stage = busy_stage();
    stage.settings.quality = Quality::Final;
    for fraction in [0.0, 0.05, 0.21, 0.4] {
        let monitor = Monitor::default();
        let result = std::thread::scope(|scope| {
            let bake = scope.spawn(|| bake_with(&stage.scene, &stage.settings, &monitor));
            while monitor.progress().fraction < fraction && !bake.is_finished() {
                std::thread::yield_now();
            }
            monitor.cancel();
            bake.join().unwrap()
        });
        assert_eq!(result, Err(BakeError::Cancelled));
        assert!(monitor.progress().fraction < 1.0);
    }
}

#[test]
fn the_fingerprint_follows_what_changes_the_light() {
    let print = |change: fn(&mut Stage)| {
        let mut stage = busy_stage();
        change(&mut stage);
        fingerprint(&stage.scene, &stage.settings)
    };
    let plain = busy_stage().bake().baked.fingerprint;
    assert_eq!(plain, print(|s| s.scene.instances.reverse()));
    assert_eq!(plain, print(|s| s.scene.instances[0].name.clear()));
    assert_eq!(plain, print(|s| s.settings.quality = Quality::Draft));
    assert_ne!(
        plain,
        print(|s| s.scene.instances[1].transform.w_axis.x += 0.01)
    );
    assert_ne!(
        plain,
        print(|s| s.scene.instances[0].material.albedo.x = 0.1)
    );
    assert_ne!(
        plain,
        print(|s| std::sync::Arc::make_mut(&mut s.scene.instances[0].mesh).positions[0].y = 0.1)
    );
    assert_ne!(plain, print(|s| s.scene.lights[0].bake_direct = false));
    assert_ne!(plain, print(|s| s.settings.bounces = 1));
}
