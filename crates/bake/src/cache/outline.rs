//! The shape of a piece of a patch.

use glam::{Vec2, Vec3, Vec4};

use crate::choice::Choice;

/// A convex polygon to spread points over.
pub(super) struct Outline {
    corners: Vec<Vec3>,
    /// The triangles of its fan, by area.
    fan: Choice,
}

impl Outline {
    /// The part of a triangle in front of all the planes, drawn in from its edges by `margin`.
    pub fn new(triangle: [Vec3; 3], planes: impl Iterator<Item = Vec4>, margin: f32) -> Self {
        let (mut corners, mut kept) = (Vec::with_capacity(16), Vec::with_capacity(16));
        corners.extend(triangle);
        for plane in planes {
            for (a, b) in edges(&corners) {
                let (from, to) = (plane.dot(a.extend(1.0)), plane.dot(b.extend(1.0)));
                kept.extend((from > 0.0).then_some(a));
                kept.extend(((from > 0.0) != (to > 0.0)).then(|| a.lerp(b, from / (from - to))));
            }
            std::mem::swap(&mut corners, &mut kept);
            kept.clear();
        }
        let mut fan = Choice::default();
        let area = |i: usize| {
            (corners[i] - corners[0])
                .cross(corners[i - 1] - corners[0])
                .length()
                / 2.0
        };
        fan.set((2..corners.len()).map(|i| (i as u32, area(i))));
        let perimeter: f32 = edges(&corners).map(|(a, b)| a.distance(b)).sum();
        let (centre, share) = (
            corners.iter().sum::<Vec3>() / corners.len() as f32,
            margin * perimeter / fan.total(),
        );
        if share < 1.0 {
            corners
                .iter_mut()
                .for_each(|corner| *corner = corner.lerp(centre, share));
        } else {
            fan = Choice::default();
        }
        Self { corners, fan }
    }

    pub fn area(&self) -> f32 {
        self.fan.total()
    }

    /// Takes the unit square evenly to the polygon. `None` if it is thinner than its margin.
    pub fn point(&self, square: Vec2) -> Option<Vec3> {
        let (last, _, x) = (!self.fan.is_empty()).then(|| self.fan.pick(square.x))?;
        Some(self.corners[0].lerp(
            self.corners[last - 1].lerp(self.corners[last], x),
            square.y.sqrt(),
        ))
    }
}

fn edges(corners: &[Vec3]) -> impl Iterator<Item = (Vec3, Vec3)> {
    corners
        .iter()
        .copied()
        .zip(corners.iter().copied().cycle().skip(1))
}
