//! Keeps a wall's doors, windows and curtains in step with its stretches.

use super::{
    Stretch, Wall,
    fitting_models::{Gap, SILL, curtain, door, window},
    footprint::Span,
    parts::{set_geometry, tagged},
    shelf::Shelf,
};
use crate::{
    convert::{ToFyrox, ToGlam},
    sight::Plane,
};
use fyrox::{
    core::{algebra::UnitQuaternion, pool::Handle},
    graph::SceneGraph,
    material::MaterialResource,
    scene::{collider::Collider, dim2, graph::Graph, mesh::Mesh, node::Node},
};
use glam::Vec2;

/// A fitting's tag is this and its number.
const FITTING: &str = "wall fitting ";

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
