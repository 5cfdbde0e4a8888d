//! Input past a stated limit is refused by name, in far less memory than it asks for.

use crate::version_1;
use cap::Cap;
use duskline::{
    grounding::{Recording, Replay, Tracker},
    play::Play,
    sight::LightCaster,
};
use duskline_bake::{Instance, Mesh, Settings, bake};
use duskline_baked::Baked;
use duskline_sight::{Fog, Level, Walls, limits::MAX_FOG_TILES};
use duskline_tests::{editor::in_own_process, set::eye};
use fyrox::scene::{Scene, base::BaseBuilder, pivot::PivotBuilder};
use glam::{Mat4, Vec3};
use std::{
    alloc::System,
    error::Error,
    fmt::Display,
    fs::{self, File},
    path::{Path, PathBuf},
    sync::Arc,
};

#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, usize::MAX);

/// Runs `work`, and ends the process if all threads together take `megabytes` more than before.
/// A test that calls it must have a process to itself.
fn capped<R>(megabytes: usize, work: impl FnOnce() -> R) -> R {
    MEMORY
        .set_limit(MEMORY.allocated() + (megabytes << 20))
        .unwrap();
    let result = work();
    MEMORY.set_limit(usize::MAX).unwrap();
    result
}

#[track_caller]
fn assert_refused<T, E: Display>(
    megabytes: usize,
    words: &[&str],
    work: impl FnOnce() -> Result<T, E>,
) {
    let message = capped(megabytes, work).err().expect("it was accepted");
    let message = message.to_string();
    assert!(words.iter().all(|it| message.contains(it)), "{message}");
}

/// Runs `test` in a process of its own, with the path of a file called `name` to write.
fn with_file(name: &str, test: impl FnOnce(&Path)) {
    in_own_process(|| test(&tempfile::tempdir().unwrap().path().join(name)));
}

/// A file that is longer than any limit, and takes no room on most disks.
fn write_gigabyte(path: &Path) {
    File::create(path).unwrap().set_len(1 << 30).unwrap();
}

fn first_half_of(sample: PathBuf) -> Vec<u8> {
    let bytes = fs::read(sample).unwrap();
    bytes[..bytes.len() / 2].into()
}

fn words(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|it| it.to_le_bytes()).collect()
}

#[test]
fn the_cap_holds() {
    in_own_process(|| {
        let take = |megabytes: usize| Vec::<u8>::new().try_reserve(megabytes << 20).is_ok();
        assert_eq!(capped(4, || [take(3), take(5)]), [true, false]);
    });
}

#[test]
fn too_many_wall_segments_or_crossings() {
    with_file("huge.json", |path| {
        let load = || -> Result<Walls, Box<dyn Error>> {
            Ok(Walls::from_polylines(&Level::load(path)?.walls)?)
        };
        let lattice = (0..10_000).map(|i| format!("[[{i},-1],[{i},1e4]],[[-1,{i}],[1e4,{i}]]"));
        let zigzag = format!("[{}[0,0]]", "[0,0],[1,1],".repeat(600_000));
        for (walls, cause) in [
            (
                lattice.collect::<Vec<_>>().join(","),
                "cross or overlap too often",
            ),
            (zigzag, "more than 1000000 wall segments"),
        ] {
            fs::write(path, format!(r#"{{"walls": [{walls}]}}"#)).unwrap();
            assert_refused(256, &[cause], load);
        }
        write_gigabyte(path);
        assert_refused(1, &["huge.json"], load);
    });
}

#[test]
fn too_many_casters() {
    in_own_process(|| {
        let mut scene = Scene::new();
        let names = std::iter::repeat_n("Eye", LightCaster::MAX_COUNT).chain(["One too many"]);
        for name in names {
            eye(&mut scene.graph, name, Vec3::ZERO, LightCaster::default());
        }
        let mark = BaseBuilder::new().with_name("Mark");
        PivotBuilder::new(mark).build(&mut scene.graph);
        let mut play = capped(256, || Play::start(scene));
        assert!(play.sees("Eye", "Mark") && !play.sees("One too many", "Mark"));
        let tells = |line: &String| line.contains("One too many") && line.contains("16384");
        assert!(play.log().iter().any(tells));
    });
}

#[test]
fn too_large_an_atlas_or_too_many_triangles() {
    in_own_process(|| {
        let refused = |mesh: Mesh, count, side, page_size, words: &[&str]| {
            let (mesh, size) = (Arc::new(mesh), Mat4::from_scale(Vec3::splat(side)));
            let floor = |key| Instance::new("Floor", key, mesh.clone(), size);
            let scene = duskline_bake::Scene {
                instances: (0..count).map(floor).collect(),
                ..Default::default()
            };
            let settings = Settings {
                page_size,
                ..Settings::default()
            };
            assert_refused(16, words, || bake(&scene, &settings));
        };
        refused(Mesh::quad(), 1, 1e4, 1024, &["\"Floor\"", "4096"]);
        refused(Mesh::quad(), 500, 300.0, 1024, &["the limit is 33554432"]);
        refused(Mesh::quad(), 1, 1.0, 1 << 20, &["between 16 and 4096"]);
        let mut dense = Mesh::cube();
        dense.triangles = dense.triangles.repeat(1000);
        refused(dense, 1000, 1.0, 1024, &["triangles; the limit is 8000000"]);
    });
}

#[test]
fn a_bake_that_is_cut_short_or_gives_false_sizes() {
    with_file("level.bake", |path| {
        let file = |length: usize, body: &[u8]| {
            let packed = miniz_oxide::deflate::compress_to_vec_zlib(body, 1);
            [&b"DUSKBAKE"[..], &words(&[1, length as u32]), &packed].concat()
        };
        // After a fingerprint come the number of pages, and each one's size and number of texels.
        let many_pages = words(&[0, 0, u32::MAX]);
        let many_texels = words(&[0, 0, 1, 60_000, 60_000, 3_600_000_000]);
        let zeros = vec![0; 64 << 20];
        for bytes in [
            first_half_of(version_1().join("data/bakes/level-day-9164756d.bake")),
            file(many_pages.len(), &many_pages),
            file(many_texels.len(), &many_texels),
            file(1 << 30, &many_pages),
            file(1 << 10, &zeros),
            file(u32::MAX as usize, &zeros),
        ] {
            fs::write(path, bytes).unwrap();
            assert_refused(4, &["level.bake", "damaged"], || Baked::load(path));
        }
    });
}

#[test]
fn fog_that_is_cut_short_or_too_large() {
    with_file("explored.fog", |path| {
        let file = |tiles| [&b"DUSKFOG\0"[..], &words(&[1, 1f32.to_bits(), tiles])].concat();
        for (bytes, cause) in [
            (first_half_of(version_1().join("explored.fog")), "truncated"),
            (file(MAX_FOG_TILES as u32), "truncated"),
            (file(u32::MAX), "damaged"),
        ] {
            fs::write(path, bytes).unwrap();
            assert_refused(1, &["explored.fog", cause], || Fog::load(path));
        }
        write_gigabyte(path);
        assert_refused(1, &["explored.fog"], || Fog::load(path));
    });
}

#[test]
fn a_recording_that_is_cut_short_or_too_large() {
    with_file("walk.json", |path| {
        let sample = version_1().join("recording/recording.json");
        fs::write(path, first_half_of(sample.clone())).unwrap();
        assert_refused(1, &["walk.json", "cut short"], || Recording::load(path));
        write_gigabyte(path);
        assert_refused(1, &["walk.json", "limit"], || Recording::load(path));

        fs::copy(sample, path).unwrap();
        let picture = path.with_file_name("bright.png");
        let first_frame = || Replay::open(path).unwrap().poll(0.0);
        image::GrayImage::new(8193, 1024).save(&picture).unwrap();
        assert_refused(4, &["bright.png", "limit"], first_frame);
        write_gigabyte(&picture);
        assert_refused(1, &["bright.png", "limit"], first_frame);
    });
}
