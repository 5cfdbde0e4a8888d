//! Keeps every wall of a graph built, and trims those that overlap.

use super::{
    Stretch, Wall,
    footprint::{Quad, SEAM, spans},
    parts::reshape,
    shelf::Shelf,
};
use crate::{
    convert::ToGlam,
    layers::{LayerId, layer_of},
};
use fyrox::{
    core::{log::Log, pool::Handle},
    fxhash::{FxHashMap, FxHashSet},
    graph::SceneGraph,
    scene::{graph::Graph, mesh::Mesh, node::Node},
};
use glam::{Mat4, Vec2};
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    math::Vector,
    partitioning::{Bvh, BvhBuildStrategy},
};

/// Builds every wall of a graph from its script.
///
/// Where walls overlap, one gives way, so that no two faces flicker in the same place; and a
/// door, window or curtain in one wall goes through any wall that runs along it.
pub fn rebuild(graph: &mut Graph) {
    graph.update_hierarchical_data();
    let mut builder = WallBuilder::default();
    builder.update(graph);
    builder.shelf.clear(graph);
}

/// Does what [`rebuild`] does, again and again for one graph, working only on what has changed.
///
/// A door that a wall loses is kept aside, and returns under the same handle and with the
/// same settings if the change is undone.
#[derive(Default)]
pub struct WallBuilder {
    built: FxHashMap<Handle<Node>, Built>,
    shelf: Shelf,
}

impl WallBuilder {
    /// Rebuilds the walls that have changed or moved, and those that they touch or touched.
    /// Returns how many that was.
    pub fn update(&mut self, graph: &mut Graph) -> usize {
        let (mut stale, disturbed) = self.take_changes(graph);
        if stale.is_empty() && disturbed.is_empty() {
            return 0;
        }

        let mut walls: Vec<_> = self
            .built
            .iter()
            .filter(|(_, wall)| !wall.blocks.is_empty())
            .collect();
        walls.sort_unstable_by_key(|(node, _)| node.index());
        let bounds: Vec<_> = walls.iter().map(|(_, wall)| wall.bounds).collect();
        let index = Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds);
        let near = |area: &Aabb| -> Vec<_> {
            index
                .intersect_aabb(area)
                .map(|i| walls[i as usize])
                .collect()
        };

        for area in &disturbed {
            for (&node, wall) in near(area) {
                if !stale.contains(&node) && wall.touches(area) {
                    stale.insert(node);
                }
            }
        }
        let mut stale: Vec<_> = stale.into_iter().collect();
        stale.sort_unstable_by_key(|node| node.index());
        for &node in &stale {
            let wall = &self.built[&node];
            let mut neighbours = near(&wall.bounds);
            neighbours.sort_unstable_by_key(|(node, _)| node.index());
            let cutters: Vec<_> = neighbours
                .into_iter()
                .filter(|(other, _)| **other != node)
                .flat_map(|(other_node, other)| {
                    wall.cutters(other, other_node.index() < node.index())
                })
                .collect();
            reshape(graph, node, &cutters, &mut self.shelf);
        }
        // Building numbers the fittings, which must not look like a change next time.
        for &node in &stale {
            if let (Some(built), Some(wall)) = (
                self.built.get_mut(&node),
                graph[node].try_get_script::<Wall>(),
            ) {
                built.wall.clone_from(wall);
            }
        }
        stale.len()
    }

    /// Notes the graph's walls as they now are. Returns those that differ from last time,
    /// and the ground that any wall has entered or left.
    fn take_changes(&mut self, graph: &Graph) -> (FxHashSet<Handle<Node>>, Vec<Aabb>) {
        let mut changed = FxHashSet::default();
        let mut disturbed = Vec::new();
        self.built.retain(|&node, built| {
            let alive = graph
                .try_get_node(node)
                .is_ok_and(|node| node.has_script::<Wall>());
            if !alive {
                disturbed.extend(built.blocks.iter().map(|block| block.bounds));
            }
            alive
        });
        let first_time = self.built.is_empty();
        for (handle, node) in graph.pair_iter() {
            let Some(wall) = node.try_get_script::<Wall>() else {
                continue;
            };
            let setting = Setting::of(graph, handle);
            let old = self.built.get(&handle);
            // A NaN never equals itself, so two broken walls count as the same.
            let same = |old: &Built| {
                (old.wall == *wall && old.setting == setting)
                    || !(old.is_valid || setting.allows(wall))
            };
            if old.is_some_and(same) {
                continue;
            }
            let new = Built::new(wall, setting);
            if !new.is_valid && wall.outline.points().len() > 1 {
                Log::err(format!(
                    "Wall \"{}\" was not rebuilt. Give it a scale other than zero, and keep its points and sizes within {} of its node.",
                    node.name(),
                    Wall::REACH,
                ));
            }
            if !first_time {
                disturbed.extend(differences(old, &new));
            }
            self.built.insert(handle, new);
            changed.insert(handle);
        }
        (changed, disturbed)
    }
}

/// The bounds of the blocks that differ. Dragging one point of a long wall disturbs only a few.
fn differences(old: Option<&Built>, new: &Built) -> Vec<Aabb> {
    let (before, after) = (old.map_or(&[][..], |old| &old.blocks), &new.blocks[..]);
    let (mut start, mut end) = (0, 0);
    if old.is_some_and(|old| old.setting == new.setting && old.heights == new.heights) {
        start = before.iter().zip(after).take_while(|(a, b)| a == b).count();
        let backwards = before[start..]
            .iter()
            .rev()
            .zip(after[start..].iter().rev());
        end = backwards.take_while(|(a, b)| a == b).count();
    }
    [before, after]
        .into_iter()
        .flat_map(|blocks| &blocks[start..blocks.len() - end])
        .map(|block| block.bounds)
        .collect()
}

/// Everything outside its script that a wall's parts depend on.
#[derive(Clone, Copy, PartialEq)]
struct Setting {
    transform: Mat4,
    layer: LayerId,
    shown: bool,
    material: Option<u64>,
}

impl Setting {
    fn of(graph: &Graph, handle: Handle<Node>) -> Self {
        let node = &graph[handle];
        let surface = node.cast::<Mesh>().and_then(|mesh| mesh.surfaces().first());
        Self {
            transform: node.global_transform().to_glam(),
            layer: layer_of(graph, handle),
            shown: node.is_globally_enabled() && node.global_visibility(),
            material: surface.map(|surface| surface.material().key()),
        }
    }

    fn allows(&self, wall: &Wall) -> bool {
        wall.is_buildable()
            && self.transform.is_finite()
            && self.transform.determinant().is_normal()
    }
}

/// The rectangle of one stretch, on the world's plane.
#[derive(PartialEq)]
struct Block {
    corners: Quad,
    bounds: Aabb,
    solid: bool,
}

/// A wall as it was last built.
struct Built {
    wall: Wall,
    setting: Setting,
    is_valid: bool,
    /// Its foot and top in the world.
    heights: [f32; 2],
    /// Empty for a wall that takes no part in trimming: a hidden one, or one that leans.
    blocks: Vec<Block>,
    bounds: Aabb,
}

impl Built {
    fn new(wall: &Wall, setting: Setting) -> Self {
        let plane = wall.plane;
        let place = |point, height| {
            setting
                .transform
                .transform_point3(plane.lift(point, height))
        };
        let up = plane.lift(Vec2::ZERO, 1.0);
        let heights = [0.0, wall.rise()].map(|height| plane.height(place(Vec2::ZERO, height)));
        let upright = setting.transform.transform_vector3(up).normalize().dot(up) > 1.0 - 1e-6;
        let is_valid = setting.allows(wall);

        let spans = if is_valid && upright && setting.shown {
            spans(wall)
        } else {
            Vec::new()
        };
        let blocks: Vec<_> = spans
            .iter()
            .map(|span| {
                let corners = span
                    .quad(wall.half_thickness(), SEAM)
                    .map(|corner| plane.flatten(place(corner, 0.0)));
                let bounds =
                    Aabb::from_points(corners.map(|corner| Vector::new(corner.x, corner.y, 0.0)));
                Block {
                    corners,
                    bounds,
                    solid: span.drawn.stretch == Stretch::Solid,
                }
            })
            .collect();
        let bounds = blocks
            .iter()
            .fold(Aabb::new_invalid(), |all, block| all.merged(&block.bounds));
        Self {
            wall: wall.clone(),
            setting,
            is_valid,
            heights,
            blocks,
            bounds,
        }
    }

    fn touches(&self, area: &Aabb) -> bool {
        self.bounds.intersects(area)
            && self
                .blocks
                .iter()
                .any(|block| block.bounds.intersects(area))
    }

    fn covers(&self, other: &Self) -> bool {
        self.heights[0] <= other.heights[0] + SEAM && self.heights[1] >= other.heights[1] - SEAM
    }

    /// The rectangles of `other` that this wall gives way to, in this wall's own space.
    /// Of two walls of one height, the thinner gives way, and then the later.
    fn cutters(&self, other: &Self, other_is_earlier: bool) -> Vec<Quad> {
        let plane = self.wall.plane;
        let alike = other.wall.plane == plane && other.setting.layer == self.setting.layer;
        if !alike || !other.covers(self) {
            return Vec::new();
        }
        let inverse = self.setting.transform.inverse();
        let gives_way = !self.covers(other)
            || (other.wall.half_thickness(), other_is_earlier)
                > (self.wall.half_thickness(), false);
        let to_own =
            |corner| plane.flatten(inverse.transform_point3(plane.lift(corner, self.heights[0])));
        other
            .blocks
            .iter()
            .filter(|block| (gives_way || !block.solid) && self.touches(&block.bounds))
            .map(|block| block.corners.map(to_own))
            .collect()
    }
}
