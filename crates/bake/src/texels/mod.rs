//! The texels that lie on surfaces: where each is in the world, and which are neighbours.

mod links;
mod place;

use std::ops::Range;

use glam::{UVec2, Vec2, Vec3};
use rayon::prelude::*;

use crate::{BakeError, Monitor, atlas::Atlas, region::Region, trace::Tracer, world::World};

/// The texel to the left, right, above and below that light may be shared with, or else the
/// texel itself.
pub(crate) type Links = [u32; 4];

pub(crate) struct Texels {
    /// Sorted by tile.
    pub all: Vec<Texel>,
    pub links: Vec<Links>,
    pub tiles: Vec<Tile>,
    /// For each triangle, the steps in the world that one texel right and one down make.
    steps: Vec<[Vec3; 2]>,
    /// The width in texels that samples cover.
    antialias: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Texel {
    /// Where its rays start: just above the surface, at its centre or the nearest point to that.
    pub origin: Vec3,
    /// The shading normal.
    pub normal: Vec3,
    pub triangle: u32,
    pub page: u32,
    pub x: u16,
    pub y: u16,
    /// Its place in the sample pattern.
    pub rank: u8,
    pub room: Room,
    /// Whether shadow rays can start on the curved surface that the normals imply.
    bulges: bool,
}

/// How much of a texel's square is open surface.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Room {
    /// All of it, and flat.
    Whole,
    /// The surface ends or bends nearby.
    Edge,
    /// A wall stands nearby.
    Walled,
    /// Its centre is inside a solid, so it takes its light from its neighbours.
    Buried,
}

/// Up to 64 texels that are close together and face much the same way.
pub(crate) struct Tile {
    pub texels: Range<usize>,
    pub region: Region,
}

impl Texel {
    pub fn pixel(&self) -> UVec2 {
        UVec2::new(self.x.into(), self.y.into())
    }
}

impl Texels {
    pub fn new(
        world: &World,
        atlas: &Atlas,
        antialias: f32,
        monitor: &Monitor,
    ) -> Result<Self, BakeError> {
        let mut texels = place::place(world, atlas, antialias, monitor)?;
        links::link(&mut texels, world, atlas, monitor)?;
        Ok(texels)
    }

    /// The side of a triangle's texels in the world, or 0 if it has no lightmap.
    pub fn size_on(&self, triangle: u32) -> f32 {
        let [right, down] = self.steps[triangle as usize];
        right.cross(down).length().sqrt()
    }

    /// A bound on how far a texel's samples stray from its origin.
    #[inline]
    pub fn spread(&self, texel: &Texel) -> f32 {
        let [right, down] = self.steps[texel.triangle as usize];
        (right.length() + down.length()) * self.antialias / 2.0
    }

    /// A point `within` the texel's unit square, which may lie off the surface or behind a wall.
    pub fn shifted(&self, texel: &Texel, within: Vec2) -> Vec3 {
        let [right, down] = self.steps[texel.triangle as usize];
        let within = (within - 0.5) * self.antialias;
        texel.origin + right * within.x + down * within.y
    }

    /// A point `within` the texel's unit square, or its origin if that point could be behind a wall.
    #[inline]
    pub fn quick_point(&self, texel: &Texel, within: Vec2) -> Vec3 {
        if texel.room == Room::Whole {
            self.shifted(texel, within)
        } else {
            texel.origin
        }
    }

    /// A point `within` the texel's unit square, moved onto its triangle and to its side of walls.
    #[inline]
    pub fn point(&self, texel: &Texel, within: Vec2, world: &World, tracer: &mut Tracer) -> Vec3 {
        let point = self.shifted(texel, within);
        if texel.room == Room::Whole {
            return point;
        }
        let triangle = world.triangle(texel.triangle);
        let weights = triangle.weights(point).abs();
        let on_surface = triangle.point(weights / weights.element_sum())
            + triangle.normal * triangle.clearance();
        let point = on_surface.lerp(texel.origin, 0.02);
        if tracer.sees(texel.origin, point.lerp(texel.origin, -0.01)) {
            point
        } else {
            texel.origin
        }
    }

    /// Where shadow rays from a point of the texel start.
    #[inline]
    pub fn shadow_origin(&self, texel: &Texel, point: Vec3, world: &World) -> Vec3 {
        if texel.bulges {
            point + world.triangle(texel.triangle).bulge(point)
        } else {
            point
        }
    }

    /// Works on the tiles in parallel. Each gets its index and its part of `values`, which has one
    /// item for every texel. The monitor advances by the given share of its stage.
    pub fn for_tiles<T: Send>(
        &self,
        values: &mut [T],
        progress: (&Monitor, f32),
        work: impl Fn(usize, &mut [T]) + Sync,
    ) -> Result<(), BakeError> {
        self.for_some_tiles(0..self.tiles.len(), values, progress, work)
    }

    /// Like [`Self::for_tiles`], for these tiles, which come in rising order.
    pub fn for_some_tiles<T: Send>(
        &self,
        tiles: impl Iterator<Item = usize>,
        values: &mut [T],
        (monitor, share): (&Monitor, f32),
        work: impl Fn(usize, &mut [T]) + Sync,
    ) -> Result<(), BakeError> {
        let (mut rest, mut start) = (values, 0);
        let part = |tile: usize| {
            let range = &self.tiles[tile].texels;
            let (part, after) =
                std::mem::take(&mut rest)[range.start - start..].split_at_mut(range.len());
            (rest, start) = (after, range.end);
            (tile, part)
        };
        let mut parts: Vec<_> = tiles.map(part).collect();
        let step = share / parts.len() as f32;
        parts
            .par_chunks_mut(8)
            .with_max_len(4)
            .try_for_each(|parts| {
                monitor.advance(step * parts.len() as f32);
                parts
                    .iter_mut()
                    .try_for_each(|(tile, part)| monitor.check().map(|()| work(*tile, part)))
            })
    }
}
