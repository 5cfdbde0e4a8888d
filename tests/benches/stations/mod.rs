//! The station, and a level ten times its size.

use std::collections::HashMap;

use duskline::baked::{Lightmaps, tooling::Survey};
use fyrox::{
    core::pool::Handle,
    graph::{NodeHandleMap, SceneGraph},
    scene::{
        graph::Graph,
        mesh::{
            Mesh,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        node::Node,
    },
};

pub const PROJECT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
pub const STATION: &str = "data/station.rgs";
/// A level has one of each of these, whatever its size.
const SINGLE: [&str; 5] = ["Starlight", "Settings", "Player", "Camera", "Torch"];

/// Each level's name and number of stations. An argument of `1` or `10` picks one.
pub fn levels() -> impl Iterator<Item = (&'static str, usize)> {
    let picked = std::env::args().find_map(|word| word.parse::<usize>().ok());
    let all = [("Station", 1), ("Ten stations", 10)].into_iter();
    all.filter(move |(_, count)| picked.is_none_or(|picked| picked == *count))
}

/// Makes `count` stations of the one under `root`, in rows of five.
pub fn multiply(graph: &mut Graph, root: Handle<Node>, count: usize) {
    let survey = Survey::of(graph, root);
    let baked = survey.meshes.iter().filter(|mesh| mesh.is_baked());
    let (low, high) = baked
        .map(|mesh| graph[mesh.node].world_bounding_box())
        .map(|bounds| (bounds.min, bounds.max))
        .reduce(|a, b| (a.0.inf(&b.0), a.1.sup(&b.1)))
        .unwrap();
    let size = high - low;
    let bakes = Lightmaps::find(graph).unwrap().1.bakes.clone();
    let mut model = Graph::new();
    let (top, in_model) = copy(graph, root, &mut model);
    for number in 1..count {
        let (station, in_copy) = copy(&model, top, graph);
        let (column, row) = ((number % 5) as f32, (number / 5) as f32);
        graph[station].set_position_xyz(column * size.x, 0.0, row * size.z);
        graph.link_nodes(station, root);
        own_geometry(graph, station);
        let twin = |node| in_copy.inner().get(in_model.inner().get(node)?);
        let lightmaps = Lightmaps::find_mut(graph).unwrap();
        for (bake, first) in lightmaps.bakes.iter_mut().zip(bakes.iter()) {
            bake.off.extend(first.off.iter().filter_map(twin));
        }
    }
    graph.update_hierarchical_data();
}

fn copy(from: &Graph, top: Handle<Node>, to: &mut Graph) -> (Handle<Node>, NodeHandleMap<Node>) {
    let keep = &mut |_, node: &Node| !SINGLE.contains(&node.name());
    from.copy_node(top, to, false, keep, &mut |_, _| {}, &mut |_, _, _| {})
}

/// A larger level has more meshes to save and load, and not only more uses of the same ones.
fn own_geometry(graph: &mut Graph, top: Handle<Node>) {
    let mut copies = HashMap::new();
    for node in graph.traverse_handle_iter(top).collect::<Vec<_>>() {
        let is_own = graph[node].resource().is_none();
        let Some(mesh) = graph[node].cast_mut::<Mesh>().filter(|_| is_own) else {
            continue;
        };
        let embedded = mesh.surfaces_mut().iter_mut();
        for surface in embedded.filter(|it| it.data_ref().kind().is_embedded()) {
            let shared = surface.data();
            let data = copies.entry(shared.key()).or_insert_with(|| {
                let data = shared.data_ref();
                let (vertices, triangles) = (&data.vertex_buffer, &data.geometry_buffer);
                SurfaceResource::new_embedded(SurfaceData::new(vertices.clone(), triangles.clone()))
            });
            *surface = SurfaceBuilder::new(data.clone())
                .with_material(surface.material().clone())
                .build();
        }
    }
}
