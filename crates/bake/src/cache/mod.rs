//! The bounce cache: how much light each patch of surface sends out, after all bounces.
//!
//! A ray from a texel then ends at its first hit, and reads the rest of the path from here.

mod outline;
mod patches;
mod solve;

use glam::{Vec3, Vec4};

use self::{
    patches::{Landing, Patches},
    solve::known,
};
use crate::{
    lighting::{Lighting, Scratch},
    region::Region,
    sampling::{self, hash},
    trace::Hit,
};

pub(crate) struct Cache {
    patches: Patches,
    slots: Vec<Slot>,
    /// The planes that cut patches.
    planes: Vec<Vec4>,
    /// The radiance that each piece of a patch reflects. Negative if no ray had found it.
    radiance: Vec<Vec3>,
    /// The same with one bounce fewer, for a path that has already made one.
    earlier: Vec<Vec3>,
    bounces: u32,
}

/// Where a patch keeps its pieces: one for each way to lie before or behind its cuts.
#[derive(Clone, Copy)]
struct Slot {
    first_piece: u32,
    /// The first of its planes, times 8, plus how many they are.
    cuts: u32,
}

impl Slot {
    const UNSEEN: Self = Self {
        first_piece: u32::MAX,
        cuts: 0,
    };
}

impl Cache {
    #[inline]
    fn cuts(&self, landing: &Landing) -> &[Vec4] {
        let cuts = self.slots[landing.patch as usize].cuts as usize;
        &self.planes[cuts / 8..][..cuts % 8]
    }

    #[inline]
    fn piece(&self, landing: &Landing) -> usize {
        let sides = self.cuts(landing).iter().fold(0, |sides, &plane| {
            2 * sides + usize::from(landing.is_before(plane))
        });
        self.slots[landing.patch as usize].first_piece as usize + sides
    }

    /// The radiance that comes back along a ray, less what lamps and aimed rays account for.
    #[inline]
    pub fn radiance(
        &self,
        lighting: &Lighting,
        ray: (Vec3, Vec3),
        hit: Option<Hit>,
        scratch: &mut Scratch,
    ) -> Vec3 {
        let (found, landing) = self.arrive(lighting, ray, hit);
        let Some(landing) = landing else { return found };
        found
            + known(&self.radiance, self.piece(&landing))
                .unwrap_or_else(|| self.follow(lighting, landing, scratch))
    }

    /// The sky or glow that a ray finds, and where it lands.
    #[inline]
    fn arrive(
        &self,
        lighting: &Lighting,
        ray: (Vec3, Vec3),
        hit: Option<Hit>,
    ) -> (Vec3, Option<Landing>) {
        let Some(hit) = hit else {
            return (lighting.world.scene.sky, None);
        };
        let landing = self.patches.landing(ray, hit);
        let side = (hit.triangle, landing.is_on_back());
        (
            lighting
                .glow
                .found(lighting.world, side, (landing.point, ray.1), hit.distance),
            Some(landing),
        )
    }

    /// Traces a plain path from a place that the cache lacks, until it reaches one that it has.
    #[cold]
    fn follow(&self, lighting: &Lighting, mut landing: Landing, scratch: &mut Scratch) -> Vec3 {
        let (mut sum, mut carried) = (Vec3::ZERO, Vec3::ONE);
        for _ in 0..self.bounces {
            let (point, triangle) = (landing.point, lighting.world.triangle(landing.triangle));
            let salt = hash(
                point.x.to_bits() ^ point.y.to_bits().rotate_left(16),
                point.z.to_bits(),
            );
            let region = Region::point(point, triangle.side(landing.is_on_back()));
            carried *= lighting.world.albedo(triangle, point);
            let direct = lighting.lamps_on(&[point], &region, (1, salt), scratch)
                + lighting.glow_on(&[point], &region, (1, salt), scratch);
            let sample = lighting
                .patterns
                .get(64)
                .sample(salt as usize / 256 % 64, (salt >> 16) as u8);
            let direction = (sampling::frame(region.normal) * sample.direction).into();
            let (found, next) = self.arrive(
                lighting,
                (point, direction),
                scratch.tracer.nearest(point, direction),
            );
            sum += carried * (direct + found);
            let Some(next) = next else { break };
            if let Some(radiance) = known(&self.earlier, self.piece(&next)) {
                return sum + carried * radiance;
            }
            landing = next;
        }
        sum
    }
}
