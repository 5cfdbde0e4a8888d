//! The noisy passes: light from glowing panels, and light from the sky and the bounce cache.
//! A few trial rays show where the noise is, and the real ones go there.

use glam::{Vec3, Vec3A};

use super::{Lighting, Noisy, Scratch, mean_of};
use crate::{
    cache::Cache,
    sampling::{self, MAX_SAMPLES, hash},
    texels::{Room, Texel, Texels, Tile},
};

/// The most rays with which a tile finds out which panels it can see.
const SCOUTS: usize = 256;

/// Where a pass takes its light from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// Rays aimed at glowing panels.
    Panels,
    /// Rays in all directions.
    Surroundings(&'a Cache),
}

pub(crate) struct Passes<'a> {
    pub lighting: &'a Lighting<'a>,
    pub texels: &'a Texels,
}

impl Passes<'_> {
    /// Rays for each texel in the trial.
    pub const TRIAL: usize = 8;

    /// Estimates the light on a tile's texels from `count` rays each.
    pub fn run(&self, source: Source, tile: usize, count: usize, light: &mut [Noisy]) {
        let mut sums = [[Vec3::ZERO; 2]; 64];
        let (scratch, sums) = (&mut self.lighting.scratch(), &mut sums[..light.len()]);
        match source {
            Source::Panels => self.panels(&self.texels.tiles[tile], count, sums, scratch),
            Source::Surroundings(cache) => self.surroundings(cache, tile, count, sums, scratch),
        }
        for (light, sums) in light.iter_mut().zip(sums) {
            *light = mean_of(sums.map(|sum| sum * 2.0 / count as f32));
        }
    }

    /// Improves a tile's trial with `count` more rays for each texel.
    pub fn refine(&self, source: Source, tile: usize, count: usize, light: &mut [Noisy]) {
        let more = &mut [Noisy::ZERO; 64][..light.len()];
        self.run(source, tile, count, more);
        // By inverse variance, which falls faster than the count since the rays are stratified.
        let old = 1.0 / (1.0 + (count as f32 / Self::TRIAL as f32).powf(1.5));
        for (light, more) in light.iter_mut().zip(more) {
            *light = *light * Vec3::splat(old).extend(old * old)
                + *more * Vec3::splat(1.0 - old).extend((1.0 - old) * (1.0 - old));
        }
    }

    /// A rough value for the light from sky and glow on a whole tile, for the first preview.
    pub fn glance(&self, tile: usize) -> Vec3 {
        let (lighting, tile) = (self.lighting, &self.texels.tiles[tile]);
        let points: Vec<_> = self.texels.all[tile.texels.clone()]
            .iter()
            .step_by(5)
            .map(|texel| texel.origin)
            .collect();
        let (world, scratch) = (lighting.world, &mut lighting.scratch());
        let (pattern, frame) = (
            lighting.patterns.get(16),
            sampling::frame(tile.region.normal),
        );
        let found = (0..16).map(|i| {
            let point = points[i % points.len()];
            let direction = (frame * pattern.sample(i, 0).direction).into();
            let Some(hit) = scratch.tracer.nearest(point, direction) else {
                return world.scene.sky;
            };
            let back = world.triangle(hit.triangle).shows_back(direction);
            let end = (point + direction * hit.distance, direction);
            lighting
                .glow
                .found(world, (hit.triangle, back), end, hit.distance)
        });
        found.sum::<Vec3>() / 16.0 + lighting.glow_on(&points, &tile.region, (32, 0), scratch)
    }

    /// How many rays each texel of a tile deserves, given its trial and how bright it is in all.
    /// Error falls as about rays^-0.7, so the total error is least with rays as noise^0.6.
    pub fn rays_for(trial: &[Noisy], brightness: f32, effort: f32) -> usize {
        let count = trial.len() as f32;
        let noise =
            (trial.iter().map(|light| light.w).sum::<f32>() / count).sqrt() / brightness.max(1e-12);
        // A small tile has few neighbours to filter with, and its trial says less.
        let rays = effort * noise.powf(0.6) * (64.0 / count).powf(0.1);
        let least = if noise == 0.0 && count >= 16.0 {
            0.0
        } else {
            effort / 16.0
        };
        ((rays.max(least) * 0.71) as usize)
            .next_power_of_two()
            .clamp(Self::TRIAL, MAX_SAMPLES)
    }

    fn panels(
        &self,
        tile: &Tile,
        count: usize,
        sums: &mut [[Vec3; 2]],
        Scratch { tracer, choice, .. }: &mut Scratch,
    ) {
        let Lighting {
            world,
            glow,
            patterns,
            ..
        } = self.lighting;
        let texels = &self.texels.all[tile.texels.clone()];
        let bounds = glow.bounds(&tile.region);
        let mut light_from = |index: usize, square, texel: &Texel, within| {
            let point =
                self.texels
                    .shadow_origin(texel, self.texels.quick_point(texel, within), world);
            glow.sample(
                bounds[index].0 as usize,
                square,
                (point, texel.normal),
                world,
                tracer,
            )
        };

        // Most panels are in other rooms. Scouts find the ones that count, and the rest keep a
        // small chance, since a scout can miss a gap.
        choice.set((0..).zip(bounds.iter().map(|bound| bound.1.sqrt())));
        if choice.is_empty() {
            return;
        }
        let scouts = if count > Self::TRIAL {
            (4 * texels.len()).next_power_of_two().clamp(32, SCOUTS)
        } else {
            32
        };
        let mut seen = vec![0.0; bounds.len()];
        for i in 0..scouts {
            let (index, chance, x) = choice.pick((i as f32 + 0.5) / scouts as f32);
            let (sample, texel) = (
                patterns.get(scouts).sample(i, 0),
                &texels[hash(i as u32, 0) as usize % texels.len()],
            );
            seen[index] += light_from(index, sample.square.with_x(x), texel, sample.other)
                .element_sum()
                / chance;
        }
        let all_seen = seen.iter().sum::<f32>().max(1e-30);
        let all_bounds: f32 = bounds.iter().map(|bound| bound.1).sum();
        let weight =
            |((_, bound), seen): (&(u32, f32), f32)| seen / all_seen + 0.25 * bound / all_bounds;
        choice.set((0..).zip(bounds.iter().zip(seen).map(weight)));

        let pattern = patterns.get(count);
        for i in 0..count {
            for (texel, sums) in texels
                .iter()
                .zip(&mut *sums)
                .filter(|(texel, _)| texel.room != Room::Buried)
            {
                let sample = pattern.sample(i, texel.rank);
                let (index, chance, x) = choice.pick(sample.square.x);
                sums[usize::from(2 * i >= count)] +=
                    light_from(index, sample.square.with_x(x), texel, sample.other) / chance;
            }
        }
    }

    fn surroundings(
        &self,
        cache: &Cache,
        tile: usize,
        count: usize,
        sums: &mut [[Vec3; 2]],
        scratch: &mut Scratch,
    ) {
        let (pattern, world) = (self.lighting.patterns.get(count), self.lighting.world);
        let texels = self.texels.all[self.texels.tiles[tile].texels.clone()]
            .iter()
            .enumerate();
        let texels: Vec<_> = texels
            .filter(|(_, texel)| texel.room != Room::Buried)
            .map(|(slot, texel)| {
                (
                    slot,
                    texel,
                    sampling::frame(texel.normal),
                    Vec3A::from(world.triangle(texel.triangle).normal),
                )
            })
            .collect();
        let (mut rays, mut hits) = (Vec::with_capacity(64), Vec::with_capacity(64));
        for i in 0..count {
            // Three short loops overlap their memory reads better than one long one.
            rays.clear();
            rays.extend(texels.iter().map(|&(_, texel, frame, plane)| {
                let sample = pattern.sample(i, texel.rank);
                let direction = frame * sample.direction;
                // A shading normal can tilt a ray into the surface; it is mirrored out again.
                let direction = direction - plane * (2.0 * plane.dot(direction).min(0.0));
                (
                    self.texels.quick_point(texel, sample.other),
                    Vec3::from(direction),
                )
            }));
            hits.clear();
            hits.extend(
                rays.iter()
                    .map(|&(origin, direction)| scratch.tracer.nearest(origin, direction)),
            );
            for ((&(slot, ..), &ray), &hit) in texels.iter().zip(&rays).zip(&hits) {
                sums[slot][usize::from(2 * i >= count)] +=
                    cache.radiance(self.lighting, ray, hit, scratch);
            }
        }
    }
}
