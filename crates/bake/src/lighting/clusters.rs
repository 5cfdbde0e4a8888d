//! A tree over the glowing panels, so that a receiver weighs the near ones singly and the far ones
//! in bulk, however many a level has.

use glam::Vec3;

use crate::{
    choice::Choice,
    region::{Region, bounds},
};

/// A cluster is taken whole if it is fainter than this share of the nearer light.
const FAINT: f32 = 1.0 / 12.0;

pub(super) struct Clusters {
    /// Each after its children, so the root is last.
    nodes: Vec<Cluster>,
}

struct Cluster {
    region: Region,
    power: f32,
    /// Its panels, by power.
    panels: Choice,
    children: Option<[usize; 2]>,
}

impl Clusters {
    /// Takes each panel's bounds and power.
    pub fn new(panels: &[(Region, f32)]) -> Self {
        let mut tree = Self { nodes: Vec::new() };
        let mut ids: Vec<_> = (0..panels.len() as u32).collect();
        if !ids.is_empty() {
            tree.add(&mut ids, panels);
        }
        tree
    }

    fn add(&mut self, ids: &mut [u32], all: &[(Region, f32)]) -> usize {
        let (mut region, mut children) = (all[ids[0] as usize].0, None);
        if ids.len() > 1 {
            let centre = |id: u32| all[id as usize].0.centre;
            let (low, high) = bounds(ids.iter().map(|&id| centre(id)));
            let (axis, middle) = ((high - low).max_position(), low.midpoint(high));
            ids.sort_by(|&a, &b| centre(a)[axis].total_cmp(&centre(b)[axis]));
            // At the middle, which keeps the sides of a lamp together, unless that is too uneven.
            let least = ids.len().div_ceil(8);
            let split = ids
                .partition_point(|&id| centre(id)[axis] < middle[axis])
                .clamp(least, ids.len() - least);
            let reach = |&id: &u32| centre(id).distance(middle) + all[id as usize].0.radius;
            // It faces every way, and on average with a quarter of its area.
            region = Region {
                centre: middle,
                radius: ids.iter().map(reach).fold(0.0, f32::max),
                normal: Vec3::ZERO,
                spread: 0.25,
            };
            let (left, right) = ids.split_at_mut(split);
            children = Some([self.add(left, all), self.add(right, all)]);
        }
        let mut panels = Choice::default();
        panels.set(
            ids.iter()
                .map(|&id| (id, all[id as usize].1.max(f32::MIN_POSITIVE))),
        );
        self.nodes.push(Cluster {
            region,
            power: panels.total(),
            panels,
            children,
        });
        self.nodes.len() - 1
    }

    /// Clusters that hold each panel that may light a region once, with roughly how brightly.
    pub fn cut(&self, region: &Region) -> Vec<(u32, f32)> {
        let mut cut = Vec::new();
        if let Some(root) = self.nodes.len().checked_sub(1) {
            cut.reserve(64);
            self.descend(root, region, &mut 0.0, &mut cut);
        }
        cut
    }

    fn descend(&self, index: usize, region: &Region, total: &mut f32, cut: &mut Vec<(u32, f32)>) {
        let Cluster {
            region: own,
            power,
            children,
            ..
        } = &self.nodes[index];
        let offset = own.centre - region.centre;
        let (distance, radius) = (offset.length(), own.radius + region.radius);
        // A flat panel lights nothing behind its plane, however wide it is.
        let flat = Region {
            radius: own.radius * (4.0 * own.spread).min(1.0),
            ..*own
        };
        let cosines = region.facing(offset, distance, own.radius)
            * flat.facing(-offset, distance, region.radius);
        let bound = power * cosines / (distance * distance + 0.25 * radius * radius);
        match *children {
            _ if bound <= 0.0 => {}
            Some([a, b]) if distance < radius || bound > FAINT * *total => {
                let away = |child: usize| {
                    self.nodes[child]
                        .region
                        .centre
                        .distance_squared(region.centre)
                };
                for child in if away(a) <= away(b) { [a, b] } else { [b, a] } {
                    self.descend(child, region, total, cut);
                }
            }
            _ => {
                *total += bound;
                cut.push((index as u32, bound));
            }
        }
    }

    /// Picks one of a cluster's panels, as [`Choice::pick`] does.
    #[inline]
    pub fn pick(&self, cluster: usize, u: f32) -> (usize, f32, f32) {
        self.nodes[cluster].panels.pick(u)
    }
}
