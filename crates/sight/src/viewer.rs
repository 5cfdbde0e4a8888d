//! Who is looking, and how far.

use crate::{
    Segment, WallId,
    angle::{self, Angle, FULL},
    limits::HORIZON,
    segment,
};
use glam::{DVec2, Vec2};
use std::f32::consts::TAU;

/// A point to look from, with the limits of its view.
///
/// A viewer that is exactly on a wall or a corner looks from a hair's breadth towards +x and a
/// little towards +y, so it sees one side and never both. The hair is 2^-38 of its larger
/// coordinate (at least 6e-11), in the direction (1, 0.618).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewer<'a> {
    pub(crate) position: Vec2,
    pub(crate) radius: f32,
    near_radius: f32,
    cone: Option<(Vec2, f32)>,
    pub(crate) ignored: &'a [WallId],
    pub(crate) extra: &'a [Segment],
    pub(crate) is_ghost: bool,
}

/// A range of directions that share one radius.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sector {
    /// `None` for a whole turn, which may begin wherever is cheapest.
    pub range: Option<[Angle; 2]>,
    pub radius: f64,
}

/// How far from `position` the eye is.
#[inline]
pub(crate) fn step(position: DVec2) -> f64 {
    position.abs().max_element().max(16.0) / (1u64 << 38) as f64
}

/// Every viewer steps aside, on a wall or not. The direction is irrational, so the eye is in line
/// with no two corners of a grid, and no later stage has a tie to break.
#[inline]
pub(crate) fn eye(position: Vec2) -> DVec2 {
    let position = position.as_dvec2();
    position + DVec2::new(1.0, 0.618_033_988_749_895) * step(position)
}

impl<'a> Viewer<'a> {
    /// Sees all round, as far as the walls allow.
    pub fn at(position: Vec2) -> Self {
        Self {
            position,
            radius: f32::INFINITY,
            near_radius: 0.0,
            cone: None,
            ignored: &[],
            extra: &[],
            is_ghost: false,
        }
    }

    /// Sees no farther than `radius`. With zero, less, or NaN, it sees nothing.
    #[must_use]
    pub fn with_radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Sees only a cone about `direction`, `full_angle` radians from edge to edge.
    ///
    /// A full turn or more sees all round. Otherwise a cone with no direction is empty.
    #[must_use]
    pub fn with_cone(self, direction: Vec2, full_angle: f32) -> Self {
        Self {
            cone: Some((direction, full_angle)),
            ..self
        }
    }

    /// Also sees this far outside its cone, though never past its radius.
    #[must_use]
    pub fn with_near_radius(self, near_radius: f32) -> Self {
        Self {
            near_radius,
            ..self
        }
    }

    /// Sees through these walls, such as its own body.
    #[must_use]
    pub fn ignoring(self, walls: &'a [WallId]) -> Self {
        Self {
            ignored: walls,
            ..self
        }
    }

    /// Is also blocked by these segments, which no other viewer is. Each one in range costs a little,
    /// and any beyond [`MAX_COORDINATE`](crate::limits::MAX_COORDINATE) is passed over.
    #[must_use]
    pub fn with_extra_walls(self, segments: &'a [Segment]) -> Self {
        Self {
            extra: segments,
            ..self
        }
    }

    /// Sees through every wall.
    #[must_use]
    pub fn through_walls(self) -> Self {
        Self {
            is_ghost: true,
            ..self
        }
    }

    /// The parts of the view that are not empty, counter-clockwise.
    #[inline]
    pub(crate) fn sectors(&self) -> [Option<Sector>; 2] {
        if !segment::is_in_range(self.position) || self.radius.is_nan() {
            return [None; 2];
        }
        let sector = |range: Option<[Angle; 2]>, radius: f32| {
            (radius > 0.0 && range.is_none_or(|[lo, hi]| lo < hi))
                .then(|| Sector {
                    range,
                    radius: radius.min(self.radius).min(HORIZON).into(),
                })
                .filter(|sector| sector.radius > 0.0)
        };
        match self.cone {
            None => [sector(None, self.radius), None],
            Some((_, width)) if width >= TAU => [sector(None, self.radius), None],
            Some((direction, width))
                if width > 0.0 && direction.is_finite() && direction != Vec2::ZERO =>
            {
                let (axis, half) = (
                    direction.as_dvec2(),
                    DVec2::from_angle(f64::from(width) / 2.0),
                );
                let lo = angle::of(axis.rotate(DVec2::new(half.x, -half.y)));
                let hi = angle::after(axis.rotate(half), angle::after(axis, lo)).min(lo + FULL);
                [
                    sector(Some([lo, hi]), self.radius),
                    sector(Some([hi, lo + FULL]), self.near_radius),
                ]
            }
            Some(_) => [sector(None, self.near_radius), None],
        }
    }
}
