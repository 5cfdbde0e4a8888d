//! The demo's own plugin: it loads a level, and the next one when N is pressed.

use crate::demos;
use duskline::sight::{SightView, Viewpoint};
use fyrox::{
    core::{algebra::Vector2, log::Log, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    gui::{
        HorizontalAlignment, Thickness, UserInterface,
        formatted_text::WrapMode,
        screen::ScreenBuilder,
        text::{Text, TextBuilder, TextMessage},
        widget::WidgetBuilder,
    },
    keyboard::KeyCode,
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::Scene,
};

#[derive(Clone, Debug, Default, Visit, Reflect)]
pub struct Game {
    level: String,
    is_loading: bool,
    scene: Handle<Scene>,
    interface: Handle<UserInterface>,
    caption: Handle<Text>,
}

impl Game {
    pub fn starting_at(level: Option<String>) -> Self {
        Self {
            level: level.unwrap_or_else(|| demos::ALL[0].path()),
            ..Self::default()
        }
    }

    fn next_level(&self) -> &'static demos::Demo {
        let current = demos::ALL.iter().position(|demo| demo.path() == self.level);
        &demos::ALL[current.map_or(0, |index| (index + 1) % demos::ALL.len())]
    }

    fn load(&mut self, ctx: &mut PluginContext) {
        // The engine panics on a path that is not a scene's, or that leads out of the project.
        let is_scene = self.level.ends_with(".rgs") && !self.level.starts_with("..");
        let io = ctx.resource_manager.resource_io();
        if !is_scene || io.canonicalize_path(self.level.as_ref()).is_err() {
            return self.report("there is no such .rgs file in the project", ctx);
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
                    game.say("", ctx);
                }
                Err(error) => game.report(&error.to_string(), ctx),
            }
            Ok(())
        });
    }

    fn report(&self, reason: &str, ctx: &PluginContext) {
        let message = format!("The level {} cannot be loaded: {reason}", self.level);
        Log::err(&message);
        self.say(&format!("\n{message}"), ctx);
    }

    fn say(&self, news: &str, ctx: &PluginContext) {
        let text = format!("[N] Next demo: {}{news}", self.next_level().name);
        ctx.user_interfaces[self.interface].send(self.caption, TextMessage::Text(text));
    }
}

impl Plugin for Game {
    fn init(&mut self, _: Option<&str>, mut ctx: PluginContext) -> GameResult {
        let mut ui = UserInterface::new(Vector2::new(1280.0, 720.0));
        let build = &mut ui.build_ctx();
        self.caption = TextBuilder::new(WidgetBuilder::new().with_margin(Thickness::uniform(20.0)))
            .with_horizontal_text_alignment(HorizontalAlignment::Right)
            .with_wrap(WrapMode::Word)
            .with_font_size(15.0.into())
            .with_shadow(true)
            .build(build);
        ScreenBuilder::new(WidgetBuilder::new().with_child(self.caption)).build(build);
        self.interface = ctx.user_interfaces.add(ui);
        self.load(&mut ctx);
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        if ctx.input_state.is_key_pressed(KeyCode::KeyN) && !self.is_loading {
            self.level = self.next_level().path();
            self.load(ctx);
        }
        if ctx.input_state.is_key_pressed(KeyCode::KeyV)
            && self.level
                == demos::named("teams")
                    .map(demos::Demo::path)
                    .unwrap_or_default()
            && let Ok(scene) = ctx.scenes.try_get_mut(self.scene)
        {
            let view = SightView::of_mut(&mut scene.graph);
            *view.viewpoint = match *view.viewpoint {
                Viewpoint::Team(team @ 0..2) => Viewpoint::Team(team + 1),
                Viewpoint::Everything => Viewpoint::Team(0),
                _ => Viewpoint::Everything,
            };
        }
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
