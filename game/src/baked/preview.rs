//! What an editor shows in place of the scene's own bakes.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    script::ScriptTrait,
};

use super::Bake;

/// How baked surfaces are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    /// As in the game.
    #[default]
    Lit,
    /// With every surface the same light grey.
    LightingOnly,
    /// As a chequerboard with a square for each texel. Surfaces without a lightmap are orange.
    TexelDensity,
}

/// Overrides the bake and the view of the scene that it is in. It is not a registered script and
/// saves nothing: an editor puts it on a node of its own, outside the scene's content.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6a52-93f1-4b0e-8a47-0b6f7f1e2a09")]
pub struct Preview {
    /// The bake to show.
    #[visit(skip)]
    #[reflect(hidden)]
    pub bake: Option<Bake>,
    /// How to show it.
    #[visit(skip)]
    #[reflect(hidden)]
    pub view: View,
}

impl ScriptTrait for Preview {}
