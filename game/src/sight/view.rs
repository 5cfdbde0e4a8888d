use std::collections::BTreeMap;

use duskline_sight::Fog;
use fyrox::{
    core::{
        color::Color, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

use crate::{layers::TeamMask, saved::Stamp};

/// Whose sight the picture shows.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Visit,
    Reflect,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "9a41d7c2-5b3e-4f68-8c0d-6e1f2a3b4c04")]
pub enum Viewpoint {
    /// All that the casters of a team see together. A team without casters sees nothing.
    Team(u8),
    /// What the caster on this node sees alone.
    Caster(Handle<Node>),
    /// The whole level, undimmed, for a spectator. Only dark-only layers stay hidden.
    Everything,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self::Team(0)
    }
}

/// How sight is drawn in this scene. It sits on any one node; a scene without one shows team 0.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c2-5b3e-4f68-8c0d-6e1f2a3b4c11")]
#[visit(optional, post_visit_method = "stamp")]
pub struct SightView {
    /// Whose sight the picture shows.
    pub viewpoint: InheritableVariable<Viewpoint>,
    /// Multiplies the level outside sight. White dims nothing, and black hides it all.
    pub dark_color: InheritableVariable<Color>,
    /// Hides the level where the shown team has never seen it.
    pub fog_of_war: InheritableVariable<bool>,
    /// Multiplies the level where it is unexplored.
    pub unexplored_color: InheritableVariable<Color>,
    /// The size of a cell of fog memory.
    #[reflect(min_value = 0.02, max_value = 100.0, step = 0.025)]
    pub fog_cell_size: InheritableVariable<f32>,
    /// The teams that explore while they are not shown, as on a server or in hot-seat play.
    pub exploring_teams: InheritableVariable<TeamMask>,
    #[visit(skip)]
    #[reflect(hidden)]
    memories: BTreeMap<u8, Fog>,
    /// Counts the times that a script could have changed the memories.
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) fog_edits: u64,
}

impl Default for SightView {
    fn default() -> Self {
        Self {
            viewpoint: Viewpoint::default().into(),
            dark_color: Color::opaque(104, 112, 146).into(),
            fog_of_war: false.into(),
            unexplored_color: Color::BLACK.into(),
            fog_cell_size: 0.125.into(),
            exploring_teams: TeamMask::NONE.into(),
            memories: BTreeMap::new(),
            fog_edits: 0,
        }
    }
}

impl ScriptTrait for SightView {}

impl SightView {
    /// The script of the scene with this graph, if it has one.
    pub fn of(graph: &Graph) -> Option<&Self> {
        crate::scene_script::get(graph)
    }

    /// The script of the scene with this graph, to change. The root gets one if there is none.
    pub fn of_mut(graph: &mut Graph) -> &mut Self {
        crate::scene_script::get_or_add(graph)
    }

    /// Sets [`Self::viewpoint`].
    pub fn with_viewpoint(mut self, viewpoint: Viewpoint) -> Self {
        *self.viewpoint = viewpoint;
        self
    }

    /// Sets [`Self::dark_color`].
    pub fn with_dark_color(mut self, color: Color) -> Self {
        *self.dark_color = color;
        self
    }

    /// Turns [`Self::fog_of_war`] on.
    pub fn with_fog_of_war(mut self) -> Self {
        *self.fog_of_war = true;
        self
    }

    /// What `team` has explored, to query, save or show as a [`Minimap`](super::Minimap).
    pub fn fog(&self, team: u8) -> Option<&Fog> {
        self.memories.get(&team)
    }

    /// Replaces what `team` has explored, as with a loaded game's memory.
    pub fn set_fog(&mut self, team: u8, fog: Fog) {
        self.fog_edits += 1;
        self.memories.insert(team, fog);
    }

    /// Forgets what `team` has explored.
    pub fn clear_fog(&mut self, team: u8) {
        self.fog_edits += 1;
        self.memories.remove(&team);
    }

    /// The memory that `team` explores into. There is none for a cell size that is no number.
    pub(super) fn explore(&mut self, team: u8) -> Option<&mut Fog> {
        if !self.memories.contains_key(&team) {
            self.memories
                .insert(team, Fog::new(self.fog_cell_size.clamp(0.02, 100.0)).ok()?);
        }
        self.memories.get_mut(&team)
    }
}
