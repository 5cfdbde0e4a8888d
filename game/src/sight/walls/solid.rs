//! Colliders' shapes in the world, and their outlines where the plane of sight cuts them.

use std::{f32::consts::TAU, sync::LazyLock};

use duskline_sight::{Segment, convex_hull};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::sight::{Plane, region::Region};

/// The sides of the polygon that stands for a circle.
const SIDES: usize = 32;

/// How far the eye may rise or sink before a sloping or round shape is cut again.
pub(super) const HEIGHT_TOLERANCE: f32 = 0.01;

/// The corners of a polygon round the unit circle. It lies outside, so nobody sees through a rim.
static CIRCLE: LazyLock<[Vec2; SIDES]> = LazyLock::new(|| {
    let step = TAU / SIDES as f32;
    std::array::from_fn(|side| Vec2::from_angle(step * (side as f32 + 0.5)) / (step / 2.0).cos())
});

/// A shape in world coordinates.
#[derive(Clone, Debug)]
pub(in crate::sight) enum Solid {
    /// A box, by its half axes.
    Box { centre: Vec3, axes: [Vec3; 3] },
    /// A cylinder or a cone.
    Barrel { ends: [Vec3; 2], radii: [f32; 2] },
    /// A capsule, or a ball where the ends meet.
    Capsule { ends: [Vec3; 2], radius: f32 },
    /// A mesh, open or closed.
    Triangles(Vec<[Vec3; 3]>),
    /// A 2D collider, which exists at every Z.
    Flat {
        outline: Vec<Segment>,
        thickness: f32,
    },
}

/// The heights, from `low` up to but not including `high`, at which an outline stays the same.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub low: f32,
    high: f32,
}

impl Default for Span {
    fn default() -> Self {
        Self {
            low: f32::NEG_INFINITY,
            high: f32::INFINITY,
        }
    }
}

impl Span {
    pub(super) fn contains(self, height: f32) -> bool {
        (self.low..self.high).contains(&height)
    }

    pub(super) fn narrow(&mut self, other: Self) {
        self.low = self.low.max(other.low);
        self.high = self.high.min(other.high);
    }

    /// Ends the span at a level where the shape changes.
    fn stop_at(&mut self, level: f32, height: f32) {
        if level <= height {
            self.low = self.low.max(level);
        } else {
            self.high = self.high.min(level);
        }
    }

    fn stay_near(&mut self, height: f32) {
        self.stop_at(height - HEIGHT_TOLERANCE, height);
        self.stop_at((height + HEIGHT_TOLERANCE).max(height.next_up()), height);
    }
}

/// Cuts solids at one height. Its points are in (plane, height) coordinates.
#[derive(Clone, Default)]
pub(super) struct Knife {
    height: f32,
    span: Span,
    points: Vec<Vec2>,
}

impl Knife {
    /// Replaces `outline` with that of `solid` at `height`.
    pub(super) fn cut(
        &mut self,
        solid: &Solid,
        plane: Plane,
        height: f32,
        outline: &mut Vec<Segment>,
    ) -> Span {
        (self.height, self.span) = (height, Span::default());
        self.points.clear();
        outline.clear();
        let upright = |vector| plane.upright(vector);
        match solid {
            Solid::Box { centre, axes } => self.cut_box(upright(*centre), axes.map(upright)),
            Solid::Barrel { ends, radii } => self.cut_barrel(ends.map(upright), *radii),
            Solid::Capsule { ends, radius } => self.cut_capsule(ends.map(upright), *radius),
            Solid::Triangles(triangles) => {
                outline.extend(
                    triangles
                        .iter()
                        .filter_map(|it| self.cut_triangle(it.map(upright))),
                );
            }
            Solid::Flat { outline: flat, .. } if plane == Plane::XY => outline.extend(flat),
            Solid::Flat { .. } => {}
        }
        convex_hull(&mut self.points);
        outline.extend(ring(&self.points));
        self.span
    }

    /// Where an edge passes the height. Either direction gives the same bits, so meshes stay shut.
    fn crossing(&mut self, a: Vec3, b: Vec3) -> Option<Vec2> {
        let (low, high) = if a.z <= b.z { (a, b) } else { (b, a) };
        self.span.stop_at(low.z, self.height);
        self.span.stop_at(high.z, self.height);
        let along = (self.height - low.z) / (high.z - low.z);
        (low.z <= self.height && self.height < high.z)
            .then(|| low.xy() + (high.xy() - low.xy()) * along)
    }

    fn cut_edge(&mut self, a: Vec3, b: Vec3) {
        if let Some(point) = self.crossing(a, b) {
            self.points.push(point);
            if a.xy().distance(b.xy()) > HEIGHT_TOLERANCE {
                self.span.stay_near(self.height);
            }
        }
    }

    fn cut_box(&mut self, centre: Vec3, [x, y, z]: [Vec3; 3]) {
        for (along, u, v) in [(x, y, z), (y, z, x), (z, x, y)] {
            for middle in [u + v, u - v, v - u, -u - v] {
                self.cut_edge(centre + (middle - along), centre + (middle + along));
            }
        }
    }

    fn cut_barrel(&mut self, ends: [Vec3; 2], radii: [f32; 2]) {
        let Some(axis) = (ends[1] - ends[0]).try_normalize() else {
            return;
        };
        let (u, v) = axis.any_orthonormal_pair();
        let rim = |end: usize, side: usize| {
            let corner = CIRCLE[side % SIDES] * radii[end];
            ends[end] + u * corner.x + v * corner.y
        };
        for side in 0..SIDES {
            self.cut_edge(rim(0, side), rim(1, side));
            self.cut_edge(rim(0, side), rim(0, side + 1));
            self.cut_edge(rim(1, side), rim(1, side + 1));
        }
    }

    fn cut_capsule(&mut self, ends: [Vec3; 2], radius: f32) {
        self.cut_barrel(ends, [radius; 2]);
        let is_upright = ends[0].xy().distance(ends[1].xy()) <= HEIGHT_TOLERANCE;
        if is_upright && !self.points.is_empty() {
            return;
        }
        for &end in &ends[usize::from(ends[0] == ends[1])..] {
            self.span.stop_at(end.z - radius, self.height);
            self.span.stop_at(end.z + radius, self.height);
            let squared = radius * radius - (end.z - self.height).powi(2);
            if (end.z - radius..end.z + radius).contains(&self.height) {
                self.points
                    .extend(circle(end.xy(), squared.max(0.0).sqrt()));
                self.span.stay_near(self.height);
            }
        }
    }

    fn cut_triangle(&mut self, [a, b, c]: [Vec3; 3]) -> Option<Segment> {
        let crossings = [
            self.crossing(a, b),
            self.crossing(b, c),
            self.crossing(c, a),
        ];
        let mut ends = crossings.into_iter().flatten();
        let segment = [ends.next()?, ends.next()?];
        // A plumb triangle's ends slide along the wall, whose outline stays where it is.
        if (b - a).cross(c - a).normalize_or_zero().z.abs() > 1e-3 {
            self.span.stay_near(self.height);
        }
        Some(segment)
    }
}

impl Solid {
    /// How deep light may sink into it without coming out on the other side.
    pub(super) fn thickness(&self) -> f32 {
        match self {
            Self::Box { axes, .. } => {
                2.0 * axes.map(Vec3::length).into_iter().fold(f32::MAX, f32::min)
            }
            Self::Barrel {
                radii: [radius, _], ..
            }
            | Self::Capsule { radius, .. } => *radius,
            Self::Triangles(_) => 0.0,
            Self::Flat { thickness, .. } => *thickness,
        }
    }

    /// Whether its outlines are convex, and run counter-clockwise.
    pub(super) fn is_convex(&self) -> bool {
        !matches!(self, Self::Triangles(_) | Self::Flat { .. })
    }

    /// The corners of a box that holds every outline of it, or none if it is not finite.
    pub(super) fn bounds(&self) -> Option<[Vec3; 2]> {
        let (mut min, mut max, mut is_finite) = (Vec3::MAX, Vec3::MIN, true);
        self.for_each_point(|point| {
            (min, max, is_finite) = (
                min.min(point),
                max.max(point),
                is_finite && point.is_finite(),
            );
        });
        // The points of a round shape lie inside it, by less than this.
        let margin = match self {
            Self::Barrel {
                radii: [radius, _], ..
            }
            | Self::Capsule { radius, .. } => radius.abs() / 4.0,
            _ => 0.0,
        };
        is_finite.then_some([min - margin, max + margin])
    }

    /// Of a mesh, the triangles that reach into `region`.
    pub(super) fn part_in(&self, plane: Plane, region: Region) -> Option<Self> {
        let Self::Triangles(triangles) = self else {
            return None;
        };
        let is_in = |triangle: &[Vec3; 3]| {
            let [a, b, c] = triangle.map(|corner| plane.flatten(corner));
            region.touches((a.min(b).min(c), a.max(b).max(c)).into())
        };
        Some(Self::Triangles(
            triangles.iter().copied().filter(is_in).collect(),
        ))
    }

    /// Calls `visit` with points whose hull is about that of the shape.
    pub(in crate::sight) fn for_each_point(&self, mut visit: impl FnMut(Vec3)) {
        match self {
            Self::Box {
                centre,
                axes: [x, y, z],
            } => {
                for side in [*x + *y, *x - *y, *y - *x, -*x - *y] {
                    visit(*centre + side + *z);
                    visit(*centre + side - *z);
                }
            }
            Self::Barrel { ends, radii } => {
                let (u, v) = (ends[1] - ends[0])
                    .normalize_or(Vec3::Y)
                    .any_orthonormal_pair();
                for corner in CIRCLE.iter().step_by(4) {
                    for (end, radius) in ends.iter().zip(radii) {
                        visit(*end + (u * corner.x + v * corner.y) * *radius);
                    }
                }
            }
            Self::Capsule { ends, radius } => {
                for corner in CIRCLE.iter().step_by(4) {
                    for end in ends {
                        visit(*end + corner.extend(0.0) * *radius);
                        visit(*end + corner.extend(0.0).xzy() * *radius);
                    }
                }
            }
            Self::Triangles(triangles) => triangles.as_flattened().iter().copied().for_each(visit),
            Self::Flat { outline, .. } => outline
                .as_flattened()
                .iter()
                .for_each(|end| visit(end.extend(0.0))),
        }
    }
}

/// The corners of the polygon that stands for a circle.
pub(super) fn circle(centre: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
    CIRCLE.iter().map(move |corner| centre + *corner * radius)
}

/// The sides of a closed polygon.
pub(super) fn ring(corners: &[Vec2]) -> impl Iterator<Item = Segment> {
    corners
        .iter()
        .zip(corners.iter().cycle().skip(1))
        .map(|(a, b)| [*a, *b])
}
