//! The triangulation, laid out for walking from triangle to triangle.

use super::split::Split;
use crate::{SightError, box_tree::morton, rect::Rect};
use glam::DVec2;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

/// What lies across an edge: a node, [`OPEN`], or [`WALL`] with the node on the near side.
pub(super) type Link = u32;
pub(super) const WALL: Link = 1 << 31;
pub(super) const OPEN: Link = u32::MAX;

/// A triangle as it is met through one of its edges. Triangle `t` has nodes `3t` to `3t + 2`,
/// whose apexes run counter-clockwise.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// The corner opposite that edge.
    pub apex: DVec2,
    pub right: Link,
    pub left: Link,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Mesh {
    pub nodes: Vec<Node>,
    /// The node across each node's edge, wall or not, or [`OPEN`].
    pub twins: Vec<Link>,
    /// The nodes of the four outer edges.
    pub frame: Vec<u32>,
    pub bounds: Rect,
}

/// The other nodes of `node`'s triangle, counter-clockwise.
#[inline(always)]
pub(super) fn siblings(node: u32) -> [u32; 2] {
    let place = node % 3;
    let first = node - place;
    [
        first + (0b00_10_01 >> (2 * place) & 3),
        first + (0b01_00_10 >> (2 * place) & 3),
    ]
}

impl Mesh {
    /// Triangulates the parts, with every edge transparent. Also gives each node's two corners.
    pub fn new(split: &Split) -> Result<(Self, Vec<[u32; 2]>), SightError> {
        // A frame keeps all walls off the hull, and gives triangles even to walls in one line.
        let inner = Rect::of(split.corners.iter().copied());
        let bounds =
            inner.grown((inner.max - inner.min).max_element() * 0.137 + inner.magnitude() * 1e-3);
        let frame = [
            bounds.min,
            bounds.min.with_x(bounds.max.x),
            bounds.max,
            bounds.max.with_x(bounds.min.x),
        ];
        let corners: Vec<_> = split
            .corners
            .iter()
            .copied()
            .chain(frame)
            .chain(rails(&split.corners, inner.centre()))
            .collect();
        let points = corners
            .iter()
            .map(|corner| Point2::new(corner.x, corner.y))
            .collect();
        // The caller finds the parts that did not become edges, and keeps them as loose walls.
        let cdt = ConstrainedDelaunayTriangulation::<Point2<f64>>::try_bulk_load_cdt(
            points,
            split.edges().collect(),
            |_| {},
        )
        .map_err(|_| SightError::TooTangled)?;

        // Neighbours in space become neighbours in memory.
        let mut faces: Vec<_> = cdt.inner_faces().collect();
        faces.sort_by_cached_key(|face| morton(DVec2::new(face.center().x, face.center().y)));
        let edges = || faces.iter().flat_map(|face| face.adjacent_edges());
        let mut node_of_edge = vec![OPEN; cdt.num_directed_edges()];
        for (node, edge) in edges().enumerate() {
            node_of_edge[edge.index()] = node as u32;
        }
        let twins: Vec<_> = edges()
            .map(|edge| node_of_edge[edge.rev().index()])
            .collect();
        let ends: Vec<_> = edges()
            .map(|edge| edge.vertices().map(|corner| corner.index() as u32))
            .collect();

        let all = 0..ends.len() as u32;
        let nodes = all.clone().map(siblings).map(|[right, left]| Node {
            apex: corners[ends[right as usize][1] as usize],
            right: twins[right as usize],
            left: twins[left as usize],
        });
        let frame = all
            .clone()
            .filter(|&node| twins[node as usize] == OPEN)
            .collect();
        Ok((
            Self {
                nodes: nodes.collect(),
                twins,
                frame,
                bounds,
            },
            ends,
        ))
    }

    /// The ends of `node`'s edge, counter-clockwise as seen from inside its triangle.
    #[inline(always)]
    pub fn ends(&self, node: u32) -> [DVec2; 2] {
        siblings(node).map(|sibling| self.nodes[sibling as usize].apex)
    }

    /// What is met on leaving `node`'s triangle through its edge.
    #[inline]
    pub fn exit(&self, node: u32) -> Link {
        self.nodes[siblings(node)[1] as usize].right
    }

    /// Makes both sides of `node`'s edge a wall, or neither.
    pub fn set_wall(&mut self, node: u32, is_wall: bool) {
        let twin = self.twins[node as usize];
        for (near, far) in [(node, twin), (twin, node)] {
            let link = if is_wall { WALL | near } else { far };
            let [next, previous] = siblings(near);
            self.nodes[previous as usize].right = link;
            self.nodes[next as usize].left = link;
        }
    }
}

/// Points along both sides of a long, thin level, inside the frame. The triangulation grows outward
/// from the middle, and takes quadratic time while its hull is a row of corners in one direction.
fn rails(corners: &[DVec2], centre: DVec2) -> impl Iterator<Item = DVec2> {
    const STEPS: u32 = 256;
    let farthest = |from: DVec2| {
        let by_distance = |a: &&DVec2, b: &&DVec2| {
            a.distance_squared(from)
                .total_cmp(&b.distance_squared(from))
        };
        corners.iter().max_by(by_distance).copied().unwrap_or(from)
    };
    let start = farthest(centre);
    let along = farthest(start) - start;
    let aside = |corner: &DVec2| along.perp_dot(corner - start).abs() / along.length_squared();
    let width = corners.iter().map(aside).fold(0.0, f64::max);
    let is_needed = corners.len() > 16 * STEPS as usize && width < 1.0 / 16.0;
    let offset = along.perp() * (width + 1.0 / f64::from(STEPS));
    (1..if is_needed { STEPS } else { 0 }).flat_map(move |step| {
        let middle = start + along * f64::from(step) / f64::from(STEPS);
        [middle - offset, middle + offset]
    })
}
