//! Cuts walls where they cross or touch, so that the parts meet only at their ends.
//!
//! Wall ends are never moved, and every tolerance is relative to the two walls at hand. So a wall
//! that ends on another stays joined to it, and a distant wall costs the others no precision.

use crate::{
    SightError,
    box_tree::{BoxTree, Leaf},
    limits::MAX_CUTS,
    rect::Rect,
    segment::side,
};
use glam::DVec2;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// An end this close to a wall, relative to the wall's coordinates, is on it.
const TOUCH: f64 = 1.0 / (1u64 << 47) as f64;
/// A cut bends a wall by a rounding error, which can call for more cuts. This is ample.
const MAX_ROUNDS: usize = 16;
/// Bounds the time spent on walls that are packed side by side without crossing.
const MAX_BOX_TESTS: usize = 100_000_000;
/// What each part adds to that bound: several times what it needs in an ordinary level.
const BOX_TESTS_PER_PART: usize = 200;

#[derive(Default)]
struct Part {
    ends: [u32; 2],
    leaf: Leaf,
    /// What it was cut into, in `Split::children`.
    children: Range<usize>,
}

#[derive(Default)]
pub(super) struct Split {
    pub corners: Vec<DVec2>,
    corner_ids: FxHashMap<[u64; 2], u32>,
    parts: Vec<Part>,
    part_ids: FxHashMap<[u32; 2], u32>,
    children: Vec<u32>,
}

impl Split {
    /// Adds a segment and gives its part, which doubled segments share. One of no length has none.
    pub fn add(&mut self, ends: [DVec2; 2]) -> Option<u32> {
        (ends[0] != ends[1]).then(|| {
            let ends = ends.map(|end| self.corner(end));
            self.part(ends)
        })
    }

    pub fn part_count(&self) -> usize {
        self.parts.len()
    }

    pub fn part_between(&self, [a, b]: [u32; 2]) -> Option<u32> {
        self.part_ids.get(&[a.min(b), a.max(b)]).copied()
    }

    pub fn ends(&self, part: u32) -> [DVec2; 2] {
        self.parts[part as usize]
            .ends
            .map(|end| self.corners[end as usize])
    }

    /// What `part` was cut into: nothing, if it is whole.
    pub fn children(&self, part: u32) -> &[u32] {
        &self.children[self.parts[part as usize].children.clone()]
    }

    /// The corners of each part that is whole.
    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        self.parts
            .iter()
            .filter(|part| part.children.is_empty())
            .map(|part| part.ends.map(|end| end as usize))
    }

    pub fn cut_all(&mut self) -> Result<(), SightError> {
        let mut tree = BoxTree::default();
        let (mut cuts, mut nearby) = (Vec::new(), Vec::new());
        let (mut placed, mut box_tests, mut earlier_cuts) = (0, 0, 0);
        for _ in 0..MAX_ROUNDS {
            // Each new part meets those placed before it, so each pair is tried once.
            for part in placed..self.parts.len() as u32 {
                let ends = self.ends(part);
                let bounds = Rect::of(ends);
                let margin = bounds.magnitude() * TOUCH;
                let is_near = |other: Rect, _| {
                    box_tests += 1;
                    other.is_near_segment(ends, margin)
                };
                tree.search(is_near, |other| nearby.push(other));
                for other in nearby.drain(..) {
                    self.find_cuts([part, other], &mut cuts);
                }
                if earlier_cuts + cuts.len() > MAX_CUTS
                    || box_tests > MAX_BOX_TESTS + BOX_TESTS_PER_PART * part as usize
                {
                    return Err(SightError::TooTangled);
                }
                self.parts[part as usize].leaf = tree.insert(bounds.grown(margin), part);
            }
            placed = self.parts.len() as u32;
            earlier_cuts += cuts.len();
            cuts.sort_unstable();
            cuts.dedup();
            for cuts in cuts.chunk_by_mut(|a, b| a[0] == b[0]) {
                tree.remove(self.parts[cuts[0][0] as usize].leaf);
                self.cut(cuts);
            }
            cuts.clear();
        }
        Ok(())
    }

    /// Notes, as `[part, corner]`, where either part must be cut for the other.
    fn find_cuts(&mut self, pair: [u32; 2], cuts: &mut Vec<[u32; 2]>) {
        let lines = pair.map(|part| self.ends(part));
        let sizes = lines.map(|line| Rect::of(line).magnitude());
        let known = cuts.len();
        for (this, other) in [(0, 1), (1, 0)] {
            let [a, b] = lines[this];
            for (point, corner) in lines[other]
                .into_iter()
                .zip(self.parts[pair[other] as usize].ends)
            {
                if is_between([a, b], point)
                    && (b - a).perp_dot(point - a).abs() <= sizes[this] * TOUCH * a.distance(b)
                {
                    cuts.push([pair[this], corner]);
                }
            }
        }
        let [[a, b], [c, d]] = lines;
        if cuts.len() > known || a == c || a == d || b == c || b == d {
            return;
        }
        if let Some(point) = crossing(lines, sizes[0].min(sizes[1])) {
            let corner = self.corner(point);
            cuts.extend(
                (0..2)
                    .filter(|&i| is_between(lines[i], point))
                    .map(|i| [pair[i], corner]),
            );
        }
    }

    fn cut(&mut self, cuts: &mut [[u32; 2]]) {
        let part = cuts[0][0];
        let [a, b] = self.ends(part);
        let progress = |cut: &[u32; 2]| (self.corners[cut[1] as usize] - a).dot(b - a);
        cuts.sort_unstable_by(|p, q| progress(p).total_cmp(&progress(q)));
        let ([mut from, last], first_child) = (self.parts[part as usize].ends, self.children.len());
        for to in cuts.iter().map(|cut| cut[1]).chain([last]) {
            let child = self.part([from, to]);
            self.children.push(child);
            from = to;
        }
        self.parts[part as usize].children = first_child..self.children.len();
    }

    fn corner(&mut self, point: DVec2) -> u32 {
        *self
            .corner_ids
            .entry(point.to_array().map(f64::to_bits))
            .or_insert_with(|| {
                self.corners.push(point);
                self.corners.len() as u32 - 1
            })
    }

    fn part(&mut self, [a, b]: [u32; 2]) -> u32 {
        let ends = [a.min(b), a.max(b)];
        *self.part_ids.entry(ends).or_insert_with(|| {
            self.parts.push(Part {
                ends,
                ..Part::default()
            });
            self.parts.len() as u32 - 1
        })
    }
}

/// Whether `point` is inside the circle on the segment. Cuts there make shorter parts, so cutting ends.
fn is_between([a, b]: [DVec2; 2], point: DVec2) -> bool {
    (a - point).dot(b - point) < 0.0
}

fn crossing([mut short, mut long]: [[DVec2; 2]; 2], magnitude: f64) -> Option<DVec2> {
    if short[0].distance_squared(short[1]) > long[0].distance_squared(long[1]) {
        (short, long) = (long, short);
    }
    let [from, to] = short.map(|end| side(long[0], long[1], end));
    if from * to >= 0.0
        || side(short[0], short[1], long[0]) * side(short[0], short[1], long[1]) >= 0.0
    {
        return None;
    }
    let point = short[0] + (short[1] - short[0]) * (from / (from - to));
    // Rounding to a grid merges the crossings of many walls through one point. Adding zero drops -0.
    let grid = f64::from_bits(magnitude.to_bits() >> 52 << 52) * TOUCH / 2.0;
    Some((point / grid).round() * grid + 0.0)
}
