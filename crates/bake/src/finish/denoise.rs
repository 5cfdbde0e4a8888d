//! Removes noise without crossing walls or blurring what is really there.
//!
//! The light is split into three bands of detail by blurring along the links between texels. Each
//! band is kept where it is stronger than the noise that the samples' variance predicts for it,
//! and faded where it is not: a local Wiener filter.

use std::ops::{Add, Mul};

use glam::Vec3;
use rayon::prelude::*;

use crate::{
    BakeError, Monitor,
    lighting::Noisy,
    texels::{Links, Texels},
};

/// The share of a texel's variance that is treated as noise in each band. It falls faster than for
/// white noise, because neighbours' samples interleave.
const BAND_NOISE: [f32; 3] = [1.2, 0.1, 0.02];

pub(crate) struct Denoiser<'a> {
    near: &'a [Links],
    /// Links that go two and four texels.
    far: [Vec<Links>; 2],
    monitor: &'a Monitor,
}

impl<'a> Denoiser<'a> {
    /// The strength for direct light, whose soft shadows are worth a little noise.
    pub const DIRECT: f32 = 0.7;
    /// The strength for sky and bounced light, which have little fine detail to lose.
    pub const BOUNCED: f32 = 1.6;

    pub fn new(texels: &'a Texels, monitor: &'a Monitor) -> Self {
        let two = doubled(&texels.links);
        let four = doubled(&two);
        Self {
            near: &texels.links,
            far: [two, four],
            monitor,
        }
    }

    /// Adds the cleaned `light` to `sum`.
    pub fn add(&self, light: &[Noisy], strength: f32, sum: &mut [Vec3]) -> Result<(), BakeError> {
        let (mut fine, mut coarse, mut spare) = (light.to_vec(), Vec::new(), Vec::new());
        let mut removed = vec![Noisy::ZERO; light.len()];
        let (mut energy, mut spare_energy) = (Vec::new(), Vec::new());
        for (band, share) in BAND_NOISE.into_iter().enumerate() {
            coarse.clone_from(&fine);
            self.blur(band, &mut coarse, &mut spare)?;
            let detail = |(fine, coarse): (&Noisy, &Noisy)| {
                glam::Vec2::new((fine - coarse).truncate().length_squared(), fine.w)
            };
            fine.par_iter()
                .zip(&coarse)
                .map(detail)
                .collect_into_vec(&mut energy);
            for level in 0..(band + 2).min(3) {
                self.blur(level, &mut energy, &mut spare_energy)?;
            }
            (&mut removed, &fine, &coarse, &energy)
                .into_par_iter()
                .for_each(|(removed, fine, coarse, energy)| {
                    *removed += (fine - coarse)
                        * (strength * share * energy.y / energy.x.max(1e-30)).min(1.0);
                });
            std::mem::swap(&mut fine, &mut coarse);
        }
        // Noise averages to nothing, so whatever is left of it after a wide blur was real light.
        coarse.clone_from(&removed);
        (0..3).try_for_each(|level| self.blur(level, &mut coarse, &mut spare))?;
        (sum, light, &removed, &coarse)
            .into_par_iter()
            .for_each(|(sum, light, removed, real)| {
                *sum += (light - removed + real).truncate().max(Vec3::ZERO);
            });
        Ok(())
    }

    /// Blurs by 1, 2, 1 across and then down. A missing link leads back to the texel itself, so
    /// no light is lost or made.
    fn blur<T>(
        &self,
        level: usize,
        values: &mut Vec<T>,
        spare: &mut Vec<T>,
    ) -> Result<(), BakeError>
    where
        T: Copy + Send + Sync + Add<Output = T> + Mul<f32, Output = T>,
    {
        let links = if level == 0 {
            self.near
        } else {
            &self.far[level - 1]
        };
        for way in [0, 2] {
            self.monitor.check()?;
            let mix = |(&own, links): (&T, &Links)| {
                own * 0.5 + (values[links[way] as usize] + values[links[way + 1] as usize]) * 0.25
            };
            values
                .par_iter()
                .zip(links)
                .map(mix)
                .collect_into_vec(spare);
            std::mem::swap(values, spare);
        }
        Ok(())
    }
}

fn doubled(links: &[Links]) -> Vec<Links> {
    let twice = |(index, own): (usize, &Links)| {
        std::array::from_fn(|way| match links[own[way] as usize][way] {
            end if end == own[way] => index as u32,
            end => end,
        })
    };
    links.par_iter().enumerate().map(twice).collect()
}
