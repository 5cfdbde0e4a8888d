//! The stages of a bake, in order.

use std::time::Instant;

use duskline_baked::Probes;
use glam::Vec3;

use crate::{
    BakeError, Baked, Monitor, Scene, Settings,
    atlas::Atlas,
    cache::Cache,
    effort::Effort,
    fingerprint,
    finish::{self, Denoiser, Image},
    lighting::{Lighting, Noisy, Passes, Source, lamp_light},
    probes,
    texels::Texels,
    validate::validate,
    world::World,
};

/// The main pass runs in this many parts, with a chance of a preview after each.
const PARTS: usize = 16;

/// Bakes a scene on the current rayon pool, and returns when it is done.
pub fn bake(scene: &Scene, settings: &Settings) -> Result<Baked, BakeError> {
    bake_with(scene, settings, &Monitor::default())
}

/// Like [`bake`], while other threads watch or cancel through `monitor`.
pub fn bake_with(
    scene: &Scene,
    settings: &Settings,
    monitor: &Monitor,
) -> Result<Baked, BakeError> {
    validate(scene, settings)?;
    monitor.begin("Unwrapping", 0.02)?;
    let atlas = &Atlas::new(scene, settings, monitor)?;
    monitor.begin("Placing texels", 0.07)?;
    let world = &World::new(scene, monitor)?;
    let texels = &Texels::new(world, atlas, settings.antialias, monitor)?;
    let lighting = &Lighting::new(world, settings.seed, monitor)?;
    let effort = Effort::from(settings.quality);
    let denoiser = Denoiser::new(texels, monitor);
    let run = Run {
        atlas,
        lighting,
        texels,
        effort,
        denoiser,
        monitor,
        fingerprint: fingerprint(scene, settings),
    };
    if monitor.wants_previews() {
        run.first_preview()?;
    }

    monitor.begin("Casting shadows", 0.2)?;
    let lamps = run.lamps(run.effort.shadow_rays, 0.5)?;
    monitor.begin("Bouncing light", 0.32)?;
    let mut probes = if settings.probes {
        probes::place(world, texels, monitor)?
    } else {
        Probes::default()
    };
    let cache = Cache::new(
        lighting,
        texels,
        &probes,
        settings.bounces,
        &run.effort,
        monitor,
    )?;
    monitor.begin("Gathering light", if settings.probes { 0.9 } else { 0.97 })?;
    let light = run.gather(&cache, &lamps)?;
    if settings.probes {
        monitor.begin("Lighting probes", 0.97)?;
        probes = probes::light(probes, lighting, &cache, run.effort.probe_rays, monitor)?;
    }
    monitor.begin("Stitching seams", 1.0)?;
    let mut images = finish::paint(atlas, texels, &light, monitor)?;
    finish::stitch(&mut images, world, atlas, monitor)?;
    let baked = Baked {
        probes,
        ..run.baked(images)
    };
    monitor.begin("Done", 1.0).map(|()| baked)
}

struct Run<'a> {
    atlas: &'a Atlas,
    lighting: &'a Lighting<'a>,
    texels: &'a Texels,
    effort: Effort,
    denoiser: Denoiser<'a>,
    monitor: &'a Monitor,
    fingerprint: u64,
}

/// One noisy pass, and its light so far.
struct Layer<'a> {
    source: Source<'a>,
    effort: f32,
    strength: f32,
    light: Vec<Noisy>,
}

impl Run<'_> {
    fn baked(&self, images: Vec<Image>) -> Baked {
        let pages = images.into_iter().map(Image::into_page).collect();
        Baked {
            fingerprint: self.fingerprint,
            pages,
            layout: self.atlas.layout.clone(),
            probes: Probes::default(),
        }
    }

    fn show(&self, light: &[Vec3]) -> Result<(), BakeError> {
        let images = finish::paint(self.atlas, self.texels, light, self.monitor)?;
        self.monitor.show(self.baked(images));
        Ok(())
    }

    /// Direct light alone: lamps from one ray, and the rest as one value for each tile.
    fn first_preview(&self) -> Result<(), BakeError> {
        let (lighting, texels, mut light) = (self.lighting, self.texels, self.lamps(0, 0.0)?);
        texels.for_tiles(&mut light, (self.monitor, 0.0), |tile, light| {
            let rest = Passes { lighting, texels }.glance(tile);
            light.iter_mut().for_each(|light| *light += rest);
        })?;
        self.show(&light)
    }

    /// Direct light from lamps. Each of its two passes advances the stage by `share`.
    fn lamps(&self, rays: usize, share: f32) -> Result<Vec<Vec3>, BakeError> {
        let mut sum = vec![Vec3::ZERO; self.texels.all.len()];
        for soft in [false, true] {
            match lamp_light(
                self.lighting,
                self.texels,
                (soft, rays),
                (self.monitor, share),
            )? {
                Some(light) if soft && rays > 0 => {
                    self.denoiser.add(&light, Denoiser::DIRECT, &mut sum)?
                }
                Some(light) => sum
                    .iter_mut()
                    .zip(light)
                    .for_each(|(sum, light)| *sum += light.truncate()),
                None => {}
            }
        }
        Ok(sum)
    }

    /// Adds light from panels, sky and bounces to that from lamps.
    fn gather(&self, cache: &Cache, lamps: &[Vec3]) -> Result<Vec<Vec3>, BakeError> {
        let (lighting, texels) = (self.lighting, self.texels);
        let passes = Passes { lighting, texels };
        let Effort {
            panel_rays,
            gather_rays,
            ..
        } = self.effort;
        let panels =
            (!lighting.glow.is_empty()).then_some((Source::Panels, panel_rays, Denoiser::DIRECT));
        let surroundings = (Source::Surroundings(cache), gather_rays, Denoiser::BOUNCED);
        let mut layers = Vec::new();
        for (source, effort, strength) in panels.into_iter().chain([surroundings]) {
            let mut light = vec![Noisy::ZERO; texels.all.len()];
            let trial = |tile, light: &mut [Noisy]| passes.run(source, tile, Passes::TRIAL, light);
            texels.for_tiles(&mut light, (self.monitor, 0.07), trial)?;
            layers.push(Layer {
                source,
                effort,
                strength,
                light,
            });
        }
        let total = |layers: &[Layer]| {
            let mut sum = lamps.to_vec();
            layers
                .iter()
                .try_for_each(|layer| self.denoiser.add(&layer.light, layer.strength, &mut sum))
                .map(|()| sum)
        };

        let brightness = self.brightness(lamps, &layers);
        let (share, mut next_preview) = (1.0 / layers.len() as f32 - 0.07, Instant::now());
        for part in 0..PARTS {
            if self.monitor.wants_previews() && Instant::now() >= next_preview {
                let started = Instant::now();
                self.show(&total(&layers)?)?;
                // Previews take a tenth of the time at most.
                next_preview = started + 10 * started.elapsed();
            }
            for layer in &mut layers {
                // Runs of tiles from all over the atlas, so that every part takes as long.
                let tiles = (0..texels.tiles.len()).filter(|tile| tile / 128 % PARTS == part);
                texels.for_some_tiles(
                    tiles,
                    &mut layer.light,
                    (self.monitor, share / PARTS as f32),
                    |tile, light| {
                        let count = Passes::rays_for(light, brightness[tile], layer.effort);
                        if count > Passes::TRIAL {
                            passes.refine(layer.source, tile, count, light);
                        }
                    },
                )?;
            }
        }
        total(&layers)
    }

    /// For each tile, the light against which its noise is judged. The eye adapts to the whole
    /// scene, so a dark corner is held to a share of the mean.
    fn brightness(&self, lamps: &[Vec3], layers: &[Layer]) -> Vec<f32> {
        let light = |i: usize| {
            layers
                .iter()
                .fold(lamps[i], |sum, layer| sum + layer.light[i].truncate())
                .length()
        };
        let sums: Vec<f32> = self
            .texels
            .tiles
            .iter()
            .map(|tile| tile.texels.clone().map(light).sum())
            .collect();
        let mean =
            (sums.iter().map(|&sum| f64::from(sum)).sum::<f64>() / lamps.len() as f64) as f32;
        sums.iter()
            .zip(&self.texels.tiles)
            .map(|(sum, tile)| sum / tile.texels.len() as f32 + 0.1 * mean)
            .collect()
    }
}
