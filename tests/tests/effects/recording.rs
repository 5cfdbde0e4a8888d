use std::{fs, path::Path};

use duskline::{
    grounding::{self, ArCamera, Recording, Replay, TrackedFrame, Tracker},
    play::Play,
};
use fyrox::scene::Scene;
use tempfile::TempDir;

const SAVED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/saved/v1/recording");

fn saved_text() -> String {
    fs::read_to_string(Path::new(SAVED).join("recording.json")).unwrap()
}

/// The frames that come in this many steps of a sixtieth of a second, each with its step.
fn frames(mut replay: Replay, steps: u32) -> Vec<(u32, TrackedFrame)> {
    (0..steps)
        .filter_map(|step| Some((step, replay.poll(1.0 / 60.0).unwrap()?)))
        .collect()
}

/// A copy of the saved pictures, with `text` as their recording.
fn copy_with(text: impl AsRef<[u8]>) -> (TempDir, std::path::PathBuf) {
    let folder = TempDir::new().unwrap();
    for name in ["bright.png", "dark.jpg"] {
        fs::copy(Path::new(SAVED).join(name), folder.path().join(name)).unwrap();
    }
    let path = folder.path().join("Séance du salon.JSON");
    fs::write(&path, text).unwrap();
    (folder, path)
}

#[test]
fn a_version_1_recording_plays_with_every_value() {
    let replay = Replay::open(Path::new(SAVED).join("recording.json")).unwrap();
    let played = frames(replay.with_looping(true), 20);
    let steps: Vec<_> = played
        .iter()
        .map(|(step, frame)| (*step, frame.cut))
        .collect();
    assert_eq!(steps, [(0, true), (6, false), (12, true), (18, true)]);

    let [first, second, third] = [0, 1, 2].map(|index| &played[index].1);
    assert_eq!(
        (first.vertical_fov, first.pose.position),
        (50.0, [0.0, 1.5, 2.0])
    );
    assert_eq!(second.pose.rotation, [0.0, 0.6, 0.0, 0.8]);
    assert_eq!(
        (first.picture.dimensions(), first.picture[(0, 0)].0),
        ((16, 9), [200, 150, 100])
    );
    assert!(third.picture[(0, 0)][0].abs_diff(20) <= 1);
    assert_eq!((first.light, third.light), (None, Some([0.1, 0.1, 0.2])));
    assert_eq!((first.planes[0].id, first.planes[0].boundary.len()), (1, 4));
    assert_eq!(second.planes, first.planes);
    assert_eq!(third.planes[0].pose.position, [0.0, 0.75, 0.0]);
    assert!((second.time - first.time - 0.1).abs() < 1e-9);
}

#[test]
fn without_looping_it_ends_on_its_last_frame() {
    let replay = Replay::open(Path::new(SAVED).join("recording.json")).unwrap();
    assert_eq!(frames(replay, 100).len(), 3);
}

#[test]
fn it_reads_the_same_as_windows_saves_it() {
    let text = saved_text()
        .replace("bright.png", "Vue d'été\\\\n° 1.PNG")
        .replace('\n', "\r\n");
    let (folder, path) = copy_with(format!("\u{feff}{text}"));
    fs::create_dir(folder.path().join("Vue d'été")).unwrap();
    fs::rename(
        folder.path().join("bright.png"),
        folder.path().join("Vue d'été/n° 1.PNG"),
    )
    .unwrap();
    let [odd, clean] = [path, Path::new(SAVED).join("recording.json")]
        .map(|path| frames(Replay::open(path).unwrap(), 20));
    assert_eq!(format!("{odd:?}"), format!("{clean:?}"));
}

#[test]
fn a_bad_file_gives_an_error_that_names_it_and_the_cause() {
    let text = saved_text();
    let utf16: Vec<u8> = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let changed = |from: &str, to: &str| text.replacen(from, to, 1).into_bytes();
    for (bytes, cause) in [
        (text.as_bytes()[..200].to_vec(), "cut short"),
        (utf16, "Save it as UTF-8"),
        (
            br#"{"version": 2, "shots": []}"#.to_vec(),
            "format version 2",
        ),
        (
            br#"{"version": 1, "vertical_fov": 50, "frames": []}"#.to_vec(),
            "no frames",
        ),
        (changed("50.0", "0.87"), "in degrees"),
        (changed("10.1", "9.0"), "frame 1 is not later"),
        (changed("0.6, 0.0, 0.8", "0.0, 0.0, 0.0"), "pose of frame 1"),
        (changed("\"planes\"", "\"plains\""), "plains"),
    ] {
        let (_folder, path) = copy_with(bytes);
        let error = Recording::load(&path).unwrap_err().to_string();
        assert!(
            error.contains("Séance du salon.JSON") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let (_folder, path) = copy_with("");
    fs::File::create(&path).unwrap().set_len(257 << 20).unwrap();
    let error = Recording::load(&path).unwrap_err().to_string();
    assert!(error.contains("limit of 256 MB"), "{error}");
}

#[test]
fn a_game_names_a_missing_recording_or_picture_once_and_runs_on() {
    let (folder, path) = copy_with(saved_text());
    fs::write(folder.path().join("dark.jpg"), b"\xff\xd8\xff\xe0").unwrap();
    for (path, named) in [
        (folder.path().join("nowhere.json"), "nowhere.json"),
        (path, "dark.jpg"),
    ] {
        let mut scene = Scene::new();
        let camera = grounding::ar_camera(&mut scene.graph);
        let script = scene.graph[camera]
            .try_get_script_mut::<ArCamera>()
            .unwrap();
        (*script.recording, *script.looped) = (path, false);
        let mut play = Play::start(scene);
        let lines = play
            .step(60)
            .log()
            .iter()
            .filter(|line| line.contains(named));
        assert_eq!(lines.count(), 1, "{named}");
    }
}
