//! The same files cut short, gone, or from a later release. Each gets a message with its name.

use crate::version_1;
use duskline::{
    grounding::{self, ArCamera},
    kit::Outcome,
    play::{KeyCode, Play},
};
use duskline_sight::Fog;
use duskline_tests::copy_tree;
use fyrox::scene::Scene;
use std::{
    fs,
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
};
use tempfile::TempDir;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Damage {
    Truncated,
    Missing,
    Newer,
}

const ALL: [Damage; 3] = [Damage::Truncated, Damage::Missing, Damage::Newer];

/// A copy of the saved work with one file damaged.
fn damaged(file: &Path, damage: Damage) -> TempDir {
    println!("{} is {damage:?}", file.display());
    let copy = tempfile::tempdir().unwrap();
    copy_tree(&version_1(), copy.path());
    let path = copy.path().join(file);
    let mut bytes = fs::read(&path).unwrap();
    match damage {
        Damage::Missing => {
            fs::remove_file(path).unwrap();
            return copy;
        }
        Damage::Truncated => bytes.truncate(bytes.len() / 2),
        // Each format gives its version before any other number.
        Damage::Newer => {
            let version = bytes
                .iter_mut()
                .find(|byte| matches!(byte, 1 | b'1' | b'2'));
            *version.unwrap() += 5;
        }
    }
    fs::write(path, bytes).unwrap();
    copy
}

#[track_caller]
fn assert_names(messages: &[String], file: &Path, damage: Damage) {
    let name = file.file_name().unwrap().to_str().unwrap();
    let tells_cause = |message: &String| damage != Damage::Newer || message.contains("version");
    let is_named = messages
        .iter()
        .any(|message| message.contains(name) && tells_cause(message));
    assert!(is_named, "nothing names {name}: {messages:#?}");
}

fn win(project: &TempDir) -> Play {
    let mut play = Play::setup().project(project.path()).load("data/level.rgs");
    play.walk_to([0.0, 2.6]).tap(KeyCode::KeyE).step(25);
    assert_eq!(play.walk_to([0.0, 13.0]).outcome(), Outcome::Won);
    play
}

#[test]
fn a_level_plays_on_without_its_bake() {
    let files = version_1().join("data/bakes").read_dir().unwrap();
    let mut names = files.map(|file| PathBuf::from(file.unwrap().file_name()));
    let bake = Path::new("data/bakes").join(
        names
            .find(|name| name.extension().unwrap() == "bake")
            .unwrap(),
    );
    for damage in ALL {
        assert_names(win(&damaged(&bake, damage)).log(), &bake, damage);
    }
}

#[test]
fn a_level_plays_on_without_a_prefab() {
    let prefab = Path::new("data/sentry.rgs");
    assert_names(
        win(&damaged(prefab, Damage::Truncated)).log(),
        prefab,
        Damage::Truncated,
    );
    // A scene knows a prefab only by its UUID, so the engine has no name to give for a lost one.
    win(&damaged(prefab, Damage::Missing));
}

#[test]
fn a_game_runs_on_without_its_recording() {
    let recording = Path::new("recording/recording.json");
    for damage in ALL {
        let project = damaged(recording, damage);
        let mut scene = Scene::new();
        let camera = grounding::ar_camera(&mut scene.graph);
        *scene.graph[camera]
            .try_get_script_mut::<ArCamera>()
            .unwrap()
            .recording = recording.into();
        let mut play = Play::setup().project(project.path()).start(scene);
        assert_names(play.step(10).log(), recording, damage);
    }
}

#[test]
fn fog_is_refused() {
    let fog = Path::new("explored.fog");
    for damage in ALL {
        let error = Fog::load(damaged(fog, damage).path().join(fog)).unwrap_err();
        assert_names(&[error.to_string()], fog, damage);
    }
}

#[test]
fn a_scene_is_refused_and_the_one_in_play_goes_on() {
    let scene = Path::new("data/scripts.rgs");
    for damage in [Damage::Truncated, Damage::Missing] {
        let project = damaged(scene, damage);
        let mut play = Play::setup().project(project.path()).load("data/level.rgs");
        let failure = catch_unwind(AssertUnwindSafe(|| _ = play.load_scene(scene))).unwrap_err();
        assert_names(&[*failure.downcast().unwrap()], scene, damage);
        assert_eq!(play.walk_to([1.0, 1.0]).outcome(), Outcome::Playing);
    }
}
