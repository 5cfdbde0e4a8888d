//! The parts of a glTF material that the baker has no use for, and an importer needs.

use std::{
    collections::{HashMap, hash_map::Entry},
    path::Path,
    sync::Arc,
};

use ::gltf::{Material, Texture, material::AlphaMode};

use super::{Import, materials::Materials, read::parse};

/// How one instance is drawn, beyond its [`Material`](crate::Material). Images are PNG or JPEG files.
#[derive(Clone, Debug)]
pub struct Appearance {
    /// The material's index in the file. `None` is glTF's default material.
    pub material: Option<usize>,
    /// The base colour's alpha.
    pub alpha: f32,
    /// Whether alpha blends, as glass does.
    pub blends: bool,
    /// From 0 to 1. glTF's default material, which is all metal, counts as none.
    pub metallic: f32,
    /// From 0 to 1.
    pub roughness: f32,
    /// The base colour's texture.
    pub albedo_image: Option<Arc<[u8]>>,
    /// The emission's texture.
    pub emission_image: Option<Arc<[u8]>>,
    /// The normal map.
    pub normal_image: Option<Arc<[u8]>>,
    /// Roughness in green, and metal in blue.
    pub metal_image: Option<Arc<[u8]>>,
}

pub(super) fn read(path: &Path, import: &Import) -> Result<Vec<Appearance>, String> {
    let (document, buffers) = parse(path)?;
    let files = Materials::new(path, &buffers);
    let mut appearances = Appearances::default();
    let appearance = |&(node, primitive): &(usize, usize)| {
        let mesh = document.nodes().nth(node).and_then(|node| node.mesh());
        let primitive = mesh.and_then(|mesh| mesh.primitives().nth(primitive));
        let primitive = primitive.ok_or("changed while it was read. Try again.")?;
        appearances.convert(&primitive.material(), &files)
    };
    import.sources.iter().map(appearance).collect()
}

/// Reads appearances, and each of their images once.
#[derive(Default)]
struct Appearances(HashMap<usize, Arc<[u8]>>);

impl Appearances {
    fn convert(&mut self, source: &Material, files: &Materials) -> Result<Appearance, String> {
        let mut image = |texture: Option<Texture>| {
            let Some(image) = texture.map(|texture| texture.source()) else {
                return Ok::<_, String>(None);
            };
            if let Entry::Vacant(entry) = self.0.entry(image.index()) {
                entry.insert(files.bytes(&image)?.into());
            }
            Ok(self.0.get(&image.index()).cloned())
        };
        let pbr = source.pbr_metallic_roughness();
        Ok(Appearance {
            material: source.index(),
            alpha: pbr.base_color_factor()[3],
            blends: source.alpha_mode() == AlphaMode::Blend,
            metallic: source.index().map_or(0.0, |_| pbr.metallic_factor()),
            roughness: pbr.roughness_factor(),
            albedo_image: image(pbr.base_color_texture().map(|it| it.texture()))?,
            emission_image: image(source.emissive_texture().map(|it| it.texture()))?,
            normal_image: image(source.normal_texture().map(|it| it.texture()))?,
            metal_image: image(pbr.metallic_roughness_texture().map(|it| it.texture()))?,
        })
    }
}
