//! The few points that stand for a node's shape in the world.
//!
//! A bounding box will not do: that of a round guard pokes through the wall that he leans on.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        dim2::rectangle::Rectangle,
        graph::Graph,
        mesh::{Mesh, surface::Surface},
        node::Node,
        sprite::Sprite,
        terrain::Terrain,
        tilemap::TileMap,
    },
};
use glam::{Mat4, Vec3};

use super::extremes::{Extremes, extremes_of};
use crate::{convert::ToGlam, sight::walls::solid_of};

/// A shape grows by this much, so that a crate that blocks sight is itself seen.
const SKIN: f32 = 0.005;

/// A node, its transform and its own box.
type Source = (Handle<Node>, Mat4, [Vec3; 2]);

/// Whether `node` draws a shape of its own.
pub(super) fn has_geometry(node: &Node) -> bool {
    node.cast::<Mesh>().is_some()
        || node.cast::<Sprite>().is_some()
        || node.cast::<Rectangle>().is_some()
        || node.cast::<TileMap>().is_some()
        || node.cast::<Terrain>().is_some()
}

#[derive(Default)]
pub(super) struct Footprint {
    /// At least one.
    pub points: Vec<Vec3>,
    pub min: Vec3,
    pub max: Vec3,
    source: Option<Source>,
    /// Whether the points depend on nothing but `source`.
    is_rigid: bool,
    /// Those of the node's surfaces.
    extremes: Vec<Extremes>,
}

impl Footprint {
    pub(super) fn bounds(&self) -> [Vec3; 2] {
        [self.min, self.max]
    }

    /// Catches up with a node, and returns whether it may have changed.
    #[inline]
    pub(super) fn measure(&mut self, graph: &Graph, handle: Handle<Node>) -> bool {
        let node = &graph[handle];
        let (transform, local) = (node.global_transform().to_glam(), node.local_bounding_box());
        let source = (
            handle,
            transform,
            [local.min.to_glam(), local.max.to_glam()],
        );
        !(self.is_rigid && self.source == Some(source)) && self.find_points(graph, node, source)
    }

    fn find_points(&mut self, graph: &Graph, node: &Node, source: Source) -> bool {
        let (handle, transform, local) = source;
        let mesh = node.cast::<Mesh>();
        self.is_rigid = mesh.map_or_else(
            || has_geometry(node) && node.cast::<TileMap>().is_none(),
            |it| {
                it.surfaces()
                    .iter()
                    .all(|surface| surface.bones().is_empty())
            },
        );
        let before = self.source.replace(source);

        self.points.clear();
        if let Some(mesh) = mesh {
            if before.is_none_or(|(node, _, bounds)| (node, bounds) != (handle, local)) {
                self.extremes.clear();
                self.extremes
                    .extend(mesh.surfaces().iter().map(extremes_of));
            }
            for (surface, extremes) in mesh.surfaces().iter().zip(&self.extremes) {
                add_surface(graph, surface, extremes, transform, &mut self.points);
            }
        } else if let Some(sprite) = node.cast::<Sprite>() {
            // It turns to face the camera, so it can reach this far in any direction.
            let centre = transform.w_axis.truncate();
            let reach = sprite.size() / 2.0;
            self.points
                .extend(box_corners(centre - reach, centre + reach));
        } else if has_geometry(node) {
            let scale = match node.cast::<TileMap>() {
                // Its own box is in cells, whatever their size.
                Some(map) => map.tile_scale().to_glam().extend(0.0),
                None if node.cast::<Rectangle>().is_some() => Vec3::new(1.0, 1.0, 0.0),
                None => Vec3::ONE,
            };
            let corners = box_corners(local[0] * scale, local[1] * scale);
            self.points
                .extend(corners.map(|corner| transform.transform_point3(corner)));
        } else if let Some(solid) = solid_of(graph, node) {
            solid.for_each_point(|point| self.points.push(point));
        }
        self.points.retain(|point| point.is_finite());
        if self.points.is_empty() {
            self.points.push(
                Some(transform.w_axis.truncate())
                    .filter(|it| it.is_finite())
                    .unwrap_or(Vec3::MAX),
            );
        }

        let bounds_before = (self.min, self.max);
        (self.min, self.max) = self
            .points
            .iter()
            .fold((Vec3::MAX, Vec3::MIN), |(min, max), it| {
                (min.min(*it), max.max(*it))
            });
        let centre = self.min / 2.0 + self.max / 2.0;
        self.points
            .iter_mut()
            .for_each(|point| *point += (*point - centre).signum() * SKIN);
        (self.min, self.max) = (self.min - SKIN, self.max + SKIN);
        mesh.is_some() || before != self.source || bounds_before != (self.min, self.max)
    }
}

fn add_surface(
    graph: &Graph,
    surface: &Surface,
    extremes: &Extremes,
    transform: Mat4,
    points: &mut Vec<Vec3>,
) {
    for group in extremes.chunk_by(|a, b| a.1 == b.1) {
        let bone = surface
            .bones()
            .get(usize::from(group[0].1))
            .and_then(|bone| graph.try_get_node(*bone).ok());
        let transform = bone.map_or(transform, |bone| {
            bone.global_transform().to_glam() * bone.inv_bind_pose_transform().to_glam()
        });
        points.extend(
            group
                .iter()
                .map(|(point, _)| transform.transform_point3(*point)),
        );
    }
}

pub(super) fn box_corners(min: Vec3, max: Vec3) -> impl Iterator<Item = Vec3> {
    (0..8).map(move |corner| {
        Vec3::select(
            glam::BVec3::new(corner & 1 > 0, corner & 2 > 0, corner & 4 > 0),
            max,
            min,
        )
    })
}
