//! Finds hairline gaps between walls of any kind, in the outlines that sight itself uses.

use duskline::walls::Section;
use duskline_sight::Segment;
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashSet,
    scene::{graph::Graph, node::Node},
};
use glam::{IVec2, Vec2};
use parry3d::{
    bounding_volume::Aabb,
    math::Vector,
    partitioning::{Bvh, BvhBuildStrategy},
};

/// A gap wider than this shows in the viewer, and is taken to be meant.
const HAIRLINE: f32 = 0.06;

/// Walls closer than this touch, as far as an `f32` can tell.
const TOUCHING: f32 = 2e-5;

/// A gap leaks if sight gets this far through it on both sides.
const THROUGH: f32 = 0.3;

/// A point further than this from every face is in a hollow shell, not in a wall.
const THICKEST_HALF: f32 = 1.0;

/// The segments of a [`Section`], indexed.
pub(super) struct Outlines {
    /// In the order of their colliders' handles.
    segments: Vec<(Handle<Node>, Segment)>,
    index: Bvh,
}

pub(super) struct Gap {
    pub walls: [Handle<Node>; 2],
    pub place: Vec2,
    pub width: f32,
}

impl Outlines {
    pub fn of(graph: &Graph, section: Section) -> Self {
        let segments: Vec<_> = section.segments(graph).collect();
        let bounds: Vec<_> = segments
            .iter()
            .map(|(_, segment)| area(*segment, 0.0))
            .collect();
        Self {
            index: Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds),
            segments,
        }
    }

    /// The collider that a point is inside: one that a line out from it crosses an odd number of times.
    pub fn wall_at(&self, point: Vec2) -> Option<Handle<Node>> {
        let mut around: Vec<_> = self
            .near([point; 2], THICKEST_HALF)
            .map(|(wall, _)| wall)
            .collect();
        around.sort_unstable_by_key(|wall| wall.index());
        around.dedup();
        around.into_iter().find(|wall| {
            let start = self
                .segments
                .partition_point(|(other, _)| other.index() < wall.index());
            let outline = self.segments[start..]
                .iter()
                .take_while(|(other, _)| other == wall);
            // Both ways, since an outline that is not closed has no inside.
            let mut odd = [false; 2];
            for (_, [a, b]) in outline.filter(|(_, [a, b])| (a.y > point.y) != (b.y > point.y)) {
                odd[usize::from(a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y) > point.x)] ^=
                    true;
            }
            odd == [true; 2]
        })
    }

    fn near(&self, segment: Segment, margin: f32) -> impl Iterator<Item = (Handle<Node>, Segment)> {
        let found: Vec<_> = self.index.intersect_aabb(&area(segment, margin)).collect();
        found.into_iter().map(|index| self.segments[index as usize])
    }
}

/// One gap for each place where a wall's corner almost meets another wall, and sight gets through.
pub(super) fn gaps(outlines: &Outlines) -> Vec<Gap> {
    let mut gaps = Vec::new();
    let mut taken = FxHashSet::default();
    for (wall, corner) in outlines
        .segments
        .iter()
        .flat_map(|&(wall, ends)| ends.map(|corner| (wall, corner)))
    {
        for (other, [a, b]) in outlines.near([corner; 2], HAIRLINE) {
            let nearest = a.lerp(
                b,
                ((corner - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0),
            );
            let (width, place) = (corner.distance(nearest), corner.midpoint(nearest));
            if !(TOUCHING..HAIRLINE).contains(&width) {
                continue;
            }
            let reach = (nearest - corner).perp() / width * THROUGH;
            let line = [place - reach, place + reach];
            let blocked = outlines
                .near(line, 0.0)
                .any(|(_, segment)| crosses(line, segment));
            // A line along one wall's own face, or inside a thin wall, is clear too.
            let on_a_face = outlines
                .near([place; 2], TOUCHING)
                .any(|(_, [a, b])| (b - a).normalize().perp_dot(place - a).abs() < TOUCHING / 4.0);
            let cell = (place / THROUGH).floor().as_ivec2();
            let known = (0..9).any(|i| taken.contains(&(cell + IVec2::new(i % 3 - 1, i / 3 - 1))));
            if !blocked && !on_a_face && !known && outlines.wall_at(place).is_none() {
                taken.insert(cell);
                gaps.push(Gap {
                    walls: [wall, other],
                    place,
                    width,
                });
            }
        }
    }
    gaps
}

fn area([a, b]: Segment, margin: f32) -> Aabb {
    let [low, high] =
        [a.min(b) - margin, a.max(b) + margin].map(|corner| Vector::new(corner.x, corner.y, 0.0));
    Aabb::new(low, high)
}

fn crosses(line: Segment, other: Segment) -> bool {
    let straddles = |[a, b]: Segment, [c, d]: Segment| {
        ((b - a).perp_dot(c - a) > 0.0) != ((b - a).perp_dot(d - a) > 0.0)
    };
    straddles(line, other) && straddles(other, line)
}
