//! Triangular expansion (Bungiu et al., arXiv:1403.3905): the view is followed outward from the
//! eye's triangle as beams, each of which splits at every corner that it meets.
//!
//! Which way a beam goes cannot be predicted, so the usual depth-first recursion spends its time on
//! mispredicted branches. Here all beams advance in turn from a queue, with no branch on the
//! geometry, and a linked list keeps them in order.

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

const END: u32 = u32::MAX;
const FIRST_CAPACITY: usize = 512;

/// A range of directions that all pass through one edge.
#[derive(Clone, Copy, Debug, Default)]
struct Beam {
    lo: Angle,
    hi: Angle,
    link: Link,
    /// The next beam counter-clockwise.
    next: u32,
}

/// Scratch space for a walk. Both lists have the same length, a power of two.
#[derive(Clone, Debug, Default)]
pub(crate) struct Walk {
    beams: Vec<Beam>,
    count: usize,
    /// A ring of the beams that have not met a wall yet.
    queue: Vec<u32>,
    queued: usize,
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
                let has_room = if sector.radius < HORIZON.into() {
                    self.advance::<true>(eye, sector.radius, walk)
                } else {
                    self.advance::<false>(eye, sector.radius, walk)
                };
                if !has_room {
                    capacity *= 4;
                    continue 'attempt;
                }
            }
            break;
        }

        let mut at = 0;
        while let Some(&Beam { lo, hi, link, next }) = walk.beams.get(at) {
            if link != OPEN {
                pieces.push(Piece::on_wall(
                    self.mesh.ends(link & !WALL).map(|end| end - eye),
                    lo,
                    hi,
                ));
            } else if let Some(last) = pieces.last_mut().filter(|last| !last.is_wall) {
                last.hi = hi;
            } else {
                pieces.push(Piece::open(lo, hi));
            }
            at = next as usize;
        }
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
    fn advance<const HAS_RADIUS: bool>(&self, eye: DVec2, radius: f64, walk: &mut Walk) -> bool {
        let mask = walk.beams.len() - 1;
        let (beams, queue) = (&mut walk.beams[..=mask], &mut walk.queue[..=mask]);
        let nodes = &self.mesh.nodes[..];
        let circles = &self.mesh.circles[..nodes.len()];
        let (mut head, mut tail, mut count) = (0, walk.queued, walk.count);
        while head != tail && count < mask {
            let id = queue[head & mask] as usize & mask;
            head += 1;
            let Beam { lo, hi, link, next } = beams[id];
            let node = nodes[link as usize];
            if HAS_RADIUS {
                let circle = circles[link as usize].as_dvec3();
                if circle.truncate().distance_squared(eye)
                    > (radius + circle.z) * (radius + circle.z)
                {
                    beams[id].link = OPEN;
                    continue;
                }
            }
            let corner = angle::near(node.apex - eye, (lo + hi) >> 1);
            let (goes_right, goes_left) = (corner > lo, corner < hi);
            // Both halves are always written. An empty right half is overwritten by the left one,
            // and an empty left half lands in the first unused place.
            let left = select_unpredictable(goes_right, count, id) & mask;
            let after_right = select_unpredictable(goes_left, count as u32, next);
            beams[id] = Beam {
                lo,
                hi: corner.min(hi),
                link: node.right,
                next: after_right,
            };
            beams[left] = Beam {
                lo: corner.max(lo),
                hi,
                link: node.left,
                next,
            };
            count += usize::from(goes_right & goes_left);
            queue[tail & mask] = id as u32;
            tail += usize::from(goes_right & (node.right < WALL));
            queue[tail & mask] = left as u32;
            tail += usize::from(goes_left & (node.left < WALL));
        }
        (walk.count, walk.queued) = (count, 0);
        count < mask
    }

    /// Queues the beams that have stopped at ignored walls again. Gives whether there were any.
    fn pass_ignored(&self, walk: &mut Walk, ignored: &[WallId]) -> bool {
        for id in 0..walk.count {
            let link = walk.beams[id].link;
            if link != OPEN && self.is_ignored(link & !WALL, ignored) {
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
        (self.count, self.queued) = (0, 0);
        let mut turn = from - angle::from(from, ring.angles[0]);
        while ring.angles[0] + turn < to {
            for (side, &link) in ring.links.iter().enumerate() {
                let (lo, hi) = (
                    from.max(ring.angles[side] + turn),
                    to.min(ring.angles[side + 1] + turn),
                );
                if lo < hi {
                    self.beams[self.count] = Beam {
                        lo,
                        hi,
                        link,
                        next: self.count as u32 + 1,
                    };
                    self.enqueue(self.count);
                    self.count += 1;
                }
            }
            turn += FULL;
        }
        self.beams[self.count - 1].next = END;
    }

    #[inline]
    fn enqueue(&mut self, id: usize) {
        self.queue[self.queued] = id as u32;
        self.queued += usize::from(self.beams[id].link < WALL);
    }
}
