//! The place where the player wins.

use super::{Outcome, round::Round};
use crate::{
    convert::ToGlam,
    models::{Model, Shape, glowing, paint, pivot},
    saved::Stamp,
    sight::Plane,
};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};

/// Wins the round when the player comes within its radius.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47e2a90-1d3b-4f65-a8c2-5e9b0d7f3104")]
#[visit(optional, post_visit_method = "stamp")]
pub struct Goal {
    /// How near the player's middle must come.
    #[reflect(min_value = 0.0, step = 0.1)]
    pub radius: InheritableVariable<f32>,
}

impl Default for Goal {
    fn default() -> Self {
        Self { radius: 0.8.into() }
    }
}

impl ScriptTrait for Goal {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let round = Round::of(&mut ctx.plugins, ctx.scene_handle)?;
        let place = graph[ctx.handle].global_position().to_glam();
        if round
            .playing(graph)
            .is_some_and(|player| player.is_near(place, *self.radius))
        {
            round.end(graph, Outcome::Won);
        }
        Ok(())
    }
}

/// Builds "Goal": a pad of glowing green rings.
pub fn goal(graph: &mut Graph, plane: Plane) -> Handle<Node> {
    let node = pivot(graph, graph.get_root(), "Goal");
    graph[node].add_script(Goal::default());
    let (dark, glow) = (paint(plane, 30, 52, 56), glowing(plane, 70, 255, 150));
    let mut model = Model::new(graph, node, plane);
    let discs = [
        ("Pad", 2.0, &dark),
        ("Ring", 1.7, &glow),
        ("Inlay", 1.4, &dark),
        ("Spot", 0.7, &glow),
    ];
    for (level, (name, width, material)) in (1u8..).zip(discs) {
        let height = 0.015 * f32::from(level);
        model.add(
            name,
            Shape::Drum,
            [0.0, height / 2.0, 0.0],
            [width, height, width],
            material,
        );
    }
    node
}
