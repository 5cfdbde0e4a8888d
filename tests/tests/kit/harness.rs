//! `Play` itself, without graphics, as a user's own tests would use it.

use duskline::play::{KeyCode, MouseButton, Play, seconds};
use fyrox::{
    core::{algebra::Vector3, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    event::Event,
    plugin::{
        Plugin, PluginContext, PluginRegistrationContext,
        error::{GameError, GameResult},
    },
    scene::{Scene, base::BaseBuilder, pivot::PivotBuilder},
    script::{ScriptContext, ScriptTrait},
};
use std::path::Path;

/// Counts what it sees, and goes wrong on request.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6a1f3c9e-52d4-4b7a-8e0c-91d2f4a7b3c5")]
pub struct Probe {
    starts: u32,
    held: u32,
    taps: u32,
    events: u32,
    time: f32,
    broken: bool,
}

impl ScriptTrait for Probe {
    fn on_start(&mut self, _: &mut ScriptContext) -> GameResult {
        self.starts += 1;
        match self.broken {
            true => Err(GameError::str("born broken")),
            false => Ok(()),
        }
    }

    fn on_os_event(&mut self, _: &Event<()>, _: &mut ScriptContext) -> GameResult {
        self.events += 1;
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let input = ctx.input_state;
        self.held += u32::from(input.is_key_down(KeyCode::KeyW));
        self.taps += u32::from(input.is_key_pressed(KeyCode::KeyW));
        self.time = ctx.elapsed_time;
        if let Some(game) = ctx.plugins.of_type_mut::<Game>() {
            game.visits += 1;
        }
        assert!(!input.is_key_down(KeyCode::KeyP), "the probe fell over");
        if input.is_key_pressed(KeyCode::KeyS) {
            let child = Self {
                broken: true,
                ..Self::default()
            };
            let base = BaseBuilder::new().with_name("Child").with_script(child);
            PivotBuilder::new(base).build(&mut ctx.scene.graph);
        }
        match input.is_key_down(KeyCode::KeyX) {
            true => Err(GameError::str("out of fuel")),
            false => Ok(()),
        }
    }
}

/// Loads its scene as the plugin of a new Fyrox project does.
#[derive(Clone, Debug, Default, Visit, Reflect)]
struct Game {
    updates: u32,
    visits: u32,
}

impl Plugin for Game {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        let scripts = &ctx.serialization_context.script_constructors;
        scripts.add::<Probe>("Probe");
        Ok(())
    }

    fn init(&mut self, scene: Option<&str>, mut ctx: PluginContext) -> GameResult {
        if let Some(scene) = scene {
            ctx.load_scene_or_ui::<Self>(scene);
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.updates += 1;
        if ctx.input_state.is_key_pressed(KeyCode::Escape) {
            ctx.loop_controller.exit();
        }
        match ctx.input_state.is_key_down(KeyCode::KeyG) {
            true => Err(GameError::str("no such level")),
            false => Ok(()),
        }
    }
}

pub fn probe_scene() -> Scene {
    let mut scene = Scene::new();
    let base = BaseBuilder::new().with_name("Probe");
    PivotBuilder::new(base.with_script(Probe::default())).build(&mut scene.graph);
    scene
}

fn project_with_level() -> tempfile::TempDir {
    let project = tempfile::tempdir().unwrap();
    std::fs::create_dir(project.path().join("data")).unwrap();
    let mut visitor = Visitor::new();
    probe_scene().save("Scene", &mut visitor).unwrap();
    let path = project.path().join("data/level.rgs");
    visitor.save_ascii_to_file(path).unwrap();
    project
}

fn probe(play: &mut Play) -> Probe {
    play.script("Probe", |probe: &mut Probe| probe.clone())
}

#[test]
fn keys_last_exactly_as_long_as_they_are_held() {
    let mut play = Play::start(probe_scene());
    play.hold(KeyCode::KeyW, seconds(0.5))
        .step(10)
        .tap(KeyCode::KeyW);
    let probe = probe(&mut play);
    assert_eq!((probe.starts, probe.held, probe.taps), (1, 31, 2));
    assert!((probe.time - 43.0 / 60.0).abs() < 1e-6, "{}", probe.time);
}

#[test]
fn the_mouse_reaches_input_state_and_events() {
    let mut play = Play::start(probe_scene());
    play.move_mouse(12.0, 34.0).click(MouseButton::Left);
    let position = play.context(|ctx, _| ctx.input_state.mouse_position());
    assert_eq!((position.x, position.y), (12.0, 34.0));
    assert_eq!(probe(&mut play).events, 3);
}

#[test]
fn a_plugin_that_loads_its_own_scene_gets_one_scene_and_the_same_frames_every_time() {
    let project = project_with_level();
    let setup = Play::setup().plugin(Game::default).project(project.path());
    let mut play = setup.load("data/level.rgs");
    play.step(100);
    assert_eq!(play.context(|ctx, _| ctx.scenes.iter().count()), 1);
    let game = play.plugin(|game: &mut Game| game.clone());
    assert_eq!((game.updates, game.visits), (102, 101));
    assert!(!play.has_quit());
    assert!(play.tap(KeyCode::Escape).has_quit());
}

#[test]
fn playing_writes_nothing_into_the_project() {
    let project = project_with_level();
    let level = project.path().join("data/level.rgs");
    Play::setup().plugin(Game::default).load(&level).step(5);
    let files = std::fs::read_dir(project.path().join("data")).unwrap();
    let files: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    assert_eq!(files, [level]);
}

#[test]
fn a_changed_scene_starts_afresh() {
    let mut play = Play::start(probe_scene());
    play.hold(KeyCode::KeyW, 5).change_scene(probe_scene());
    let probe = probe(&mut play);
    assert_eq!((probe.starts, probe.held), (1, 0));
    play.teleport("Probe", [1.0, 2.0, 3.0]);
    assert_eq!(play.position("Probe"), Vector3::new(1.0, 2.0, 3.0));
}

#[test]
#[should_panic(expected = "Probe on node \"Probe\" failed in on_update: out of fuel")]
fn a_scripts_error_fails_the_test() {
    Play::start(probe_scene()).hold(KeyCode::KeyX, 1);
}

#[test]
#[should_panic(expected = "failed in on_update: the probe fell over")]
fn a_scripts_panic_fails_the_test() {
    Play::start(probe_scene()).hold(KeyCode::KeyP, 1);
}

#[test]
#[should_panic(expected = "on node \"Child\" failed in on_start: born broken")]
fn an_error_in_a_script_spawned_this_frame_fails_the_test() {
    Play::start(probe_scene()).hold(KeyCode::KeyS, 1);
}

#[test]
#[should_panic(expected = "Game failed in update: no such level")]
fn a_plugins_error_fails_the_test() {
    let mut play = Play::setup().plugin(Game::default).start(probe_scene());
    play.hold(KeyCode::KeyG, 1);
}

#[test]
#[should_panic(expected = "The scene data/nowhere.rgs does not exist")]
fn a_missing_scene_says_so_even_when_a_plugin_loads_it() {
    Play::setup()
        .plugin(Game::default)
        .load(Path::new("data/nowhere.rgs"));
}

#[test]
#[should_panic(expected = "no node called \"Nobody\"")]
fn a_misspelt_name_says_so() {
    Play::start(probe_scene()).position("Nobody");
}

#[test]
#[should_panic(expected = "Setup::graphics")]
fn a_screenshot_without_graphics_names_the_cure() {
    Play::start(probe_scene()).screenshot();
}
