//! The Duskline entries of the Create menu.

use crate::{
    commands::{add, add_in_place, select, submit},
    scene::Edited,
    ui::{dialog::tell, menu},
    viewport::{Viewport, framing},
    walls::Placed,
};
use duskline::{
    convert::ToFyrox,
    grounding, kit,
    layers::LayerMask,
    scanline, searchlight,
    sight::{LightCaster, Plane},
    walls,
};
use fyrox::{
    core::{color::Color, pool::Handle, type_traits::TypeUuidProvider},
    graph::SceneGraph,
    gui::{menu::MenuItem, message::UiMessage},
    scene::{
        base::BaseBuilder,
        graph::Graph,
        light::{BaseLightBuilder, point::PointLightBuilder},
        node::Node,
        pivot::PivotBuilder,
    },
};
use fyroxed_base::{
    Editor, Message, interaction::move_mode::MoveInteractionMode, plugin::EditorPlugin,
};
use glam::Vec2;

/// Where a new object goes.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// On the floor in the middle of the view.
    InView,
    /// Where its builder put it.
    AsBuilt,
    /// Under the player.
    OnPlayer,
}

type Build = fn(&mut Graph, Plane) -> Handle<Node>;

const OBJECTS: &[(&str, Place, Build)] = &[
    ("Starter Level", Place::AsBuilt, kit::starter_level),
    ("Floor", Place::AsBuilt, floor),
    ("Player", Place::InView, kit::player),
    ("Guard", Place::InView, |graph, plane| {
        kit::guard(graph, plane, &[[3.0, 0.0]])
    }),
    ("Door", Place::InView, |graph, plane| {
        kit::door(graph, plane, kit::DoorSize::default())
    }),
    ("Goal", Place::InView, kit::goal),
    ("Switch", Place::InView, kit::switch),
    ("Scanner", Place::OnPlayer, kit::scanner),
    ("Lamp", Place::InView, lamp),
    ("Light Caster", Place::InView, caster),
    ("Follow Camera", Place::InView, kit::camera),
    ("Scanline", Place::InView, |graph, _| {
        scanline::surface(graph)
    }),
    ("Sonar Pulse", Place::InView, |graph, _| {
        scanline::sonar(graph)
    }),
    ("Searchlight", Place::InView, |graph, _| {
        searchlight::over_view(graph)
    }),
    ("Searchlight Picture", Place::InView, |graph, _| {
        searchlight::on_picture(graph)
    }),
    ("AR Camera", Place::InView, |graph, _| {
        grounding::ar_camera(graph)
    }),
    ("Shadow Catcher", Place::InView, |graph, _| {
        grounding::shadow_catcher(graph)
    }),
    ("Drone", Place::InView, |graph, _| grounding::drone(graph)),
];

#[derive(Default)]
pub(crate) struct CreateMenu {
    items: Vec<Handle<MenuItem>>,
}

impl EditorPlugin for CreateMenu {
    fn on_start(&mut self, editor: &mut Editor) {
        let group = menu::add_item_under(editor, editor.menu.create_entity_menu.menu, "Duskline");
        self.items = OBJECTS
            .iter()
            .map(|(name, ..)| menu::add_item_under(editor, group, name))
            .collect();
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(index) = self
            .items
            .iter()
            .position(|&item| menu::picked(message, item))
            && let (Some(edited), Some(view)) =
                (Edited::to_change(editor), Viewport::current(editor))
        {
            create(editor, edited, view, OBJECTS[index]);
        }
    }
}

fn create(
    editor: &mut Editor,
    edited: Edited,
    view: Viewport,
    (name, place, build): (&str, Place, Build),
) {
    let is_as_new = framing::is_as_new(editor);
    let graph = edited.graph_mut(editor);
    let plane = framing::plane_of(graph).unwrap_or(view.plane);
    let had_camera = graph
        .traverse_iter(edited.root)
        .any(|(_, node)| node.is_camera());
    let player = graph.find(edited.root, &mut |node| node.has_script::<kit::Player>());
    let player = player
        .map(|(player, _)| player)
        .filter(|_| place == Place::OnPlayer);
    if place == Place::OnPlayer && player.is_none() {
        return tell(
            editor,
            &format!("A {name} goes on the player. Add one first with Create > Duskline > Player."),
        );
    }
    let mut nodes = vec![build(graph, plane)];
    number_if_taken(graph, edited.root, nodes[0]);
    // A player alone would play as a black screen.
    if !had_camera && graph[nodes[0]].has_script::<kit::Player>() {
        nodes.push(kit::camera(graph, plane));
    }

    if place == Place::InView {
        let spot = view
            .ground(view.centre(), 0.0)
            .filter(|_| plane == view.plane)
            .unwrap_or_default();
        for &node in &nodes {
            graph[node]
                .local_transform_mut()
                .offset(plane.lift(spot.round(), 0.0).to_fyrox());
        }
    }
    graph.update_hierarchical_data();
    let bounds = framing::level_bounds(graph, nodes[0]);
    let mut commands: Vec<_> = nodes
        .iter()
        .map(|&node| match player {
            Some(player) => add(graph, node, player),
            None => add_in_place(graph, node, edited.root),
        })
        .collect();
    commands.push(select(vec![nodes[0]]));
    submit(&editor.message_sender, &format!("Create {name}"), commands);
    editor
        .message_sender
        .send(Message::SetInteractionMode(MoveInteractionMode::type_uuid()));
    if place == Place::AsBuilt && (is_as_new || plane == Plane::XY) {
        framing::frame(editor, bounds);
    }
}

/// The Lightmap panel, the level check and tests know a node only by its name.
fn number_if_taken(graph: &mut Graph, root: Handle<Node>, node: Handle<Node>) {
    let name = graph[node].name_owned();
    let numbered = (2..).map(|number| format!("{name} {number}"));
    let mut names = std::iter::once(name.clone()).chain(numbered);
    if let Some(free) = names.find(|name| graph.find_by_name(root, name).is_none()) {
        graph[node].set_name(free);
    }
}

/// A floor under every wall, with a rim.
fn floor(graph: &mut Graph, plane: Plane) -> Handle<Node> {
    let points = Placed::all(graph, plane, LayerMask::NONE).flat_map(|placed| {
        placed
            .wall
            .outline
            .points()
            .map(move |it| placed.on_plane(it))
    });
    let bounds = points
        .map(|point| (point, point))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let (low, high) = bounds.unwrap_or((Vec2::splat(-10.0), Vec2::splat(10.0)));
    walls::floor(graph, plane, low - 0.5, high + 0.5)
}

/// A warm light under the ceiling, bright enough for a room.
fn lamp(graph: &mut Graph, plane: Plane) -> Handle<Node> {
    let light = BaseLightBuilder::new(BaseBuilder::new().with_name("Lamp"))
        .with_color(Color::opaque(255, 226, 184))
        .with_intensity(2.0)
        .with_scatter_enabled(false);
    let lamp: Handle<Node> = PointLightBuilder::new(light)
        .with_radius(9.0)
        // The engine's own bias stripes the floor and walls that a low lamp grazes.
        .with_shadow_bias(0.12)
        .build(graph)
        .to_base();
    graph[lamp].set_position(
        plane
            .lift(Vec2::ZERO, if plane == Plane::XZ { 2.0 } else { -1.0 })
            .to_fyrox(),
    );
    lamp
}

fn caster(graph: &mut Graph, plane: Plane) -> Handle<Node> {
    let base = BaseBuilder::new()
        .with_name("Light Caster")
        .with_script(LightCaster::default().with_plane(plane));
    PivotBuilder::new(base).build(graph).to_base()
}
