//! The walls that stand still: cut at their crossings, triangulated once, and walked for each view.

mod locate;
mod mesh;
mod split;
mod walk;

pub(crate) use walk::Walk;

use crate::{Segment, SightError, WallId, rect::Rect, segment::widen};
use glam::DVec2;
use locate::Locator;
use mesh::Mesh;
use split::Split;

/// A wall's index, and a part of it that is not an edge of the triangulation.
pub(crate) type Stray = (usize, [DVec2; 2]);

#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    mesh: Mesh,
    locator: Locator,
    /// The edges of all walls, each by the lower of its two nodes. A wall's own are sorted.
    edges: Vec<u32>,
    /// Where each wall's edges end in `edges`.
    wall_ends: Vec<usize>,
    is_standing: Vec<bool>,
    /// For the lower node of each edge, how many standing walls lie along it.
    cover: Vec<u32>,
}

impl Index {
    /// Indexes `segments`, of which wall `i` has those up to `wall_ends[i]`.
    pub fn new(
        segments: &[Segment],
        wall_ends: &[usize],
    ) -> Result<(Self, Vec<Stray>), SightError> {
        let mut split = Split::default();
        let parts: Vec<_> = segments
            .iter()
            .map(|segment| split.add(segment.map(widen)))
            .collect();
        if split.part_count() == 0 {
            return Ok(Default::default());
        }
        split.cut_all()?;
        let (mesh, node_corners) = Mesh::new(&split)?;
        let mut edge_of_part = vec![None; split.part_count()];
        for (node, &corners) in (0..).zip(&node_corners) {
            if node < mesh.twins[node as usize]
                && let Some(part) = split.part_between(corners)
            {
                edge_of_part[part as usize] = Some(node);
            }
        }

        let locator = Locator::new(&mesh, &split.corners);
        let (cover, is_standing) = (vec![0; mesh.nodes.len()], vec![true; wall_ends.len()]);
        let mut index = Self {
            mesh,
            locator,
            cover,
            is_standing,
            ..Self::default()
        };
        let (mut strays, mut pending, mut first_segment) = (Vec::new(), Vec::new(), 0);
        let mut last_owner = vec![usize::MAX; split.part_count()];
        for (wall, &end) in wall_ends.iter().enumerate() {
            let first_edge = index.edges.len();
            pending.extend(parts[first_segment..end].iter().flatten());
            first_segment = end;
            while let Some(part) = pending.pop() {
                if std::mem::replace(&mut last_owner[part as usize], wall) == wall {
                    continue;
                }
                match (split.children(part), edge_of_part[part as usize]) {
                    ([], Some(edge)) => index.edges.push(edge),
                    ([], None) => strays.push((wall, split.ends(part))),
                    (children, _) => pending.extend(children),
                }
            }
            // Copies of one wall are cut only once, but each lists all the edges.
            if index.edges.len() > 8 * crate::limits::MAX_CUTS {
                return Err(SightError::TooTangled);
            }
            index.edges[first_edge..].sort_unstable();
            index.wall_ends.push(index.edges.len());
        }
        for &edge in &index.edges {
            index.cover[edge as usize] += 1;
            index.mesh.set_wall(edge, true);
        }
        Ok((index, strays))
    }

    /// Makes a wall transparent but where another lies along it, and gives the region changed.
    pub fn remove(&mut self, wall: WallId) -> Rect {
        let mut changed = Rect::EMPTY;
        for place in self.edge_range(wall) {
            let edge = self.edges[place];
            changed = changed.union(Rect::of(self.mesh.ends(edge)));
            self.cover[edge as usize] -= 1;
            self.mesh.set_wall(edge, self.cover[edge as usize] > 0);
            self.is_standing[wall.index()] = false;
        }
        changed
    }

    /// Where a wall's edges are in `edges`: nowhere, unless it is indexed and standing.
    fn edge_range(&self, wall: WallId) -> std::ops::Range<usize> {
        let at = wall.index();
        if wall != WallId::from_index(at) || self.is_standing.get(at) != Some(&true) {
            return 0..0;
        }
        at.checked_sub(1)
            .map_or(0, |previous| self.wall_ends[previous])..self.wall_ends[at]
    }

    /// Whether every wall along `node`'s edge is one of `ignored`.
    fn is_ignored(&self, node: u32, ignored: &[WallId]) -> bool {
        let edge = node.min(self.mesh.twins[node as usize]);
        let owners = ignored.iter().enumerate().filter(|&(place, &wall)| {
            self.edges[self.edge_range(wall)]
                .binary_search(&edge)
                .is_ok()
                && !ignored[..place].contains(&wall)
        });
        owners.count() == self.cover[edge as usize] as usize
    }
}
