//! glTF materials as Fyrox materials, with their textures as files in the project.

use std::{collections::HashMap, io, sync::Arc};

use duskline::{baked::Lambert, convert::ToFyrox};
use duskline_bake::gltf::Appearance;
use duskline_baked::to_srgb;
use fyrox::{
    asset::manager::ResourceManager,
    core::{color::Color, futures::executor::block_on},
    material::{Material, MaterialResource},
    resource::{gltf::material::GLTF_SHADER, texture::TextureResource},
};

use xxhash_rust::xxh3::xxh3_64;

use crate::resources::{name_by_contents, slug, write_resource};

/// Makes each material and texture of a file once.
pub(super) struct Materials<'a> {
    resources: &'a ResourceManager,
    /// Starts each texture file's name.
    level: String,
    materials: HashMap<Option<usize>, (MaterialResource, u64)>,
    textures: HashMap<*const u8, (TextureResource, u64)>,
}

/// Whether it is see-through, and so belongs on Fyrox's forward path.
pub(super) fn is_glass(appearance: &Appearance) -> bool {
    appearance.blends && appearance.alpha < 1.0
}

impl<'a> Materials<'a> {
    pub fn new(resources: &'a ResourceManager, level: &str) -> Self {
        Self {
            resources,
            level: slug(level),
            materials: HashMap::new(),
            textures: HashMap::new(),
        }
    }

    /// The material, and a hash of what it was made from.
    pub fn get(
        &mut self,
        base: &duskline_bake::Material,
        appearance: &Appearance,
    ) -> io::Result<(MaterialResource, u64)> {
        if let Some(known) = self.materials.get(&appearance.material) {
            return Ok(known.clone());
        }
        let numbers = [
            base.albedo,
            base.emission,
            [appearance.alpha, appearance.metallic, appearance.roughness].into(),
        ];
        let mut hashes = vec![
            xxh3_64(bytemuck::cast_slice(&numbers)),
            appearance.blends.into(),
        ];
        let mut texture = |image: &Option<Arc<[u8]>>| {
            let found = image
                .as_ref()
                .map(|image| self.texture(image))
                .transpose()?;
            hashes.push(found.as_ref().map_or(0, |(_, hash)| *hash));
            io::Result::Ok(found.map(|(texture, _)| texture))
        };
        let [r, g, b] = to_srgb(base.albedo);
        let look = Lambert {
            texture: texture(&appearance.albedo_image)?,
            glow_texture: texture(&appearance.emission_image)?,
            ..Lambert::new(Color::opaque(r, g, b)).with_radiance(base.emission)
        };
        let (normals, metal) = (
            texture(&appearance.normal_image)?,
            texture(&appearance.metal_image)?,
        );

        let is_matte = appearance.metallic == 0.0
            && appearance.roughness >= 0.5
            && normals.is_none()
            && metal.is_none();
        // Only the Lambert material glows on a dark albedo.
        let is_lamp = look.glow_strength > 0.0 && look.glow_texture.is_none();
        let material = if (is_matte || is_lamp) && !is_glass(appearance) {
            look.build()
        } else {
            let alpha = if is_glass(appearance) {
                (appearance.alpha * 255.0) as u8
            } else {
                u8::MAX
            };
            let mut material = Material::from_shader(GLTF_SHADER.resource());
            material.set_property("diffuseColor", look.color.with_new_alpha(alpha));
            material.set_property("emissionStrength", base.emission.to_fyrox());
            material.set_property("metallicFactor", appearance.metallic);
            material.set_property("roughnessFactor", appearance.roughness);
            material.bind("diffuseTexture", look.texture);
            material.bind("emissionTexture", look.glow_texture);
            material.bind("normalTexture", normals);
            material.bind("metallicRoughnessTexture", metal);
            MaterialResource::new_embedded(material)
        };
        let made = (material, xxh3_64(bytemuck::cast_slice(&hashes)));
        self.materials.insert(appearance.material, made.clone());
        Ok(made)
    }

    /// Inside the scene, a texture would be saved as uncompressed text.
    fn texture(&mut self, image: &Arc<[u8]>) -> io::Result<(TextureResource, u64)> {
        if let Some(known) = self.textures.get(&image.as_ptr()) {
            return Ok(known.clone());
        }
        let hash = xxh3_64(image);
        let extension = if image.starts_with(b"\x89PNG") {
            "png"
        } else {
            "jpg"
        };
        let (path, uuid) =
            name_by_contents(self.resources, "textures", (&self.level, extension), image);
        let failed =
            |why: String| io::Error::other(format!("Texture \"{}\": {why}.", path.display()));
        write_resource(self.resources, &path, uuid, image)
            .map_err(|error| failed(error.to_string()))?;
        // Waiting lets a bake that follows at once see the texture.
        let texture =
            block_on(self.resources.request(&path)).map_err(|error| failed(error.to_string()))?;
        self.textures
            .insert(image.as_ptr(), (texture.clone(), hash));
        Ok((texture, hash))
    }
}
