//! A pulse that shows the player what is behind the walls.

use super::round::Round;
use crate::{
    models::pivot,
    saved::Stamp,
    scanline::{self, Scanline},
    sight::{LightCaster, Plane},
};
use fyrox::{
    core::{
        color::Color, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    keyboard::KeyCode,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};

/// Metres a second at which the view closes in again after a pulse.
const CLOSING_SPEED: f32 = 20.0;

/// Fires the [`Scanline`] on its node when Space is pressed. A caster on the same node sees as far
/// as the pulse has come.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47e2a90-1d3b-4f65-a8c2-5e9b0d7f3107")]
#[visit(optional, post_visit_method = "stamp")]
pub struct Scanner {
    /// Seconds from one pulse until the next can be fired.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub recharge_time: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    recharging: f32,
}

impl Default for Scanner {
    fn default() -> Self {
        Self {
            recharge_time: 4.0.into(),
            recharging: 0.0,
        }
    }
}

impl ScriptTrait for Scanner {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        self.recharging -= ctx.dt;
        if self.recharging <= 0.0
            && ctx.input_state.is_key_pressed(KeyCode::Space)
            && Round::of(&mut ctx.plugins, ctx.scene_handle)?
                .playing(graph)
                .is_some()
        {
            scanline::fire(graph, ctx.handle);
            self.recharging = *self.recharge_time;
        }

        let node = &mut graph[ctx.handle];
        let reach = node.try_get_script::<Scanline>().map_or(0.0, |line| {
            line.pulses()
                .map(|(_, radius)| radius.min(*line.range))
                .fold(0.0, f32::max)
        });
        if let Some(caster) = node.try_get_script_mut::<LightCaster>() {
            *caster.radius = reach.max(*caster.radius - CLOSING_SPEED * ctx.dt);
        }
        Ok(())
    }
}

/// Builds "Scanner", whose pulses see through walls. Make it a child of the player.
pub fn scanner(graph: &mut Graph, plane: Plane) -> Handle<Node> {
    let node = pivot(graph, graph.get_root(), "Scanner");
    let mut pulse = Scanline::sonar();
    (*pulse.range, *pulse.speed) = (15.0, 10.0);
    let eye = LightCaster::default()
        .with_plane(plane)
        .with_radius(0.0)
        .with_ignores_walls(true);
    graph[node].add_script(Scanner::default());
    graph[node].add_script(pulse);
    graph[node].add_script(eye.with_color(Color::opaque(150, 225, 255)));
    node
}
