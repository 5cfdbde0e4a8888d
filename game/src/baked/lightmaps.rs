//! A scene's list of bakes, and which of them is shown.

use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

use super::Bake;
use crate::saved::Stamp;

/// How long the baker works. It changes the noise, never the brightness.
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
#[type_uuid(id = "5d0c6a52-93f1-4b0e-8a47-0b6f7f1e2a07")]
#[strum(ascii_case_insensitive)]
pub enum Preset {
    /// For placing lights.
    Draft,
    /// Clean enough to ship.
    #[default]
    Normal,
    /// For the last fine detail, at several times the cost.
    Final,
}

/// The scene's bakes and the settings that they share. The first bake adds this script to a scene.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6a52-93f1-4b0e-8a47-0b6f7f1e2a08")]
#[visit(optional, post_visit_method = "stamp")]
pub struct Lightmaps {
    /// The named bakes. The game starts with the first.
    pub bakes: InheritableVariable<Vec<Bake>>,
    /// How long the baker works.
    pub preset: InheritableVariable<Preset>,
    /// Lightmap texels along one metre.
    #[reflect(min_value = 0.1, max_value = 256.0, step = 1.0)]
    pub density: InheritableVariable<f32>,
    /// How often light bounces.
    #[reflect(min_value = 0.0, max_value = 32.0)]
    pub bounces: InheritableVariable<u32>,
    #[visit(skip)]
    #[reflect(hidden)]
    blend: Blend,
}

/// A mix of two bakes, by their places in the list.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Blend {
    from: usize,
    to: usize,
    amount: f32,
    per_second: f32,
}

/// A script asked for a bake that the scene does not have.
#[derive(Debug, thiserror::Error)]
#[error("The scene has no bake named \"{name}\". Its bakes are {known:?}.")]
pub struct UnknownBake {
    name: String,
    known: Vec<String>,
}

impl Lightmaps {
    /// A list of bakes with the default settings.
    pub fn new(bakes: impl IntoIterator<Item = Bake>) -> Self {
        Self {
            bakes: Vec::from_iter(bakes).into(),
            preset: Preset::Normal.into(),
            density: 10.0.into(),
            bounces: 4.into(),
            blend: Blend::default(),
        }
    }

    /// The scene's script, and the node that has it.
    pub fn find(graph: &Graph) -> Option<(Handle<Node>, &Self)> {
        graph
            .pair_iter()
            .find_map(|(handle, node)| Some((handle, node.try_get_script()?)))
    }

    /// The scene's script, to change.
    pub fn find_mut(graph: &mut Graph) -> Option<&mut Self> {
        let (node, _) = Self::find(graph)?;
        graph[node].try_get_script_mut()
    }

    /// A bake's place in the list.
    pub fn index_of(&self, name: &str) -> Result<usize, UnknownBake> {
        let names = self.bakes.iter().map(|bake| &bake.name);
        let index = names.clone().position(|known| known == name);
        index.ok_or_else(|| UnknownBake {
            name: name.to_owned(),
            known: names.cloned().collect(),
        })
    }

    /// The one or two bakes that are shown, with weights that add up to 1.
    pub fn shown(&self) -> impl Iterator<Item = (&Bake, f32)> {
        let Blend {
            from, to, amount, ..
        } = self.blend;
        let amount = if from == to { 0.0 } else { amount };
        [(from, 1.0 - amount), (to, amount)]
            .into_iter()
            .filter(|&(_, weight)| weight > 0.0)
            .filter_map(|(index, weight)| Some((self.bakes.get(index)?, weight)))
    }

    fn fade_to(&mut self, to: usize, seconds: f32) {
        let old = self.blend;
        let (from, amount) = match to {
            _ if to == old.to => (old.from, old.amount),
            _ if to == old.from => (old.to, 1.0 - old.amount),
            // Only two bakes are drawn at once, so a third starts from the stronger of them.
            _ => (if old.amount < 0.5 { old.from } else { old.to }, 0.0),
        };
        let (amount, per_second) = match seconds > 0.0 {
            true => (amount, (1.0 - amount) / seconds),
            false => (1.0, 0.0),
        };
        self.blend = Blend {
            from,
            to,
            amount,
            per_second: per_second.min(f32::MAX),
        };
    }
}

impl Default for Lightmaps {
    fn default() -> Self {
        Self::new([Bake::default()])
    }
}

impl ScriptTrait for Lightmaps {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.blend.amount = (self.blend.amount + self.blend.per_second * ctx.dt).min(1.0);
        Ok(())
    }
}

/// Fades to the bake called `name` over `seconds` of game time, or at once for 0. Lightmaps,
/// probes, and the lights and glow that the bake [switches off](Bake::off) all follow.
pub fn show(graph: &mut Graph, name: &str, seconds: f32) -> Result<(), UnknownBake> {
    let mut none = Lightmaps::new([]);
    let lightmaps = Lightmaps::find_mut(graph).unwrap_or(&mut none);
    lightmaps.fade_to(lightmaps.index_of(name)?, seconds);
    Ok(())
}

/// Holds a mix of two bakes: all `from` at `amount` 0, and all `to` at 1. For dimmers and flicker.
pub fn blend(graph: &mut Graph, from: &str, to: &str, amount: f32) -> Result<(), UnknownBake> {
    let mut none = Lightmaps::new([]);
    let lightmaps = Lightmaps::find_mut(graph).unwrap_or(&mut none);
    lightmaps.blend = Blend {
        from: lightmaps.index_of(from)?,
        to: lightmaps.index_of(to)?,
        amount: if amount > 0.0 { amount.min(1.0) } else { 0.0 },
        per_second: 0.0,
    };
    Ok(())
}
