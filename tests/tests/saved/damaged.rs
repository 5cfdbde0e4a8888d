//! The same files cut short, gone, or from a later release. Each gets a message with its name.

use crate::version_1;
use duskline::{
    Duskline,
    grounding::{self, ArCamera},
    kit::{Guard, Outcome},
    play::{KeyCode, Play},
};
use duskline_sight::Fog;
use duskline_tests::{
    copy_tree,
    editor::{Session, in_own_process},
};
use fyrox::scene::Scene;
use fyroxed_base::{message::Message, scene::container::EditorSceneEntry};
use std::{
    fs,
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    time::Instant,
};
use tempfile::TempDir;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Damage {
    Truncated,
    Missing,
    Newer,
}

const SCENE: &str = "data/scripts.rgs";
const PREFAB: &str = "data/sentry.rgs";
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
        Damage::Newer if file.extension() == Some("rgs".as_ref()) => {
            // Version 1 left no stamp. A later one does, beside the data of each script.
            let text = String::from_utf8(bytes).unwrap();
            let data = text.find("ScriptData[").unwrap();
            let (before, after) = text.split_at(data + text[data..].find('{').unwrap() + 1);
            bytes = format!("{before}DusklineFormat7[]{{}}{after}").into();
        }
        // Each other format gives its version before any other number.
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

/// Words that only Duskline's own message about a scene or prefab has.
fn cause(damage: Damage) -> &'static str {
    match damage {
        Damage::Truncated => "is truncated",
        Damage::Missing => "estore ",
        Damage::Newer => "format version 7",
    }
}

fn mentions(messages: &[String], name: &str, cause: &str) -> bool {
    let tells = |message: &String| message.contains(name) && message.contains(cause);
    messages.iter().any(tells)
}

/// Files are looked into in the background.
#[track_caller]
fn wait_until(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed().as_secs() < 60, "no message came");
        std::thread::yield_now();
    }
}

/// The log is the whole process's, so a test that calls this must have one to itself.
#[track_caller]
fn await_error(play: &mut Play, name: &str, cause: &str) {
    wait_until(|| mentions(play.step(1).log(), name, cause));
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
    in_own_process(|| {
        for damage in ALL {
            let project = damaged(Path::new(PREFAB), damage);
            await_error(&mut win(&project), PREFAB, cause(damage));
        }

        // The last run's registry and a .meta file each know the name. Without both nothing does.
        let (registry, meta) = ("data/resources.registry", "data/sentry.rgs.meta");
        let uuid = fs::read_to_string(version_1().join(meta)).unwrap();
        let uuid = uuid.split('"').nth(1).unwrap();
        for (gone, name) in [
            (&[registry][..], PREFAB),
            (&[meta], PREFAB),
            (&[registry, meta], uuid),
        ] {
            let project = damaged(Path::new(PREFAB), Damage::Missing);
            for file in gone {
                fs::remove_file(project.path().join(file)).unwrap();
            }
            await_error(&mut win(&project), name, "Restore both");
        }
    });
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
fn a_scene_that_a_plugin_asks_for_is_named_and_the_one_in_play_goes_on() {
    in_own_process(|| {
        for damage in ALL {
            let project = damaged(Path::new(SCENE), damage);
            let mut play = Play::setup().project(project.path()).load("data/level.rgs");
            play.context(|ctx, _| ctx.load_scene(SCENE, false, |_, _: &mut Duskline, _| Ok(())));
            await_error(&mut play, SCENE, cause(damage));
            assert_eq!(play.walk_to([1.0, 1.0]).outcome(), Outcome::Playing);
        }
    });
}

#[test]
fn a_scene_fails_the_test_that_loads_it() {
    let scene = Path::new(SCENE);
    for damage in ALL {
        let project = damaged(scene, damage);
        let mut play = Play::setup().project(project.path()).start(Scene::new());
        let failure = catch_unwind(AssertUnwindSafe(|| _ = play.load_scene(scene))).unwrap_err();
        assert_names(&[*failure.downcast().unwrap()], scene, damage);
    }
}

#[test]
fn the_editor_keeps_a_scene_shut_until_it_is_restored() {
    in_own_process(|| {
        for damage in [Damage::Truncated, Damage::Newer] {
            let project = damaged(Path::new(SCENE), damage);
            let mut editor = Session::on_copy_of(&project.path().join("data"));
            editor.send(|_| Message::LoadScene(SCENE.into())).frames(2);
            assert!(editor.shows(SCENE) && editor.shows(cause(damage)));
            // A scene that had begun to load would be open by the time that a larger one is.
            editor.open("data/level.rgs");
            let is_open = |entry: &EditorSceneEntry| entry.path == Some(SCENE.into());
            assert!(!editor.with(move |editor| editor.scenes.iter().any(is_open)));

            fs::copy(version_1().join(SCENE), editor.path(SCENE)).unwrap();
            editor.open(SCENE);
        }
    });
}

#[test]
fn the_editor_names_a_prefab_and_a_save_loses_nothing_of_its_instance() {
    in_own_process(|| {
        for damage in ALL {
            let project = damaged(Path::new(PREFAB), damage);
            let mut editor = Session::on_copy_of(&project.path().join("data"));
            editor.open("data/level.rgs").save_as("data/level.rgs");
            wait_until(|| mentions(&editor.frames(1).complaints(), PREFAB, cause(damage)));

            fs::copy(version_1().join(PREFAB), editor.path(PREFAB)).unwrap();
            let mut play = Play::setup()
                .project(editor.path(""))
                .load("data/level.rgs");
            let values = |guard: &mut Guard| (*guard.catch_time, *guard.pause);
            assert_eq!(play.script("Sentry", values), (9.0, 2.5));
        }
    });
}
