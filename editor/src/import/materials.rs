//! glTF materials as Fyrox materials, with their textures as files in the project.

use std::{collections::HashMap, io, path::PathBuf, sync::Arc};

use duskline::{baked::Lambert, convert::ToFyrox};
use duskline_bake::gltf::Finish;
use duskline_baked::to_srgb;
use fyrox::{
    asset::manager::ResourceManager,
    core::{Uuid, color::Color, futures::executor::block_on},
    material::{Material, MaterialResource},
    resource::{gltf::material::GLTF_SHADER, texture::TextureResource},
};

use crate::bake::store::{data_folder, hash_of, slug, write_resource};

/// Makes each material and texture of a file once.
pub(super) struct Materials<'a> {
    resources: &'a ResourceManager,
    /// Starts each texture file's name.
    level: String,
    materials: HashMap<Option<usize>, (MaterialResource, u64)>,
    textures: HashMap<*const u8, (TextureResource, u64)>,
}

/// Whether it is see-through, and so belongs on Fyrox's forward path.
pub(super) fn is_glass(finish: &Finish) -> bool {
    finish.blends && finish.alpha < 1.0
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
        finish: &Finish,
    ) -> io::Result<(MaterialResource, u64)> {
        if let Some(known) = self.materials.get(&finish.material) {
            return Ok(known.clone());
        }
        let numbers = [
            base.albedo,
            base.emission,
            [finish.alpha, finish.metallic, finish.roughness].into(),
        ];
        let mut hashes = vec![
            hash_of(bytemuck::cast_slice(&numbers)),
            finish.blends.into(),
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
            texture: texture(&finish.albedo_image)?,
            glow_texture: texture(&finish.emission_image)?,
            ..Lambert::new(Color::opaque(r, g, b)).with_radiance(base.emission)
        };
        let (normals, metal) = (
            texture(&finish.normal_image)?,
            texture(&finish.metal_image)?,
        );

        let is_matte = finish.metallic == 0.0
            && finish.roughness >= 0.5
            && normals.is_none()
            && metal.is_none();
        // Only the Lambert material glows on a dark albedo.
        let is_lamp = look.glow_strength > 0.0 && look.glow_texture.is_none();
        let material = if (is_matte || is_lamp) && !is_glass(finish) {
            look.build()
        } else {
            let alpha = if is_glass(finish) {
                (finish.alpha * 255.0) as u8
            } else {
                u8::MAX
            };
            let mut material = Material::from_shader(GLTF_SHADER.resource());
            material.set_property("diffuseColor", look.color.with_new_alpha(alpha));
            material.set_property("emissionStrength", base.emission.to_fyrox());
            material.set_property("metallicFactor", finish.metallic);
            material.set_property("roughnessFactor", finish.roughness);
            material.bind("diffuseTexture", look.texture);
            material.bind("emissionTexture", look.glow_texture);
            material.bind("normalTexture", normals);
            material.bind("metallicRoughnessTexture", metal);
            MaterialResource::new_embedded(material)
        };
        let made = (material, hash_of(bytemuck::cast_slice(&hashes)));
        self.materials.insert(finish.material, made.clone());
        Ok(made)
    }

    /// Inside the scene, a texture would be saved as uncompressed text.
    fn texture(&mut self, image: &Arc<[u8]>) -> io::Result<(TextureResource, u64)> {
        if let Some(known) = self.textures.get(&image.as_ptr()) {
            return Ok(known.clone());
        }
        let hash = hash_of(image);
        let extension = if image.starts_with(b"\x89PNG") {
            "png"
        } else {
            "jpg"
        };
        let name = format!("{}-{:08x}.{extension}", self.level, hash as u32);
        let uuid = Uuid::from_u64_pair(hash, hash_of(name.as_bytes()));
        let path: PathBuf = data_folder(self.resources).join("textures").join(name);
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
