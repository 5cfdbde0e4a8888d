//! Well-spread sample points.

use std::{f32::consts::TAU, sync::OnceLock};

use glam::{Mat3A, Vec2, Vec3, Vec3A};

/// The most samples that one texel takes in one pass.
pub(crate) const MAX_SAMPLES: usize = 2048;

#[derive(Clone, Copy)]
pub(crate) struct Sample {
    /// A point in the unit square.
    pub square: Vec2,
    /// That point as a cosine-weighted direction about +Z.
    pub direction: Vec3A,
    /// Another point in the unit square, spread well together with the first.
    pub other: Vec2,
}

/// Sample sets for the texels of an 8 x 8 block.
///
/// Each texel's set is a Sobol net. Its neighbours' sets are the same net, shifted inside its
/// strata so that any 2 x 2, 4 x 4 or 8 x 8 window of texels is stratified as a whole. Filtering
/// then gains far more than it does from independent noise. And since sample `i` of every texel
/// lies in the same stratum, rays traced in that order take much the same way through the tree.
pub(crate) struct Patterns {
    seed: u32,
    tables: [OnceLock<Vec<Sample>>; MAX_SAMPLES.ilog2() as usize + 1],
}

/// `count` samples for each of 64 ranks.
#[derive(Clone, Copy)]
pub(crate) struct Pattern<'a>(&'a [Sample]);

impl Patterns {
    pub fn new(seed: u32) -> Self {
        Self {
            seed,
            tables: Default::default(),
        }
    }

    /// The pattern with `count` samples, a power of two. Its first half is a net too, and so on.
    pub fn get(&self, count: usize) -> Pattern<'_> {
        let bits = count.ilog2();
        Pattern(self.tables[bits as usize].get_or_init(|| table(bits, hash(self.seed, bits))))
    }
}

impl<'a> Pattern<'a> {
    #[inline]
    pub fn sample(self, index: usize, rank: u8) -> &'a Sample {
        &self.0[index * 64 + usize::from(rank % 64)]
    }
}

/// The rank of a texel in its block.
pub(crate) fn rank(x: u32, y: u32) -> u8 {
    (y % 8 * 8 + x % 8) as u8
}

fn table(bits: u32, seed: u32) -> Vec<Sample> {
    let point = |index: u32, rank: u32| {
        let net =
            sobol_burley::sample_4d(index, 0, seed).map(|v| (f64::from(v) * 2f64.powi(32)) as u32);
        // Neighbours differ in the first digits below the stratum, in the order of a Bayer matrix.
        let (x, y) = (rank % 8, rank / 8);
        let shift = |place: u32, stratum: u32, salt: u32| {
            let fine = (hash(seed ^ salt, rank) >> 3)
                ^ (hash(seed ^ salt, index * 64 + rank) >> 3.max(bits - stratum));
            (place.reverse_bits() | fine) >> stratum
        };
        let square = Vec2::new(
            unit(net[0] ^ shift(x ^ y, bits / 2, 1)),
            unit(net[1] ^ shift(y, bits.div_ceil(2), 2)),
        );
        let other = Vec2::new(
            unit(net[2] ^ hash(seed ^ 3, rank)),
            unit(net[3] ^ hash(seed ^ 4, rank)),
        );
        let flat = disc(square);
        Sample {
            square,
            direction: flat
                .extend((1.0 - flat.length_squared()).max(1e-6).sqrt())
                .into(),
            other,
        }
    };
    (0..64 << bits).map(|i| point(i / 64, i % 64)).collect()
}

/// Shirley and Chiu's map from the square to the disc, which keeps strata compact.
fn disc(square: Vec2) -> Vec2 {
    let Vec2 { x, y } = square * 2.0 - 1.0;
    if x.abs() > y.abs() {
        Vec2::from_angle(TAU / 8.0 * y / x) * x
    } else if y != 0.0 {
        Vec2::from_angle(TAU / 4.0 - TAU / 8.0 * x / y) * y
    } else {
        Vec2::ZERO
    }
}

/// `count` directions spread evenly over the sphere.
pub(crate) fn sphere(count: usize) -> impl ExactSizeIterator<Item = Vec3> + Clone {
    (0..count).map(move |i| {
        let y = 1.0 - (2 * i + 1) as f32 / count as f32;
        let ring = Vec2::from_angle(0.3 + i as f32 * 2.399_963) * (1.0 - y * y).sqrt();
        Vec3::new(ring.x, y, ring.y)
    })
}

/// Turns +Z to `normal`. It changes smoothly, except near one direction that no level favours.
#[inline]
pub(crate) fn frame(normal: Vec3) -> Mat3A {
    let tangent = normal
        .cross(Vec3::new(0.31, 0.78, 0.54))
        .normalize_or(Vec3::X);
    Mat3A::from_cols(tangent.into(), normal.cross(tangent).into(), normal.into())
}

#[inline]
pub(crate) fn hash(a: u32, b: u32) -> u32 {
    xxhash_rust::xxh3::xxh3_64(&(u64::from(a) << 32 | u64::from(b)).to_le_bytes()) as u32
}

/// The top bits of a word as a number from 0 to just under 1.
#[inline]
pub(crate) fn unit(bits: u32) -> f32 {
    (bits >> 8) as f32 / (1 << 24) as f32
}
