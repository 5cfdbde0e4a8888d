//! Triangular expansion (Bungiu et al., arXiv:1403.3905): the view is followed outward from the
//! eye's triangle as beams, each of which splits at every corner that it meets.
//!
//! Which way a beam goes cannot be predicted, so the usual depth-first recursion spends its time on
//! mispredicted branches. Here all beams advance one triangle at a time, with no branch on the
//! geometry, and a linked list keeps them in order. Each advance only reads in its first loop and
//! only writes in its second, which lets the processor overlap the work of many beams.

use super::{
    Index,
    mesh::{Link, OPEN, WALL, siblings},
};
use crate::{
    WallId,
    angle::{self, Angle, FULL},
    fan::Piece,
    limits::HORIZON,
    segment,
    viewer::Sector,
};
use glam::DVec2;
use std::hint::select_unpredictable;

/// Testing the radius at every step would cost more than the steps that it saves.
const PRUNE_EVERY: usize = 4;
const FIRST_CAPACITY: usize = 128;

/// The directions from one ray to the next beam's, which all pass through one edge.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Beam {
    ray: DVec2,
    link: Link,
    /// The next beam counter-clockwise.
    next: u32,
}

/// What a beam found in its next triangle.
#[derive(Clone, Copy, Debug, Default)]
struct Step {
    corner: DVec2,
    id: u32,
    /// Where the beam goes, or its right half if it splits.
    onward: Link,
    left: Link,
    /// 1 if the corner is inside the beam, or else 0.
    splits: u32,
}

/// Scratch space for a walk. All lists have the same length, a power of two.
#[derive(Clone, Debug, Default)]
pub(crate) struct Walk {
    beams: Vec<Beam>,
    count: usize,
    /// The beams that have not met a wall yet.
    queue: Vec<u32>,
    queued: usize,
    steps: Vec<Step>,
}

/// One whole turn, as the angles at which up to three links begin, and where it ends.
struct Ring {
    angles: [Angle; 4],
    links: [Link; 3],
}

impl Index {
    /// Appends what is seen in `sector`. Beams stop somewhere past its radius, and are not clipped.
    pub fn look(
        &self,
        eye: DVec2,
        sector: Sector,
        ignored: &[WallId],
        walk: &mut Walk,
        pieces: &mut Vec<Piece>,
    ) {
        let ring = self.ring(eye);
        let range = sector.range.unwrap_or([ring.angles[0], ring.angles[3]]);
        let ignored = if ignored.iter().all(|&wall| self.edge_range(wall).is_empty()) {
            &[]
        } else {
            ignored
        };
        let mut capacity = walk.beams.len().max(FIRST_CAPACITY);
        'attempt: loop {
            walk.begin(&ring, range, capacity);
            while walk.queued > 0 || (!ignored.is_empty() && self.pass_ignored(walk, ignored)) {
                if !self.advance(eye, sector.radius, walk) {
                    capacity *= 2;
                    continue 'attempt;
                }
            }
            break;
        }

        self.collect(eye, range, walk, pieces);
    }

    /// Turns the beams into pieces, in order. The last beam only marks the end.
    fn collect(&self, eye: DVec2, [from, to]: [Angle; 2], walk: &Walk, pieces: &mut Vec<Piece>) {
        let (beams, mut lo) = (&walk.beams[..], from);
        let mut beam = &beams[0];
        pieces.extend((1..walk.count).map(move |_| {
            let next = &beams[beam.next as usize];
            let hi = angle::after(next.ray, lo).min(to);
            let piece = if beam.link == OPEN {
                Piece::open(lo, hi)
            } else {
                let [a, b] = self.mesh.ends(beam.link & !WALL);
                let [start, end] = angle::meet_rays([a - eye, b - eye], [beam.ray, next.ray]);
                Piece {
                    lo,
                    hi,
                    start,
                    end,
                    is_wall: true,
                }
            };
            (beam, lo) = (next, hi);
            piece
        }));
    }

    /// Whether a standing wall is between `eye` and `target`.
    pub fn blocks(&self, eye: DVec2, target: DVec2) -> bool {
        let ring = self.ring(eye);
        let ray = angle::from(angle::of(target - eye), ring.angles[0]);
        let mut link = ring.links[ring.angles[1..3].partition_point(|&start| start <= ray)];
        while link < WALL {
            let ([a, b], node) = (self.mesh.ends(link), self.mesh.nodes[link as usize]);
            if segment::side(a, b, target) <= 0.0 {
                return false;
            }
            link = if angle::near(node.apex - eye, ray) > ray {
                node.right
            } else {
                node.left
            };
        }
        link != OPEN && segment::is_behind(self.mesh.ends(link & !WALL), eye, target)
    }

    #[inline]
    fn ring(&self, eye: DVec2) -> Ring {
        let mesh = &self.mesh;
        let (corners, links) = if let Some(node) = self.locator.locate(mesh, eye) {
            let [second, third] = siblings(node);
            (
                [second, third, node].map(|node| mesh.nodes[node as usize].apex),
                [node, second, third].map(|node| mesh.exit(node)),
            )
        } else {
            // From outside, the view enters by the one or two frame edges that face the eye.
            let mut facing = mesh
                .frame
                .iter()
                .map(|&node| (node, mesh.ends(node)))
                .filter(|&(_, [a, b])| segment::side(a, b, eye) < 0.0);
            match (facing.next(), facing.next()) {
                (Some((one, [a, b])), Some((two, [c, d]))) if a == d => {
                    ([b, a, c], [one, two, OPEN])
                }
                (Some((one, [a, b])), Some((two, [_, d]))) => ([d, b, a], [two, one, OPEN]),
                (Some((one, [a, b])), None) => ([b, a, a], [one, OPEN, OPEN]),
                _ => {
                    return Ring {
                        angles: [0, FULL, FULL, FULL],
                        links: [OPEN; 3],
                    };
                }
            }
        };
        let first = angle::of(corners[0] - eye);
        let second = angle::after(corners[1] - eye, first);
        let third = angle::after(corners[2] - eye, second).min(first + FULL);
        Ring {
            angles: [first, second, third, first + FULL],
            links,
        }
    }

    /// Follows the queued beams to their ends. Gives false if there is no room for them all.
    #[inline(never)]
    fn advance(&self, eye: DVec2, radius: f64, walk: &mut Walk) -> bool {
        // Indices are masked only to spare their bounds checks.
        let mask = walk.beams.len() - 1;
        let (beams, queue, steps) = (
            &mut walk.beams[..=mask],
            &mut walk.queue[..=mask],
            &mut walk.steps[..=mask],
        );
        let nodes = &self.mesh.nodes[..];
        let (mut queued, mut count) = (walk.queued, walk.count);
        // No ray crosses a triangle twice.
        for depth in 1..=nodes.len() {
            if depth >= 3 * PRUNE_EVERY && depth % PRUNE_EVERY == 0 && radius < f64::from(HORIZON) {
                queued = self.prune(eye, radius, beams, &mut queue[..queued]);
            }
            if queued == 0 || count + queued > mask {
                break;
            }
            let steps = &mut steps[..queued];
            for (step, &id) in steps.iter_mut().zip(&queue[..queued]) {
                let Beam { ray, link, next } = beams[id as usize & mask];
                let (node, next_ray) = (&nodes[link as usize], beams[next as usize & mask].ray);
                let corner = node.apex - eye;
                let goes_right = ray.x * corner.y > ray.y * corner.x;
                let splits = goes_right & (next_ray.x * corner.y < next_ray.y * corner.x);
                let onward = select_unpredictable(goes_right, node.right, node.left);
                *step = Step {
                    corner,
                    id,
                    onward,
                    left: node.left,
                    splits: splits.into(),
                };
            }
            queued = 0;
            for &Step {
                corner,
                id,
                onward,
                left,
                splits,
            } in &*steps
            {
                // The left half is always written, and is kept only if the beam splits.
                let beam = &mut beams[id as usize & mask];
                let next = beam.next;
                (beam.link, beam.next) = (
                    onward,
                    select_unpredictable(splits != 0, count as u32, next),
                );
                beams[count & mask] = Beam {
                    ray: corner,
                    link: left,
                    next,
                };
                queue[queued & mask] = id;
                queued += usize::from(onward < WALL);
                queue[queued & mask] = count as u32;
                queued += (splits & u32::from(left < WALL)) as usize;
                count += splits as usize;
            }
        }
        (walk.count, walk.queued) = (count, 0);
        count + queued <= mask
    }

    /// Ends the beams that have left the radius, and gives how many are still queued.
    #[inline]
    fn prune(&self, eye: DVec2, radius: f64, beams: &mut [Beam], queue: &mut [u32]) -> usize {
        let mut kept = 0;
        for at in 0..queue.len() {
            let id = queue[at];
            let link = &mut beams[id as usize].link;
            let [a, b] = self.mesh.ends(*link);
            let is_near = segment::comes_within([a - eye, b - eye], radius * radius);
            *link = select_unpredictable(is_near, *link, OPEN);
            queue[kept] = id;
            kept += usize::from(is_near);
        }
        kept
    }

    /// Queues the beams that have stopped at ignored walls again. Gives whether there were any.
    fn pass_ignored(&self, walk: &mut Walk, ignored: &[WallId]) -> bool {
        for id in 0..walk.count {
            let link = walk.beams[id].link;
            if (WALL..OPEN).contains(&link) && self.is_ignored(link & !WALL, ignored) {
                walk.beams[id].link = self.mesh.twins[(link & !WALL) as usize];
                walk.enqueue(id);
            }
        }
        walk.queued > 0
    }
}

impl Walk {
    #[inline]
    fn begin(&mut self, ring: &Ring, [from, to]: [Angle; 2], capacity: usize) {
        self.beams.resize(capacity, Beam::default());
        self.queue.resize(capacity, 0);
        self.steps.resize(capacity, Step::default());
        (self.count, self.queued) = (0, 0);
        let mut turn = from - angle::from(from, ring.angles[0]);
        while ring.angles[0] + turn < to {
            for (side, &link) in ring.links.iter().enumerate() {
                let (lo, hi) = (
                    from.max(ring.angles[side] + turn),
                    to.min(ring.angles[side + 1] + turn),
                );
                // Two rays alone cannot tell a beam of nearly a full turn from one of nearly none.
                let mut lo = lo;
                while lo < hi {
                    self.push(lo, link);
                    lo += FULL / 8 * 5;
                }
            }
            turn += FULL;
        }
        self.push(to, OPEN);
    }

    #[inline]
    fn push(&mut self, angle: Angle, link: Link) {
        self.beams[self.count] = Beam {
            ray: angle::direction(angle),
            link,
            next: self.count as u32 + 1,
        };
        self.enqueue(self.count);
        self.count += 1;
    }

    #[inline]
    fn enqueue(&mut self, id: usize) {
        self.queue[self.queued] = id as u32;
        self.queued += usize::from(self.beams[id].link < WALL);
    }
}
