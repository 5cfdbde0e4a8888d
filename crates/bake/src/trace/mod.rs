//! Ray tracing: a tree with eight children to a node and eight triangles to a leaf, so that one
//! vector instruction tests them all. The instruction set is chosen at run time.

mod build;

use fearless_simd::{Level, dispatch, f32x8, prelude::*};
use glam::Vec3;

/// Marks a child as an index into the leaves.
const LEAF: u32 = 1 << 31;

type Lanes = [f32; 8];

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Node {
    /// For each axis, the children's low and high bounds.
    bounds: [[Lanes; 2]; 3],
    children: [u32; 8],
}

/// Each triangle as three planes: its own, and two that give barycentric coordinates
/// (Havel and Herout, "Yet Faster Ray-Triangle Intersection").
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Leaf {
    planes: [[Lanes; 4]; 3],
    triangles: [u32; 8],
}

pub(crate) struct Bvh {
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
    level: Level,
}

#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub distance: f32,
    pub triangle: u32,
}

/// One thread's means to trace rays.
pub(crate) struct Tracer<'a> {
    bvh: &'a Bvh,
    stack: [(u32, f32); 256],
    /// The leaf that stopped the last shadow ray, and will likely stop the next.
    last_blocker: Option<&'a Leaf>,
}

impl Bvh {
    pub fn tracer(&self) -> Tracer<'_> {
        Tracer {
            bvh: self,
            stack: [(0, 0.0); 256],
            last_blocker: None,
        }
    }

    /// Visits every triangle that may touch a box, and some that do not.
    pub fn near(&self, low: Vec3, high: Vec3, visit: &mut impl FnMut(u32)) {
        self.near_below(0, low, high, visit);
    }

    fn near_below(&self, child: u32, low: Vec3, high: Vec3, visit: &mut impl FnMut(u32)) {
        if child & LEAF != 0 {
            let triangles = self.leaves[(child ^ LEAF) as usize].triangles;
            return triangles
                .into_iter()
                .filter(|&t| t != u32::MAX)
                .for_each(visit);
        }
        let Node { bounds, children } = &self.nodes[child as usize];
        let touches = |i: usize| {
            (0..3).fold(true, |all, a| {
                all & (bounds[a][0][i] <= high[a]) & (bounds[a][1][i] >= low[a])
            })
        };
        let touched: [bool; 8] = std::array::from_fn(touches);
        (0..8)
            .filter(|&i| touched[i])
            .for_each(|i| self.near_below(children[i], low, high, visit));
    }
}

impl Tracer<'_> {
    /// The first triangle along a ray, from either side.
    pub fn nearest(&mut self, origin: Vec3, direction: Vec3) -> Option<Hit> {
        dispatch!(self.bvh.level, simd => self.find_nearest(&Ray::new(simd, origin, direction)))
    }

    /// Whether any triangle lies within `reach` times `direction`.
    pub fn is_blocked(&mut self, origin: Vec3, direction: Vec3, reach: f32) -> bool {
        dispatch!(self.bvh.level, simd => self.find_any(&Ray::new(simd, origin, direction), reach))
    }

    /// Whether no triangle lies between two points.
    pub fn sees(&mut self, from: Vec3, to: Vec3) -> bool {
        !self.is_blocked(from, to - from, 1.0)
    }

    #[inline(always)]
    fn find_nearest<S: Simd>(&mut self, ray: &Ray<S>) -> Option<Hit> {
        let mut best = Hit {
            distance: f32::MAX,
            triangle: u32::MAX,
        };
        let (mut child, mut top) = (0, 0u8);
        loop {
            if child & LEAF == 0 {
                let node = &self.bvh.nodes[child as usize];
                let (mut hits, distances) = ray.enters(node, best.distance);
                if hits != 0 {
                    // Go on to the nearest child, and keep the rest with the farthest lowest.
                    let (distances, floor) = (distances.to_array(), top);
                    let lane = take_lane(&mut hits);
                    let mut nearest = (node.children[lane], distances[lane]);
                    while hits != 0 {
                        let lane = take_lane(&mut hits);
                        let other = (node.children[lane], distances[lane]);
                        let closer = other.1 < nearest.1;
                        let kept = std::hint::select_unpredictable(closer, nearest, other);
                        nearest = std::hint::select_unpredictable(closer, other, nearest);
                        let mut at = top;
                        while at > floor && self.stack[usize::from(at - 1)].1 < kept.1 {
                            self.stack[usize::from(at)] = self.stack[usize::from(at - 1)];
                            at -= 1;
                        }
                        self.stack[usize::from(at)] = kept;
                        top += 1;
                    }
                    child = nearest.0;
                    continue;
                }
            } else {
                let leaf = &self.bvh.leaves[(child ^ LEAF) as usize];
                let (hits, distances) = ray.meets(leaf, best.distance);
                if hits.any_true() {
                    let distances = hits.select(distances, f32x8::splat(ray.simd, f32::MAX));
                    let distance = distances.reduce_min();
                    let lane = take_lane(&mut distances.simd_eq(distance).to_bitmask());
                    best = Hit {
                        distance,
                        triangle: leaf.triangles[lane],
                    };
                }
            }
            child = loop {
                if top == 0 {
                    return (best.triangle != u32::MAX).then_some(best);
                }
                top -= 1;
                let (child, distance) = self.stack[usize::from(top)];
                if distance < best.distance {
                    break child;
                }
            };
        }
    }

    #[inline(always)]
    fn find_any<S: Simd>(&mut self, ray: &Ray<S>, reach: f32) -> bool {
        if let Some(leaf) = self.last_blocker
            && ray.meets(leaf, reach).0.any_true()
        {
            return true;
        }
        let (mut child, mut top) = (0, 0u8);
        loop {
            if child & LEAF == 0 {
                let node = &self.bvh.nodes[child as usize];
                let mut hits = ray.enters(node, reach).0;
                while hits != 0 {
                    self.stack[usize::from(top)].0 = node.children[take_lane(&mut hits)];
                    top += 1;
                }
            } else {
                let leaf = &self.bvh.leaves[(child ^ LEAF) as usize];
                if ray.meets(leaf, reach).0.any_true() {
                    self.last_blocker = Some(leaf);
                    return true;
                }
            }
            if top == 0 {
                self.last_blocker = None;
                return false;
            }
            top -= 1;
            child = self.stack[usize::from(top)].0;
        }
    }
}

#[inline(always)]
fn take_lane(lanes: &mut u64) -> usize {
    let lane = lanes.trailing_zeros() as usize % 8;
    *lanes &= lanes.wrapping_sub(1);
    lane
}

/// One ray, copied across the lanes. Nothing here uses closures, since one that is not inlined
/// would be compiled without the vector instructions.
struct Ray<S: Simd> {
    simd: S,
    origin: [f32x8<S>; 3],
    direction: [f32x8<S>; 3],
    inverse: [f32x8<S>; 3],
    scaled_origin: [f32x8<S>; 3],
    backwards: [bool; 3],
}

impl<S: Simd> Ray<S> {
    #[inline(always)]
    fn new(simd: S, origin: Vec3, direction: Vec3) -> Self {
        // The nudge keeps a ray along an axis from dividing by zero.
        let inverse = (direction.to_vec3a() + 1e-20).recip().to_vec3();
        Self {
            simd,
            origin: Self::spread(simd, origin),
            direction: Self::spread(simd, direction),
            inverse: Self::spread(simd, inverse),
            scaled_origin: Self::spread(simd, origin * inverse),
            backwards: [inverse.x < 0.0, inverse.y < 0.0, inverse.z < 0.0],
        }
    }

    #[inline(always)]
    fn spread(simd: S, v: Vec3) -> [f32x8<S>; 3] {
        [
            f32x8::splat(simd, v.x),
            f32x8::splat(simd, v.y),
            f32x8::splat(simd, v.z),
        ]
    }

    #[inline(always)]
    fn load(&self, lanes: &Lanes) -> f32x8<S> {
        f32x8::load_array_ref(self.simd, lanes)
    }

    #[inline(always)]
    fn slab(&self, node: &Node, axis: usize, exit: bool) -> f32x8<S> {
        let side = &node.bounds[axis][usize::from(self.backwards[axis] != exit)];
        self.load(side)
            .mul_sub(self.inverse[axis], self.scaled_origin[axis])
    }

    /// The children that the ray enters within `reach`, and where.
    #[inline(always)]
    fn enters(&self, node: &Node, reach: f32) -> (u64, f32x8<S>) {
        let near = self
            .slab(node, 0, false)
            .max(self.slab(node, 1, false))
            .max(self.slab(node, 2, false).max(0.0));
        let far = self
            .slab(node, 0, true)
            .min(self.slab(node, 1, true))
            .min(self.slab(node, 2, true).min(reach));
        (near.simd_le(far).to_bitmask(), near)
    }

    #[inline(always)]
    fn dot(&self, plane: &[Lanes; 4], v: &[f32x8<S>; 3], plus: f32x8<S>) -> f32x8<S> {
        let sum = self.load(&plane[0]).mul_add(v[0], plus);
        self.load(&plane[2])
            .mul_add(v[2], self.load(&plane[1]).mul_add(v[1], sum))
    }

    /// The triangles that the ray meets within `reach`, and where.
    #[inline(always)]
    fn meets(&self, leaf: &Leaf, reach: f32) -> (fearless_simd::mask32x8<S>, f32x8<S>) {
        let ([plane, u, v], o, d) = (&leaf.planes, &self.origin, &self.direction);
        let t = -self.dot(plane, o, self.load(&plane[3]))
            / self.dot(plane, d, f32x8::splat(self.simd, -0.0));
        let point = [
            d[0].mul_add(t, o[0]),
            d[1].mul_add(t, o[1]),
            d[2].mul_add(t, o[2]),
        ];
        let (u, v) = (
            self.dot(u, &point, self.load(&u[3])),
            self.dot(v, &point, self.load(&v[3])),
        );
        (
            u.min(v).min(t).simd_ge(0.0) & (u + v).simd_le(1.0) & t.simd_lt(reach),
            t,
        )
    }
}
