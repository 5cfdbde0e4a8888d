//! Points the editor's camera at a level. It starts at eye height, where no floor plan can be drawn.

use super::Viewport;
use crate::{
    scene::{Edited, game_scene},
    ui::menu,
};
use duskline::{
    convert::{ToFyrox, ToGlam},
    sight::{LightCaster, Plane},
    walls::Wall,
};
use fyrox::{
    core::pool::Handle,
    engine::ApplicationLoopController,
    fxhash::FxHashSet,
    graph::SceneGraph,
    gui::{menu::MenuItem, message::UiMessage},
    scene::{
        Scene,
        camera::{OrthographicProjection, Projection},
        graph::Graph,
        node::Node,
        tilemap::TileMap,
    },
};
use fyroxed_base::{Editor, plugin::EditorPlugin, scene::GameScene};
use glam::{Vec2, Vec3};

/// Steep enough to see into rooms, but the walls' faces still show.
const PITCH: f32 = 1.1;

/// Half the width of the view of an empty scene.
const ELBOW_ROOM: f32 = 9.0;

/// Frames a level when it is first opened, and from the menu.
#[derive(Default)]
pub(crate) struct Framing {
    item: Handle<MenuItem>,
    seen: FxHashSet<Handle<Scene>>,
    /// A scene to frame at the end of a frame, when the viewer has its projection and size.
    pending: Option<(Edited, Plane)>,
}

impl EditorPlugin for Framing {
    fn on_start(&mut self, editor: &mut Editor) {
        self.item = menu::add_item(editor, "View Whole Level");
    }

    fn on_scene_changed(&mut self, editor: &mut Editor) {
        let Some(edited) = Edited::current(editor).filter(|edited| self.seen.insert(edited.scene))
        else {
            return;
        };
        // The editor reopens every scene in 3D and zoomed right in. A view that the designer
        // has turned is left alone.
        let scene = game_scene(editor);
        let is_untouched =
            scene.is_some_and(|scene| [0.0, PITCH].contains(&scene.camera_controller.pitch()));
        let plane =
            plane_of(edited.graph(editor)).filter(|&plane| plane == Plane::XY || is_untouched);
        self.pending = plane.map(|plane| (edited, plane));
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if menu::picked(message, self.item) && Edited::to_change(editor).is_some() {
            frame_level(editor);
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let Some((edited, plane)) = self
            .pending
            .take()
            .filter(|(edited, _)| Edited::current(editor) == Some(*edited))
        else {
            return;
        };
        let entry = editor.scenes.current_scene_entry_mut();
        let Some(scene) = entry.controller.downcast_ref::<GameScene>() else {
            return;
        };
        let camera = &mut editor.engine.scenes[edited.scene].graph[scene.camera_controller.camera];
        if plane == Plane::XY && camera.projection().is_perspective() {
            camera.set_projection(Projection::Orthographic(OrthographicProjection::default()));
            // This updates the 2D/3D list, which answers by resetting the zoom; so frame later.
            editor
                .scene_viewer
                .on_current_scene_changed(entry, &mut editor.engine);
            self.pending = Some((edited, plane));
        } else {
            frame_level(editor);
        }
    }
}

/// The plane of a scene's walls or casters, if it has any.
pub(crate) fn plane_of(graph: &Graph) -> Option<Plane> {
    graph.linear_iter().find_map(|node| {
        let caster = node
            .try_get_script::<LightCaster>()
            .map(|caster| *caster.plane);
        caster.or_else(|| node.try_get_script::<Wall>().map(|wall| wall.plane))
    })
}

/// Whether the view is that of a new scene, which leaves no room for a floor plan: straight ahead
/// in 3D, or close up on nothing in 2D.
pub(crate) fn is_as_new(editor: &Editor) -> bool {
    game_scene(editor).is_some_and(|scene| {
        let graph = &editor.engine.scenes[scene.scene].graph;
        match graph[scene.camera_controller.camera].projection() {
            Projection::Perspective(_) => scene.camera_controller.pitch() == 0.0,
            Projection::Orthographic(_) => level_bounds(graph, scene.scene_content_root).is_none(),
        }
    })
}

/// Shows all of the current scene: from above in 3D, and square on in 2D.
pub(crate) fn frame_level(editor: &mut Editor) {
    if let Some(edited) = Edited::current(editor) {
        let bounds = level_bounds(edited.graph(editor), edited.root);
        frame(editor, bounds);
    }
}

/// The lowest and highest corner of the walls and tile maps under a node. Meshes and 2D shapes
/// count only where no wall is drawn. A backdrop can be many times the size of the level.
pub(crate) fn level_bounds(graph: &Graph, root: Handle<Node>) -> Option<[Vec3; 2]> {
    let has_walls = graph
        .traverse_iter(root)
        .any(|(_, node)| node.has_script::<Wall>());
    let drawn = graph.traverse_iter(root).filter(|(_, node)| {
        let is_plan = node.has_script::<Wall>() || node.cast::<TileMap>().is_some();
        is_plan || (!has_walls && (node.is_mesh() || node.is_rectangle()))
    });
    let boxes = drawn
        .map(|(_, node)| node.world_bounding_box())
        .map(|bounds| [bounds.min.to_glam(), bounds.max.to_glam()]);
    boxes
        .filter(|[low, high]| low.cmple(*high).all() && (*high - *low).is_finite())
        .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

/// Shows a box of the current scene, or with none, room to start drawing in.
pub(crate) fn frame(editor: &mut Editor, bounds: Option<[Vec3; 2]>) {
    let (Some(view), Some(scene)) = (
        Viewport::current(editor),
        editor
            .scenes
            .current_scene_controller_mut()
            .downcast_mut::<GameScene>(),
    ) else {
        return;
    };
    let (graph, controller) = (
        &mut editor.engine.scenes[scene.scene].graph,
        &mut scene.camera_controller,
    );
    let [low, high] = bounds
        .unwrap_or([-1.0, 1.0].map(|side| view.plane.lift(Vec2::splat(side * ELBOW_ROOM), 0.0)));
    let aspect = (view.centre().x / view.centre().y).clamp(0.2, 5.0);
    let half = (high - low) / 2.0;
    graph[controller.pivot].set_position((low + half).to_fyrox());
    match graph[controller.camera].projection_mut() {
        Projection::Orthographic(projection) => {
            projection.vertical_size = 1.1 * half.y.max(half.x / aspect).max(2.0)
        }
        Projection::Perspective(projection) => {
            // The near edge of the level is closer to the camera than its middle.
            let reach = (half.z * PITCH.sin()).max(half.x / aspect).max(2.0);
            let distance = 1.1 * (reach / (projection.fov / 2.0).tan() + half.z * PITCH.cos());
            controller.z_offset = -distance;
            // By default the editor neither draws nor zooms out as far as a large level needs.
            let settings = editor.settings.data_mut();
            settings.graphics.z_far = settings.graphics.z_far.max(distance + 2.0 * half.length());
            settings.camera.zoom_range.end = settings.camera.zoom_range.end.max(2.0 * distance);
            controller.set_pitch(PITCH);
            controller.set_yaw(0.0);
        }
    }
}
