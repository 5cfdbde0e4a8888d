//! The player, and how the round ends for it.

use super::{
    Hud,
    body::{Walker, walker},
    figures::{Gait, mechanic},
    round::Round,
};
use crate::{
    convert::ToGlam,
    saved::Stamp,
    sight::{LightCaster, Plane},
};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    engine::input::InputState,
    graph::SceneGraph,
    keyboard::KeyCode,
    plugin::error::GameResult,
    scene::{base::BaseBuilder, camera::Camera, graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use glam::{Mat2, Vec2};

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
    camera: Handle<Node>,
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
            camera: Handle::NONE,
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
        let keys = steering(ctx.input_state);
        if self.outcome != Outcome::Playing {
            self.restarting |= ctx.input_state.is_key_pressed(KeyCode::KeyR);
        } else if keys != Vec2::ZERO {
            velocity = screen_axes(graph, &mut self.camera, body.plane) * keys * *self.speed;
        }
        body.walk(graph, velocity, ctx.dt);
        body.turn(graph, velocity, TURN_SPEED * ctx.dt);
        self.gait
            .advance(graph, *self.figure, velocity.length(), ctx.dt);
        Ok(())
    }
}

/// The directions on the plane that are right and up on the screen. `camera` is kept up to date.
fn screen_axes(graph: &Graph, camera: &mut Handle<Node>, plane: Plane) -> Mat2 {
    let shows = |node: &Node| {
        let camera = node.cast::<Camera>();
        node.is_globally_enabled() && camera.is_some_and(|camera| camera.render_target().is_none())
    };
    if !graph.try_get_node(*camera).is_ok_and(shows) {
        let found = graph.pair_iter().find(|(_, node)| shows(node));
        *camera = found.map_or(Handle::NONE, |(camera, _)| camera);
    }
    // A Fyrox camera's +X is on its left, and it sees either plane from the back.
    let left = graph
        .try_get_node(*camera)
        .map(|camera| camera.side_vector().to_glam());
    let left = left.map_or(Vec2::X, |left| plane.flatten(left).normalize_or(Vec2::X));
    Mat2::from_cols(-left, left.perp())
}

/// How far right and up on the screen a point of the plane is from the player, until the round ends.
pub(crate) fn way_on_screen(graph: &Graph, point: Vec2) -> Result<Option<Vec2>, String> {
    let (node, player) = find(graph).ok_or("The scene has no node with a Player script.")?;
    let body = Walker::of(graph, node).map_err(|error| error.kind.to_string())?;
    let axes = screen_axes(graph, &mut { player.camera }, body.plane);
    let way = axes.transpose() * (point - body.plane.flatten(body.position));
    Ok((player.outcome == Outcome::Playing).then_some(way))
}

pub(super) fn find(graph: &Graph) -> Option<(Handle<Node>, &Player)> {
    let mut nodes = graph.pair_iter();
    nodes.find_map(|(handle, node)| Some((handle, node.try_get_script()?)))
}

/// Right and up, of length 1 or 0.
fn steering(input: &InputState) -> Vec2 {
    let down =
        |keys: [KeyCode; 2]| f32::from(u8::from(keys.iter().any(|&key| input.is_key_down(key))));
    let right =
        down([KeyCode::KeyD, KeyCode::ArrowRight]) - down([KeyCode::KeyA, KeyCode::ArrowLeft]);
    let up = down([KeyCode::KeyW, KeyCode::ArrowUp]) - down([KeyCode::KeyS, KeyCode::ArrowDown]);
    Vec2::new(right, up).normalize_or_zero()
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
