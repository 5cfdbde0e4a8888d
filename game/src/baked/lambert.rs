//! The Lambert material.

use duskline_baked::{to_linear, to_srgb};
use fyrox::{
    core::{algebra::Vector2, color::Color},
    graphics::gpu_program::{SamplerFallback, ShaderPropertyKind, ShaderResourceKind},
    material::{Material, MaterialProperty, MaterialResource, shader::ShaderDefinition},
    resource::texture::TextureResource,
};
use glam::Vec3;

use crate::convert::ToGlam;

/// A matte material: `albedo * (direct light * shadow * max(0, N.L) + indirect light)`, and a glow.
///
/// ```
/// use duskline::baked::Lambert;
/// use fyrox::core::color::Color;
///
/// let panel = Lambert::new(Color::WHITE).with_glow(Color::opaque(80, 200, 255), 12.0).build();
/// assert_eq!(Lambert::nearest_to(&panel).glow_strength, 12.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Lambert {
    /// The albedo, in sRGB.
    pub color: Color,
    /// Multiplies the albedo. Where alpha is under a half, nothing is drawn.
    pub texture: Option<TextureResource>,
    /// Multiplies the texture coordinates.
    pub tiling: Vector2<f32>,
    /// The colour of the light that it gives off.
    pub glow_color: Color,
    /// Multiplies the glow. It looks no brighter past 1, but it lights the bake with all of it.
    pub glow_strength: f32,
    /// Multiplies the glow's colour.
    pub glow_texture: Option<TextureResource>,
}

impl Lambert {
    /// A plain colour.
    pub fn new(color: Color) -> Self {
        Self {
            color,
            texture: None,
            tiling: Vector2::repeat(1.0),
            glow_color: Color::WHITE,
            glow_strength: 0.0,
            glow_texture: None,
        }
    }

    /// Sets the texture.
    pub fn with_texture(self, texture: TextureResource) -> Self {
        let texture = Some(texture);
        Self { texture, ..self }
    }

    /// Makes it glow.
    pub fn with_glow(self, glow_color: Color, glow_strength: f32) -> Self {
        Self {
            glow_color,
            glow_strength,
            ..self
        }
    }

    /// Makes it glow with this radiance, in linear RGB.
    pub fn with_radiance(self, radiance: Vec3) -> Self {
        let peak = radiance.max_element();
        if peak > 0.0 {
            let [r, g, b] = to_srgb(radiance / peak);
            self.with_glow(Color::opaque(r, g, b), peak)
        } else {
            self.with_glow(Color::WHITE, 0.0)
        }
    }

    /// A new material, which is saved inside the scene.
    pub fn build(self) -> MaterialResource {
        let mut material = Material::from_shader(duskline_shaders::LAMBERT.resource());
        material.set_property("diffuseColor", self.color);
        material.set_property("texCoordScale", self.tiling);
        material.set_property("glowColor", self.glow_color);
        material.set_property("glowStrength", self.glow_strength);
        material.bind("diffuseTexture", self.texture);
        material.bind("glowTexture", self.glow_texture);
        MaterialResource::new_embedded(material)
    }

    /// Whether `material` is a Lambert material.
    pub fn is(material: &MaterialResource) -> bool {
        let shader = material.state().data_ref().map(|it| it.shader().clone());
        shader.is_some_and(|shader| shader == duskline_shaders::LAMBERT.resource())
    }

    /// What any material looks like without its gloss, which is how the baker sees it. It reads
    /// the names that this material and Fyrox's standard and glTF ones use. Others are mid grey.
    pub fn nearest_to(material: &MaterialResource) -> Self {
        let grey = Self::new(Color::opaque(188, 188, 188));
        let state = material.state();
        let Some(material) = state.data_ref() else {
            return grey;
        };
        let shader = material.shader().state();
        let Some(shader) = shader.data_ref() else {
            return grey;
        };
        let values = Values(material, &shader.definition);
        let Some((texture, is_black)) = values.texture("diffuseTexture") else {
            return grey;
        };
        let mut look = Self::new(Color::WHITE);
        if is_black {
            look.color = Color::BLACK;
        } else if let Some(MaterialProperty::Color(color)) = values.property("diffuseColor") {
            look.color = color;
        }
        if let Some(MaterialProperty::Vector2(tiling)) = values.property("texCoordScale") {
            look.tiling = tiling;
        }
        look.texture = texture;

        if let Some(MaterialProperty::Color(color)) = values.property("glowColor")
            && let Some(MaterialProperty::Float(strength)) = values.property("glowStrength")
        {
            look.glow_texture = material.texture("glowTexture");
            look.with_glow(color, strength)
        } else if let Some((texture, false)) = values.texture("emissionTexture")
            && let Some(MaterialProperty::Vector3(strength)) = values.property("emissionStrength")
        {
            // The engine multiplies emission by albedo.
            let albedo = to_linear([look.color.r, look.color.g, look.color.b]);
            look.glow_texture = texture.or(look.texture.clone());
            look.with_radiance(strength.to_glam() * albedo)
        } else {
            look
        }
    }
}

/// A material's values, with its shader's defaults for those that it leaves out.
struct Values<'a>(&'a Material, &'a ShaderDefinition);

impl Values<'_> {
    fn resource(&self, name: &str) -> Option<&ShaderResourceKind> {
        let mut resources = self.1.resources.iter();
        Some(&resources.find(|it| it.name.as_str() == name)?.kind)
    }

    /// The texture, and whether the shader reads black for want of one.
    fn texture(&self, name: &str) -> Option<(Option<TextureResource>, bool)> {
        let ShaderResourceKind::Texture { fallback, .. } = self.resource(name)? else {
            return None;
        };
        let texture = self.0.texture(name);
        let is_black = texture.is_none() && *fallback == SamplerFallback::Black;
        Some((texture, is_black))
    }

    fn property(&self, name: &str) -> Option<MaterialProperty> {
        let ShaderResourceKind::PropertyGroup(declared) = self.resource("properties")? else {
            return None;
        };
        let default = &declared.iter().find(|it| it.name.as_str() == name)?.kind;
        let group = self.0.property_group_ref("properties");
        let own = group.and_then(|group| group.property_ref(name)).cloned();
        own.or(match *default {
            ShaderPropertyKind::Float { value } => Some(value.into()),
            ShaderPropertyKind::Vector2 { value } => Some(value.into()),
            ShaderPropertyKind::Vector3 { value } => Some(value.into()),
            ShaderPropertyKind::Color { r, g, b, a } => Some(Color::from_rgba(r, g, b, a).into()),
            _ => None,
        })
    }
}
