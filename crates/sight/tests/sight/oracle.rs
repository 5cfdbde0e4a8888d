//! Visibility by brute force. It shares no code with the crate, and uses true angles.

use duskline_sight::{
    Segment,
    glam::{DVec2, Vec2},
};
use std::f64::consts::TAU;

#[derive(Clone, Copy, Debug)]
pub struct View {
    pub position: Vec2,
    pub radius: f32,
    /// Direction, full angle and near radius.
    pub cone: Option<(Vec2, f32, f32)>,
}

/// A range of angles in which one wall, or one arc, is nearest. Its ends are relative to the eye.
pub struct Slice {
    pub sweep: f64,
    pub ends: [DVec2; 2],
    pub is_wall: bool,
}

pub struct Oracle {
    view: View,
    pub eye: DVec2,
    walls: Vec<[DVec2; 2]>,
}

impl Oracle {
    pub fn new(walls: &[Segment], view: View) -> Self {
        // The step aside that `Viewer` documents.
        let position = view.position.as_dvec2();
        let eye = position
            + DVec2::new(1.0, 0.618_033_988_749_895)
                * position.abs().max_element().max(16.0)
                * 2f64.powi(-38);
        Self {
            view,
            eye,
            walls: walls
                .iter()
                .map(|wall| wall.map(|end| end.as_dvec2() - eye))
                .collect(),
        }
    }

    fn radius_towards(&self, ray: DVec2) -> f64 {
        match self.view.cone {
            Some((axis, width, near))
                if axis.as_dvec2().angle_to(ray).abs() > f64::from(width) / 2.0 =>
            {
                near.min(self.view.radius).into()
            }
            _ => self.view.radius.into(),
        }
    }

    fn nearest(&self, ray: DVec2) -> Option<(f64, [DVec2; 2])> {
        let crossed = self
            .walls
            .iter()
            .filter(|[a, b]| ray.perp_dot(*a) * ray.perp_dot(*b) < 0.0);
        let ahead = crossed
            .map(|&wall| (depth(wall, ray), wall))
            .filter(|hit| hit.0 > 0.0);
        ahead.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    pub fn sees(&self, point: Vec2) -> bool {
        let (ray, distance) = (point.as_dvec2() - self.eye).normalize_and_length();
        distance <= self.radius_towards(ray)
            && self.nearest(ray).is_none_or(|hit| distance <= hit.0)
    }

    /// Every angle at which the nearest thing can change, in order.
    fn events(&self) -> Vec<f64> {
        let mut points = self.walls.as_flattened().to_vec();
        let mut radii = vec![self.view.radius];
        if let Some((axis, width, near)) = self.view.cone {
            points
                .extend([-0.5, 0.5].map(|side| {
                    DVec2::from_angle(side * f64::from(width)).rotate(axis.as_dvec2())
                }));
            radii.push(near);
        }
        for (i, &[a, b]) in self.walls.iter().enumerate() {
            let mut shares: Vec<_> = self.walls[..i]
                .iter()
                .map(|&[c, d]| (c - a).perp_dot(d - c) / (b - a).perp_dot(d - c))
                .collect();
            let middle = -a.dot(b - a) / a.distance_squared(b);
            for &radius in &radii {
                let half = ((f64::from(radius).powi(2) - a.lerp(b, middle).length_squared())
                    / a.distance_squared(b))
                .sqrt();
                shares.extend([middle - half, middle + half]);
            }
            points.extend(
                shares
                    .iter()
                    .filter(|share| (0.0..1.0).contains(*share))
                    .map(|&share| a.lerp(b, share)),
            );
        }
        let mut angles: Vec<_> = points.iter().map(|point| point.to_angle()).collect();
        angles.extend((-4..=4).map(|eighth| f64::from(eighth) * TAU / 8.0));
        angles.sort_by(f64::total_cmp);
        angles
    }

    pub fn slices(&self) -> Vec<Slice> {
        let slice = |pair: &[f64]| {
            // Off the middle, where a symmetrical level would put a tangent.
            let inside = DVec2::from_angle(pair[0] + (pair[1] - pair[0]) * 0.4321);
            let radius = self.radius_towards(inside);
            let wall = self
                .nearest(inside)
                .filter(|hit| hit.0 < radius)
                .map(|hit| hit.1);
            let reach = |ray| {
                wall.map_or(radius, |wall| {
                    depth(wall, ray)
                        .abs()
                        .min(wall[0].length().max(wall[1].length()))
                })
            };
            let ends = [pair[0], pair[1]]
                .map(DVec2::from_angle)
                .map(|ray| ray * reach(ray));
            Slice {
                sweep: pair[1] - pair[0],
                ends,
                is_wall: wall.is_some(),
            }
        };
        self.events()
            .windows(2)
            .filter(|pair| pair[1] - pair[0] > 1e-14)
            .map(slice)
            .collect()
    }

    pub fn area(&self) -> f64 {
        let area = |Slice {
                        sweep,
                        ends: [a, b],
                        is_wall,
                    }| {
            if is_wall {
                a.perp_dot(b)
            } else {
                sweep * a.length_squared()
            }
        };
        self.slices().into_iter().map(area).sum::<f64>() / 2.0
    }
}

fn depth([a, b]: [DVec2; 2], ray: DVec2) -> f64 {
    a.perp_dot(b) / ray.perp_dot(b - a)
}

/// The distance between two convex polygons, which may be points or segments. Zero if they overlap.
pub fn gap(first: &[DVec2], second: &[DVec2]) -> f64 {
    let sides = |shape: &[DVec2]| {
        (0..shape.len())
            .map(|i| [shape[i], shape[(i + 1) % shape.len()]])
            .collect::<Vec<_>>()
    };
    let mut axes: Vec<_> = sides(first)
        .into_iter()
        .chain(sides(second))
        .map(|[a, b]| (b - a).perp())
        .collect();
    axes.extend(first.iter().flat_map(|a| second.iter().map(move |b| b - a)));
    let along = |axis: DVec2| {
        let least = |shape: &[DVec2], sign: f64| {
            shape
                .iter()
                .map(|point| point.dot(axis) * sign)
                .fold(f64::INFINITY, f64::min)
        };
        (least(second, 1.0) + least(first, -1.0)).max(least(first, 1.0) + least(second, -1.0))
    };
    axes.into_iter()
        .filter_map(DVec2::try_normalize)
        .map(along)
        .fold(0.0, f64::max)
}
