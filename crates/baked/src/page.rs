//! One image of the atlas.

use glam::{Vec2, Vec3};
use half::f16;

/// One HDR image of the atlas. Row 0 is v = 0, and texel centres lie at half-integers.
#[derive(Clone, PartialEq)]
pub struct Page {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) texels: Vec<[f16; 3]>,
}

impl Page {
    /// Makes a page from its texels, row by row. Light is clamped to what a half float holds.
    ///
    /// # Panics
    /// If there are not `width * height` texels, or none.
    pub fn new(width: u32, height: u32, texels: impl IntoIterator<Item = Vec3>) -> Self {
        let texels: Vec<_> = texels.into_iter().map(to_halves).collect();
        assert!(!texels.is_empty() && texels.len() == width as usize * height as usize);
        Self {
            width,
            height,
            texels,
        }
    }

    /// The width in texels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in texels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The texels as tightly packed RGB half floats, ready for an `RGB16F` texture.
    pub fn as_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.texels)
    }

    /// The light of one texel. Coordinates past the edge are clamped.
    pub fn texel(&self, x: u32, y: u32) -> Vec3 {
        let (x, y) = (x.min(self.width - 1), y.min(self.height - 1));
        from_halves(self.texels[y as usize * self.width as usize + x as usize])
    }

    /// The light at `uv`, filtered as a GPU does it: bilinear, clamped to the edge.
    pub fn sample(&self, uv: Vec2) -> Vec3 {
        let size = Vec2::new(self.width as f32, self.height as f32);
        let at = (uv * size - 0.5).max(Vec2::ZERO).min(size);
        let (x, y, weight) = (at.x as u32, at.y as u32, at.fract());
        let row = |y| self.texel(x, y).lerp(self.texel(x + 1, y), weight.x);
        row(y).lerp(row(y + 1), weight.y)
    }
}

impl std::fmt::Debug for Page {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Page({}x{})", self.width, self.height)
    }
}

pub(crate) fn to_halves(light: Vec3) -> [f16; 3] {
    let half = |v: f32| {
        if v > 0.0 {
            f16::from_f32(v.min(65504.0))
        } else {
            f16::ZERO
        }
    };
    light.to_array().map(half)
}

pub(crate) fn from_halves(light: [f16; 3]) -> Vec3 {
    Vec3::from_array(light.map(f16::to_f32))
}
