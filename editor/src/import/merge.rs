//! The commands that bring a level's nodes in step with its file. A first import is a merge into
//! an empty node.

use std::collections::{HashMap, HashSet};

use duskline::{convert::ToFyrox, walls::collider_for};
use fyrox::{
    core::{
        algebra::{Quaternion, UnitQuaternion},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{Collider, ColliderShape},
        graph::Graph,
        mesh::{
            Mesh, MeshBuilder, RenderPath,
            surface::{Surface, SurfaceBuilder},
        },
        node::Node,
        pivot::PivotBuilder,
        transform::{Transform, TransformBuilder},
    },
};
use fyroxed_base::{
    command::Command,
    scene::commands::graph::{DeleteSubGraphCommand, LinkNodesCommand},
};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    parts::{Content, Part, Piece},
    stamp::{FILE, OBJECT, Stamp},
};
use crate::commands::{add, swap};

/// Marks the bodies that an import adds, which go when their mesh goes.
const BODY_TAG: &str = "imported body";

/// The stamp of a level's own node. It lists the objects that the file had, so that one which the
/// designer deleted is not taken for a new one.
pub(super) fn level_stamp(file: &str, parts: &[Part]) -> Stamp {
    Stamp {
        kind: FILE,
        name: file.to_owned(),
        hashes: parts
            .iter()
            .map(|part| xxh3_64(part.id.as_bytes()))
            .collect(),
    }
}

/// Builds every part under `level`.
pub(super) fn build_all(graph: &mut Graph, level: Handle<Node>, parts: &[Part]) {
    let mut nodes = Vec::new();
    for part in parts {
        let parent = part.parent.map_or(level, |parent| nodes[parent]);
        nodes.push(build(graph, parent, part));
    }
    settle_bodies(graph, level);
}

/// The commands that update `level`, which was imported from `file` before.
pub(super) fn update(
    graph: &mut Graph,
    level: Handle<Node>,
    file: &str,
    parts: &[Part],
) -> Vec<Command> {
    let known = Stamp::read(&graph[level], FILE).map(|stamp| stamp.hashes);
    let known = HashSet::<u64>::from_iter(known.into_iter().flatten());
    let mut found = HashMap::<String, Vec<_>>::new();
    for (handle, node) in graph.traverse_iter(level) {
        if let Some(stamp) = Stamp::read(node, OBJECT) {
            found
                .entry(stamp.name)
                .or_default()
                .push((handle, stamp.hashes));
        }
    }

    let mut nodes: Vec<Option<Handle<Node>>> = Vec::new();
    let (mut new, mut moved, mut changes) = (HashSet::new(), HashSet::new(), Vec::new());
    let mut new_roots = Vec::new();
    for part in parts {
        let parent = part.parent.map_or(Some(level), |parent| nodes[parent]);
        let mut copies = found.remove(&part.id).unwrap_or_default();
        // The designer's copies of an object take its new shape, and stay where they were put.
        copies.sort_by_key(|(node, _)| node.index());
        for (nth, (node, old)) in copies.iter().enumerate() {
            if let Some(parent) = parent.filter(|_| nth == 0 && old.first() != part.hashes.first())
            {
                changes.push(place(*node, parent, transform(part)));
                moved.insert(*node);
            }
            changes.extend(refresh(graph, *node, part, old));
        }
        let is_new = copies.is_empty() && !known.contains(&xxh3_64(part.id.as_bytes()));
        nodes.push(match parent.filter(|_| is_new) {
            Some(parent) => {
                let node = build(graph, parent, part);
                new.insert(node);
                new_roots.extend((!new.contains(&parent)).then_some((node, parent)));
                Some(node)
            }
            None => copies.first().map(|(node, _)| *node),
        });
    }

    let mut commands: Vec<_> = new_roots
        .into_iter()
        .map(|(node, parent)| add(graph, node, parent))
        .collect();
    commands.append(&mut changes);
    let gone: HashSet<_> = found
        .into_values()
        .flatten()
        .map(|(node, _)| node)
        .collect();
    let in_order: Vec<_> = graph
        .traverse_handle_iter(level)
        .filter(|it| gone.contains(it))
        .collect();
    for &node in in_order.iter().rev() {
        // What the designer hung on an object outlives it.
        let stays = |child: &&Handle<Node>| {
            !gone.contains(child) && !moved.contains(child) && graph[**child].tag() != BODY_TAG
        };
        let orphans = graph[node].children().iter().filter(stays);
        commands.extend(orphans.map(|&child| Command::new(LinkNodesCommand::new(child, level))));
        commands.push(Command::new(DeleteSubGraphCommand::new(node)));
    }
    commands.extend(restamp(graph, level, level_stamp(file, parts)));
    if !commands.is_empty() {
        // At both ends, so that it comes last in an undo too.
        let settle = || swap(level, move |graph| settle_bodies(graph, level));
        commands.insert(0, settle());
        commands.push(settle());
    }
    commands
}

fn transform(part: &Part) -> Transform {
    let rotation = UnitQuaternion::from_quaternion(Quaternion::from(part.rotation.to_array()));
    let builder = TransformBuilder::new().with_local_position(part.position.to_fyrox());
    builder.with_local_rotation(rotation).build()
}

fn stamp(part: &Part) -> Stamp {
    Stamp {
        kind: OBJECT,
        name: part.id.clone(),
        hashes: part.hashes.clone(),
    }
}

fn surface(piece: &Piece) -> Surface {
    SurfaceBuilder::new(piece.data.clone())
        .with_material(piece.material.clone())
        .build()
}

fn build(graph: &mut Graph, parent: Handle<Node>, part: &Part) -> Handle<Node> {
    let base = BaseBuilder::new()
        .with_name(&part.name)
        .with_local_transform(transform(part));
    let mut node = match &part.content {
        Content::Empty => PivotBuilder::new(base).build_node(),
        Content::Lamp(lamp) => lamp.node(base),
        Content::Mesh { pieces, is_glass } => MeshBuilder::new(base.with_cast_shadows(!is_glass))
            .with_render_path(if *is_glass {
                RenderPath::Forward
            } else {
                RenderPath::Deferred
            })
            .with_surfaces(pieces.iter().map(surface).collect())
            .build_node(),
    };
    stamp(part).put_on(&mut node);
    let node = graph.add_node(node);
    graph.link_nodes(node, parent);
    if let Some(body) = collider_for(graph, node) {
        graph[body].set_tag(BODY_TAG.into());
    }
    node
}

fn place(node: Handle<Node>, mut parent: Handle<Node>, to: Transform) -> Command {
    let (mut position, mut rotation) = (**to.position(), **to.rotation());
    swap(node, move |graph| {
        let own = graph[node].local_transform_mut();
        let old = (**own.position(), **own.rotation());
        own.set_position(position).set_rotation(rotation);
        (position, rotation) = old;
        // The designer may have hung the new parent on this very node.
        let makes_a_loop = graph
            .find_up(parent, &mut |above| above.handle() == node)
            .is_some();
        let old = graph[node].parent();
        if old != parent && !makes_a_loop {
            graph.link_nodes(node, parent);
            parent = old;
        }
    })
}

/// Changes what the file changed since it gave the hashes `old`.
fn refresh(graph: &Graph, node: Handle<Node>, part: &Part, old: &[u64]) -> Vec<Command> {
    let (old, new) = (old.get(1..).unwrap_or_default(), &part.hashes[1..]);
    let mut commands = Vec::from_iter(restamp(graph, node, stamp(part)));
    match (&part.content, graph[node].cast::<Mesh>()) {
        _ if old == new => {}
        (&Content::Lamp(mut lamp), _) => {
            commands.push(swap(node, move |graph| lamp.exchange(&mut graph[node])))
        }
        (Content::Mesh { pieces, .. }, Some(mesh)) => {
            let keeping_material = |(piece, hashes): (&Piece, &[u64])| {
                let mut new = surface(piece);
                let slot = old.chunks(2).position(|old| old.get(1) == hashes.get(1));
                if let Some(own) = slot.and_then(|slot| mesh.surfaces().get(slot)) {
                    new.set_material(own.material().clone());
                }
                new
            };
            let surfaces = pieces
                .iter()
                .zip(new.chunks(2))
                .map(keeping_material)
                .collect();
            commands.push(reshape(node, surfaces));
        }
        _ => {}
    }
    commands
}

fn reshape(node: Handle<Node>, mut surfaces: Vec<Surface>) -> Command {
    swap(node, move |graph| {
        if let Ok(mesh) = graph.try_get_mut_of_type::<Mesh>(node) {
            surfaces = mesh.set_surfaces(std::mem::take(&mut surfaces));
            // Only this accessor makes a mesh measure its bounds again.
            mesh.surfaces_mut();
        }
    })
}

/// Brings the colliders under `level` in step with their meshes.
fn settle_bodies(graph: &mut Graph, level: Handle<Node>) {
    for node in graph.traverse_handle_iter(level).collect::<Vec<_>>() {
        if graph[node].tag() == BODY_TAG {
            // Physics gives a body that is turned half round a wrong rotation, so none is turned.
            let unturned = graph.global_rotation(graph[node].parent()).inverse();
            graph[node].set_rotation(unturned);
        } else if let Ok(collider) = graph.try_get_mut_of_type::<Collider>(node)
            && let shape @ ColliderShape::Trimesh(_) = collider.shape_value()
        {
            // The engine copies the triangles when the shape is set, and never looks again.
            collider.set_shape(shape);
        }
    }
}

fn restamp(graph: &Graph, node: Handle<Node>, stamp: Stamp) -> Option<Command> {
    let mut properties = stamp.among_properties_of(&graph[node]);
    let exchange = move |graph: &mut Graph| {
        properties = graph[node].set_properties(std::mem::take(&mut properties));
    };
    (Stamp::read(&graph[node], stamp.kind) != Some(stamp)).then(|| swap(node, exchange))
}
