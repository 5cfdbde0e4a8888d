use std::sync::LazyLock;

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    scene::graph::Graph,
    script::ScriptTrait,
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

use super::{LayerId, LayerMask, TeamMask};
use crate::saved::Stamp;

/// Where a layer's nodes are drawn.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Visit, Reflect, AsRefStr, EnumString, VariantNames,
)]
pub enum LayerRule {
    /// Everywhere, dimmed outside sight.
    #[default]
    Always,
    /// Only in sight.
    LightOnly,
    /// Only out of sight.
    DarkOnly,
}

/// A named layer.
#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect)]
#[visit(optional)]
pub struct Layer {
    /// What designers call it.
    pub name: String,
    /// Where its nodes are drawn.
    pub rule: LayerRule,
    /// The teams that can see it at all.
    pub teams: TeamMask,
}

impl Layer {
    /// A layer that every team can see.
    pub fn new(name: impl Into<String>, rule: LayerRule) -> Self {
        Self {
            name: name.into(),
            rule,
            teams: TeamMask::ALL,
        }
    }

    /// The same layer, for these teams only.
    pub fn with_teams(self, teams: TeamMask) -> Self {
        Self { teams, ..self }
    }
}

/// Why a list of layers was not changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LayerError {
    /// The list is full.
    #[error("A scene holds at most {} layers. Remove one first.", Layers::LIMIT)]
    Full,
    /// The name is blank.
    #[error("A layer needs a name.")]
    Unnamed,
    /// Another layer has the name.
    #[error("There is already a layer named \"{0}\". Choose another name.")]
    NameTaken(String),
    /// The layer is one that every scene has.
    #[error("Layer \"{0}\" is built in, and prefabs rely on it. Rename it instead.")]
    BuiltIn(String),
    /// There is no such layer.
    #[error("There is no layer number {0}.")]
    Unknown(u8),
}

/// The scene's list of layers. It sits on any one node; a scene without one has the four built-in
/// layers. A layer keeps its [`LayerId`] when others are removed.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3e6c1b0a-8f57-4a0e-b1c3-2f4d9a7e5b11")]
#[visit(optional, post_visit_method = "stamp")]
pub struct Layers {
    // Not render masks: the editor overwrites a selected camera's, and children do not inherit them.
    #[reflect(hidden)]
    slots: Vec<Option<Layer>>,
}

impl Default for Layers {
    fn default() -> Self {
        let built_in = [
            ("Default", LayerRule::Always),
            ("Walls", LayerRule::Always),
            ("Light only", LayerRule::LightOnly),
            ("Dark only", LayerRule::DarkOnly),
        ];
        Self {
            slots: built_in
                .map(|(name, rule)| Some(Layer::new(name, rule)))
                .into(),
        }
    }
}

impl ScriptTrait for Layers {}

impl Layers {
    /// The most layers in a scene.
    pub const LIMIT: usize = 32;

    /// The list of the scene with this graph.
    pub fn of(graph: &Graph) -> &Self {
        crate::scene_script::get(graph).unwrap_or(Self::built_in())
    }

    pub(crate) fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Layers> = LazyLock::new(Layers::default);
        &BUILT_IN
    }

    /// The list of the scene with this graph, to change. The root gets one if there is none.
    pub fn of_mut(graph: &mut Graph) -> &mut Self {
        crate::scene_script::get_or_add(graph)
    }

    /// The layer with this id.
    pub fn get(&self, id: LayerId) -> Option<&Layer> {
        self.slots.get(usize::from(id.0))?.as_ref()
    }

    /// The id of the layer with this name.
    pub fn find(&self, name: &str) -> Option<LayerId> {
        self.iter()
            .find(|(_, layer)| layer.name == name)
            .map(|(id, _)| id)
    }

    /// Every layer, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = (LayerId, &Layer)> {
        (0..=u8::MAX)
            .zip(&self.slots)
            .filter_map(|(id, slot)| Some((LayerId(id), slot.as_ref()?)))
    }

    /// Adds a layer under the lowest free id.
    pub fn add(&mut self, layer: Layer) -> Result<LayerId, LayerError> {
        let free = self
            .slots
            .iter()
            .position(Option::is_none)
            .unwrap_or(self.slots.len());
        if free >= Self::LIMIT {
            return Err(LayerError::Full);
        }
        let id = LayerId(free as u8);
        self.check_name(id, &layer.name)?;
        self.slots.resize(self.slots.len().max(free + 1), None);
        self.slots[free] = Some(layer);
        Ok(id)
    }

    /// Changes a layer's name, rule or teams.
    pub fn set(&mut self, id: LayerId, layer: Layer) -> Result<(), LayerError> {
        self.get(id).ok_or(LayerError::Unknown(id.0))?;
        self.check_name(id, &layer.name)?;
        self.slots[usize::from(id.0)] = Some(layer);
        Ok(())
    }

    /// Removes a layer. Nodes that are still on it are shown only in sight, which gives nothing away.
    pub fn remove(&mut self, id: LayerId) -> Result<Layer, LayerError> {
        let layer = self.get(id).ok_or(LayerError::Unknown(id.0))?.clone();
        if id.is_built_in() {
            return Err(LayerError::BuiltIn(layer.name));
        }
        self.slots[usize::from(id.0)] = None;
        Ok(layer)
    }

    /// The rule of a layer and the teams that can see it, also for an id that the list lacks.
    pub(crate) fn showing(&self, id: LayerId) -> (LayerRule, TeamMask) {
        self.get(id)
            .map_or((LayerRule::LightOnly, TeamMask::ALL), |layer| {
                (layer.rule, layer.teams)
            })
    }

    /// The layers that `team` cannot see.
    pub(crate) fn hidden_from(&self, team: u8) -> LayerMask {
        let hidden = self.iter().filter(|(_, layer)| !layer.teams.contains(team));
        hidden.fold(LayerMask::NONE, |mask, (id, _)| mask.with(id))
    }

    fn check_name(&self, id: LayerId, name: &str) -> Result<(), LayerError> {
        if name.trim().is_empty() {
            Err(LayerError::Unnamed)
        } else if self.find(name).is_some_and(|other| other != id) {
            Err(LayerError::NameTaken(name.to_owned()))
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn removing_a_layer_leaves_the_other_ids_alone() {
        let mut layers = Layers::default();
        let ghosts = layers.add(Layer::new("Ghosts", LayerRule::Always)).unwrap();
        let loot = layers
            .add(Layer::new("Loot", LayerRule::LightOnly))
            .unwrap();
        layers.remove(ghosts).unwrap();
        assert_eq!(layers.find("Loot"), Some(loot));
        assert_eq!(layers.showing(ghosts).0, LayerRule::LightOnly);
        assert_eq!(
            layers.add(Layer::new("Traps", LayerRule::Always)),
            Ok(ghosts)
        );
    }

    #[test]
    fn bad_changes_are_refused() {
        let mut layers = Layers::default();
        let named = |name: &str| Layer::new(name, LayerRule::Always);
        assert_eq!(layers.add(named(" ")), Err(LayerError::Unnamed));
        assert_eq!(
            layers.add(named("Walls")),
            Err(LayerError::NameTaken("Walls".into()))
        );
        assert_eq!(
            layers.remove(LayerId::WALLS),
            Err(LayerError::BuiltIn("Walls".into()))
        );
        for number in 4..Layers::LIMIT {
            layers.add(named(&number.to_string())).unwrap();
        }
        assert_eq!(layers.add(named("One more")), Err(LayerError::Full));
    }
}
