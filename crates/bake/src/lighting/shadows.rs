//! Direct light from lamps. Two rays for each texel find the edges of the shadows, and only the
//! texels near an edge take more.

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use super::{Lighting, Noisy, lamp::Lamp, lamps::Lamps, mean_of};
use crate::{
    BakeError, Monitor,
    sampling::Sample,
    texels::{Room, Texel, Texels, Tile},
    trace::Tracer,
};

/// Points that decide whether a texel near a hard edge is on it. A straight edge parts the
/// corners, and the rest catch thin shadows.
const SECOND_LOOK: [[f32; 2]; 8] = [
    [0.0, 0.0],
    [1.0, 1.0],
    [1.0, 0.0],
    [0.0, 1.0],
    [0.4, 0.2],
    [0.8, 0.4],
    [0.6, 0.8],
    [0.2, 0.6],
];

/// Points over which a texel averages the edge of a spot's cone.
const CONE_SAMPLES: usize = 32;

/// A bit for each lamp of a round: whether some ray reached it, and whether some did not.
#[derive(Clone, Copy, Default)]
struct Seen {
    lit: u32,
    dark: u32,
}

/// The light on every texel from the baked lamps that are `soft`, or from those that are not.
/// Edges take `samples` rays; with 0 they stay rough. `None` if there are no such lamps.
pub(crate) fn lamp_light(
    lighting: &Lighting,
    texels: &Texels,
    (soft, samples): (bool, usize),
    (monitor, share): (&Monitor, f32),
) -> Result<Option<Vec<Noisy>>, BakeError> {
    let slots = slots(&lighting.lamps, |lamp| {
        lamp.bake_direct && lamp.is_soft() == soft
    });
    let Some(rounds) = slots.iter().flatten().max().map(|last| last / 32 + 1) else {
        return Ok(None);
    };
    let mut light = vec![Noisy::ZERO; texels.all.len()];
    let progress = (monitor, share / 2.0 / rounds as f32);
    for round in 0..rounds {
        let shadows = Shadows {
            lighting,
            texels,
            slots: &slots,
            round,
            samples,
        };
        let mut seen = vec![Seen::default(); texels.all.len()];
        texels.for_tiles(&mut seen, progress, |tile, seen| shadows.look(tile, seen))?;
        for _ in (0..2).filter(|_| samples > 0) {
            let widen = |(own, links): (&Seen, &[u32; 4])| {
                let around = links.iter().map(|&other| seen[other as usize]);
                around.fold(*own, |all, one| Seen {
                    lit: all.lit | one.lit,
                    dark: all.dark | one.dark,
                })
            };
            seen = seen.par_iter().zip(&texels.links).map(widen).collect();
        }
        texels.for_tiles(&mut light, progress, |tile, light| {
            shadows.add(tile, &seen, light)
        })?;
    }
    Ok(Some(light))
}

/// A number for each `wanted` lamp, which gives its round and its bit. Lamps whose ranges do not
/// meet can share one, so a larger level needs no more rounds.
fn slots(lamps: &Lamps, wanted: impl Fn(&Lamp) -> bool) -> Vec<Option<usize>> {
    let (mut slots, mut near) = (vec![None; lamps.all().len()], Vec::new());
    for (index, lamp) in lamps.all().iter().enumerate().filter(|(_, it)| wanted(it)) {
        let (position, range) = lamp.reach();
        lamps.near(position, range, &mut near);
        let mut is_free = vec![true; index + 1];
        for taken in near.iter().filter_map(|&other| slots[other]) {
            is_free[taken] = false;
        }
        slots[index] = is_free.iter().position(|&is_free| is_free);
    }
    slots
}

/// One round over all texels, for up to 32 lamps on each.
struct Shadows<'a> {
    lighting: &'a Lighting<'a>,
    texels: &'a Texels,
    slots: &'a [Option<usize>],
    round: usize,
    samples: usize,
}

impl Shadows<'_> {
    /// The lamps of this round that may light a tile, each with its bit.
    fn lamps(&self, Tile { region, .. }: &Tile) -> impl Iterator<Item = (u32, &Lamp)> {
        let (lamps, mut near) = (&self.lighting.lamps, Vec::new());
        lamps.near(region.centre, region.radius, &mut near);
        near.into_iter().filter_map(move |index| {
            let slot = self.slots[index].filter(|slot| slot / 32 == self.round)?;
            (lamps[index].bound(region) > 0.0).then_some((1 << (slot % 32), &lamps[index]))
        })
    }

    /// The light on a texel if nothing is in the way.
    #[inline]
    fn unshadowed(&self, lamp: &Lamp, texel: &Texel) -> Vec3 {
        if !lamp.has_sharp_edge_near(texel.origin, self.texels.spread(texel)) {
            return lamp.light_on(texel.origin, texel.normal);
        }
        let pattern = self.lighting.patterns.get(CONE_SAMPLES);
        let point = |i| {
            self.texels
                .shifted(texel, pattern.sample(i, texel.rank).square)
        };
        let light = (0..CONE_SAMPLES).map(|i| lamp.light_on(point(i), texel.normal));
        light.sum::<Vec3>() / CONE_SAMPLES as f32
    }

    fn look(&self, tile: usize, seen: &mut [Seen]) {
        let (tile, world) = (&self.texels.tiles[tile], self.lighting.world);
        let (pattern, mut tracer) = (self.lighting.patterns.get(2), world.bvh.tracer());
        for (bit, lamp) in self.lamps(tile) {
            for (texel, seen) in self.texels.all[tile.texels.clone()].iter().zip(&mut *seen) {
                if texel.room == Room::Buried || self.unshadowed(lamp, texel) == Vec3::ZERO {
                    continue;
                }
                for i in 0..if self.samples == 0 { 1 } else { 2 } {
                    let (within, spot) = split(lamp, pattern.sample(i, texel.rank));
                    // The rim of a lamp is the first part to be hidden, and the last.
                    let spot = if i == 1 {
                        spot.normalize_or_zero()
                    } else {
                        spot
                    };
                    let point = self.texels.quick_point(texel, within);
                    let point = self.texels.shadow_origin(texel, point, world);
                    match lamp.reaches(point, spot, &mut tracer) {
                        true => seen.lit |= bit,
                        false => seen.dark |= bit,
                    }
                }
            }
        }
    }

    fn add(&self, tile: usize, seen: &[Seen], light: &mut [Noisy]) {
        let tile = &self.texels.tiles[tile];
        let (texels, seen) = (
            &self.texels.all[tile.texels.clone()],
            &seen[tile.texels.clone()],
        );
        let mut tracer = self.lighting.world.bvh.tracer();
        for (bit, lamp) in self.lamps(tile) {
            for ((texel, seen), light) in texels.iter().zip(seen).zip(&mut *light) {
                if seen.lit & bit == 0 {
                    continue;
                }
                let full = self.unshadowed(lamp, texel);
                *light += if seen.dark & bit == 0 || full == Vec3::ZERO {
                    full.extend(0.0)
                } else {
                    let shares = self.visibility(lamp, texel, &mut tracer);
                    mean_of(shares.map(|share| full * share))
                };
            }
        }
    }

    /// Two estimates of how much of a lamp the texel sees.
    fn visibility(&self, lamp: &Lamp, texel: &Texel, tracer: &mut Tracer) -> [f32; 2] {
        let (pattern, world) = (
            self.lighting.patterns.get(self.samples),
            self.lighting.world,
        );
        let mut reaches = |(within, spot): (Vec2, Vec2)| {
            let point = match lamp.is_soft() {
                true => self.texels.quick_point(texel, within),
                false => self.texels.point(texel, within, world, tracer),
            };
            lamp.reaches(self.texels.shadow_origin(texel, point, world), spot, tracer)
        };
        if !lamp.is_soft() {
            let mut looks = SECOND_LOOK
                .into_iter()
                .map(|within| reaches((within.into(), Vec2::ZERO)));
            let first = looks.next() == Some(true);
            if looks.all(|look| look == first) {
                return [f32::from(first); 2];
            }
        }
        let mut reached = [0; 2];
        for i in 0..self.samples {
            reached[2 * i / self.samples] +=
                usize::from(reaches(split(lamp, pattern.sample(i, texel.rank))));
        }
        reached.map(|count| 2.0 * count as f32 / self.samples as f32)
    }
}

/// A point in the texel and one on the lamp. The better-spread pair goes where it matters more.
fn split(lamp: &Lamp, sample: &Sample) -> (Vec2, Vec2) {
    let within = if lamp.is_soft() {
        sample.other
    } else {
        sample.square
    };
    (within, sample.direction.truncate())
}
