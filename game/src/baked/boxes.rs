//! Finds nodes by their bounds.

use fyrox::{core::pool::Handle, scene::node::Node};
use glam::Vec3;
use parry3d::{
    bounding_volume::Aabb,
    partitioning::{Bvh, BvhBuildStrategy, BvhNode},
    query::Ray,
};

use super::shape::vector;

/// The tree is built afresh after this many moves for each node, since a move only widens it.
const MOVES: usize = 16;

/// A box's lowest and highest corner. `None` is all of space.
pub(super) type Bounds = Option<[Vec3; 2]>;

/// A tree over the bounds of some nodes.
#[derive(Default)]
pub(super) struct Boxes {
    entries: Vec<(Handle<Node>, Bounds)>,
    /// Over the entries that have bounds, in their order.
    tree: Bvh,
    leaves: Vec<Handle<Node>>,
    everywhere: Vec<Handle<Node>>,
    moves_left: usize,
}

impl Boxes {
    /// Brings the tree in step with `nodes` and their bounds.
    pub fn follow(&mut self, nodes: &[Handle<Node>], bounds_of: impl Fn(Handle<Node>) -> Bounds) {
        // An empty mesh has a box that is inside out, or not a number.
        let is_sound = |[low, high]: &[Vec3; 2]| (high - low).is_finite() && low.cmple(*high).all();
        let entry = |&node: &Handle<Node>| (node, bounds_of(node).filter(is_sound));
        if self.entries.len() != nodes.len() || !self.shift(nodes.iter().map(entry)) {
            *self = Self::new(nodes.iter().map(entry).collect());
        }
    }

    /// The nodes whose boxes the way between two points may touch.
    pub fn along(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = Handle<Node>> {
        let ray = Ray::new(vector(from), vector(to - from));
        self.find(move |it| it.cast_ray(&ray, 1.0) <= 1.0)
    }

    /// The nodes whose boxes may hold a point.
    pub fn around(&self, point: Vec3) -> impl Iterator<Item = Handle<Node>> {
        self.find(move |it| it.aabb().contains_local_point(vector(point)))
    }

    fn new(entries: Vec<(Handle<Node>, Bounds)>) -> Self {
        let (mut leaves, mut boxes, mut everywhere) = (Vec::new(), Vec::new(), Vec::new());
        for &(node, bounds) in &entries {
            match bounds {
                Some(corners) => {
                    leaves.push(node);
                    boxes.push(aabb(corners));
                }
                None => everywhere.push(node),
            }
        }
        Self {
            tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes),
            moves_left: MOVES * leaves.len(),
            entries,
            leaves,
            everywhere,
        }
    }

    fn find(&self, touches: impl Fn(&BvhNode) -> bool) -> impl Iterator<Item = Handle<Node>> {
        let leaves = self.tree.leaves(touches);
        let bounded = leaves.map(|leaf| self.leaves[leaf as usize]);
        self.everywhere.iter().copied().chain(bounded)
    }

    /// Moves the leaves that have changed. False if the tree has to be built again.
    fn shift(&mut self, entries: impl Iterator<Item = (Handle<Node>, Bounds)>) -> bool {
        let mut leaf = 0;
        for (known, (node, bounds)) in self.entries.iter_mut().zip(entries) {
            match (known.1, bounds) {
                _ if *known == (node, bounds) => {}
                (Some(_), Some(corners)) if known.0 == node && self.moves_left > 0 => {
                    self.tree.insert(aabb(corners), leaf);
                    known.1 = bounds;
                    self.moves_left -= 1;
                }
                _ => return false,
            }
            leaf += u32::from(bounds.is_some());
        }
        true
    }
}

fn aabb([low, high]: [Vec3; 2]) -> Aabb {
    Aabb::new(vector(low), vector(high))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_every_box_however_they_move_come_and_go() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut point = move || Vec3::from_array([(); 3].map(|()| 20.0 * random.f32()));
        let (mut boxes, mut bounds) = (Boxes::default(), Vec::<Bounds>::new());
        for step in 0..3000 {
            let low = point();
            let new = (step % 101 != 0).then_some([low, low + point() / 4.0]);
            match step % 40 {
                0 => bounds.push(new),
                _ => *bounds.iter_mut().nth_back(step % 3).unwrap_or(&mut None) = new,
            }
            let nodes: Vec<_> = (0..bounds.len() as u32)
                .map(|i| Handle::new(i, 1))
                .collect();
            boxes.follow(&nodes, |node| bounds[node.index() as usize]);
            for (node, bounds) in nodes.into_iter().zip(&bounds) {
                let inside = bounds.map_or(point(), |[low, high]| low.midpoint(high));
                assert!(boxes.around(inside).any(|it| it == node));
                assert!(boxes.along(point(), inside).any(|it| it == node));
            }
            let unbounded = bounds.iter().filter(|it| it.is_none()).count();
            assert_eq!(boxes.around(Vec3::splat(-1.0)).count(), unbounded);
        }
    }
}
