//! The scripts that say how one mesh or light takes part in a bake.

use crate::saved::Stamp;
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    script::ScriptTrait,
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// What a mesh does in a bake.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Visit,
    Reflect,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "5d0c6a52-93f1-4b0e-8a47-0b6f7f1e2a01")]
pub enum Role {
    /// Static, unless it is skinned, animated, under a moving body or on a layer that sight hides.
    #[default]
    Auto,
    /// Gets a lightmap, and blocks and bounces baked light.
    Static,
    /// Lit by probes, and leaves no trace in the bake.
    Moving,
    /// Blocks and bounces baked light, and is never drawn: a roof under a top-down camera.
    Blocker,
}

/// Bake settings for the meshes of this node and its children. A mesh needs none to be baked.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6a52-93f1-4b0e-8a47-0b6f7f1e2a02")]
#[visit(optional, post_visit_method = "stamp")]
pub struct BakedObject {
    /// Whether it gets a lightmap, is lit by probes, or only blocks light.
    pub role: InheritableVariable<Role>,
    /// Multiplies the scene's texel density.
    #[reflect(min_value = 0.01, max_value = 16.0, step = 0.25)]
    pub scale: InheritableVariable<f32>,
}

impl BakedObject {
    /// Settings with this role, at the scene's texel density.
    pub fn new(role: Role) -> Self {
        Self {
            role: role.into(),
            scale: 1.0.into(),
        }
    }

    /// Sets the multiplier of the texel density.
    pub fn with_scale(mut self, scale: f32) -> Self {
        self.scale = scale.into();
        self
    }
}

impl Default for BakedObject {
    fn default() -> Self {
        Self::new(Role::Auto)
    }
}

impl ScriptTrait for BakedObject {}

/// How much of a light is baked.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Visit,
    Reflect,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "5d0c6a52-93f1-4b0e-8a47-0b6f7f1e2a03")]
pub enum LightMode {
    /// Nothing. The default for a light that moves.
    RealTime,
    /// Its bounce. Direct light and shadows are drawn every frame. The default for other lights.
    #[default]
    Mixed,
    /// All of it, with soft shadows. It costs nothing to draw, and moving things cast no shadow.
    Baked,
}

/// Bake settings for the lights of this node and its children. A change shows after the next bake.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6a52-93f1-4b0e-8a47-0b6f7f1e2a04")]
#[visit(optional, post_visit_method = "stamp")]
pub struct BakedLight {
    /// Whether nothing, the bounce or all of the light is baked.
    pub mode: InheritableVariable<LightMode>,
    /// Softens baked shadows: the lamp's radius in metres. For a sun, its radius seen from 10 m.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub size: InheritableVariable<f32>,
}

impl BakedLight {
    /// Settings with this mode, and shadows that are a little soft.
    pub fn new(mode: LightMode) -> Self {
        Self {
            mode: mode.into(),
            size: 0.2.into(),
        }
    }

    /// Sets the size that softens shadows.
    pub fn with_size(mut self, size: f32) -> Self {
        self.size = size.into();
        self
    }
}

impl Default for BakedLight {
    fn default() -> Self {
        Self::new(LightMode::Mixed)
    }
}

impl ScriptTrait for BakedLight {}
