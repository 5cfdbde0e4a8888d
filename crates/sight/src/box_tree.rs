//! A tree of bounding boxes that takes insertions and removals one at a time.
//!
//! It is a binary radix tree over the Morton codes of the boxes' centres. Its shape does not depend
//! on the order of insertion, so it never needs balancing, and its depth is at most the key's length.

use crate::rect::Rect;
use glam::DVec2;

const NONE: u32 = u32::MAX;
const KEY_BITS: u32 = u128::BITS;

/// Orders points along a Z curve, in cells of 2^-16. The low 32 bits are zero.
pub(crate) fn morton(point: DVec2) -> u128 {
    let spread = |bits: u64| {
        let mut bits = bits & 0xff_ffff;
        bits = (bits | bits << 16) & 0x0000_ffff_0000_ffff;
        bits = (bits | bits << 8) & 0x00ff_00ff_00ff_00ff;
        bits = (bits | bits << 4) & 0x0f0f_0f0f_0f0f_0f0f;
        bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
        (bits | bits << 1) & 0x5555_5555_5555_5555
    };
    let [x, y] = point
        .to_array()
        .map(|v| ((v * 65536.0) as i64).wrapping_add(1 << 47) as u64);
    let weave = |shift: u32| u128::from(spread(x >> shift) | spread(y >> shift) << 1);
    weave(24) << 80 | weave(0) << 32
}

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Rect,
    /// The key of some leaf that is, or once was, below.
    key: u128,
    /// How many leading bits all keys below share: all of them, in a leaf.
    shared: u32,
    /// How many items are below.
    count: u32,
    parent: u32,
    children: [u32; 2],
}

/// What [`BoxTree::insert`] gives, to remove the item by.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Leaf(u32);

#[derive(Clone, Debug, Default)]
pub(crate) struct BoxTree {
    nodes: Vec<Node>,
    root: Option<u32>,
    /// Spare nodes are chained through `parent`, so that removal allocates nothing.
    spare: Option<u32>,
}

impl BoxTree {
    /// Adds `item`, which must not be in the tree already.
    pub fn insert(&mut self, bounds: Rect, item: u32) -> Leaf {
        let key = morton(bounds.centre()) | u128::from(item);
        let leaf = self.store(Node {
            bounds,
            key,
            shared: KEY_BITS,
            count: 1,
            parent: NONE,
            children: [NONE; 2],
        });
        let Some(mut at) = self.root else {
            self.root = Some(leaf);
            return Leaf(leaf);
        };
        let side = |bit: u32| (key << bit >> (KEY_BITS - 1)) as usize;
        loop {
            let node = &mut self.nodes[at as usize];
            let shared = (node.key ^ key).leading_zeros();
            if shared >= node.shared {
                node.bounds = node.bounds.union(bounds);
                node.count += 1;
                at = node.children[side(node.shared)];
                continue;
            }
            let (parent, bounds, count) = (node.parent, node.bounds.union(bounds), node.count + 1);
            let mut children = [at; 2];
            children[side(shared)] = leaf;
            let fork = self.store(Node {
                bounds,
                key,
                shared,
                count,
                parent,
                children,
            });
            self.replace_child(parent, at, fork);
            self.nodes[at as usize].parent = fork;
            self.nodes[leaf as usize].parent = fork;
            return Leaf(leaf);
        }
    }

    pub fn remove(&mut self, Leaf(leaf): Leaf) {
        let fork = self.nodes[leaf as usize].parent;
        self.release(leaf);
        if fork == NONE {
            self.root = None;
            return;
        }
        let Node {
            parent, children, ..
        } = self.nodes[fork as usize];
        self.release(fork);
        self.replace_child(parent, fork, children[usize::from(children[0] == leaf)]);
        let mut at = parent;
        while at != NONE {
            let [a, b] = self.nodes[at as usize]
                .children
                .map(|child| self.nodes[child as usize].bounds);
            let node = &mut self.nodes[at as usize];
            node.count -= 1;
            node.bounds = a.union(b);
            at = node.parent;
        }
    }

    /// Calls `visit` for each item whose box, and every box above it, passes `is_wanted`,
    /// which is also told how many items the box holds.
    #[inline]
    pub fn search(&self, mut is_wanted: impl FnMut(Rect, u32) -> bool, mut visit: impl FnMut(u32)) {
        let Some(mut at) = self.root else { return };
        let mut stack = [0; KEY_BITS as usize];
        let mut depth = 0;
        loop {
            let node = &self.nodes[at as usize];
            if is_wanted(node.bounds, node.count) {
                if node.shared < KEY_BITS {
                    [at, stack[depth]] = node.children;
                    depth += 1;
                    continue;
                }
                visit(node.key as u32);
            }
            if depth == 0 {
                return;
            }
            depth -= 1;
            at = stack[depth];
        }
    }

    fn replace_child(&mut self, parent: u32, old: u32, new: u32) {
        self.nodes[new as usize].parent = parent;
        match self.nodes.get_mut(parent as usize) {
            Some(node) => node.children[usize::from(node.children[1] == old)] = new,
            None => self.root = Some(new),
        }
    }

    fn store(&mut self, node: Node) -> u32 {
        let Some(at) = self.spare else {
            self.nodes.push(node);
            return self.nodes.len() as u32 - 1;
        };
        let next = std::mem::replace(&mut self.nodes[at as usize], node).parent;
        self.spare = (next != NONE).then_some(next);
        at
    }

    fn release(&mut self, at: u32) {
        self.nodes[at as usize].parent = self.spare.replace(at).unwrap_or(NONE);
    }
}
