use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};

/// A layer's place in the scene's [`Layers`](super::Layers), below 32.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "3e6c1b0a-8f57-4a0e-b1c3-2f4d9a7e5b01")]
pub struct LayerId(pub u8);

impl LayerId {
    /// Where every node starts: always shown, and no wall.
    pub const DEFAULT: Self = Self(0);
    /// Always shown. Its colliders block a new caster's sight.
    pub const WALLS: Self = Self(1);
    /// Shown only in sight.
    pub const LIGHT_ONLY: Self = Self(2);
    /// Shown only out of sight.
    pub const DARK_ONLY: Self = Self(3);

    /// Whether this is one of the four layers that every scene has.
    pub fn is_built_in(self) -> bool {
        self.0 <= Self::DARK_ONLY.0
    }
}

/// A set of layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "3e6c1b0a-8f57-4a0e-b1c3-2f4d9a7e5b02")]
pub struct LayerMask(pub u32);

impl LayerMask {
    /// No layer.
    pub const NONE: Self = Self(0);
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);

    /// The layers that `is_member` accepts.
    pub(crate) fn of(is_member: impl Fn(LayerId) -> bool) -> Self {
        (0..32)
            .map(LayerId)
            .filter(|layer| is_member(*layer))
            .fold(Self::NONE, Self::with)
    }

    /// This set and `layer`.
    pub const fn with(self, layer: LayerId) -> Self {
        Self(self.0 | bit(layer.0))
    }

    /// This set less `layer`.
    pub const fn without(self, layer: LayerId) -> Self {
        Self(self.0 & !bit(layer.0))
    }

    /// Whether `layer` is in the set.
    pub const fn contains(self, layer: LayerId) -> bool {
        self.0 & bit(layer.0) != 0
    }
}

impl From<LayerId> for LayerMask {
    fn from(layer: LayerId) -> Self {
        Self::NONE.with(layer)
    }
}

/// A set of teams, which are numbered from 0 to 31.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "3e6c1b0a-8f57-4a0e-b1c3-2f4d9a7e5b03")]
pub struct TeamMask(pub u32);

impl TeamMask {
    /// No team.
    pub const NONE: Self = Self(0);
    /// Every team.
    pub const ALL: Self = Self(u32::MAX);

    /// This set and `team`.
    pub const fn with(self, team: u8) -> Self {
        Self(self.0 | bit(team))
    }

    /// This set less `team`.
    pub const fn without(self, team: u8) -> Self {
        Self(self.0 & !bit(team))
    }

    /// Whether `team` is in the set.
    pub const fn contains(self, team: u8) -> bool {
        self.0 == u32::MAX || self.0 & bit(team) != 0
    }
}

const fn bit(index: u8) -> u32 {
    1u32.unbounded_shl(index as u32)
}
