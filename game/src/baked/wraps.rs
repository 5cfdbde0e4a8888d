//! The materials that carry baked light to the shader.

use std::sync::Arc;

use duskline_baked::{Baked, Page, Probe};
use fyrox::{
    fxhash::FxHashMap,
    material::{Material, MaterialResource},
    resource::texture::{
        Texture, TextureKind, TextureMinificationFilter, TexturePixelKind, TextureResource,
        TextureWrapMode,
    },
};
use glam::Vec2;

use super::{View, mix::Mix};
use crate::convert::ToFyrox;

/// The light on one surface.
#[derive(Clone, Copy, Default)]
pub(super) struct Lighting {
    /// Its page in each bake of the mix that has a lightmap for it.
    pub pages: [Option<u32>; 2],
    /// The light from the other bakes, already weighted.
    pub probe: Probe,
    /// How much of its own glow is on.
    pub glow: f32,
}

type LightingBits = ([Option<u32>; 2], [u32; 18], u32);

/// A bake, and a texture for each of its pages.
type Atlas = (Arc<Baked>, Vec<Option<TextureResource>>);

/// Hands out one wrap for each different [`Lighting`] of a frame.
#[derive(Default)]
pub(super) struct Wraps {
    /// Handed out in order, so that a surface gets the same one on the next frame.
    pool: Vec<MaterialResource>,
    taken: FxHashMap<LightingBits, usize>,
    /// The pages of each bake of the mix.
    atlases: Vec<Option<Atlas>>,
    weights: Vec2,
    environment: f32,
    view: View,
    /// Whether each material of this frame can be wrapped.
    fits: FxHashMap<u64, bool>,
}

impl Wraps {
    /// `environment` is how bright the sky is that surfaces reflect.
    pub fn start_frame(&mut self, mix: &Mix, environment: f32) {
        self.pool.truncate(2 * self.taken.len());
        self.taken.clear();
        self.fits.clear();
        (self.environment, self.view) = (environment, mix.view);
        let mut earlier = std::mem::take(&mut self.atlases);
        for (index, share) in mix.shares.iter().enumerate() {
            self.weights[index] = share.weight;
            self.atlases.push(share.baked.as_ref().map(|baked| {
                let mut known = earlier.iter_mut();
                let known = known.find_map(|it| it.take_if(|(old, _)| Arc::ptr_eq(old, baked)));
                known.unwrap_or_else(|| (baked.clone(), baked.pages.iter().map(texture).collect()))
            }));
        }
    }

    /// Whether the wrap would compile round `material`: it uses the standard shader's names for
    /// the G-buffer.
    pub fn fit(&mut self, material: &MaterialResource) -> bool {
        let has_outputs = || {
            let shader = material.state().data_ref()?.shader().clone();
            let shader = shader.state();
            let mut passes = shader.data_ref()?.definition.passes.iter();
            let code = &passes.find(|pass| pass.name == "GBuffer")?.fragment_shader;
            let outputs = ["outColor", "outNormal", "outAmbient", "outMaterial"];
            Some(outputs.iter().all(|name| code.contains(name)))
        };
        let fits = self.fits.entry(material.key());
        *fits.or_insert_with(|| has_outputs() == Some(true))
    }

    pub fn get(&mut self, lighting: &Lighting) -> &MaterialResource {
        let Lighting { pages, probe, glow } = *lighting;
        let next = self.taken.len();
        let key = (pages, bytemuck::cast(probe.faces), glow.to_bits());
        let index = *self.taken.entry(key).or_insert(next);
        if index == self.pool.len() {
            let mut material = Material::from_shader(duskline_shaders::BAKED_LIGHT.resource());
            // Light from Fyrox's own baker would count on top of ours.
            material.bind("lightmapTexture", None::<TextureResource>);
            self.pool.push(MaterialResource::new_embedded(material));
        }
        if index == next {
            let mut material = self.pool[index].data_ref();
            let mut weights = Vec2::ZERO;
            for (side, name) in ["dusklinePageA", "dusklinePageB"].into_iter().enumerate() {
                let atlas = self.atlases.get(side).and_then(Option::as_ref);
                let page = pages[side].and_then(|page| atlas?.1.get(page as usize)?.clone());
                if page.is_some() {
                    weights[side] = self.weights[side];
                }
                material.bind(name, page);
            }
            let group = material.try_get_or_insert_property_group("dusklineBaked");
            group.set_property("probe", Vec::from(probe.faces.map(|face| face.to_fyrox())));
            group.set_property("pageWeights", weights.to_fyrox());
            group.set_property("glow", glow);
            group.set_property("environment", self.environment);
            group.set_property("view", self.view as i32);
        }
        &self.pool[index]
    }
}

fn texture(page: &Page) -> Option<TextureResource> {
    let kind = TextureKind::Rectangle {
        width: page.width(),
        height: page.height(),
    };
    let mut texture = if page.width().is_multiple_of(2) {
        Texture::from_bytes(kind, TexturePixelKind::RGB16F, page.as_bytes().into())?
    } else {
        // The engine uploads rows of half floats four bytes aligned, which these are not.
        let row = |y| (0..page.width()).map(move |x| page.texel(x, y));
        let texels: Vec<_> = (0..page.height()).flat_map(row).collect();
        Texture::from_bytes(
            kind,
            TexturePixelKind::RGB32F,
            bytemuck::cast_slice(&texels).into(),
        )?
    };
    // The defaults read mipmaps that are not there, and blend in texels from other charts.
    texture.set_minification_filter(TextureMinificationFilter::Linear);
    texture.set_anisotropy_level(1.0);
    texture.set_s_wrap_mode(TextureWrapMode::ClampToEdge);
    texture.set_t_wrap_mode(TextureWrapMode::ClampToEdge);
    Some(TextureResource::new_embedded(texture))
}
