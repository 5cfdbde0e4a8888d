//! Between linear light and the bytes of an image.

use std::sync::LazyLock;

use glam::Vec3;

static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| match byte as f32 / 255.0 {
        v if v <= 0.04045 => v / 12.92,
        v => ((v + 0.055) / 1.055).powf(2.4),
    })
});

/// The linear colour of three sRGB bytes.
#[inline]
pub fn to_linear(srgb: [u8; 3]) -> Vec3 {
    Vec3::from_array(srgb.map(|byte| LINEAR[usize::from(byte)]))
}

/// The nearest sRGB colour, clamped to white.
pub fn to_srgb(linear: Vec3) -> [u8; 3] {
    linear.to_array().map(|v| {
        let encoded = match v <= 0.0031308 {
            true => 12.92 * v,
            false => 1.055 * v.powf(1.0 / 2.4) - 0.055,
        };
        (encoded * 255.0).round() as u8
    })
}
