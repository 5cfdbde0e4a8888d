//! Light that arrives straight from its source, and the passes that bring light to texels.

mod clusters;
mod gather;
mod glow;
mod lamp;
mod lamps;
mod shadows;

use glam::{Vec3, Vec4};

pub(crate) use self::{
    gather::{Passes, Source},
    shadows::lamp_light,
};
use self::{glow::Glow, lamp::Lamp, lamps::Lamps};
use crate::{
    BakeError, Monitor,
    choice::Choice,
    region::Region,
    sampling::{Patterns, hash, unit},
    trace::Tracer,
    world::World,
};

/// Light in `xyz`, and in `w` an estimate of its variance summed over the three channels.
pub(crate) type Noisy = Vec4;

/// The mean of two independent estimates, with the variance that their difference shows.
fn mean_of([a, b]: [Vec3; 2]) -> Noisy {
    ((a + b) / 2.0).extend(a.distance_squared(b) / 4.0)
}

/// A world with its sources of light.
pub(crate) struct Lighting<'a> {
    pub world: &'a World<'a>,
    pub patterns: Patterns,
    pub lamps: Lamps,
    pub glow: Glow,
}

impl<'a> Lighting<'a> {
    pub fn new(world: &'a World<'a>, seed: u32, monitor: &Monitor) -> Result<Self, BakeError> {
        let patterns = Patterns::new(seed);
        let lights = world
            .scene
            .lights
            .iter()
            .filter(|light| light.color != Vec3::ZERO);
        let lamps = Lamps::new(lights.map(|light| Lamp::new(light, world)).collect());
        Ok(Self {
            world,
            lamps,
            glow: Glow::new(world, &patterns, monitor)?,
            patterns,
        })
    }

    /// The mean light that lamps bring to some points of one plane, from `count` shadow rays for
    /// suns and as many for the rest. `count` is a power of two.
    pub fn lamps_on(
        &self,
        points: &[Vec3],
        region: &Region,
        (count, salt): (usize, u32),
        scratch: &mut Scratch,
    ) -> Vec3 {
        let (pattern, mut sum) = (self.patterns.get(count), Vec3::ZERO);
        self.lamps
            .near(region.centre, region.radius, &mut scratch.near);
        // Suns are chosen apart, since indoors they would draw the rays and then be shut out.
        for suns in [true, false] {
            let lamps = scratch.near.iter().map(|&it| (it as u32, &self.lamps[it]));
            let lamps = lamps.filter(|(_, lamp)| lamp.is_sun() == suns);
            scratch
                .choice
                .set(lamps.map(|(index, lamp)| (index, lamp.bound(region))));
            for i in (0..count).filter(|_| !scratch.choice.is_empty()) {
                let (index, chance, _) = scratch
                    .choice
                    .pick((i as f32 + unit(hash(salt, 1))) / count as f32);
                let (lamp, point) = (&self.lamps[index], points[i % points.len()]);
                let light = lamp.light_on(point, region.normal);
                let spot = pattern.sample(i, salt as u8).direction.truncate();
                if light != Vec3::ZERO && lamp.reaches(point, spot, &mut scratch.tracer) {
                    sum += light / chance;
                }
            }
        }
        sum / count as f32
    }

    /// Like [`lamps_on`](Self::lamps_on), for glowing surfaces.
    pub fn glow_on(
        &self,
        points: &[Vec3],
        region: &Region,
        (count, salt): (usize, u32),
        scratch: &mut Scratch,
    ) -> Vec3 {
        scratch.choice.set(self.glow.bounds(region).into_iter());
        let (pattern, mut sum) = (self.patterns.get(count), Vec3::ZERO);
        for i in (0..count).filter(|_| !scratch.choice.is_empty()) {
            let square = pattern.sample(i, salt as u8).square;
            let (cluster, chance, x) = scratch.choice.pick(square.x);
            let receiver = (points[i % points.len()], region.normal);
            sum += self.glow.sample(
                cluster,
                square.with_x(x),
                receiver,
                self.world,
                &mut scratch.tracer,
            ) / chance;
        }
        sum / count as f32
    }

    pub fn scratch(&self) -> Scratch<'_> {
        Scratch {
            tracer: self.world.bvh.tracer(),
            choice: Choice::default(),
            near: Vec::new(),
        }
    }
}

/// What one thread reuses from ray to ray.
pub(crate) struct Scratch<'a> {
    pub tracer: Tracer<'a>,
    /// For [`Lamps::near`].
    pub near: Vec<usize>,
    choice: Choice,
}

impl Scratch<'_> {
    /// Roughly what the last `lamps_on` or `glow_on` would give with nothing in the way, less suns.
    pub fn unshadowed(&self) -> f32 {
        self.choice.total()
    }
}
