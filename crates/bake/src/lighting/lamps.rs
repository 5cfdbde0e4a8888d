//! A tree over the lamps, so that a receiver meets only those in range, however many a level has.

use std::ops::{Index, Range};

use glam::Vec3;

use super::lamp::Lamp;
use crate::region::bounds;

/// The most lamps in a leaf.
const LEAF: usize = 4;

pub(crate) struct Lamps {
    /// In the order of the leaves.
    all: Vec<Lamp>,
    /// Each before its children.
    nodes: Vec<Node>,
}

struct Node {
    /// The corners of the box that its lamps may light.
    low: Vec3,
    high: Vec3,
    /// Its lamps, if it is a leaf.
    lamps: Range<usize>,
    /// The first node after its descendants.
    next: usize,
}

impl Lamps {
    pub fn new(all: Vec<Lamp>) -> Self {
        let mut tree = Self {
            all,
            nodes: Vec::new(),
        };
        tree.add(0..tree.all.len());
        tree
    }

    fn add(&mut self, range: Range<usize>) {
        let lamps = &mut self.all[range.clone()];
        let reaches = lamps.iter().map(Lamp::reach);
        let (low, high) = bounds(reaches.flat_map(|(at, radius)| [at - radius, at + radius]));
        let index = self.nodes.len();
        self.nodes.push(Node {
            low,
            high,
            lamps: range.clone(),
            next: 0,
        });
        if lamps.len() > LEAF {
            let (low, high) = bounds(lamps.iter().map(|lamp| lamp.reach().0));
            let axis = (high - low).max_position();
            lamps.sort_by(|a, b| a.reach().0[axis].total_cmp(&b.reach().0[axis]));
            let middle = range.start.midpoint(range.end);
            self.add(range.start..middle);
            self.add(middle..range.end);
            self.nodes[index].lamps = 0..0;
        }
        self.nodes[index].next = self.nodes.len();
    }

    pub fn all(&self) -> &[Lamp] {
        &self.all
    }

    /// Fills `found` with the indices of the lamps whose range touches a ball.
    pub fn near(&self, centre: Vec3, radius: f32, found: &mut Vec<usize>) {
        let touches = |&lamp: &usize| {
            let (position, range) = self.all[lamp].reach();
            position.distance_squared(centre) <= (range + radius) * (range + radius)
        };
        found.clear();
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            if node.low.cmple(centre + radius).all() && node.high.cmpge(centre - radius).all() {
                found.extend(node.lamps.clone().filter(touches));
                index += 1;
            } else {
                index = node.next;
            }
        }
    }
}

impl Index<usize> for Lamps {
    type Output = Lamp;

    fn index(&self, index: usize) -> &Lamp {
        &self.all[index]
    }
}
