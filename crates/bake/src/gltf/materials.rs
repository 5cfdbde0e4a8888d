//! glTF materials and their textures.

use std::{collections::HashMap, path::Path, sync::Arc};

use ::gltf::{buffer, image, texture};
use glam::{Affine2, Vec2, Vec3};

use super::read::read_uri;
use crate::{Material, Texture};

/// Converts materials, decoding each image once.
pub(super) struct Materials<'a> {
    scene: &'a Path,
    buffers: &'a [buffer::Data],
    images: HashMap<usize, Arc<Texture>>,
}

impl<'a> Materials<'a> {
    pub fn new(scene: &'a Path, buffers: &'a [buffer::Data]) -> Self {
        Self {
            scene,
            buffers,
            images: HashMap::new(),
        }
    }

    pub fn convert(&mut self, source: &::gltf::Material) -> Result<Material, String> {
        let pbr = source.pbr_metallic_roughness();
        let mut texture = |info: Option<texture::Info>| {
            info.map(|info| self.image(info.texture().source()))
                .transpose()
        };
        Ok(Material {
            albedo: Vec3::from_slice(&pbr.base_color_factor()),
            albedo_texture: texture(pbr.base_color_texture())?,
            emission: Vec3::from(source.emissive_factor())
                * source.emissive_strength().unwrap_or(1.0),
            emission_texture: texture(source.emissive_texture())?,
            two_sided: source.double_sided(),
        })
    }

    /// An image's file.
    pub fn bytes(&self, image: &image::Image) -> Result<Vec<u8>, String> {
        Ok(match image.source() {
            image::Source::Uri { uri, .. } => read_uri(self.scene, uri)?,
            image::Source::View { view, .. } => {
                self.buffers[view.buffer().index()][view.offset()..][..view.length()].to_vec()
            }
        })
    }

    fn image(&mut self, image: image::Image) -> Result<Arc<Texture>, String> {
        if let Some(texture) = self.images.get(&image.index()) {
            return Ok(texture.clone());
        }
        let bytes = self.bytes(&image)?;
        let name = image
            .name()
            .map_or_else(|| image.index().to_string(), |name| format!("\"{name}\""));
        let broken = |why: String| {
            format!("has an image, {name}, that cannot be read: {why}. Export it as PNG or JPEG.")
        };
        let pixels = ::image::load_from_memory(&bytes)
            .map_err(|e| broken(e.to_string()))?
            .into_rgba8();
        let texture = Texture::from_srgba8(pixels.width(), pixels.height(), pixels.into_raw());
        let texture = Arc::new(texture.ok_or_else(|| broken("it is empty".into()))?);
        self.images.insert(image.index(), texture.clone());
        Ok(texture)
    }
}

/// The UV set that a material's textures read, and the transform that they apply to it.
pub(super) fn texture_mapping(material: &::gltf::Material) -> (u32, Affine2) {
    let info = material
        .pbr_metallic_roughness()
        .base_color_texture()
        .or(material.emissive_texture());
    let set = info.as_ref().map_or(0, texture::Info::tex_coord);
    match info.as_ref().and_then(texture::Info::texture_transform) {
        Some(t) => (
            t.tex_coord().unwrap_or(set),
            Affine2::from_scale_angle_translation(
                Vec2::from(t.scale()),
                -t.rotation(),
                Vec2::from(t.offset()),
            ),
        ),
        None => (set, Affine2::IDENTITY),
    }
}
