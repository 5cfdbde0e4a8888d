//! Colours, materials, and the textures that several levels use.

use super::textures;
use crate::{Result, assets::Assets};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
    },
    material::{Material, MaterialResource},
    resource::texture::{PURE_COLOR, TextureResource},
};

pub struct Textures {
    pub plates: TextureResource,
    pub tiles: TextureResource,
    pub tread: TextureResource,
    pub panels: TextureResource,
    pub hazard: TextureResource,
    pub leaves: TextureResource,
    pub display: TextureResource,
    pub indicators: TextureResource,
    pub stars: TextureResource,
}

impl Textures {
    pub fn write(assets: &Assets) -> Result<Self> {
        let texture = |name, size, formula| assets.texture(name, &textures::draw(size, formula));
        Ok(Self {
            plates: texture("plates", 256, textures::plates)?,
            tiles: texture("tiles", 256, textures::tiles)?,
            tread: texture("tread", 256, textures::tread)?,
            panels: texture("panels", 128, textures::panels)?,
            hazard: texture("hazard", 256, textures::hazard)?,
            leaves: texture("leaves", 128, textures::leaves)?,
            display: texture("display", 64, textures::display)?,
            indicators: texture("indicators", 64, textures::indicators)?,
            stars: texture("stars", 512, textures::stars)?,
        })
    }
}

pub fn color(rgb: u32) -> Color {
    let [_, r, g, b] = rgb.to_be_bytes();
    Color::opaque(r, g, b)
}

pub fn paint(rgb: u32) -> MaterialResource {
    let mut material = Material::standard();
    material.set_property("diffuseColor", color(rgb));
    MaterialResource::new_embedded(material)
}

pub fn patterned(rgb: u32, texture: &TextureResource, repeats: f32) -> MaterialResource {
    let material = paint(rgb);
    material.data_ref().bind("diffuseTexture", texture.clone());
    material
        .data_ref()
        .set_property("texCoordScale", Vector2::repeat(repeats));
    material
}

/// Makes a material shine in its own colour. The bake takes it as a light of that strength.
pub fn glowing(material: MaterialResource, strength: f32) -> MaterialResource {
    material
        .data_ref()
        .bind("emissionTexture", PURE_COLOR.resource());
    material
        .data_ref()
        .set_property("emissionStrength", Vector3::repeat(strength));
    material
}

/// For a 2D rectangle.
pub fn flat(texture: TextureResource) -> MaterialResource {
    let mut material = Material::standard_2d();
    material.bind("diffuseTexture", texture);
    MaterialResource::new_embedded(material)
}
