use duskline_sight::Fog;
use fyrox::resource::texture::{
    Texture, TextureKind, TextureMinificationFilter, TexturePixelKind, TextureResource,
    TextureWrapMode,
};
use glam::Vec2;

/// Fog memory as a texture: white where explored and black elsewhere, a texel to a cell.
#[derive(Clone, Debug)]
pub struct Minimap {
    /// For an image widget or a material. Its first row lies at `min.y`.
    pub texture: TextureResource,
    /// The lower corner of what it covers, in the caster's plane.
    pub min: Vec2,
    /// The upper corner.
    pub max: Vec2,
}

impl Minimap {
    /// The most texels along a side.
    pub const MAX_SIZE: u32 = 8192;

    /// Draws `fog`; do it again when [`Fog::revision`] changes. There is no map while nothing is
    /// explored, or if it would be larger than [`Self::MAX_SIZE`].
    pub fn of(fog: &Fog) -> Option<Self> {
        let (min, max) = fog.bounds()?;
        // Whole words to a row, as the graphics API expects.
        let [width, height] = ((max - min) / fog.cell_size())
            .round()
            .as_uvec2()
            .to_array()
            .map(|it| it.min(Self::MAX_SIZE + 1).next_multiple_of(4));
        if width.max(height) > Self::MAX_SIZE {
            return None;
        }
        let mut texels = Vec::new();
        fog.write_texels(min, width as usize, height as usize, &mut texels);
        let mut texture = Texture::from_bytes(
            TextureKind::Rectangle { width, height },
            TexturePixelKind::Luminance8,
            texels,
        )?;
        texture.set_minification_filter(TextureMinificationFilter::Linear);
        texture.set_s_wrap_mode(TextureWrapMode::ClampToEdge);
        texture.set_t_wrap_mode(TextureWrapMode::ClampToEdge);
        Some(Self {
            texture: TextureResource::new_embedded(texture),
            min,
            max: min + Vec2::new(width as f32, height as f32) * fog.cell_size(),
        })
    }
}
