//! A level as one caster's eye cuts it.

use super::Wall;
use crate::{
    convert::ToGlam,
    layers::{LayerMask, layer_of},
    sight::{LightCaster, Plane, outline_of},
};
use duskline_sight::Segment;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use glam::{Mat4, Vec3};

/// A level cut at one eye's height, for tools that check or export its walls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Section {
    /// The plane of the cut.
    pub plane: Plane,
    /// Where it lies across that plane.
    pub height: f32,
    /// The layers whose colliders block sight.
    pub layers: LayerMask,
}

impl Section {
    /// That of a caster whose node is at `position`.
    pub fn of(caster: &LightCaster, position: Vec3) -> Self {
        let outlook = caster.outlook(&Mat4::from_translation(position));
        Self {
            plane: outlook.plane,
            height: outlook.height(),
            layers: outlook.walls,
        }
    }

    /// That of a new caster at the origin, for a level that has none yet.
    pub fn of_new_caster(graph: &Graph) -> Self {
        let plane = graph.linear_iter().find_map(|node| {
            let drawn = node.try_get_script::<Wall>().map(|wall| wall.plane);
            drawn.or(node.is_collider2d().then_some(Plane::XY))
        });
        let caster = LightCaster::default().with_plane(plane.unwrap_or_default());
        Self::of(&caster, Vec3::ZERO)
    }

    /// That of the first caster on the lowest team, among those that walls block.
    pub(super) fn of_first_caster(graph: &Graph) -> Option<Self> {
        let nodes = graph.linear_iter().filter(|it| it.is_globally_enabled());
        let (node, caster) = nodes
            .filter_map(|node| Some((node, node.try_get_script::<LightCaster>()?)))
            .filter(|(_, caster)| !*caster.ignores_walls)
            .min_by_key(|(_, caster)| *caster.team)?;
        Some(Self::of(caster, node.global_position().to_glam()))
    }

    /// The segments that block sight here, each with its collider, in the order of their handles.
    pub fn segments(self, graph: &Graph) -> impl Iterator<Item = (Handle<Node>, Segment)> {
        let walls = graph.pair_iter().filter(move |&(handle, node)| {
            node.is_globally_enabled() && self.layers.contains(layer_of(graph, handle))
        });
        let segments = walls.flat_map(move |(wall, node)| {
            let outline = outline_of(graph, node, self.plane, self.height);
            outline.into_iter().map(move |segment| (wall, segment))
        });
        segments.filter(|(_, [a, b])| a != b && a.is_finite() && b.is_finite())
    }
}
