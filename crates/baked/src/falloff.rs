//! How point and spot lights fade. The baker and a game's own queries must agree on it.

/// How a light fades with distance `d`, and across a cone where `t` runs from 0 at the cosine of
/// the outer angle to 1 at that of the inner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Falloff {
    /// As in nature and glTF: `(1 - (d / range)^4) / d^2`, and `t^2`.
    InverseSquare {
        /// Where the light ends. It may be infinite.
        range: f32,
    },
    /// As Fyrox draws its lights: `1 - (d / range)^2`, and `smoothstep(t)`.
    Fyrox {
        /// The light's radius or distance, times its largest scale.
        range: f32,
    },
}

impl Falloff {
    /// Where the light ends.
    #[inline]
    pub fn range(self) -> f32 {
        let (Self::InverseSquare { range } | Self::Fyrox { range }) = self;
        range
    }

    /// What multiplies the light, given the square of the distance.
    #[inline]
    pub fn over_distance(self, squared: f32) -> f32 {
        let share = squared / (self.range() * self.range());
        match self {
            Self::InverseSquare { .. } => (1.0 - share * share).max(0.0) / squared.max(1e-6),
            Self::Fyrox { .. } => (1.0 - share).max(0.0),
        }
    }

    /// What multiplies a spot light at `t`, which may lie past 0 or 1.
    #[inline]
    pub fn across_cone(self, t: f32) -> f32 {
        let t = t.clamp(0.0, 1.0);
        match self {
            Self::InverseSquare { .. } => t * t,
            Self::Fyrox { .. } => t * t * (3.0 - 2.0 * t),
        }
    }
}
