//! What the kit's scripts share in a scene, and starting that scene again.
//!
//! The plugin keeps this. A script could not replace its own scene, nor take its interface down,
//! since the engine never calls `on_deinit` in a scene that is removed.

use super::{
    Door, Guard, Hud, Outcome, Player,
    screens::{Screens, Status},
    walker::{Walker, avoid_half_turn},
};
use crate::{Duskline, stage::Stages};
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    engine::input::InputState,
    fxhash::FxHashMap,
    graph::{NodeMapping, SceneGraph},
    gui::{UiContainer, UserInterface, message::UiMessage},
    keyboard::KeyCode,
    plugin::{PluginContext, error::GameError},
    resource::model::{Model, ModelResource},
    scene::{Scene, SceneContainer, graph::Graph, node::Node},
    script::PluginsRefMut,
};

/// The round in each scene.
#[derive(Debug, Default)]
pub(crate) struct Rounds(FxHashMap<Handle<Scene>, Round>);

#[derive(Debug, Default)]
pub(super) struct Round {
    pub(super) player: Handle<Node>,
    pub(super) guards: Vec<Handle<Node>>,
    pub(super) hud: Handle<Node>,
    /// The scene before any script ran, or as it was when a player was first spawned.
    ///
    /// It holds the game's own scripts, whose code goes when the game is hot reloaded. The engine
    /// renews those in scenes and prefabs alone, so this is kept as a prefab.
    beginning: Option<ModelResource>,
    is_known: bool,
    screens: Option<Screens>,
    alarm: f32,
    /// The nearest thing to use, so far in this frame.
    offer: Option<Offer>,
    /// The thing that was nearest in the last frame, which E works.
    chosen: Handle<Node>,
}

#[derive(Debug)]
struct Offer {
    node: Handle<Node>,
    distance: f32,
    action: String,
}

impl Round {
    pub(super) fn of<'a>(
        plugins: &'a mut PluginsRefMut,
        scene: Handle<Scene>,
    ) -> Result<&'a mut Self, GameError> {
        let plugin = plugins.of_type_mut::<Duskline>().ok_or_else(|| {
            GameError::str("The kit needs executor.add_plugin(duskline::Duskline::default()).")
        })?;
        Ok(plugin.rounds.0.entry(scene).or_default())
    }

    pub(super) fn outcome(&self, graph: &Graph) -> Outcome {
        let player = graph.try_get_script_of::<Player>(self.player);
        player.map_or(Outcome::Playing, Player::outcome)
    }

    /// The player's body, while the round goes on.
    pub(super) fn playing(&self, graph: &Graph) -> Option<Walker> {
        let is_enabled = graph.try_get_node(self.player).ok()?.is_globally_enabled();
        let goes_on = is_enabled && self.outcome(graph) == Outcome::Playing;
        goes_on.then(|| Walker::of(graph, self.player).ok())?
    }

    pub(super) fn end(&self, graph: &mut Graph, outcome: Outcome) {
        if let Ok(player) = graph.try_get_script_of_mut::<Player>(self.player) {
            player.end_round(outcome);
        }
    }

    pub(super) fn raise_alarm(&mut self, alarm: f32) {
        self.alarm = self.alarm.max(alarm);
    }

    /// Offers the player an action on `node`, and tells whether the player takes it. Of several
    /// things in reach, only the nearest is shown and worked.
    pub(super) fn offer(
        &mut self,
        node: Handle<Node>,
        distance: f32,
        action: &str,
        input: &InputState,
    ) -> bool {
        if self
            .offer
            .as_ref()
            .is_none_or(|offer| distance < offer.distance)
        {
            let action = action.into();
            self.offer = Some(Offer {
                node,
                distance,
                action,
            });
        }
        let taken =
            input.is_key_pressed(KeyCode::KeyE) && (self.chosen == node || self.chosen.is_none());
        if taken {
            self.chosen = node;
        }
        taken
    }

    /// Readies a new scene for physics, and keeps a copy of one with a player to start again from.
    fn prepare(&mut self, scene: &mut Scene, resources: &ResourceManager) {
        let mut has_player = self.player.is_some();
        if !std::mem::replace(&mut self.is_known, true) {
            let graph = &mut scene.graph;
            has_player |= super::player::find(graph).is_some();
            // Physics takes its first step before a new scene's scripts start.
            let movers = graph.pair_iter().filter(|(_, node)| {
                node.has_script::<Player>()
                    || node.has_script::<Guard>()
                    || node.has_script::<Door>()
            });
            for node in movers.map(|(node, _)| node).collect::<Vec<_>>() {
                avoid_half_turn(graph, node);
            }
        }
        if has_player && self.beginning.is_none() {
            let copy = Model::new(NodeMapping::UseHandles, scene.clone());
            resources.add_resource(self.beginning.insert(ModelResource::new_embedded(copy)));
        }
    }

    fn show(&mut self, scene: &Scene, interfaces: &mut UiContainer) {
        let (offer, alarm) = (self.offer.take(), std::mem::take(&mut self.alarm));
        self.chosen = offer.as_ref().map_or(Handle::NONE, |offer| offer.node);
        match scene.graph.try_get_script_of::<Hud>(self.hud) {
            Ok(hud) if *scene.enabled => {
                let status = Status {
                    outcome: self.outcome(&scene.graph),
                    alarm,
                    action: offer.as_ref().map_or("", |offer| &offer.action),
                };
                let screens = self.screens.get_or_insert_with(|| Screens::new(interfaces));
                screens.show(interfaces, hud, &status);
            }
            _ => self.hide(interfaces),
        }
    }

    fn hide(&mut self, interfaces: &mut UiContainer) {
        if let Some(screens) = self.screens.take() {
            screens.remove(interfaces);
        }
    }

    fn restart(&mut self, handle: Handle<Scene>, scenes: &mut SceneContainer) {
        let Some(beginning) = &self.beginning else {
            return;
        };
        let mut fresh = beginning.data_ref().get_scene().clone();
        // A copy of a scene comes without its render target.
        let target = scenes[handle].rendering_options.render_target.clone();
        fresh.rendering_options.get_value_mut_silent().render_target = target;
        // The game may hold the scene's handle, so the copy takes that over. It is added and the
        // old scene removed all the same, as that is what starts and stops their sound.
        let spare = scenes.add(fresh);
        let (ticket, mut other) = scenes.take_reserve(spare);
        std::mem::swap(&mut other, &mut scenes[handle]);
        scenes.put_back(ticket, other);
        scenes.remove(spare);
        *self = Self {
            beginning: self.beginning.take(),
            screens: self.screens.take(),
            hud: self.hud,
            is_known: true,
            ..Self::default()
        };
    }
}

impl Rounds {
    /// Runs before the scenes' scripts, on undressed scenes.
    pub(crate) fn update(&mut self, ctx: &mut PluginContext, stages: &Stages) {
        for (handle, scene) in ctx.scenes.pair_iter_mut() {
            self.0
                .entry(handle)
                .or_default()
                .prepare(scene, ctx.resource_manager);
        }
        self.0.retain(|&handle, round| {
            let Ok(scene) = ctx.scenes.try_get(handle) else {
                round.hide(ctx.user_interfaces);
                return false;
            };
            let player = scene.graph.try_get_script_of::<Player>(round.player);
            if player.is_ok_and(|player| player.restarting) {
                round.restart(handle, ctx.scenes);
                stages.forget(handle);
            }
            round.show(&ctx.scenes[handle], ctx.user_interfaces);
            true
        });
    }

    pub(crate) fn on_ui_message(
        &self,
        scenes: &mut SceneContainer,
        message: &UiMessage,
        interface: Handle<UserInterface>,
    ) {
        for (&handle, round) in &self.0 {
            if let Some(screens) = &round.screens
                && screens.asks_to_restart(message, interface)
                && let Ok(scene) = scenes.try_get_mut(handle)
                && let Ok(player) = scene.graph.try_get_script_of_mut::<Player>(round.player)
            {
                player.restart();
            }
        }
    }
}
