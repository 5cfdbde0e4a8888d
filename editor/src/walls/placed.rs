//! Between a wall's own space and the world's.

use crate::preview::is_hidden;
use duskline::{convert::ToGlam, layers::LayerMask, sight::Plane, walls::Wall};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use glam::{Mat4, Vec2, Vec3};

/// A wall, and where it is in the world.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub node: Handle<Node>,
    pub wall: &'a Wall,
    pub transform: Mat4,
}

impl<'a> Placed<'a> {
    pub fn of(graph: &'a Graph, node: Handle<Node>) -> Option<Self> {
        let base = graph.try_get_node(node).ok()?;
        let wall = base
            .try_get_script::<Wall>()
            .filter(|wall| wall.is_buildable())?;
        Some(Self {
            node,
            wall,
            transform: base.global_transform().to_glam(),
        })
    }

    /// Every wall on this plane that is hidden neither itself nor by its layer.
    pub fn all(graph: &'a Graph, plane: Plane, hidden: LayerMask) -> impl Iterator<Item = Self> {
        let shown = graph
            .pair_iter()
            .filter(|(_, node)| node.global_visibility() && node.is_globally_enabled());
        shown
            .filter_map(|(node, _)| Self::of(graph, node))
            .filter(move |placed| {
                placed.wall.plane == plane && !is_hidden(graph, placed.node, hidden)
            })
    }

    pub fn world(&self, point: Vec2, height: f32) -> Vec3 {
        self.transform
            .transform_point3(self.wall.plane.lift(point, height))
    }

    /// One of its own points, on the world's plane.
    pub fn on_plane(&self, point: Vec2) -> Vec2 {
        self.wall.plane.flatten(self.world(point, 0.0))
    }

    /// The height of its foot in the world.
    pub fn level(&self) -> f32 {
        self.wall.plane.height(self.world(Vec2::ZERO, 0.0))
    }

    /// A point of the world's plane, in its own space.
    pub fn own(&self, point: Vec2) -> Vec2 {
        let (plane, inverse) = (self.wall.plane, self.transform.inverse());
        plane.flatten(inverse.transform_point3(plane.lift(point, self.level())))
    }
}
