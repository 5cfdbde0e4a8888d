//! Colour textures.

use duskline_baked::to_linear;
use glam::{Vec2, Vec3};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// An 8-bit sRGB image that repeats. Row 0 is v = 0.
#[derive(Clone, PartialEq)]
pub struct Texture {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
    pub(crate) hash: u64,
    pub(crate) mean: Vec3,
}

impl Texture {
    /// Takes four bytes for each pixel, row by row. The baker does not read alpha.
    /// `None` if the image is empty or the length does not match.
    pub fn from_srgba8(width: u32, height: u32, rgba: Vec<u8>) -> Option<Self> {
        let count = u64::from(width) * u64::from(height);
        (count > 0 && count.checked_mul(4) == Some(rgba.len() as u64)).then(|| {
            let sum: glam::DVec3 = rgba.chunks(4).map(|pixel| linear(pixel).as_dvec3()).sum();
            let hash = xxh3_64_with_seed(&rgba, width.into());
            Self {
                width,
                height,
                rgba,
                hash,
                mean: (sum / count as f64).as_vec3(),
            }
        })
    }

    /// The linear colour of the pixel at `uv`.
    pub(crate) fn sample(&self, uv: Vec2) -> Vec3 {
        let pixel =
            |at: f32, size: u32| (((at - at.floor()) * size as f32) as u32).min(size - 1) as usize;
        linear(
            &self.rgba
                [4 * (pixel(uv.y, self.height) * self.width as usize + pixel(uv.x, self.width))..],
        )
    }
}

impl std::fmt::Debug for Texture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Texture({}x{})", self.width, self.height)
    }
}

fn linear(pixel: &[u8]) -> Vec3 {
    to_linear([pixel[0], pixel[1], pixel[2]])
}
