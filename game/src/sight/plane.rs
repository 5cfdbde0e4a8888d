use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use glam::{Vec2, Vec3, Vec3Swizzles};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// The plane in which sight is worked out.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Visit,
    Reflect,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "9a41d7c2-5b3e-4f68-8c0d-6e1f2a3b4c01")]
pub enum Plane {
    /// The floor of a 3D level.
    #[default]
    XZ,
    /// The screen of a side-on or 2D level.
    XY,
}

impl Plane {
    /// A world position's two coordinates in this plane, which are those of a fan.
    pub fn flatten(self, world: Vec3) -> Vec2 {
        self.upright(world).xy()
    }

    /// A world position's coordinate across this plane: Y over the floor, or Z.
    pub fn height(self, world: Vec3) -> f32 {
        self.upright(world).z
    }

    /// The world position of a point of this plane at a height.
    pub fn lift(self, point: Vec2, height: f32) -> Vec3 {
        self.upright(point.extend(height))
    }

    /// Swaps between world axes and (plane, height) axes, either way.
    pub(super) fn upright(self, vector: Vec3) -> Vec3 {
        match self {
            Self::XZ => vector.xzy(),
            Self::XY => vector,
        }
    }
}
