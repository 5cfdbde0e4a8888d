//! The doors, windows and curtains in a wall.

use super::{
    Stretch, Wall,
    footprint::{Contour, Span, anticlockwise},
    parts::{coloured, mesh, set_geometry, static_body, tagged},
    prism::prism,
    shelf::Shelf,
};
use crate::{
    convert::{ToFyrox, ToGlam},
    kit::{self, DoorSize},
    layers::{LayerId, set_layer},
    sight::Plane,
};
use fyrox::{
    core::{algebra::UnitQuaternion, color::Color, pool::Handle},
    graph::SceneGraph,
    material::MaterialResource,
    scene::{
        base::BaseBuilder,
        collider::{BitMask, Collider, ColliderBuilder, ColliderShape, InteractionGroups},
        dim2,
        graph::Graph,
        mesh::{Mesh, RenderPath},
        node::Node,
    },
};
use glam::{Mat4, Vec2, Vec3};
use std::ops::Range;

/// A fitting's tag is this and its number.
const FITTING: &str = "wall fitting ";

/// The part of a window that wears the wall's material.
const SILL: &str = "wall sill";

/// How far a curtain reaches into the wall at each side, so that no sight slips past.
const REBATE: f32 = 0.02;

/// The hole that a fitting fills. Its width lies along X, centred on the origin.
#[derive(Clone, Copy)]
struct Gap {
    plane: Plane,
    width: f32,
    height: f32,
    thickness: f32,
}

/// Gives every door, window and curtain stretch its fitting, under `body`, and takes away
/// the rest. One that the designer has deleted stays deleted.
pub(super) fn arrange(
    graph: &mut Graph,
    node: Handle<Node>,
    body: Handle<Node>,
    spans: &[Span],
    shelf: &mut Shelf,
) {
    let Some(mut wall) = graph[node].try_get_script::<Wall>().cloned() else {
        return;
    };
    let Some(surface) = graph[node]
        .cast::<Mesh>()
        .and_then(|mesh| mesh.surfaces().first())
    else {
        return;
    };
    let material = surface.material().clone();
    let (plane, scale) = (wall.plane, graph.global_scale(node).to_glam());
    let scaled = |point| plane.flatten(plane.lift(point, 0.0) * scale);

    let mut spare: Vec<_> = graph[body].children().to_vec();
    spare.retain(|&child| graph[child].tag().starts_with(FITTING));
    let tags = spare
        .iter()
        .map(|&child| graph[child].tag())
        .chain(shelf.tags(body));
    let numbers = tags.filter_map(|tag| tag.strip_prefix(FITTING)?.parse().ok());
    let mut last: u32 = numbers
        .chain(wall.outline.points.iter().map(|p| p.fitting))
        .max()
        .unwrap_or(0);

    for span in spans {
        let (from, to) = (scaled(span.built.from), scaled(span.built.to));
        let direction = span.drawn.direction();
        let gap = Gap {
            plane,
            width: (to - from).length(),
            height: wall.built_height() * scale.y.abs(),
            thickness: 2.0 * wall.half_thickness() * scaled(direction.perp()).length(),
        };
        let build: fn(&mut Graph, Gap, &MaterialResource) -> Handle<Node> = match span.drawn.stretch
        {
            Stretch::Door => door,
            Stretch::Window => window,
            Stretch::Curtain => curtain,
            Stretch::Solid | Stretch::Opening => continue,
        };

        let number = &mut wall.outline.get_value_mut_silent().points[span.drawn.index].fitting;
        let fitting = if *number == 0 {
            last = last.saturating_add(1);
            *number = last;
            let fitting = build(graph, gap, &material);
            graph[fitting].set_tag(format!("{FITTING}{number}"));
            graph.link_nodes(fitting, body);
            fitting
        } else {
            let tag = format!("{FITTING}{number}");
            let present = tagged(graph, body, &tag);
            spare.retain(|child| !present.contains(child));
            let Some(fitting) = present
                .first()
                .copied()
                .or_else(|| shelf.fetch(graph, body, &tag))
            else {
                continue;
            };
            let mut pattern = Graph::new();
            let fresh = build(&mut pattern, gap, &material);
            resize(graph, fitting, &pattern, fresh);
            fitting
        };
        place(&mut graph[fitting], plane, from, to);
    }

    for fitting in spare {
        shelf.stow(graph, fitting);
    }
    if let Some(script) = graph[node].try_get_script_mut::<Wall>() {
        *script = wall;
    }
}

fn place(fitting: &mut Node, plane: Plane, from: Vec2, to: Vec2) {
    let axis = plane.lift(Vec2::X, 0.0).cross(plane.lift(Vec2::Y, 0.0));
    // The engine gives a body that is turned exactly half round a wrong rotation in physics.
    let along = if to.x < from.x { from - to } else { to - from };
    let rotation = UnitQuaternion::from_scaled_axis((axis * along.to_angle()).to_fyrox());
    let position = plane.lift((from + to) / 2.0, 0.0).to_fyrox();
    let transform = fitting.local_transform();
    if (**transform.position(), **transform.rotation()) != (position, rotation) {
        fitting
            .local_transform_mut()
            .set_position(position)
            .set_rotation(rotation);
    }
}

/// Copies sizes, and nothing else, from the parts of a freshly built fitting to those of the
/// same name, so that a door keeps the materials and settings that the designer gave it.
fn resize(graph: &mut Graph, fitting: Handle<Node>, pattern: &Graph, fresh: Handle<Node>) {
    let model = &pattern[fresh];
    if let Some(surface) = model
        .cast::<Mesh>()
        .and_then(|mesh| mesh.surfaces().first())
    {
        set_geometry(graph, fitting, surface.data());
        if let Some(sill) = graph[fitting]
            .cast_mut::<Mesh>()
            .filter(|mesh| mesh.tag() == SILL)
            && sill
                .surfaces()
                .first()
                .is_some_and(|own| own.material() != surface.material())
        {
            sill.set_surfaces(vec![surface.clone()]);
        }
    }
    let node = &mut graph[fitting];
    if let (Some(own), Some(model)) = (node.cast_mut::<Collider>(), model.cast::<Collider>())
        && own.shape() != model.shape()
    {
        own.set_shape(model.shape_value());
    }
    if let (Some(own), Some(model)) = (
        node.cast_mut::<dim2::collider::Collider>(),
        model.cast::<dim2::collider::Collider>(),
    ) && own.shape() != model.shape()
    {
        own.set_shape(model.shape_value());
    }

    for &part in model.children() {
        let name = pattern[part].name();
        let own = graph[fitting]
            .children()
            .iter()
            .copied()
            .find(|&own| graph[own].name() == name);
        if let Some(own) = own {
            let (wanted, current) = (
                pattern[part].local_transform(),
                graph[own].local_transform(),
            );
            if wanted.matrix() != current.matrix() {
                graph[own].set_local_transform(wanted.clone());
            }
            resize(graph, own, pattern, part);
        }
    }
}

fn door(graph: &mut Graph, gap: Gap, _: &MaterialResource) -> Handle<Node> {
    let size = DoorSize {
        width: gap.width,
        height: gap.height,
        thickness: gap.thickness,
    };
    kit::door(graph, gap.plane, size)
}

fn window(graph: &mut Graph, gap: Gap, material: &MaterialResource) -> Handle<Node> {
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
    let glass = add_panel(
        graph,
        window,
        BaseBuilder::new()
            .with_name("Glass")
            .with_cast_shadows(false),
        gap.plane,
        rectangle(
            gap.width,
            gap.thickness * if gap.plane == Plane::XZ { 0.2 } else { 0.6 },
        ),
        sill_height..gap.height,
        coloured(Color::from_rgba(
            130,
            200,
            240,
            if gap.plane == Plane::XZ { 50 } else { 160 },
        )),
    );
    // Only the forward path blends.
    graph[glass]
        .as_mesh_mut()
        .set_render_path(RenderPath::Forward);
    set_layer(graph, window, LayerId::DEFAULT);
    window
}

fn curtain(graph: &mut Graph, gap: Gap, _: &MaterialResource) -> Handle<Node> {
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
        coloured(Color::opaque(170, 50, 70)),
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
    let base = BaseBuilder::new().with_name("Collider");
    let half = Vec3::new(gap.width, gap.height, gap.thickness) / 2.0;
    let collider: Handle<Node> = match gap.plane {
        Plane::XZ => {
            let collider = ColliderBuilder::new(base)
                .with_shape(ColliderShape::cuboid(half.x, half.y, half.z))
                .with_solver_groups(solver_groups)
                .build(graph);
            graph[collider].set_position_xyz(0.0, half.y, 0.0);
            collider.to_base()
        }
        Plane::XY => dim2::collider::ColliderBuilder::new(base)
            .with_shape(dim2::collider::ColliderShape::cuboid(half.x, half.z))
            .with_solver_groups(solver_groups)
            .build(graph)
            .to_base(),
    };
    graph.link_nodes(collider, body);
}
