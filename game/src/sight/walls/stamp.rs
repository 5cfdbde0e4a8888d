//! Tells whether a collider has changed, which the engine does not.

use std::hash::{Hash, Hasher};

use fyrox::{
    fxhash::FxHasher,
    scene::{
        base::Base,
        collider::{Collider, ColliderShape},
        dim2,
        graph::Graph,
        node::Node,
        tilemap::TileMap,
    },
};
use glam::Mat4;

use super::colliders::{Shape2D, source, source_meshes};
use crate::{convert::ToGlam, sight::physics::is_sensor};

/// All that a collider's solid depends on, cheap enough to compare on every frame.
pub(super) struct Stamp {
    transform: Mat4,
    shape: Shape,
    is_sensor: bool,
    sources: Option<u64>,
}

enum Shape {
    Solid(ColliderShape),
    Flat(Shape2D),
}

impl Stamp {
    pub(super) fn of(graph: &Graph, node: &Node) -> Option<Self> {
        let shape = match node.cast::<Collider>() {
            Some(collider) => Shape::Solid(collider.shape().clone()),
            None => Shape::Flat(node.cast::<dim2::collider::Collider>()?.shape().clone()),
        };
        Some(Self {
            transform: node.global_transform().to_glam(),
            is_sensor: is_sensor(node)?,
            sources: shape.has_sources().then(|| shape.hash_sources(graph)),
            shape,
        })
    }

    #[inline]
    pub(super) fn matches(&self, graph: &Graph, node: &Node) -> bool {
        let is_same = |base: &Base, is_sensor| {
            is_sensor == self.is_sensor && self.transform == base.global_transform().to_glam()
        };
        let has_same_fields = match &self.shape {
            Shape::Solid(shape) => node
                .cast::<Collider>()
                .is_some_and(|it| it.shape() == shape && is_same(it, it.is_sensor())),
            Shape::Flat(shape) => node
                .cast::<dim2::collider::Collider>()
                .is_some_and(|it| it.shape() == shape && is_same(it, it.is_sensor())),
        };
        has_same_fields
            && self
                .sources
                .is_none_or(|hash| hash == self.shape.hash_sources(graph))
    }
}

impl Shape {
    fn has_sources(&self) -> bool {
        matches!(
            self,
            Self::Solid(ColliderShape::Trimesh(_) | ColliderShape::Polyhedron(_))
                | Self::Flat(Shape2D::TileMap(_))
        )
    }

    /// A hash of the meshes or tiles that the shape is made from.
    fn hash_sources(&self, graph: &Graph) -> u64 {
        let mut hasher = FxHasher::default();
        let hash_place = |node: &Node, hasher: &mut FxHasher| {
            node.global_transform()
                .to_glam()
                .to_cols_array()
                .map(f32::to_bits)
                .hash(hasher);
        };
        match self {
            Self::Solid(shape) => {
                for (node, mesh) in source_meshes(graph, shape) {
                    hash_place(node, &mut hasher);
                    for surface in mesh.surfaces() {
                        // Not its key, which is an address that the next surface may reuse.
                        let id = surface.data_ref().resource_uuid();
                        if let Some(data) = surface.data_ref().data_ref().as_loaded_ref() {
                            let edits = (
                                data.vertex_buffer.modifications_count(),
                                data.geometry_buffer.modifications_count(),
                            );
                            (id, edits).hash(&mut hasher);
                        }
                    }
                }
            }
            Self::Flat(Shape2D::TileMap(shape)) => {
                if let Some((node, map)) = source::<TileMap>(graph, shape.tile_map.0) {
                    hash_place(node, &mut hasher);
                    map.tile_set()
                        .map(|set| (set.key(), set.is_ok()))
                        .hash(&mut hasher);
                    // Tile maps have no change counter.
                    if let Some(tiles) = map.tiles() {
                        let tiles = tiles.data_ref();
                        tiles
                            .as_loaded_ref()
                            .into_iter()
                            .flat_map(|it| it.iter())
                            .for_each(|tile| tile.hash(&mut hasher));
                    }
                }
            }
            Self::Flat(_) => {}
        }
        hasher.finish()
    }
}
