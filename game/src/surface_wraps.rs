//! Wraps that change a material's colour, with values that differ from object to object.

use duskline_shaders::EmbeddedShader;
use fyrox::{
    material::{
        Material, MaterialProperty, MaterialPropertyGroup, MaterialResource,
        MaterialResourceBinding,
    },
    scene::node::Node,
};

use crate::stage::Wardrobe;

/// The names, as in all of Fyrox's materials, through which these wraps change a pass's result.
const NAMES: [(&str, &[&str]); 2] = [
    ("GBuffer", &["outColor", "outMaterial", "texCoord"]),
    ("Forward", &["FragColor"]),
];

/// Wraps of one shader. They are reused from frame to frame, as the wardrobe asks.
#[derive(Default)]
pub(crate) struct SurfaceWraps {
    wraps: Vec<MaterialResource>,
    used: usize,
}

impl SurfaceWraps {
    pub(crate) fn start_frame(&mut self) {
        self.wraps.truncate(std::mem::take(&mut self.used));
    }

    /// A wrap not yet used in this frame, with `values` in its property group `group`.
    pub(crate) fn next<const N: usize>(
        &mut self,
        shader: &EmbeddedShader,
        group: &str,
        values: [(&str, MaterialProperty); N],
    ) -> &MaterialResource {
        if self.used == self.wraps.len() {
            let wrap = Material::from_shader(shader.resource());
            self.wraps.push(MaterialResource::new_embedded(wrap));
        }
        let mut properties = MaterialPropertyGroup::default();
        for (name, value) in values {
            properties.set_property(name, value);
        }
        let wrap = &self.wraps[self.used];
        self.used += 1;
        wrap.data_ref()
            .bind(group, MaterialResourceBinding::PropertyGroup(properties));
        wrap
    }
}

/// Wraps each of a node's materials, but for one whose shader names its outputs in a way of its
/// own, which would no longer compile.
pub(crate) fn wrap_surfaces(wardrobe: &mut Wardrobe, node: &Node, wrap: &MaterialResource) {
    let materials = (0..).map_while(|slot| Wardrobe::material(node, slot));
    for (slot, material) in materials.enumerate() {
        if has_usual_names(material) == Some(true) {
            wardrobe.wrap(node.handle(), slot, wrap);
        }
    }
}

fn has_usual_names(material: &MaterialResource) -> Option<bool> {
    let material = material.data_ref();
    let shader = material.as_loaded_ref()?.shader().data_ref();
    Some(
        shader
            .as_loaded_ref()?
            .definition
            .passes
            .iter()
            .all(|pass| {
                let needed = NAMES.iter().filter(|(name, _)| pass.name == *name);
                let mut names = needed.flat_map(|(_, names)| *names);
                names.all(|name| pass.fragment_shader.contains(name))
            }),
    )
}
