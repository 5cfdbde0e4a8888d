//! The player, and how the round ends for it.

use super::{
    Hud,
    figures::{Gait, mechanic},
    round::Round,
    walker::{Walker, walker},
};
use crate::{
    saved::Stamp,
    sight::{LightCaster, Plane},
    steering::Steering,
};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    keyboard::KeyCode,
    plugin::error::GameResult,
    scene::{base::BaseBuilder, graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use glam::Vec2;

/// Radians a second.
const TURN_SPEED: f32 = 14.0;

/// How a round stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    /// It goes on.
    #[default]
    Playing,
    /// The player reached a goal.
    Won,
    /// A guard caught the player.
    Lost,
}

/// Walks its 3D or 2D rigid body with WASD or the arrow keys. Up is up on the screen.
///
/// Once the round is won or lost the player stands still, and R starts the level again.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47e2a90-1d3b-4f65-a8c2-5e9b0d7f3101")]
#[visit(optional, post_visit_method = "stamp")]
pub struct Player {
    /// Metres a second.
    #[reflect(min_value = 0.0, step = 0.25)]
    pub speed: InheritableVariable<f32>,
    /// The model that waddles as the player walks. Leave it empty for one with its own animation.
    pub figure: InheritableVariable<Handle<Node>>,
    #[visit(skip)]
    #[reflect(hidden)]
    outcome: Outcome,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) restarting: bool,
    #[visit(skip)]
    #[reflect(hidden)]
    steering: Steering,
    #[visit(skip)]
    #[reflect(hidden)]
    gait: Gait,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            speed: 4.0.into(),
            figure: Handle::NONE.into(),
            outcome: Outcome::Playing,
            restarting: false,
            steering: Steering::default(),
            gait: Gait::default(),
        }
    }
}

impl Player {
    /// How the round stands.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Wins or loses the round, unless it is over already.
    pub fn end_round(&mut self, outcome: Outcome) {
        if self.outcome == Outcome::Playing {
            self.outcome = outcome;
        }
    }

    /// Puts the whole scene back as it began, on the next frame. Handles to it stay good.
    pub fn restart(&mut self) {
        self.restarting = true;
    }
}

impl ScriptTrait for Player {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        Round::of(&mut ctx.plugins, ctx.scene_handle)?.player = ctx.handle;
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let body = Walker::of(graph, ctx.handle)?;
        let mut velocity = Vec2::ZERO;
        if self.outcome != Outcome::Playing {
            self.restarting |= ctx.input_state.is_key_pressed(KeyCode::KeyR);
        } else {
            velocity = self.steering.direction(graph, ctx.input_state, body.plane) * *self.speed;
        }
        body.walk(graph, velocity, ctx.dt);
        body.turn(graph, velocity, TURN_SPEED * ctx.dt);
        self.gait
            .advance(graph, *self.figure, velocity.length(), ctx.dt);
        Ok(())
    }
}

/// How far right and up on the screen a point of the plane is from the player, until the round ends.
pub(crate) fn way_on_screen(graph: &Graph, point: Vec2) -> Result<Option<Vec2>, String> {
    let (node, player) = find(graph).ok_or("The scene has no node with a Player script.")?;
    let body = Walker::of(graph, node).map_err(|error| error.kind.to_string())?;
    let axes = player.steering.clone().screen_axes(graph, body.plane);
    let way = axes.transpose() * (point - body.plane.flatten(body.position));
    Ok((player.outcome == Outcome::Playing).then_some(way))
}

pub(super) fn find(graph: &Graph) -> Option<(Handle<Node>, &Player)> {
    let mut nodes = graph.pair_iter();
    nodes.find_map(|(handle, node)| Some((handle, node.try_get_script()?)))
}

/// How the round stands for the scene's [`Player`]. With no player it never ends.
pub fn outcome(graph: &Graph) -> Outcome {
    find(graph).map_or(Outcome::Playing, |(_, player)| player.outcome)
}

/// Builds "Player": a body with a figure, a caster on team 0 and a [`Hud`].
pub fn player(graph: &mut Graph, plane: Plane) -> Handle<Node> {
    let node = walker(graph, BaseBuilder::new().with_name("Player"), plane);
    let figure = mechanic(graph, node, plane).into();
    graph[node].add_script(Player {
        figure,
        ..Player::default()
    });
    graph[node].add_script(LightCaster::default().with_plane(plane));
    graph[node].add_script(Hud::default());
    node
}
