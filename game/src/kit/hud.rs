//! The words on the screen.

use super::round::Round;
use crate::saved::Stamp;
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};

/// Shows the aim, the controls and the guards' alarm while playing, and a screen when the round is
/// won or lost. It sits on any one node. Remove it to show an interface of your own.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47e2a90-1d3b-4f65-a8c2-5e9b0d7f3106")]
#[visit(optional, post_visit_method = "stamp")]
pub struct Hud {
    /// What the player is to do, shown at the top.
    pub objective: InheritableVariable<String>,
    /// The keys, shown at the bottom.
    pub controls: InheritableVariable<String>,
    /// The heading of the winning screen.
    pub won: InheritableVariable<String>,
    /// The heading of the losing screen.
    pub lost: InheritableVariable<String>,
}

impl Default for Hud {
    fn default() -> Self {
        Self {
            objective: String::from("Reach the green pad without being seen").into(),
            controls: String::from("[WASD] Walk      [E] Use").into(),
            won: String::from("You made it!").into(),
            lost: String::from("Caught!").into(),
        }
    }
}

impl ScriptTrait for Hud {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        Round::of(&mut ctx.plugins, ctx.scene_handle)?.hud = ctx.handle;
        Ok(())
    }
}
