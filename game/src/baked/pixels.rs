//! Colours read from Fyrox's textures on the CPU.

use duskline_baked::{to_linear, to_srgb};
use fyrox::resource::texture::{Texture, TexturePixelKind as Kind};
use glam::{UVec2, Vec3};

/// Linear colours as the bytes of an opaque sRGB image.
pub fn to_srgba_bytes(colours: &[Vec3]) -> Vec<u8> {
    let opaque = |[r, g, b]: [u8; 3]| [r, g, b, u8::MAX];
    colours.iter().flat_map(|&it| opaque(to_srgb(it))).collect()
}

/// The linear colours of a texture, row by row, shrunk to at most `side` each way. `None` for a
/// format that holds no colours.
pub fn thumbnail(texture: &Texture, side: u32) -> Option<(UVec2, Vec<Vec3>)> {
    const TAPS: u32 = 3;
    let full = texture.kind().rectangle_size()?;
    let full = UVec2::new(full.x, full.y);
    let size = full.min(UVec2::splat(side));
    let taps = if size == full { 1 } else { TAPS };
    let grid =
        |size: UVec2| (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y)));
    let mean = |cell: UVec2| {
        let colours = grid(UVec2::splat(taps)).map(|tap| {
            let at = (2 * (cell * taps + tap) + 1) * full / (2 * size * taps);
            texel(texture, full.x as usize, at.x as usize, at.y as usize).map(to_linear)
        });
        Some(colours.sum::<Option<Vec3>>()? / (taps * taps) as f32)
    };
    Some((size, grid(size).map(mean).collect::<Option<_>>()?))
}

/// The mean bytes of the top `share` of a texture, from a few of its texels.
pub(super) fn mean_srgb(texture: &Texture, share: f32) -> Option<Vec3> {
    const TAPS: usize = 6;
    let size = texture.kind().rectangle_size()?;
    let place = |tap: usize, length: f32| ((tap as f32 + 0.5) / TAPS as f32 * length) as usize;
    let taps = (0..TAPS * TAPS).map(|tap| {
        let (x, y) = (
            place(tap % TAPS, size.x as f32),
            place(tap / TAPS, size.y as f32 * share),
        );
        Some(Vec3::from_array(
            texel(texture, size.x as usize, x, y)?.map(f32::from),
        ))
    });
    Some(taps.sum::<Option<Vec3>>()? / (TAPS * TAPS) as f32)
}

fn texel(texture: &Texture, width: usize, x: usize, y: usize) -> Option<[u8; 3]> {
    let kind = texture.pixel_kind();
    let block = |length: usize| {
        let start = (y / 4 * width.div_ceil(4) + x / 4) * length;
        let colours = texture.data().get(start + length - 8..start + length)?;
        Some(block_texel(colours, x % 4, y % 4))
    };
    let bytes = || {
        let length = kind.size_in_bytes()?;
        texture
            .data()
            .get((y * width + x) * length..)?
            .get(..length)
    };
    let pick = |places: [usize; 3]| bytes().map(|bytes| places.map(|place| bytes[place]));
    match kind {
        Kind::RGB8 | Kind::RGBA8 | Kind::SRGB8 | Kind::SRGBA8 => pick([0, 1, 2]),
        Kind::BGR8 | Kind::BGRA8 => pick([2, 1, 0]),
        Kind::RGB16 | Kind::RGBA16 => pick([1, 3, 5]),
        Kind::R8 | Kind::Luminance8 | Kind::LuminanceAlpha8 => pick([0; 3]),
        Kind::R16 | Kind::Luminance16 | Kind::LuminanceAlpha16 => pick([1; 3]),
        Kind::DXT1RGB | Kind::DXT1RGBA => block(8),
        Kind::DXT3RGBA | Kind::DXT5RGBA => block(16),
        _ => None,
    }
}

/// One texel of a DXT colour block: two RGB565 ends, then two bits for each texel.
fn block_texel(block: &[u8], x: usize, y: usize) -> [u8; 3] {
    let end = |at: usize| {
        let bits = u16::from_le_bytes([block[at], block[at + 1]]);
        Vec3::from_array([bits >> 11, bits >> 5 & 63, bits & 31].map(f32::from))
            / Vec3::new(31.0, 63.0, 31.0)
    };
    let along = [0.0, 1.0, 1.0 / 3.0, 2.0 / 3.0][usize::from(block[4 + y] >> (2 * x) & 3)];
    let colour = end(0).lerp(end(2), along) * 255.0;
    colour.round().to_array().map(|v| v as u8)
}

#[cfg(test)]
mod tests {
    use fyrox::resource::texture::{CompressionOptions, TextureImportOptions};

    use super::*;

    #[test]
    fn a_compressed_texture_gives_the_colours_of_a_plain_one() {
        let image = image::RgbImage::from_fn(64, 64, |x, _| match x < 32 {
            true => image::Rgb([200, 40, 40]),
            false => image::Rgb([40, 40, 200]),
        });
        let mut png = std::io::Cursor::new(Vec::new());
        image.write_to(&mut png, image::ImageFormat::Png).unwrap();
        for compression in [
            CompressionOptions::NoCompression,
            CompressionOptions::Speed,
            CompressionOptions::Quality,
        ] {
            let options = TextureImportOptions::default().with_compression(compression);
            let texture = Texture::load_from_memory(png.get_ref(), options).unwrap();
            let (_, colours) = thumbnail(&texture, 2).unwrap();
            assert!(colours[0].abs_diff_eq(to_linear([200, 40, 40]), 0.05));
            assert!(colours[1].abs_diff_eq(to_linear([40, 40, 200]), 0.05));
        }
    }
}
