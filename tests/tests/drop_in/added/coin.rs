//! A script of the game's own.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0b8f6d52-7c1e-4a39-b5d4-e2a9c3f17680")]
pub struct Coin {
    pub worth: u32,
    pub frames: u32,
}

impl ScriptTrait for Coin {
    fn on_update(&mut self, _: &mut ScriptContext) -> GameResult {
        self.frames += 1;
        Ok(())
    }
}
