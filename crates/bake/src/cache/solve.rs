//! Fills the cache. Rays from texels and probes find the pieces that matter. Each piece sends out rays
//! once, which find more pieces, and remembers where they land. Every further bounce is then a
//! sum over those lists, with no new rays.

use std::f32::consts::TAU;

use duskline_baked::Probes;
use glam::{Mat3A, Vec3};
use rayon::prelude::*;

use super::{
    Cache, Slot,
    patches::{Landing, MAX_CUTS, Patches},
};
use crate::{
    BakeError, Monitor,
    effort::Effort,
    lighting::{Lighting, Scratch},
    region::Region,
    sampling::{self, MAX_SAMPLES, hash, unit},
    texels::{Room, Texels},
};

/// Waves of rays. Each finds far fewer new pieces than the one before.
const WAVES: usize = 12;
/// The rays for lighting the brightest pieces again, as those of this many whole patches.
const RELIGHT: usize = 8192;
/// A piece that no ray has found, in place of its radiance.
const UNKNOWN: Vec3 = Vec3::NEG_ONE;

/// What a piece's rays found.
struct Record {
    /// A point on the piece.
    landing: Landing,
    piece: u32,
    /// Roughly the power that nearby lights would give it, with nothing in the way.
    power: f32,
    /// The radiance that it reflects of direct light.
    direct: Vec3,
    /// Its albedo, over the number of its rays.
    weight: Vec3,
    /// The pieces that they landed on.
    targets: Vec<u32>,
    /// Landings on pieces that had not been found yet.
    pending: Vec<Landing>,
}

struct Solver<'a> {
    cache: Cache,
    lighting: &'a Lighting<'a>,
    effort: &'a Effort,
    monitor: &'a Monitor,
}

impl Cache {
    pub fn new(
        lighting: &Lighting,
        texels: &Texels,
        probes: &Probes,
        bounces: u32,
        effort: &Effort,
        monitor: &Monitor,
    ) -> Result<Self, BakeError> {
        let patches = Patches::new(lighting.world, texels, effort.patch_span);
        let slots = vec![Slot::UNSEEN; patches.count];
        let cache = Self {
            patches,
            slots,
            planes: Vec::new(),
            radiance: Vec::new(),
            earlier: Vec::new(),
            bounces,
        };
        if bounces == 0 {
            return Ok(cache);
        }
        let mut solver = Solver {
            cache,
            lighting,
            effort,
            monitor,
        };
        let mut seen = solver.seen_from_texels(texels);
        seen.extend(solver.seen_from_probes(probes));
        let (mut records, mut found) = (Vec::new(), solver.claim(seen.iter())?);
        drop(seen);
        for wave in 1..=WAVES {
            let share = 0.9 / (1 << wave) as f32 / found.len() as f32;
            let traced = found.par_chunks(64).flat_map_iter(|found| {
                monitor.advance(share * found.len() as f32);
                let (solver, mut scratch) = (&solver, lighting.scratch());
                found
                    .iter()
                    .filter(|_| !monitor.is_cancelled())
                    .map(move |landing| solver.trace(landing, None, &mut scratch))
            });
            let mut traced: Vec<_> = traced.collect();
            found = solver.claim(traced.iter().flat_map(|record| &record.pending))?;
            traced.par_iter_mut().for_each(|record| {
                let pending = std::mem::take(&mut record.pending);
                let pieces = pending.iter().map(|it| solver.cache.piece(it) as u32);
                record.targets.extend(pieces);
            });
            records.append(&mut traced);
        }
        // What the last wave found stays untraced.
        for landing in &found {
            let piece = solver.cache.piece(landing);
            solver.cache.radiance[piece] = UNKNOWN;
        }
        solver.relight_brightest(&mut records)?;
        solver.bounce(&records)
    }
}

impl Solver<'_> {
    fn seen_from_probes(&self, probes: &Probes) -> Vec<Landing> {
        let positions = probes
            .positions
            .par_iter()
            .filter(|_| !self.monitor.is_cancelled());
        let landings = positions.flat_map_iter(|position| {
            let origin = position + probes.grid.origin;
            let mut tracer = self.lighting.world.bvh.tracer();
            sampling::sphere(32).filter_map(move |direction| {
                let hit = tracer.nearest(origin, direction)?;
                Some(self.cache.patches.landing((origin, direction), hit))
            })
        });
        landings.collect()
    }

    fn seen_from_texels(&self, texels: &Texels) -> Vec<Landing> {
        let pattern = self.lighting.patterns.get(64);
        let per_texel = (self.cache.patches.count as f32 / texels.all.len() as f32).min(1.0);
        let tiles = texels
            .tiles
            .par_iter()
            .enumerate()
            .filter(|_| !self.monitor.is_cancelled());
        let landings = tiles.flat_map_iter(|(number, tile)| {
            let (texels, mut tracer) = (
                &texels.all[tile.texels.clone()],
                self.lighting.world.bvh.tracer(),
            );
            let rays = (0..(per_texel * texels.len() as f32).ceil() as usize).filter_map(|i| {
                let texel = &texels[hash(number as u32, i as u32) as usize % texels.len()];
                let sample = pattern.sample((i + number / 64) % 64, number as u8);
                let plane = self.lighting.world.triangle(texel.triangle).normal;
                let ray = (
                    texel.origin,
                    (sampling::frame(plane) * sample.direction).into(),
                );
                let hit = tracer
                    .nearest(ray.0, ray.1)
                    .filter(|_| texel.room != Room::Buried)?;
                Some(self.cache.patches.landing(ray, hit))
            });
            rays.collect::<Vec<_>>()
        });
        landings.collect()
    }

    /// Cuts the patches that are hit for the first time, and returns a landing for each new piece.
    fn claim<'l>(
        &mut self,
        landings: impl Iterator<Item = &'l Landing> + Clone,
    ) -> Result<Vec<Landing>, BakeError> {
        let Cache {
            slots,
            patches,
            planes,
            radiance,
            ..
        } = &mut self.cache;
        let landings = landings.take_while(|_| !self.monitor.is_cancelled());
        let is_new = |landing: &&Landing| {
            let slot = &mut slots[landing.patch as usize];
            slot.first_piece == u32::MAX && std::mem::take(&mut slot.first_piece) == u32::MAX
        };
        let mut new: Vec<_> = landings.clone().filter(is_new).collect();
        // Patches that are near in number are near in space, and tracing them in turn is faster.
        new.par_sort_unstable_by_key(|landing| landing.patch);
        let cuts = new.par_iter().map(|landing| {
            self.monitor
                .check()
                .map(|()| patches.cuts(self.lighting.world, landing))
        });
        for (landing, cuts) in new.iter().zip(cuts.collect::<Result<Vec<_>, _>>()?) {
            let packed = if cuts.is_empty() {
                0
            } else {
                planes.len() * 8 + cuts.len()
            };
            slots[landing.patch as usize] = Slot {
                first_piece: radiance.len() as u32,
                cuts: packed as u32,
            };
            radiance.resize(radiance.len() + (1 << cuts.len()), UNKNOWN);
            planes.extend(cuts);
        }
        let is_first = |landing: &Landing| {
            let piece = self.cache.piece(landing);
            std::mem::take(&mut self.cache.radiance[piece]) == UNKNOWN
        };
        let mut found: Vec<_> = landings.copied().filter(is_first).collect();
        found.par_sort_by_key(|landing| landing.patch);
        self.monitor.check().map(|()| found)
    }

    /// Lights the piece that a ray landed on, from points spread evenly over it.
    fn trace(&self, landing: &Landing, rays: Option<usize>, scratch: &mut Scratch) -> Record {
        let (cache, lighting, world) = (&self.cache, self.lighting, self.lighting.world);
        let (triangle, cuts, piece) = (
            world.triangle(landing.triangle),
            cache.cuts(landing),
            cache.piece(landing) as u32,
        );
        let (outline, fill) = cache.patches.outline(triangle, landing, cuts);
        let usual = ((self.effort.patch_rays as f32 * fill) as usize)
            .next_power_of_two()
            .clamp(2, self.effort.patch_rays);
        let count = rays.unwrap_or(usual);
        let (pattern, salt, normal) = (
            lighting.patterns.get(count),
            hash(piece, 0),
            triangle.side(landing.is_on_back()),
        );
        let samples = (0..count).map(|i| pattern.sample(i, salt as u8));
        let point = |square| {
            // With the cuts used up, a wall may remain on the piece.
            let is_reached =
                |point: &Vec3| cuts.len() < MAX_CUTS || scratch.tracer.sees(landing.point, *point);
            outline
                .point(square)
                .filter(is_reached)
                .unwrap_or(landing.point)
        };
        let points: Vec<_> = samples
            .clone()
            .map(|sample| sample.other)
            .map(point)
            .collect();

        let region = Region::of(points.iter().map(|&point| (point, normal)));
        let mut direct = lighting.lamps_on(&points, &region, (count, salt), scratch);
        let mut unshadowed = scratch.unshadowed();
        direct += lighting.glow_on(&points, &region, (count, salt), scratch);
        unshadowed += scratch.unshadowed();
        let albedo = points
            .iter()
            .map(|&point| world.albedo(triangle, point))
            .sum::<Vec3>()
            / count as f32;
        let weight = albedo / count as f32;
        let mut record = Record {
            landing: *landing,
            piece,
            power: outline.area() * albedo.element_sum() * unshadowed,
            direct: albedo * direct,
            weight,
            targets: Vec::with_capacity(count),
            pending: Vec::new(),
        };
        let frame = sampling::frame(normal) * Mat3A::from_rotation_z(TAU * unit(salt));
        for (sample, point) in samples.zip(points) {
            let direction = (frame * sample.direction).into();
            let (found, landing) = cache.arrive(
                lighting,
                (point, direction),
                scratch.tracer.nearest(point, direction),
            );
            record.direct += weight * found;
            match landing.map(|landing| (landing, cache.piece(&landing))) {
                Some((_, piece)) if known(&cache.radiance, piece).is_some() => {
                    record.targets.push(piece as u32)
                }
                Some((landing, _)) => record.pending.push(landing),
                None => {}
            }
        }
        record
    }

    /// Where a few pieces take much of the light, as in a cove or under a spot, their noise would
    /// change the brightness of the whole room. They are lit again, with rays by their share.
    fn relight_brightest(&self, records: &mut [Record]) -> Result<(), BakeError> {
        // Going by the light that was found would pick out lucky pieces, and darken the result.
        let power = |record: &Record| f64::from(record.power);
        let per_power =
            (RELIGHT * self.effort.patch_rays) as f64 / records.iter().map(power).sum::<f64>();
        records.par_iter_mut().try_for_each(|record| {
            let rays = (power(record) * per_power) as usize;
            if rays > 2 * self.effort.patch_rays {
                let rays = rays.min(MAX_SAMPLES).next_power_of_two();
                record.direct = self
                    .trace(&record.landing, Some(rays), &mut self.lighting.scratch())
                    .direct;
            }
            self.monitor.check()
        })
    }

    /// Passes the light along the records' lists, once for each bounce.
    fn bounce(self, records: &[Record]) -> Result<Cache, BakeError> {
        let (mut cache, mut next) = (self.cache, Vec::new());
        cache.earlier = cache.radiance.clone();
        for _ in 0..cache.bounces {
            self.monitor.check()?;
            std::mem::swap(&mut cache.earlier, &mut cache.radiance);
            let gather = |record: &Record| {
                let arriving = record
                    .targets
                    .iter()
                    .map(|&piece| cache.earlier[piece as usize].max(Vec3::ZERO));
                record.direct + record.weight * arriving.sum::<Vec3>()
            };
            records.par_iter().map(gather).collect_into_vec(&mut next);
            records
                .iter()
                .zip(&next)
                .for_each(|(record, &value)| cache.radiance[record.piece as usize] = value);
        }
        Ok(cache)
    }
}

/// A piece's radiance, if the piece has been found.
#[inline]
pub(super) fn known(radiance: &[Vec3], piece: usize) -> Option<Vec3> {
    radiance
        .get(piece)
        .copied()
        .filter(|radiance| radiance.x >= 0.0)
}
