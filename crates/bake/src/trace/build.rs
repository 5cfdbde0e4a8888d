//! Builds the tree from the top, by the surface area heuristic.

use fearless_simd::Level;
use glam::{DVec4, Vec3A, Vec4};
use rayon::prelude::*;

use super::{Bvh, LEAF, Leaf, Node};
use crate::{BakeError, Monitor, world::Triangle};

const BINS: usize = 16;
/// Below this depth nodes are halved by count, so that the tracer's stack cannot overflow.
const MAX_DEPTH: u32 = 24;

#[derive(Clone, Copy)]
struct Bounds(Vec3A, Vec3A);

impl Bounds {
    const EMPTY: Self = Self(Vec3A::INFINITY, Vec3A::NEG_INFINITY);

    fn join(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    fn area(self) -> f32 {
        let size = (self.1 - self.0).max(Vec3A::ZERO);
        size.dot(Vec3A::new(size.y, size.z, size.x))
    }
}

#[derive(Clone, Copy)]
struct Item {
    bounds: Bounds,
    /// The middle, and as a fourth axis the size, so that walls can be parted from small props.
    key: Vec4,
    triangle: u32,
}

enum Tree {
    Branch(Vec<(Bounds, Tree)>),
    Leaf(Box<Leaf>),
}

impl Bvh {
    pub fn new(triangles: &[Triangle], monitor: &Monitor) -> Result<Self, BakeError> {
        let item = |(id, triangle): (usize, &Triangle)| {
            let (low, high) = triangle.bounds();
            let bounds = Bounds(
                (low - 2.0 * triangle.error).into(),
                (high + 2.0 * triangle.error).into(),
            );
            Item {
                bounds,
                key: (low + high).extend(bounds.area().log2()),
                triangle: id as u32,
            }
        };
        let mut items: Vec<_> = triangles.par_iter().enumerate().map(item).collect();
        let tree = branch(&mut items, triangles, 0, monitor);
        monitor.check()?;
        let mut bvh = Self {
            nodes: Vec::new(),
            leaves: Vec::new(),
            level: Level::new(),
        };
        bvh.store(tree);
        Ok(bvh)
    }

    fn store(&mut self, tree: Tree) -> u32 {
        match tree {
            Tree::Leaf(leaf) => {
                self.leaves.push(*leaf);
                (self.leaves.len() as u32 - 1) | LEAF
            }
            Tree::Branch(children) => {
                let index = self.nodes.len();
                self.nodes.push(Node {
                    bounds: [[[f32::INFINITY; 8], [f32::NEG_INFINITY; 8]]; 3],
                    children: [0; 8],
                });
                for (lane, (Bounds(low, high), child)) in children.into_iter().enumerate() {
                    self.nodes[index].children[lane] = self.store(child);
                    for (axis, [lows, highs]) in self.nodes[index].bounds.iter_mut().enumerate() {
                        (lows[lane], highs[lane]) = (low[axis], high[axis]);
                    }
                }
                index as u32
            }
        }
    }
}

fn branch(items: &mut [Item], triangles: &[Triangle], depth: u32, monitor: &Monitor) -> Tree {
    let bound = |items: &[Item]| {
        items
            .iter()
            .fold(Bounds::EMPTY, |all, item| all.join(item.bounds))
    };
    let mut parts = vec![(bound(items), items)];
    while parts.len() < 8 {
        if monitor.is_cancelled() {
            return Tree::Branch(Vec::new());
        }
        let urge = |i: usize| {
            if depth < MAX_DEPTH {
                parts[i].0.area()
            } else {
                parts[i].1.len() as f32
            }
        };
        let largest = (0..parts.len())
            .filter(|&i| parts[i].1.len() > 8)
            .max_by(|&a, &b| urge(a).total_cmp(&urge(b)));
        let Some(largest) = largest else { break };
        let items = parts.swap_remove(largest).1;
        let middle = (depth < MAX_DEPTH)
            .then(|| partition(items))
            .flatten()
            .unwrap_or(items.len() / 2);
        let (left, right) = items.split_at_mut(middle);
        parts.extend([(bound(left), left), (bound(right), right)]);
    }
    let child = |(bounds, items): (Bounds, &mut [Item])| match items.len() {
        0..=8 => (bounds, Tree::Leaf(Box::new(leaf(items, triangles)))),
        _ => (bounds, branch(items, triangles, depth + 1, monitor)),
    };
    Tree::Branch(parts.into_par_iter().map(child).collect())
}

/// Moves the items of the cheapest split to the front, and returns how many they are.
fn partition(items: &mut [Item]) -> Option<usize> {
    let (low, high) = items.iter().fold((Vec4::MAX, Vec4::MIN), |(l, h), item| {
        (l.min(item.key), h.max(item.key))
    });
    let scale = (BINS as f32 - 0.01) / (high - low).max(Vec4::splat(1e-20));
    let bins_of = |item: &Item| {
        ((item.key - low) * scale)
            .to_array()
            .map(|bin| bin as usize % BINS)
    };
    let mut bins = [[(Bounds::EMPTY, 0usize); BINS]; 4];
    // A sample places the split of a large node as well as all of its items would.
    for item in items.iter().step_by(1 + items.len() / 16384) {
        for (axis, bin) in bins_of(item).into_iter().enumerate() {
            bins[axis][bin] = (bins[axis][bin].0.join(item.bounds), bins[axis][bin].1 + 1);
        }
    }
    let join = |a: (Bounds, usize), b: (Bounds, usize)| (a.0.join(b.0), a.1 + b.1);
    let cost = |(bounds, count): (Bounds, usize)| bounds.area() * count.div_ceil(8) as f32;
    let mut best = (f32::INFINITY, None);
    for (axis, bins) in bins.iter().enumerate() {
        let mut rights = *bins;
        (0..BINS - 1)
            .rev()
            .for_each(|bin| rights[bin] = join(bins[bin], rights[bin + 1]));
        let mut left = bins[0];
        for bin in 1..BINS {
            let total = cost(left) + cost(rights[bin]);
            if left.1 > 0 && rights[bin].1 > 0 && total < best.0 {
                best = (total, Some((axis, bin)));
            }
            left = join(left, bins[bin]);
        }
    }
    let ((axis, bin), mut middle) = (best.1?, 0);
    for i in 0..items.len() {
        if bins_of(&items[i])[axis] < bin {
            items.swap(i, middle);
            middle += 1;
        }
    }
    Some(middle)
}

fn leaf(items: &[Item], triangles: &[Triangle]) -> Leaf {
    // Unused lanes divide zero by zero, which fails every comparison.
    let mut leaf = Leaf {
        planes: [[[0.0; 8]; 4]; 3],
        triangles: [u32::MAX; 8],
    };
    for (lane, item) in items.iter().enumerate() {
        leaf.triangles[lane] = item.triangle;
        for (lanes, plane) in leaf
            .planes
            .iter_mut()
            .zip(planes(&triangles[item.triangle as usize]))
        {
            (0..4).for_each(|i| lanes[i][lane] = plane[i] as f32);
        }
    }
    leaf
}

/// The planes of a triangle whose edges are moved out by its error.
fn planes(triangle: &Triangle) -> [DVec4; 3] {
    // The edge without a plane of its own inherits the others' rounding, and the longest minds least.
    let [a, b, c] = triangle
        .facing_longest_edge()
        .map(|corner| corner.as_dvec3());
    let cross = (b - a).cross(c - a);
    let scaled = cross / cross.length_squared();
    let (u, v, normal) = (
        (c - a).cross(scaled),
        scaled.cross(b - a),
        cross.normalize(),
    );
    let [grow_u, grow_v, grow_w] =
        [u, v, u + v].map(|slope| (slope.length() * f64::from(triangle.error)).min(0.02));
    let whole = 1.0 + grow_u + grow_v + grow_w;
    [
        normal.extend(-normal.dot(a)),
        u.extend(grow_u - u.dot(a)) / whole,
        v.extend(grow_v - v.dot(a)) / whole,
    ]
}
