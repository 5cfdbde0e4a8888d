//! Bounds on points.

use glam::Vec3;

/// A bound on some points that receive light.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    pub centre: Vec3,
    pub radius: f32,
    pub normal: Vec3,
    /// How far any of their normals is from `normal`.
    pub spread: f32,
}

impl Region {
    /// Bounds positions with their normals.
    pub fn of(points: impl Iterator<Item = (Vec3, Vec3)> + Clone) -> Self {
        let (low, high) = bounds(points.clone().map(|(point, _)| point));
        let sum: Vec3 = points.clone().map(|(_, normal)| normal).sum();
        let normal = sum.normalize_or(Vec3::Y);
        let spread = points
            .map(|(_, n)| n.distance_squared(normal))
            .fold(0.0, f32::max)
            .sqrt();
        Self {
            centre: (low + high) / 2.0,
            radius: low.distance(high) / 2.0,
            normal,
            spread,
        }
    }

    /// One point with its normal.
    pub fn point(centre: Vec3, normal: Vec3) -> Self {
        Self {
            centre,
            radius: 0.0,
            normal,
            spread: 0.0,
        }
    }

    /// A bound on the cosine at which any of the points faces any point of a ball.
    #[inline]
    pub fn facing(&self, offset: Vec3, distance: f32, radius: f32) -> f32 {
        ((self.normal.dot(offset) + self.radius + radius) / distance.max(1e-6) + self.spread)
            .clamp(0.0, 1.0)
    }
}

/// The lowest and the highest corner of the box round some points.
pub(crate) fn bounds(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.fold((Vec3::MAX, Vec3::MIN), |(low, high), point| {
        (low.min(point), high.max(point))
    })
}
