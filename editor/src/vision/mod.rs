//! Live vision: the fan of the selected caster, and the switches over the scene viewer.

mod gizmo;

use crate::{
    Preview,
    scene::Edited,
    ui::rows::{self, Control},
    viewport::{Overlay, Sketch, Viewport},
};
use duskline::sight::LightCaster;
use fyrox::{
    core::pool::Handle,
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::{
        HorizontalAlignment, Orientation, Thickness, VerticalAlignment,
        border::BorderBuilder,
        message::UiMessage,
        stack_panel::StackPanelBuilder,
        style::{Style, resource::StyleResourceExt},
        widget::{WidgetBuilder, WidgetMessage},
    },
    scene::{graph::Graph, node::Node},
};
use fyroxed_base::{Editor, plugin::EditorPlugin};

#[derive(Default)]
pub(crate) struct LiveVision {
    overlay: Overlay,
    /// Holds the switches, and shows in any scene with a caster.
    strip: Control,
    players_view: Control,
    all: Control,
    rays: Control,
    shows_all: bool,
    shows_rays: bool,
    /// The casters that were selected last. They stay while a wall is selected and dragged.
    watched: Vec<Handle<Node>>,
}

/// The caster that selecting `node` means. A click on a guard selects one of its meshes.
fn caster_of(graph: &Graph, node: Handle<Node>) -> Option<Handle<Node>> {
    graph
        .find_up(node, &mut |node| node.has_script::<LightCaster>())
        .map(|(caster, _)| caster)
}

impl EditorPlugin for LiveVision {
    fn on_start(&mut self, editor: &mut Editor) {
        self.overlay = Overlay::new(editor, "Vision Overlay");
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        self.players_view = rows::check(
            ctx,
            "Player's View",
            "Dims and hides just as the game does.",
            false,
        );
        self.all = rows::check(
            ctx,
            "All Casters",
            "Shows every caster's fan, not only the selected one's.",
            false,
        );
        self.rays = rows::check(
            ctx,
            "Rays",
            "Shows the two rays beside each corner, in red and green.",
            false,
        );
        let switches = WidgetBuilder::new()
            .with_margin(Thickness::left(3.0))
            .with_children([self.players_view, self.all, self.rays]);
        let switches = StackPanelBuilder::new(switches)
            .with_orientation(Orientation::Horizontal)
            .build(ctx);
        let strip = WidgetBuilder::new()
            .with_visibility(false)
            .with_horizontal_alignment(HorizontalAlignment::Left)
            .with_vertical_alignment(VerticalAlignment::Top)
            .with_margin(Thickness::uniform(4.0))
            .with_background(ctx.style.property(Style::BRUSH_PRIMARY))
            .with_child(switches);
        self.strip = BorderBuilder::new(strip)
            .with_corner_radius(4.0.into())
            .with_pad_by_corner_radius(false)
            .build(ctx)
            .to_base();
        ui.send(
            self.strip,
            WidgetMessage::link_with(editor.scene_viewer.frame()),
        );
    }

    fn on_scene_changed(&mut self, _: &mut Editor) {
        self.watched.clear();
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        let mut has_caster = false;
        if let Some(edited) = Edited::current(editor) {
            let (graph, selection) = (edited.graph(editor), edited.selection(editor));
            has_caster = graph
                .linear_iter()
                .any(|node| node.has_script::<LightCaster>());
            let mut casters: Vec<_> = selection
                .iter()
                .filter_map(|&node| caster_of(graph, node))
                .collect();
            casters.dedup();
            if !casters.is_empty() || selection.is_empty() {
                self.watched = casters;
            }
        }
        editor
            .engine
            .user_interfaces
            .first()
            .send(self.strip, WidgetMessage::Visibility(has_caster));
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        self.shows_all = rows::checked(message, self.all).unwrap_or(self.shows_all);
        self.shows_rays = rows::checked(message, self.rays).unwrap_or(self.shows_rays);
        if let Some(on) = rows::checked(message, self.players_view) {
            editor.plugins.get_mut::<Preview>().players_view = on;
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let sketch =
            Edited::current(editor)
                .zip(Viewport::current(editor))
                .map(|(edited, view)| {
                    let (graph, mut sketch) = (edited.graph(editor), Sketch::new(view));
                    // A fill would tint the very picture that the player's view is there to show.
                    let style = gizmo::Style {
                        rays: self.shows_rays,
                        fill: !editor.plugins.get::<Preview>().players_view,
                    };
                    let mut draw = |node| gizmo::caster(&mut sketch, graph, node, style);
                    if self.shows_all {
                        graph.linear_iter().for_each(draw);
                    } else {
                        self.watched
                            .iter()
                            .filter_map(|&node| graph.try_get_node(node).ok())
                            .for_each(&mut draw);
                    }
                    sketch
                });
        self.overlay
            .show(editor.engine.user_interfaces.first_mut(), sketch);
    }
}
