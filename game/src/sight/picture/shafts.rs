//! Gives casters' meshes the shape of their fans.

use fyrox::{
    core::{log::Log, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    material::MaterialResource,
    scene::{
        graph::Graph,
        mesh::{Mesh, surface::SurfaceResource},
        node::Node,
    },
};

use super::{Subject, caster_on, two_cameras};
use crate::{
    convert::ToGlam,
    sight::fan_mesh::{empty_surface, shape_like_fan},
    stage::Wardrobe,
};

#[derive(Default)]
pub(super) struct Shafts {
    /// By the mesh's handle; none for one that cannot take a fan.
    surfaces: FxHashMap<Handle<Node>, Option<SurfaceResource>>,
}

impl Shafts {
    /// `second_world` is the wrap that binds the second camera's picture, if there is one.
    pub(super) fn dress(
        &mut self,
        graph: &mut Graph,
        subject: &Subject,
        second_world: Option<&MaterialResource>,
        wardrobe: &mut Wardrobe,
    ) {
        self.surfaces.retain(|mesh, _| graph.is_valid_handle(*mesh));
        for &caster in &subject.roll.casters {
            let handle = caster_on(graph, caster).map_or(Handle::NONE, |it| *it.mesh);
            let Ok(node) = graph.try_get_node(handle) else {
                continue;
            };
            let Some(surface) = node.cast::<Mesh>().and_then(|mesh| mesh.surfaces().first()) else {
                if self.surfaces.insert(handle, None).is_none() {
                    Log::err(format!(
                        "\"{}\" cannot show the fan of \"{}\". Choose a mesh that has a surface, such as a quad.",
                        node.name(),
                        graph[caster].name()
                    ));
                }
                continue;
            };

            let is_window = wants_second_world(surface.material());
            let found = subject
                .sightings
                .binary_search_by_key(&caster.index(), |it| it.node.index());
            let sighting = found
                .ok()
                .map(|at| &subject.sightings[at])
                .filter(|it| !it.fan.is_empty());
            let is_shown =
                |it: &&_| !is_window || second_world.is_some() && subject.audience.includes(it);
            let Some(sighting) = sighting.map(|it| &**it).filter(is_shown) else {
                wardrobe.hide(graph, handle);
                continue;
            };
            let data = self
                .surfaces
                .entry(handle)
                .or_default()
                .get_or_insert_with(|| SurfaceResource::new_embedded(empty_surface()));
            shape_like_fan(
                &mut data.data_ref(),
                sighting,
                node.global_transform().to_glam(),
            );
            wardrobe.replace_surface(handle, 0, data);
            wardrobe.never_cull(graph, handle);
            if let Some(wrap) = second_world.filter(|_| is_window) {
                wardrobe.wrap(handle, 0, wrap);
                two_cameras::give_to_camera(graph, handle, false, wardrobe);
            }
        }
    }
}

/// Whether this is the screen texture material, with no texture of the user's own.
fn wants_second_world(material: &MaterialResource) -> bool {
    material.data_ref().as_loaded_ref().is_some_and(|it| {
        *it.shader() == duskline_shaders::SCREEN_TEXTURE.resource()
            && it.texture("screenTexture").is_none()
    })
}
