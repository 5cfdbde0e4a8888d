//! Ways to look at what the editor has made.

use duskline::{
    convert::ToGlam,
    walls::{Stretch, Wall},
};
use duskline_tests::editor::{Session, game_scene};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        graph::{Graph, physics::RayCastOptions},
        node::Node,
    },
};

/// Each wall's points in the world, to the millimetre.
pub fn outlines(editor: &mut Session) -> Vec<Vec<[f32; 2]>> {
    editor.graph(|graph| {
        let walls = graph.linear_iter().filter_map(|node| {
            Some((
                node.global_transform().to_glam(),
                node.try_get_script::<Wall>()?,
            ))
        });
        walls
            .map(|(transform, wall)| {
                let place = |point| {
                    wall.plane
                        .flatten(transform.transform_point3(wall.plane.lift(point, 0.0)))
                };
                wall.outline
                    .points()
                    .map(|point| ((place(point) * 1000.0).round() / 1000.0).into())
                    .collect()
            })
            .collect()
    })
}

/// The kind and length of every stretch that is not solid.
pub fn cuts(editor: &mut Session) -> Vec<(Stretch, f32)> {
    editor.graph(|graph| {
        let walls = graph
            .linear_iter()
            .filter_map(|node| node.try_get_script::<Wall>());
        let cuts = walls
            .flat_map(|wall| wall.outline.segments())
            .filter(|segment| segment.stretch != Stretch::Solid);
        cuts.map(|cut| (cut.stretch, (cut.length() * 1000.0).round() / 1000.0))
            .collect()
    })
}

/// The colliders that the physics engine finds along a line at waist height, by their bodies' names.
pub fn in_the_way(graph: &Graph, from: [f32; 2], to: [f32; 2]) -> Vec<String> {
    let [from, to] = [from, to].map(|[x, z]| Vector3::new(x, 1.0, z));
    let options = RayCastOptions {
        ray_origin: from.into(),
        ray_direction: to - from,
        max_len: (to - from).norm(),
        groups: Default::default(),
        sort_results: true,
    };
    let mut hits = Vec::new();
    graph.physics.cast_ray(options, &mut hits);
    hits.iter()
        .map(|hit| graph[graph[hit.collider].parent()].name_owned())
        .collect()
}

/// [`in_the_way`], once the editor's physics has caught up.
pub fn blockers(editor: &mut Session, from: [f32; 2], to: [f32; 2]) -> Vec<String> {
    editor
        .frames(3)
        .graph(move |graph| in_the_way(graph, from, to))
}

pub fn node(editor: &mut Session, name: &'static str) -> Option<Handle<Node>> {
    editor.graph(move |graph| graph.find_by_name_from_root(name).map(|(node, _)| node))
}

pub fn selection(editor: &mut Session) -> Vec<Handle<Node>> {
    editor.with(|editor| {
        let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
        selection.map_or(Vec::new(), |it| it.nodes.clone())
    })
}

/// The names of the selected nodes.
pub fn selected(editor: &mut Session) -> Vec<String> {
    let nodes = selection(editor);
    editor.graph(move |graph| nodes.iter().map(|&node| graph[node].name_owned()).collect())
}

/// Every node that would be saved, with its handle, place, scripts and geometry.
pub fn snapshot(editor: &mut Session) -> Vec<String> {
    let root = editor
        .frames(2)
        .with(|editor| game_scene(editor).scene_content_root);
    let mut lines: Vec<_> = editor.graph(move |graph| {
        let describe = |(handle, node): (_, &Node)| {
            let surfaces = if node.is_mesh() {
                node.as_mesh().surfaces()
            } else {
                &[]
            };
            let hashes: Vec<_> = surfaces
                .iter()
                .map(|surface| surface.data().data_ref().content_hash())
                .collect();
            let scripts: Vec<_> = node.scripts().map(|script| script.id()).collect();
            let layer = duskline::layers::layer_of(graph, node.handle());
            format!(
                "{handle} {} {:?} {hashes:?} {}{scripts:?} {layer:?}",
                node.name(),
                node.global_position(),
                node.script_count()
            )
        };
        graph.traverse_iter(root).map(describe).collect()
    });
    lines.sort();
    lines
}
