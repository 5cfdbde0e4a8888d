//! Sun, point and spot lights.

use duskline_baked::Falloff;
use glam::Vec3;

/// A light that is not a surface.
#[derive(Clone, Debug, PartialEq)]
pub struct Light {
    /// Names it in messages.
    pub name: String,
    /// Where it is and which way it shines.
    pub kind: LightKind,
    /// Linear colour times intensity. A surface that faces the light receives this irradiance
    /// times the [`Falloff`], and so bakes to that over pi.
    pub color: Vec3,
    /// Softens shadows: the radius of a point or spot light, or a sun's angular radius in radians.
    /// A light shrinks to fit the space round it, so that it never pokes through a wall.
    pub radius: f32,
    /// If false only its bounce is baked, for a light whose direct part is drawn in real time.
    pub bake_direct: bool,
}

/// The shape of a [`Light`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightKind {
    /// Parallel light from far away.
    Sun {
        /// The way that the light travels.
        direction: Vec3,
    },
    /// Light in all directions.
    Point {
        /// Where it is.
        position: Vec3,
        /// How it fades with distance.
        falloff: Falloff,
    },
    /// Light in a cone.
    Spot {
        /// Where it is.
        position: Vec3,
        /// The way that the light travels along the axis.
        direction: Vec3,
        /// The angle from the axis, in radians, at which it starts to fade.
        inner_angle: f32,
        /// The angle from the axis, in radians, at which it ends.
        outer_angle: f32,
        /// How it fades with distance and across the cone.
        falloff: Falloff,
    },
}

impl Light {
    /// A fully baked light with hard shadows.
    pub fn new(name: impl Into<String>, kind: LightKind, color: Vec3) -> Self {
        Self {
            name: name.into(),
            kind,
            color,
            radius: 0.0,
            bake_direct: true,
        }
    }

    /// A sun whose light travels along `direction`.
    pub fn sun(direction: Vec3, irradiance: Vec3) -> Self {
        Self::new("Sun", LightKind::Sun { direction }, irradiance)
    }

    /// An inverse-square point light without a range.
    pub fn point(position: Vec3, intensity: Vec3) -> Self {
        let falloff = Falloff::InverseSquare {
            range: f32::INFINITY,
        };
        Self::new(
            "Point light",
            LightKind::Point { position, falloff },
            intensity,
        )
    }

    /// Sets the radius.
    pub fn with_radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }
}
