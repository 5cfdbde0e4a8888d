use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::Plugin,
};

/// The plugin that a game adds beside its own.
#[derive(Clone, Debug, Default, Visit, Reflect)]
pub struct Duskline {}

impl Plugin for Duskline {}
