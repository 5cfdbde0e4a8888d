//! What a door, a window and a curtain are made of.

use super::{
    footprint::{Contour, anticlockwise},
    parts::{mesh, static_body},
    prism::prism,
};
use crate::{
    bodies::add_box,
    kit::{self, DoorSize},
    layers::{LayerId, set_layer},
    models::{paint, painted},
    sight::Plane,
};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    material::MaterialResource,
    scene::{
        base::BaseBuilder,
        collider::{BitMask, InteractionGroups},
        graph::Graph,
        mesh::RenderPath,
        node::Node,
    },
};
use glam::{Mat4, Vec2, Vec3};
use std::ops::Range;

/// The part of a window that wears the wall's material.
pub(super) const SILL: &str = "wall sill";

/// How far a curtain reaches into the wall at each side, so that no sight slips past.
const REBATE: f32 = 0.02;

/// The hole that a fitting fills. Its width lies along X, centred on the origin.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub plane: Plane,
    pub width: f32,
    pub height: f32,
    pub thickness: f32,
}

pub(super) fn door(graph: &mut Graph, gap: Gap, _: &MaterialResource) -> Handle<Node> {
    let size = DoorSize {
        width: gap.width,
        height: gap.height,
        thickness: gap.thickness,
    };
    kit::door(graph, gap.plane, size)
}

pub(super) fn window(graph: &mut Graph, gap: Gap, material: &MaterialResource) -> Handle<Node> {
    let window = static_body(graph, BaseBuilder::new().with_name("Window"), gap.plane);
    add_collider(graph, window, gap, InteractionGroups::default());
    let sill_height = (0.3 * gap.height).min(0.8);
    if gap.plane == Plane::XZ {
        let base = BaseBuilder::new().with_name("Sill").with_tag(SILL.into());
        let outline = rectangle(gap.width, gap.thickness);
        add_panel(
            graph,
            window,
            base,
            gap.plane,
            outline,
            0.0..sill_height,
            material.clone(),
        );
    }
    let (share, alpha) = match gap.plane {
        Plane::XZ => (0.2, 50),
        Plane::XY => (0.6, 220),
    };
    let glass = add_panel(
        graph,
        window,
        BaseBuilder::new()
            .with_name("Glass")
            .with_cast_shadows(false),
        gap.plane,
        rectangle(gap.width, gap.thickness * share),
        sill_height..gap.height,
        painted(gap.plane, Color::from_rgba(130, 200, 240, alpha)),
    );
    // Only the forward path blends.
    graph[glass]
        .as_mesh_mut()
        .set_render_path(RenderPath::Forward);
    set_layer(graph, window, LayerId::DEFAULT);
    window
}

pub(super) fn curtain(graph: &mut Graph, gap: Gap, _: &MaterialResource) -> Handle<Node> {
    let gap = Gap {
        width: gap.width + 2.0 * REBATE,
        thickness: gap.thickness * 0.6,
        ..gap
    };
    let curtain = static_body(graph, BaseBuilder::new().with_name("Curtain"), gap.plane);
    // In no solver group it pushes nothing. A sensor would not block sight.
    add_collider(
        graph,
        curtain,
        gap,
        InteractionGroups::new(BitMask::none(), BitMask::none()),
    );

    let pleats = (gap.width / 0.12).ceil().clamp(1.0, 200.0) as usize;
    let fold = |i: usize, side: f32| {
        let x = (i as f32 / pleats as f32 - 0.5) * gap.width;
        let y = (if i.is_multiple_of(2) { 0.3 } else { -0.3 } + side) * gap.thickness;
        [f64::from(x), f64::from(y)]
    };
    let outline = (0..=pleats)
        .map(|i| fold(i, -0.2))
        .chain((0..=pleats).rev().map(|i| fold(i, 0.2)));
    let (base, cloth) = (
        BaseBuilder::new().with_name("Cloth"),
        paint(gap.plane, 170, 50, 70),
    );
    add_panel(
        graph,
        curtain,
        base,
        gap.plane,
        outline.collect(),
        0.0..gap.height * 0.99,
        cloth,
    );
    curtain
}

fn rectangle(width: f32, thickness: f32) -> Contour {
    let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
    anticlockwise(&corners.map(|(x, y)| Vec2::new(x * width, y * thickness)))
}

fn add_panel(
    graph: &mut Graph,
    parent: Handle<Node>,
    base: BaseBuilder,
    plane: Plane,
    outline: Contour,
    heights: Range<f32>,
    material: MaterialResource,
) -> Handle<Node> {
    let geometry = prism(&[outline], plane, heights, &Mat4::IDENTITY);
    let panel = mesh(graph, base, plane, geometry, material);
    graph.link_nodes(panel, parent);
    panel
}

fn add_collider(graph: &mut Graph, body: Handle<Node>, gap: Gap, solver_groups: InteractionGroups) {
    let size = Vec3::new(gap.width, gap.height, gap.thickness);
    add_box(graph, body, gap.plane, size, solver_groups);
}
