//! Stages two and three of [`Method::Rays`](super::Method::Rays): ray casts beside each corner,
//! sorted into a fan.

use std::f32::consts::TAU;

use duskline_sight::{RayHit, Segment};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use glam::Vec2;

use super::{
    physics::RayCaster,
    sighting::Sighting,
    walls::{Blockers, Slice},
};

const DEFAULT_OFFSET: f32 = 1e-4;

/// Rays spread evenly round the viewer, so that a fan with no wall in range is still a circle.
const RING_RAYS: usize = 16;

/// How often the gap between two rays that hit different colliders is halved. A round collider's
/// edge is not at any corner.
const REFINEMENTS: u32 = 10;

/// A ray that was cast.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ray {
    angle: f32,
    /// Relative to the eye.
    pub end: Vec2,
    collider: Option<Handle<Node>>,
    pub is_red: bool,
}

/// Buffers that all casters share.
#[derive(Default)]
pub(super) struct RayMethod {
    caster: RayCaster,
    segments: Vec<Segment>,
    corners: Vec<Vec2>,
}

impl RayMethod {
    pub(super) fn look(
        &mut self,
        graph: &Graph,
        (blockers, slice): (&Blockers, &Slice),
        offset: f32,
        sighting: &mut Sighting,
    ) {
        let Sighting {
            outlook,
            own_colliders,
            ignored_walls,
            patch,
            rays,
            fan,
            ..
        } = sighting;
        let (origin, radius) = (outlook.origin(), outlook.radius);
        self.segments.clear();
        let overlap = slice
            .overlap(origin, radius)
            .filter(|(wall, _)| !ignored_walls.contains(wall))
            .map(|(_, segment)| segment);
        let patched = patch.iter().flat_map(|it| &it.segments).copied();
        self.segments.extend(
            overlap
                .chain(patched)
                .map(|segment| segment.map(|end| end - origin)),
        );
        self.find_corners(radius);
        if let Some((facing, angle)) = outlook.cone {
            let sides =
                [-0.5, 0.5].map(|side| facing.rotate(Vec2::from_angle(angle * side)) * radius);
            self.corners.extend(sides);
        }

        let mut cast = |angle: f32, is_red: bool| {
            let direction = Vec2::from_angle(angle);
            let ray = (outlook.eye, outlook.plane.lift(direction, 0.0), radius);
            let hit = self.caster.cast(graph, outlook.plane, ray, |hit| {
                blockers.blocks(hit.collider, outlook.walls)
                    && !own_colliders.contains(&hit.collider)
            });
            Ray {
                angle: angle.rem_euclid(TAU),
                end: direction * hit.map_or(radius, |hit| hit.distance),
                collider: hit.map(|hit| hit.collider),
                is_red,
            }
        };
        let offset = if offset > 0.0 { offset } else { DEFAULT_OFFSET };
        rays.clear();
        for corner in &self.corners {
            // Across the ray, so that the offset vanishes in no direction.
            let (angle, aside) = (corner.to_angle(), offset.atan2(corner.length()));
            rays.extend([cast(angle - aside, true), cast(angle + aside, false)]);
        }
        rays.extend((0..RING_RAYS).map(|step| cast(TAU * step as f32 / RING_RAYS as f32, true)));
        rays.sort_unstable_by(|a, b| a.angle.total_cmp(&b.angle));

        let count = rays.len();
        for index in 0..count {
            let (mut before, mut after) = (rays[index], rays[(index + 1) % count]);
            for _ in 0..REFINEMENTS {
                let gap = (after.angle - before.angle).rem_euclid(TAU);
                if before.collider == after.collider
                    || gap * before.end.length().min(after.end.length()) < 4.0 * offset
                {
                    break;
                }
                let middle = cast(before.angle + gap / 2.0, true);
                rays.push(middle);
                *(if middle.collider == before.collider {
                    &mut before
                } else {
                    &mut after
                }) = middle;
            }
        }

        let hits = rays.iter().map(|ray| RayHit {
            offset: ray.end,
            is_wall: ray.collider.is_some(),
        });
        fan.set_from_rays(outlook.viewer(), hits);
    }

    /// Walls' ends, and the points where walls cross each other or leave the radius.
    fn find_corners(&mut self, radius: f32) {
        let Self {
            segments, corners, ..
        } = self;
        corners.clear();
        let left = |[a, b]: &Segment| a.x.min(b.x);
        segments.sort_unstable_by(|a, b| left(a).total_cmp(&left(b)));
        for (index, &[a, b]) in segments.iter().enumerate() {
            let along = b - a;
            corners.extend([a, b]);

            let nearest = -a.dot(along) / along.length_squared();
            let reach = ((radius * radius - (a + along * nearest).length_squared())
                / along.length_squared())
            .sqrt();
            let on_wall = |t: &f32| *t > 0.0 && *t < 1.0;
            corners.extend(
                [nearest - reach, nearest + reach]
                    .into_iter()
                    .filter(on_wall)
                    .map(|t| a + along * t),
            );

            for &[c, d] in segments[index + 1..]
                .iter()
                .take_while(|other| left(other) <= a.x.max(b.x))
            {
                let across = along.perp_dot(d - c);
                let (t, u) = (
                    (c - a).perp_dot(d - c) / across,
                    (c - a).perp_dot(along) / across,
                );
                if on_wall(&t) && on_wall(&u) {
                    corners.push(a + along * t);
                }
            }
        }
        corners.retain(|corner| corner.length() <= radius * 1.001);
        corners.sort_unstable_by_key(|corner| corner.to_array().map(f32::to_bits));
        corners.dedup();
    }
}
