//! Colliders for nodes that were not drawn as walls.

use super::parts::static_body;
use crate::{
    convert::{ToFyrox, ToGlam},
    sight::Plane,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        dim2::collider as flat,
        graph::Graph,
        mesh::Mesh,
        node::Node,
        tilemap::TileMap,
    },
};

/// Builds a static body whose collider has the shape of a mesh, of a 2D rectangle or of a tile
/// map's first collider layer, and links it under that node. Put the node on the Walls layer, and
/// it blocks sight too. Any other kind of node gives `None`.
pub fn collider_for(graph: &mut Graph, node: Handle<Node>) -> Option<Handle<Node>> {
    let base = BaseBuilder::new().with_name("Collider");
    let (plane, collider): (_, Handle<Node>) = if let Some(shape) = flat_shape(graph, node) {
        let collider = flat::ColliderBuilder::new(base).with_shape(shape);
        (Plane::XY, collider.build(graph).to_base())
    } else {
        graph[node].cast::<Mesh>()?.surfaces().first()?;
        let shape = ColliderShape::trimesh(vec![GeometrySource(node)]);
        let collider = ColliderBuilder::new(base).with_shape(shape);
        (Plane::XZ, collider.build(graph).to_base())
    };
    let base = BaseBuilder::new().with_name("Body").with_child(collider);
    let body = static_body(graph, base, plane);
    let unscale = graph
        .global_scale(node)
        .to_glam()
        .map(|axis| if axis.is_normal() { axis.recip() } else { 1.0 });
    graph[body].set_scale(unscale.to_fyrox());
    graph.link_nodes(body, node);
    Some(body)
}

fn flat_shape(graph: &Graph, node: Handle<Node>) -> Option<flat::ColliderShape> {
    if graph[node].is_rectangle() {
        let half = graph.global_scale(node).to_glam().abs() / 2.0;
        return Some(flat::ColliderShape::cuboid(half.x, half.y));
    }
    let set = graph[node].cast::<TileMap>()?.tile_set()?.data_ref();
    Some(flat::ColliderShape::TileMap(flat::TileMapShape {
        tile_map: flat::GeometrySource(node),
        layer_name: set.as_loaded_ref()?.colliders.first()?.name.clone(),
    }))
}

/// Whether a node, or any under it, is a 3D or 2D collider.
pub fn has_collider(graph: &Graph, node: Handle<Node>) -> bool {
    graph
        .traverse_iter(node)
        .any(|(_, node)| node.is_collider() || node.is_collider2d())
}
