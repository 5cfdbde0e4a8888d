//! Fills the cache. Rays from the texels find the pieces that matter; each piece sends rays on
//! from the points where it was hit, and remembers where they land. Every further bounce is then
//! a sum over those lists, with no new rays.

use glam::Vec3;
use rayon::prelude::*;

use super::{
    Cache, Slot,
    patches::{Landing, Patches},
};
use crate::{
    BakeError, Monitor,
    effort::Effort,
    lighting::Lighting,
    sampling::{self, hash},
    texels::{Region, Room, Texels},
};

/// Waves of rays. Each finds fewer pieces that still want any.
const WAVES: usize = 12;
/// Rays that a piece sends on for each that it receives, so that even hidden ones fill up.
const FAN_OUT: usize = 2;

/// A piece of a patch that some ray has found.
struct Record {
    piece: u32,
    triangle: u32,
    back: bool,
    /// How many rays it sends in all: a power of two.
    quota: usize,
    /// Where each of its rays starts.
    points: Vec<Vec3>,
    /// How many of them are traced.
    traced: usize,
    /// The sum of the sky and glow that they found.
    found: Vec3,
    /// The records that they landed on.
    targets: Vec<u32>,
}

struct Solver<'a> {
    cache: Cache,
    lighting: &'a Lighting<'a>,
    effort: &'a Effort,
    monitor: &'a Monitor,
    records: Vec<Record>,
    /// The record of each piece.
    record_of: Vec<u32>,
}

/// A landing, with the record that sent the ray, if one did.
type Arrival = (u32, Landing);

impl Cache {
    pub fn new(
        lighting: &Lighting,
        texels: &Texels,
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
            records: Vec::new(),
            record_of: Vec::new(),
        };
        let mut arrivals = solver.first_wave(texels);
        for wave in 0..WAVES {
            solver.open_patches(&arrivals)?;
            solver.receive(&arrivals, wave + 1 < WAVES)?;
            arrivals = solver.next_wave();
            monitor.advance(0.35 / (1 << wave) as f32);
        }
        solver.bounce()
    }
}

impl Solver<'_> {
    fn first_wave(&self, texels: &Texels) -> Vec<Arrival> {
        let pattern = self.lighting.patterns.get(64);
        // About four rays for each side of a patch.
        let per_texel = 2.0 * self.cache.patches.count as f32 / texels.all.len() as f32;
        let tiles = texels
            .tiles
            .par_iter()
            .enumerate()
            .filter(|_| !self.monitor.is_cancelled());
        let arrivals = tiles.flat_map_iter(|(number, tile)| {
            let (texels, mut tracer) = (
                &texels.all[tile.texels.clone()],
                self.lighting.world.bvh.tracer(),
            );
            let rays =
                (0..(per_texel.min(2.0) * texels.len() as f32).ceil() as usize).filter_map(|i| {
                    let texel = &texels[hash(number as u32, i as u32) as usize % texels.len()];
                    let sample = pattern.sample(i % 64, (number + i / 64) as u8);
                    let plane = self.lighting.world.triangle(texel.triangle).normal;
                    let ray = (
                        texel.origin,
                        (sampling::frame(plane) * sample.direction).into(),
                    );
                    let hit = tracer
                        .nearest(ray.0, ray.1)
                        .filter(|_| texel.room != Room::Buried)?;
                    Some((u32::MAX, self.cache.patches.landing(ray, hit)))
                });
            rays.collect::<Vec<_>>()
        });
        arrivals.collect()
    }

    /// Gives pieces to the patches that are hit for the first time.
    fn open_patches(&mut self, arrivals: &[Arrival]) -> Result<(), BakeError> {
        let Cache {
            slots,
            patches,
            planes,
            ..
        } = &mut self.cache;
        let is_new = |landing: &&Landing| {
            let slot = &mut slots[landing.patch as usize];
            slot.first_piece == u32::MAX && std::mem::take(&mut slot.first_piece) == u32::MAX
        };
        let new: Vec<_> = arrivals
            .iter()
            .map(|arrival| &arrival.1)
            .filter(is_new)
            .collect();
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
                first_piece: self.record_of.len() as u32,
                cuts: packed as u32,
            };
            self.record_of
                .resize(self.record_of.len() + (1 << cuts.len()), u32::MAX);
            planes.extend(cuts);
        }
        Ok(())
    }

    /// Notes where rays landed. With `go_on`, those places become the starts of further rays.
    fn receive(&mut self, arrivals: &[Arrival], go_on: bool) -> Result<(), BakeError> {
        let mut wanted = Vec::new();
        for (source, landing) in arrivals {
            self.monitor.check()?;
            let piece = self.cache.piece(landing);
            if self.record_of[piece] == u32::MAX {
                self.record_of[piece] = self.records.len() as u32;
                let rays = self.effort.patch_rays;
                let quota = ((rays as f32 * self.cache.patches.fill(landing.triangle)) as usize)
                    .next_power_of_two();
                self.records.push(Record {
                    piece: piece as u32,
                    triangle: landing.triangle,
                    back: landing.is_on_back(),
                    quota: quota.clamp(FAN_OUT, rays),
                    points: Vec::new(),
                    traced: 0,
                    found: Vec3::ZERO,
                    targets: Vec::new(),
                });
            }
            let target = self.record_of[piece];
            if let Some(source) = self.records.get_mut(*source as usize) {
                source.targets.push(target);
            }
            let record = &self.records[target as usize];
            if go_on && record.points.len() < record.quota {
                wanted.push((target, landing.point));
            }
        }
        // In a scattered order, or a piece would fill with the points that its first viewers see.
        let mut at = 0;
        let stride = 2_147_483_647 % wanted.len().max(1);
        for _ in 0..wanted.len() {
            self.monitor.check()?;
            at = (at + stride) % wanted.len();
            let (target, point) = wanted[at];
            let record = &mut self.records[target as usize];
            if record.points.len() < record.quota {
                record
                    .points
                    .reserve_exact(record.quota - record.points.len());
                record.points.extend([point; FAN_OUT]);
            }
        }
        Ok(())
    }

    fn next_wave(&mut self) -> Vec<Arrival> {
        let (cache, lighting, monitor) = (&self.cache, self.lighting, self.monitor);
        let chunks = self
            .records
            .par_chunks_mut(256)
            .enumerate()
            .filter(|_| !monitor.is_cancelled());
        let arrivals = chunks.flat_map_iter(|(chunk, records)| {
            let (mut arrivals, mut tracer) = (Vec::new(), lighting.world.bvh.tracer());
            for (number, record) in (chunk as u32 * 256..)
                .zip(records)
                .filter(|(_, r)| r.traced < r.points.len())
            {
                let frame =
                    sampling::frame(lighting.world.triangle(record.triangle).side(record.back));
                // Any aligned run of a long pattern is a net, so records need not share directions.
                let (pattern, salt) = (lighting.patterns.get(256), hash(number, 0) as usize);
                record
                    .targets
                    .reserve_exact(record.quota - record.targets.len());
                for (i, &point) in record.points.iter().enumerate().skip(record.traced) {
                    let direction = (frame
                        * pattern
                            .sample((i ^ (salt >> 8)) % 256, salt as u8)
                            .direction)
                        .into();
                    let (found, landing) = cache.arrive(
                        lighting,
                        (point, direction),
                        tracer.nearest(point, direction),
                    );
                    record.found += found;
                    arrivals.extend(landing.map(|landing| (number, landing)));
                }
                record.traced = record.points.len();
            }
            arrivals
        });
        arrivals.collect()
    }

    /// Lights the records, and passes the light along their lists once for each bounce.
    fn bounce(mut self) -> Result<Cache, BakeError> {
        let (lighting, world) = (self.lighting, self.lighting.world);
        // Each record's direct light, and the albedo that it applies to each of its rays.
        let lit = self.records.par_iter().map_init(
            || lighting.scratch(),
            |scratch, record| {
                let (points, triangle) = (&record.points, world.triangle(record.triangle));
                if points.is_empty() {
                    return Ok((Vec3::ZERO, Vec3::ZERO));
                }
                self.monitor.check()?;
                let region = Region::of(
                    points
                        .iter()
                        .map(|&point| (point, triangle.side(record.back))),
                );
                let (count, rays) = (points.len() as f32, (record.quota, hash(record.piece, 1)));
                let albedo = points
                    .iter()
                    .map(|&point| world.albedo(triangle, point))
                    .sum::<Vec3>()
                    / count;
                let points: Vec<_> = points.iter().step_by(FAN_OUT).copied().collect();
                let direct = lighting.lamps_on(
                    &points,
                    &region,
                    (points.len().next_power_of_two(), rays.1),
                    scratch,
                ) + lighting.glow_on(&points, &region, rays, scratch);
                Ok((albedo * (direct + record.found / count), albedo / count))
            },
        );
        let lit: Vec<_> = lit.collect::<Result<_, BakeError>>()?;
        let (mut earlier, mut radiance) = (
            vec![Vec3::ZERO; lit.len()],
            lit.iter().map(|lit| lit.0).collect::<Vec<_>>(),
        );
        for _ in 1..self.cache.bounces {
            self.monitor.check()?;
            std::mem::swap(&mut earlier, &mut radiance);
            let next = self
                .records
                .par_iter()
                .zip(&lit)
                .map(|(record, &(direct, albedo))| {
                    direct
                        + albedo
                            * record
                                .targets
                                .iter()
                                .map(|&target| earlier[target as usize])
                                .sum::<Vec3>()
                });
            next.collect_into_vec(&mut radiance);
        }
        for (by_piece, by_record) in [
            (&mut self.cache.radiance, radiance),
            (&mut self.cache.earlier, earlier),
        ] {
            *by_piece = vec![Vec3::NEG_ONE; self.record_of.len()];
            for (record, value) in self
                .records
                .iter()
                .zip(by_record)
                .filter(|(record, _)| record.traced > 0)
            {
                by_piece[record.piece as usize] = value;
            }
        }
        Ok(self.cache)
    }
}
