//! Builds the materials and shaders that result from layering wraps round a user's material.

use std::{iter, sync::Arc};

use fyrox::{
    asset::untyped::ResourceKind,
    core::{Uuid, sparse::AtomicIndex},
    fxhash::FxHashMap,
    graphics::gpu_program::{ShaderResourceDefinition, ShaderResourceKind},
    material::{
        Material, MaterialResource,
        shader::{Shader, ShaderDefinition, ShaderResource},
    },
    scene::tilemap::tileset::{TileSetPageSource, TileSetResource},
};

/// Frames for which an unused material is kept, in case its node comes back into sight.
const KEEP_FRAMES: u64 = 64;

/// Makes wrapped materials, and keeps them in step with what they are made from.
#[derive(Default)]
pub(super) struct Tailor {
    frame: u64,
    /// By the keys of the source and its wraps.
    materials: FxHashMap<Vec<u64>, Wrapped>,
    /// By the addresses of the parts' cache indices, which a reloaded shader gets anew.
    shaders: FxHashMap<Vec<usize>, WrappedShader>,
    material_key: Vec<u64>,
    shader_key: Vec<usize>,
}

struct Wrapped {
    material: MaterialResource,
    frame: u64,
}

struct WrappedShader {
    shader: ShaderResource,
    /// Keeps the addresses in the key from being used again.
    _parts: Vec<Arc<AtomicIndex>>,
}

impl Tailor {
    pub(super) fn start_frame(&mut self) {
        self.frame += 1;
        if self.frame.is_multiple_of(KEEP_FRAMES) {
            self.materials
                .retain(|_, it| it.frame + KEEP_FRAMES >= self.frame);
        }
    }

    /// `source` inside `wraps`, or `None` while it is not loaded, when it is not drawn either.
    /// Nodes that share all of these share the result, so the engine still batches them.
    pub(super) fn wrapped<'a>(
        &mut self,
        source: &'a MaterialResource,
        wraps: impl Iterator<Item = &'a MaterialResource> + Clone,
    ) -> Option<MaterialResource> {
        let parts = iter::once(source).chain(wraps);
        self.material_key.clear();
        self.material_key
            .extend(parts.clone().map(|part| part.key()));
        if let Some(known) = self.materials.get(&self.material_key)
            && known.frame == self.frame
        {
            return Some(known.material.clone());
        }

        // Materials have no change counter, so each frame copies their bindings afresh.
        let mut fresh = Material::from_shader(self.shader(parts.clone())?);
        for part in parts {
            for (name, binding) in part.data_ref().as_loaded_ref()?.bindings() {
                fresh.bind(name.clone(), binding.clone());
            }
        }
        if let Some(known) = self.materials.get_mut(&self.material_key) {
            *known.material.data_ref() = fresh;
            known.frame = self.frame;
            return Some(known.material.clone());
        }
        let material = MaterialResource::new_embedded(fresh);
        let wrapped = Wrapped {
            material: material.clone(),
            frame: self.frame,
        };
        self.materials.insert(self.material_key.clone(), wrapped);
        Some(material)
    }

    /// A copy of a tile set with every material inside `wraps`. Other maps may share the original.
    pub(super) fn wrapped_tiles<'a>(
        &mut self,
        source: &TileSetResource,
        wraps: impl Iterator<Item = &'a MaterialResource> + Clone,
    ) -> Option<TileSetResource> {
        let wraps: Vec<_> = wraps.collect();
        let mut set = source.data_ref().as_loaded_ref()?.clone();
        let mut wrap = |material: &mut MaterialResource| {
            if let Some(wrapped) = self.wrapped(material, wraps.iter().copied()) {
                *material = wrapped;
            }
        };
        for page in set.pages.values_mut() {
            match &mut page.source {
                TileSetPageSource::Atlas(atlas) => wrap(&mut atlas.material),
                TileSetPageSource::Freeform(tiles) => tiles
                    .values_mut()
                    .for_each(|tile| wrap(&mut tile.material_bounds.material)),
                TileSetPageSource::Transform(_) | TileSetPageSource::Animation(_) => {}
            }
        }
        Some(TileSetResource::new_embedded(set))
    }

    fn shader<'a>(
        &mut self,
        parts: impl Iterator<Item = &'a MaterialResource> + Clone,
    ) -> Option<ShaderResource> {
        self.shader_key.clear();
        for part in parts.clone() {
            let address = with_shader(part, |shader| Arc::as_ptr(&shader.cache_index).addr())?;
            self.shader_key.push(address);
        }
        if let Some(known) = self.shaders.get(&self.shader_key) {
            return Some(known.shader.clone());
        }

        let shaders: Vec<Shader> = parts
            .map(|part| with_shader(part, Shader::clone))
            .collect::<Option<_>>()?;
        let mut definition = shaders[0].definition.clone();
        let position = duskline_shaders::POSITION_WRAP.resource();
        let position = position.data_ref().definition.clone();
        let wraps = iter::once(&position).chain(shaders[1..].iter().map(|it| &it.definition));
        for (depth, wrap) in wraps.enumerate() {
            add_wrap(&mut definition, wrap, depth);
        }
        let shader = Shader {
            definition,
            // A cloned index would share the source's compiled program.
            cache_index: Arc::default(),
        };
        let shader = ShaderResource::new_ok(Uuid::new_v4(), ResourceKind::Embedded, shader);
        let wrapped = WrappedShader {
            shader: shader.clone(),
            _parts: shaders.into_iter().map(|it| it.cache_index).collect(),
        };
        self.shaders.insert(self.shader_key.clone(), wrapped);
        Some(shader)
    }
}

fn with_shader<R>(material: &MaterialResource, read: impl FnOnce(&Shader) -> R) -> Option<R> {
    let material = material.data_ref();
    let shader = material.as_loaded_ref()?.shader().data_ref();
    shader.as_loaded_ref().map(read)
}

fn add_wrap(host: &mut ShaderDefinition, wrap: &ShaderDefinition, depth: usize) {
    host.name = format!("{}+{}", host.name, wrap.name);
    for resource in &wrap.resources {
        if host
            .resources
            .iter()
            .all(|known| known.name != resource.name)
        {
            // Textures and property groups are numbered apart.
            let is_texture = |it: &ShaderResourceDefinition| {
                matches!(it.kind, ShaderResourceKind::Texture { .. })
            };
            let taken = host
                .resources
                .iter()
                .filter(|known| is_texture(known) == is_texture(resource));
            let binding = taken.map(|known| known.binding + 1).max().unwrap_or(0);
            host.resources.push(ShaderResourceDefinition {
                binding,
                ..resource.clone()
            });
        }
    }
    for pass in &mut host.passes {
        let named = |name: &str| wrap.passes.iter().find(|outer| outer.name == name);
        if let Some(outer) = named(&pass.name).or_else(|| named("*")) {
            add_code(&mut pass.vertex_shader, &outer.vertex_shader, depth);
            add_code(&mut pass.fragment_shader, &outer.fragment_shader, depth);
        }
    }
}

/// Renames the last `main` of `inner`, and appends `outer`, which knows it as `wrapped`.
fn add_code(inner: &mut String, outer: &str, depth: usize) {
    const LAST_MAIN: &str = "/* the outermost main */";
    if outer.trim().is_empty() {
        return;
    }
    let name = format!("dusklineMain{depth}");
    let rename = format!("\n#define main {name}\n");
    match inner.rfind(LAST_MAIN) {
        Some(at) => inner.replace_range(at..at + LAST_MAIN.len(), &rename),
        None => inner.insert_str(0, &rename),
    }
    *inner +=
        &format!("\n#undef main\n#undef wrapped\n#define wrapped {name}\n{LAST_MAIN}\n{outer}\n");
}
