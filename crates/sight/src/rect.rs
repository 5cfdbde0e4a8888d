//! Axis-aligned bounding boxes.

use crate::angle::{self, Angle};
use glam::DVec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub min: DVec2,
    pub max: DVec2,
}

impl Default for Rect {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Rect {
    pub const EMPTY: Self = Self {
        min: DVec2::INFINITY,
        max: DVec2::NEG_INFINITY,
    };

    #[inline]
    pub fn of(points: impl IntoIterator<Item = DVec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, Self::with)
    }

    #[inline]
    pub fn with(self, point: DVec2) -> Self {
        self.union(Self {
            min: point,
            max: point,
        })
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    #[inline]
    pub fn grown(self, margin: f64) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    #[inline]
    pub fn moved(self, by: DVec2) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    #[inline]
    pub fn centre(self) -> DVec2 {
        (self.min + self.max) * 0.5
    }

    /// A range that holds every direction in which the box lies from zero.
    #[inline]
    pub fn directions(self) -> [Angle; 2] {
        angle::around(self.centre(), self.min.distance_squared(self.max) / 4.0)
    }

    /// The largest coordinate, which sets the size of rounding errors in the box.
    #[inline]
    pub fn magnitude(self) -> f64 {
        self.max.max(-self.min).max_element()
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.x <= self.max.x)
            & (other.min.y <= self.max.y)
    }

    #[inline]
    pub fn distance_squared(self, point: DVec2) -> f64 {
        (self.min - point)
            .max(point - self.max)
            .max(DVec2::ZERO)
            .length_squared()
    }

    /// Whether the segment comes within about `margin` of the box.
    #[inline]
    pub fn is_near_segment(self, [a, b]: [DVec2; 2], margin: f64) -> bool {
        let (grown, along) = (self.grown(margin), b - a);
        let reach = (grown.max - grown.min).dot(along.perp().abs()) * 0.5;
        grown.overlaps(Self {
            min: a.min(b),
            max: a.max(b),
        }) & (along.perp_dot(grown.centre() - a).abs() <= reach)
    }
}
