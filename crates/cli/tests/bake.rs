//! `duskline bake`, run as a user runs it. The references are long Blender Cycles 5.0 bakes.

use std::{fs, path::Path, process::Command};

use exr::prelude::read_first_rgba_layer_from_file;
use glam::{Vec3, Vec4};

const SCENES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scenes");

/// Runs the command in `folder`. `Err` holds what a failure printed.
fn bake(folder: &Path, scene: &str, options: &str) -> Result<(), String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_duskline"));
    let output = command
        .current_dir(folder)
        .args(["bake", scene])
        .args(options.split(' '))
        .output()
        .unwrap();
    output
        .status
        .success()
        .then_some(())
        .ok_or_else(|| String::from_utf8_lossy(&output.stderr).into_owned())
}

fn pixels(path: impl AsRef<Path>) -> Vec<Vec4> {
    let image = read_first_rgba_layer_from_file(
        path,
        |size, _| (size.width(), vec![Vec4::ZERO; size.area()]),
        |(width, pixels), at, rgba: (f32, f32, f32, f32)| {
            pixels[at.y() * *width + at.x()] = rgba.into()
        },
    );
    image.unwrap().layer_data.channel_data.pixels.1
}

/// The mean relative error and the ratio of energy, on the texels that the reference's alpha marks.
fn score(ours: &[Vec4], reference: &[Vec4]) -> (f32, f32) {
    let pairs = ours
        .iter()
        .zip(reference)
        .filter(|(_, truth)| truth.w > 0.5);
    let pairs: Vec<(Vec3, Vec3)> = pairs
        .map(|(ours, truth)| (ours.truncate(), truth.truncate()))
        .collect();
    let mean = |of: &dyn Fn(Vec3, Vec3) -> Vec3| {
        (pairs
            .iter()
            .map(|&(a, b)| f64::from(of(a, b).element_sum()))
            .sum::<f64>()
            / (3 * pairs.len()) as f64) as f32
    };
    let truth = mean(&|_, truth| truth);
    (
        mean(&|a, b| (a - b).abs() / (b + 0.1 * truth)),
        mean(&|ours, _| ours) / truth,
    )
}

#[test]
fn the_default_is_as_good_as_denoised_cycles_at_128_samples() {
    let folder = tempfile::tempdir().unwrap();
    for (name, options, cycles) in [
        ("box", "--size 256 --bounces 8", 0.025),
        ("deck", "--size 512 --sky 0.3,0.4,0.6", 0.026),
        ("yard", "--size 320 --sky 0.25,0.35,0.6", 0.011),
        ("flat", "--size 256 --bounces 6", 0.054),
    ] {
        bake(
            folder.path(),
            &format!("{SCENES}/{name}.glb"),
            &format!("--out a.exr {options}"),
        )
        .unwrap();
        let (error, energy) = score(
            &pixels(folder.path().join("a.exr")),
            &pixels(format!("{SCENES}/{name}.reference.exr")),
        );
        assert!(
            error < cycles && (energy - 1.0).abs() < 0.01,
            "{name}: error {error}, energy {energy}"
        );
        assert!(!folder.path().join("a.glb").exists());
    }
}

#[test]
fn a_scene_without_lightmap_uvs_gets_an_unwrapped_copy_and_is_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, mut bare) = (
        folder.path(),
        fs::read(format!("{SCENES}/box.glb")).unwrap(),
    );
    while let Some(at) = bare.windows(10).position(|word| word == b"TEXCOORD_1") {
        bare[at + 9] = b'2';
    }
    fs::write(folder.join("bare.glb"), &bare).unwrap();
    assert!(
        bake(folder, "bare.glb", "--out bare.exr")
            .unwrap_err()
            .contains("would replace it")
    );
    assert_eq!(fs::read(folder.join("bare.glb")).unwrap(), bare);

    bake(
        folder,
        "bare.glb",
        "--out lit.EXR --size 96 --quality Draft",
    )
    .unwrap();
    bake(
        folder,
        "lit.glb",
        "--out again.exr --size 96 --quality draft",
    )
    .unwrap();
    let (error, energy) = score(
        &pixels(folder.join("again.exr")),
        &pixels(folder.join("lit.EXR")),
    );
    assert!(
        error < 0.02 && (energy - 1.0).abs() < 0.02,
        "error {error}, energy {energy}"
    );
    assert!(!folder.join("again.glb").exists());
}

#[test]
fn a_mistake_is_explained_and_leaves_the_earlier_lightmap() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, scene) = (folder.path(), &format!("{SCENES}/box.glb"));
    fs::write(folder.join("a.exr"), "earlier").unwrap();
    fs::write(folder.join("cut.glb"), &fs::read(scene).unwrap()[..9000]).unwrap();
    for (scene, options, words) in [
        ("gone.glb", "--out a.exr", "\"gone.glb\" cannot be read"),
        ("cut.glb", "--out a.exr", "\"cut.glb\" is not valid glTF"),
        (scene, "--out a.exr --size 100000", "between 16 and 4096"),
        (scene, "--out a.exr --sky 1,2", "three numbers"),
        (scene, "--out a.exr --sky 1,nan,2", "sky's radiance"),
        (scene, "--out a.png", ".exr"),
        (scene, "--out gone/a.exr", "\"gone\" does not exist"),
    ] {
        let message = bake(folder, scene, options).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(fs::read(folder.join("a.exr")).unwrap(), b"earlier");
}
