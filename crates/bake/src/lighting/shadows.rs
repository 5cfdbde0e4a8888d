//! Direct light from lamps. Two rays for each texel find the edges of the shadows, and only the
//! texels near an edge take more.

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use super::{Lighting, Noisy, lamps::Lamp, mean_of};
use crate::{
    BakeError, Monitor,
    sampling::Sample,
    texels::{Room, Texel, Texels},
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

/// For up to 32 lamps, a bit each: whether some ray reached it, and whether some did not.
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
    let lamps: Vec<_> = lighting
        .lamps
        .iter()
        .filter(|lamp| lamp.bake_direct && lamp.is_soft() == soft)
        .collect();
    if lamps.is_empty() {
        return Ok(None);
    }
    let mut light = vec![Noisy::ZERO; texels.all.len()];
    let progress = (monitor, share / 2.0 / lamps.chunks(32).len() as f32);
    for lamps in lamps.chunks(32) {
        let shadows = Shadows {
            lighting,
            texels,
            lamps,
            samples,
        };
        let mut seen = vec![Seen::default(); texels.all.len()];
        texels.for_tiles(0..texels.tiles.len(), &mut seen, progress, |tile, seen| {
            shadows.look(tile, seen)
        })?;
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
        texels.for_tiles(
            0..texels.tiles.len(),
            &mut light,
            progress,
            |tile, light| shadows.add(tile, &seen, light),
        )?;
    }
    Ok(Some(light))
}

struct Shadows<'a> {
    lighting: &'a Lighting<'a>,
    texels: &'a Texels,
    lamps: &'a [&'a Lamp],
    samples: usize,
}

impl Shadows<'_> {
    fn look(&self, tile: usize, seen: &mut [Seen]) {
        let (tile, world) = (&self.texels.tiles[tile], self.lighting.world);
        let (pattern, mut tracer) = (self.lighting.patterns.get(2), world.bvh.tracer());
        for (bit, lamp) in self
            .lamps
            .iter()
            .enumerate()
            .filter(|(_, lamp)| lamp.bound(&tile.region) > 0.0)
        {
            for (texel, seen) in self.texels.all[tile.texels.clone()].iter().zip(&mut *seen) {
                if texel.room == Room::Buried
                    || lamp.light_on(texel.origin, texel.normal) == Vec3::ZERO
                {
                    continue;
                }
                for i in 0..if self.samples == 0 { 1 } else { 2 } {
                    let sample = pattern.sample(i, texel.rank);
                    let (within, spot) = split(lamp, sample);
                    // The rim of a lamp is the first part to be hidden, and the last.
                    let spot = if i == 1 {
                        spot.normalize_or_zero()
                    } else {
                        spot
                    };
                    let point = self.texels.shadow_origin(
                        texel,
                        self.texels.quick_point(texel, within),
                        world,
                    );
                    *if lamp.reaches(point, spot, &mut tracer) {
                        &mut seen.lit
                    } else {
                        &mut seen.dark
                    } |= 1 << bit;
                }
            }
        }
    }

    fn add(&self, tile: usize, seen: &[Seen], light: &mut [Noisy]) {
        let range = self.texels.tiles[tile].texels.clone();
        let (texels, seen) = (&self.texels.all[range.clone()], &seen[range]);
        let any_lit = seen.iter().fold(0, |all, seen| all | seen.lit);
        let mut tracer = self.lighting.world.bvh.tracer();
        for (bit, lamp) in self
            .lamps
            .iter()
            .enumerate()
            .filter(|(bit, _)| any_lit >> bit & 1 == 1)
        {
            for ((texel, seen), light) in texels
                .iter()
                .zip(seen)
                .zip(&mut *light)
                .filter(|((_, seen), _)| seen.lit >> bit & 1 == 1)
            {
                let full = lamp.light_on(texel.origin, texel.normal);
                *light += if seen.dark >> bit & 1 == 0 || full == Vec3::ZERO {
                    full.extend(0.0)
                } else {
                    mean_of(
                        self.visibility(lamp, texel, &mut tracer)
                            .map(|share| full * share),
                    )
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
    (
        if lamp.is_soft() {
            sample.other
        } else {
            sample.square
        },
        sample.direction.truncate(),
    )
}
