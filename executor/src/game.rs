//! The demo's own plugin: it loads a level, runs its keys, and loads the next when N is pressed.

use crate::{
    demos,
    overlay::{Overlay, Readout},
};
use fyrox::{
    core::{log::Log, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    keyboard::KeyCode,
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::Scene,
};

#[derive(Clone, Debug, Default, Visit, Reflect)]
pub struct Game {
    level: String,
    is_loading: bool,
    scene: Handle<Scene>,
    /// Which of the demos the scene is, if any.
    demo: Option<usize>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub readout: Readout,
    #[visit(skip)]
    #[reflect(hidden)]
    overlay: Overlay,
}

impl Game {
    pub fn starting_at(level: Option<String>) -> Self {
        Self {
            level: level.unwrap_or_else(|| demos::ALL[0].path()),
            ..Self::default()
        }
    }

    fn demo_of_level(&self) -> Option<usize> {
        demos::ALL.iter().position(|demo| demo.path() == self.level)
    }

    fn next_level(&self) -> &'static demos::Demo {
        &demos::ALL[self
            .demo_of_level()
            .map_or(0, |index| (index + 1) % demos::ALL.len())]
    }

    fn load(&mut self, ctx: &mut PluginContext) {
        // The engine panics on a path that is not a scene's, or that leads out of the project.
        let is_scene = self.level.ends_with(".rgs") && !self.level.starts_with("..");
        let io = ctx.resource_manager.resource_io();
        if !is_scene || io.canonicalize_path(self.level.as_ref()).is_err() {
            return self.report("there is no such .rgs file in the project");
        }
        self.is_loading = true;
        ctx.load_scene(&self.level, false, |loaded, game: &mut Self, ctx| {
            game.is_loading = false;
            match loaded {
                Ok(loaded) => {
                    if ctx.scenes.is_valid_handle(game.scene) {
                        ctx.scenes.remove(game.scene);
                    }
                    game.scene = ctx.scenes.add(loaded.payload);
                    (game.demo, game.readout) = (game.demo_of_level(), Readout::default());
                }
                Err(error) => game.report(&error.to_string()),
            }
            Ok(())
        });
    }

    fn report(&mut self, reason: &str) {
        self.readout.note = format!("The level {} cannot be loaded:\n{reason}", self.level);
        Log::err(&self.readout.note);
    }
}

impl Plugin for Game {
    fn init(&mut self, _: Option<&str>, mut ctx: PluginContext) -> GameResult {
        self.overlay = Overlay::new(ctx.user_interfaces);
        self.load(&mut ctx);
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        if ctx.input_state.is_key_pressed(KeyCode::KeyN) && !self.is_loading {
            self.level = self.next_level().path();
            self.load(ctx);
        }
        let mut graph = ctx
            .scenes
            .try_get_mut(self.scene)
            .ok()
            .map(|it| &mut it.graph);
        if let Some(update) = self.demo.and_then(|index| demos::ALL[index].update)
            && let Some(graph) = &mut graph
            && let Err(error) = update(graph, ctx.input_state, &mut self.readout)
        {
            self.readout.note = error.to_string();
        }
        let next = format!("[N] Next demo: {}", self.next_level().name);
        self.overlay
            .show(ctx.user_interfaces, &next, &self.readout, graph.as_deref());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use duskline::play::Play;

    /// Steps until the level that is being loaded has come, or has failed to.
    fn settle(play: &mut Play) -> Game {
        while play.step(1).plugin(|game: &mut Game| game.is_loading) {}
        play.plugin(|game: &mut Game| game.clone())
    }

    fn start(level: Option<&'static str>) -> Play {
        let game = move || Game::starting_at(level.map(String::from));
        Play::setup().plugin(game).start(Scene::new())
    }

    #[test]
    fn n_goes_through_every_demo_and_back_to_the_station() {
        let mut play = start(None);
        for demo in demos::ALL.iter().chain(&demos::ALL[..1]) {
            let game = settle(&mut play);
            assert_eq!(game.level, demo.path());
            let scenes = play.step(10).context(|ctx, _| {
                (
                    ctx.scenes.is_valid_handle(game.scene),
                    ctx.scenes.iter().count(),
                )
            });
            // The other one is the test's own.
            assert_eq!(scenes, (true, 2));
            play.tap(KeyCode::KeyN);
        }
    }

    #[test]
    fn a_level_that_cannot_be_loaded_is_named_and_the_game_runs_on() {
        for level in ["data/nowhere.rgs", "Cargo.toml", "../outside.rgs"] {
            let mut play = start(Some(level));
            assert!(settle(&mut play).scene.is_none());
            assert!(play.log().iter().any(|line| line.contains(level)));
            assert!(settle(play.tap(KeyCode::KeyN)).scene.is_some());
        }
    }
}
