//! The set-up in which a [`SecondCamera`](crate::sight::SecondCamera) draws what the light reveals.

use duskline_shaders::BINDINGS_WRAP;
use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    material::{Material, MaterialResource},
    renderer::observer::Observer,
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::{
        camera::{Camera, Exposure},
        collider::BitMask,
        graph::Graph,
        node::Node,
    },
};

use crate::{
    sight::roll::Roll,
    stage::{Frame, Host, Wardrobe},
};

/// The render mask's bit for the second world. The next one is the editor's.
const SECOND: u32 = 1 << 14;

#[derive(Default)]
pub(super) struct TwoCameras {
    /// The second world's picture, and its size.
    target: Option<(TextureResource, (u32, u32))>,
    wrap: Option<MaterialResource>,
    has_complained: bool,
}

impl TwoCameras {
    /// Sets the cameras up, and returns the wrap that binds the second world's picture.
    pub(super) fn dress(
        &mut self,
        graph: &mut Graph,
        roll: &Roll,
        frame: &mut Frame,
    ) -> Option<MaterialResource> {
        // The editor draws with no camera but its own, so it cuts as it does without a second one.
        let second = roll.second_camera.filter(|_| frame.host == Host::Game)?;
        let main = graph[second].parent();
        let camera = |handle| graph.try_get_node(handle).ok()?.cast::<Camera>();
        let (Some(second_camera), Some(main_camera)) = (camera(second), camera(main)) else {
            if !std::mem::replace(&mut self.has_complained, true) {
                Log::err(format!(
                    "\"{}\" has a Second Camera script, which does nothing there. Put it on a camera that is a child of the main camera.",
                    graph[second].name()
                ));
            }
            return None;
        };
        if !second_camera.is_enabled() {
            return None;
        }
        let (exposure, main_mask) = (main_camera.exposure(), main_camera.render_mask.0);

        // A target never follows the window, and a resized one would keep its old GPU texture.
        self.target.take_if(|(_, size)| *size != frame.size);
        let (width, height) = frame.size;
        let (target, _) = self.target.get_or_insert_with(|| {
            (
                TextureResource::new_render_target(width.max(1), height.max(1)),
                frame.size,
            )
        });

        // Cameras draw in the order of their handles, and the second world must not be a frame
        // late. Both see the same, so whichever comes first draws it.
        let (early, late) = if second.index() < main.index() {
            (second, main)
        } else {
            (main, second)
        };
        frame
            .wardrobe
            .set_render_target(graph, early, Some(target.clone()));
        frame
            .wardrobe
            .set_render_mask(graph, early, BitMask(SECOND));
        frame
            .wardrobe
            .set_render_mask(graph, late, BitMask(main_mask & !SECOND));

        let wrap = self.wrap.get_or_insert_with(|| {
            MaterialResource::new_embedded(Material::from_shader(BINDINGS_WRAP.resource()))
        });
        wrap.data_ref().bind("screenTexture", target.clone());
        if let Exposure::Manual(exposure) = exposure {
            wrap.data_ref().set_property("exposure", exposure);
        }
        Some(wrap.clone())
    }

    pub(super) fn draws_second_world(&self, observer: &Observer) -> bool {
        self.target
            .as_ref()
            .is_some_and(|(target, _)| observer.render_target.as_ref() == Some(target))
    }
}

/// Leaves `node` to the second camera alone, or to the main one.
pub(super) fn give_to_camera(
    graph: &mut Graph,
    node: Handle<Node>,
    second: bool,
    wardrobe: &mut Wardrobe,
) {
    let mask = graph[node].render_mask.0 & if second { SECOND } else { !SECOND };
    wardrobe.set_render_mask(graph, node, BitMask(mask));
}
