//! What the panel shows in the viewport. It all hangs on a node outside the scene's content, so
//! none of it is saved or makes an undo step.

use std::sync::Arc;

use duskline::{
    baked::{
        Bake,
        tooling::{Preview, View},
    },
    convert::ToGlam,
};
use duskline_baked::Baked;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        mesh::{Mesh, MeshBuilder, RenderPath},
        node::Node,
    },
};
use fyroxed_base::{Editor, scene::GameScene};
use glam::Vec3;
use strum_macros::{FromRepr, VariantNames};

use super::{atlas::AtlasWindow, probe_cubes};
use crate::scene::Edited;

/// The entries of the panel's View list.
#[derive(Clone, Copy, Default, PartialEq, FromRepr, VariantNames)]
pub(super) enum Showing {
    #[default]
    Lit,
    #[strum(serialize = "Lighting only")]
    LightingOnly,
    #[strum(serialize = "Texel density")]
    TexelDensity,
    Atlas,
    Probes,
}

#[derive(Default)]
pub(super) struct Viewport {
    pub atlas: AtlasWindow,
    /// What the atlas and the probes were last drawn from.
    drawn: Option<(Edited, Showing, Option<Arc<Baked>>)>,
}

impl Viewport {
    pub fn new(editor: &mut Editor) -> Self {
        Self {
            atlas: AtlasWindow::new(editor.engine.user_interfaces.first_mut()),
            drawn: None,
        }
    }

    /// Shows `bake` in the current scene.
    pub fn show(
        &mut self,
        editor: &mut Editor,
        edited: Edited,
        bake: Option<&Bake>,
        showing: Showing,
    ) {
        let graph = edited.graph_mut(editor);
        let node = preview_node(graph);
        if let Some(preview) = graph[node].try_get_script_mut::<Preview>() {
            if preview.bake.as_ref() != bake {
                preview.bake = bake.cloned();
            }
            preview.view = match showing {
                Showing::LightingOnly => View::LightingOnly,
                Showing::TexelDensity => View::TexelDensity,
                _ => View::Lit,
            };
        }

        let baked = bake.and_then(Bake::baked);
        let address = |baked: &Option<Arc<Baked>>| baked.as_ref().map(Arc::as_ptr);
        let is_drawn = self.drawn.as_ref().is_some_and(|(scene, view, drawn)| {
            (*scene, *view, address(drawn)) == (edited, showing, address(&baked))
        });
        if is_drawn {
            return;
        }
        let probes = baked.as_ref().filter(|_| showing == Showing::Probes);
        let cubes = probes.and_then(|baked| probe_cubes::surface(&baked.probes, camera(editor)?));
        if let Ok(mesh) = edited.graph_mut(editor).try_get_mut_of_type::<Mesh>(node) {
            mesh.set_surfaces(cubes.into_iter().collect());
        }
        let ui = editor.engine.user_interfaces.first();
        match showing {
            Showing::Atlas => self.atlas.show(ui, baked.as_deref()),
            _ => self.atlas.close(ui),
        }
        self.drawn = Some((edited, showing, baked));
    }
}

fn camera(editor: &Editor) -> Option<Vec3> {
    let scene: &GameScene = editor
        .scenes
        .current_scene_controller_ref()
        .downcast_ref()?;
    let camera = &editor.engine.scenes[scene.scene].graph[scene.camera_controller.camera];
    Some(camera.global_position().to_glam())
}

/// The node is under the graph's own root. Under the editor's objects it would take clicks that
/// are meant for a gizmo.
fn preview_node(graph: &mut Graph) -> Handle<Node> {
    let mut siblings = graph[graph.get_root()].children().iter().copied();
    let found = siblings.find(|&node| graph[node].has_script::<Preview>());
    found.unwrap_or_else(|| {
        let base = BaseBuilder::new()
            .with_name("Lightmap preview")
            .with_script(Preview::default())
            .with_cast_shadows(false)
            .with_frustum_culling(false);
        let mesh = MeshBuilder::new(base).with_render_path(RenderPath::Forward);
        mesh.build(graph).to_base()
    })
}
