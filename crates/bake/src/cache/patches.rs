//! Divides both sides of every triangle into patches, and each patch along the walls on it.

use glam::{Vec2, Vec3, Vec4};
use rayon::prelude::*;

use super::outline::Outline;
use crate::{
    texels::Texels,
    trace::Hit,
    world::{Triangle, World},
};

/// A patch is cut along this many walls at most, the longest first.
pub(super) const MAX_CUTS: usize = 6;
/// However coarse the lightmap, the scene gets about this many patches.
const FEWEST: f64 = 10_000.0;
/// However fine the lightmap, the scene gets no more than about this many.
const MOST: f64 = 250_000.0;

pub(super) struct Patches {
    grids: Vec<Grid>,
    pub count: usize,
}

/// A grid over one triangle, along its longest edge.
#[repr(align(64))]
struct Grid {
    /// Planes whose distances are the column and the row.
    axes: [Vec4; 2],
    normal: Vec3,
    clearance: f32,
    size: [u16; 2],
    first: u32,
    /// The area of a full patch.
    full_area: f32,
}

/// Where a ray ended.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    /// Just short of the surface, and so on the same side of every wall as the ray.
    pub point: Vec3,
    pub triangle: u32,
    /// Odd on the back of a triangle.
    pub patch: u32,
}

impl Landing {
    #[inline]
    pub fn is_before(&self, plane: Vec4) -> bool {
        plane.dot(self.point.extend(1.0)) > 0.0
    }

    pub fn is_on_back(&self) -> bool {
        self.patch % 2 == 1
    }
}

impl Patches {
    /// Makes patches `span` texels wide.
    pub fn new(world: &World, texels: &Texels, span: f32) -> Self {
        // The area and the number of texels of each instance.
        let mut sums = vec![glam::DVec2::ZERO; world.scene.instances.len()];
        for (id, triangle) in (0..).zip(&world.triangles) {
            let size = texels.size_on(id);
            let count = if size > 0.0 {
                triangle.area / (size * size)
            } else {
                0.0
            };
            sums[triangle.instance as usize] += Vec2::new(triangle.area, count).as_dvec2();
        }
        let lit: glam::DVec2 = sums.iter().filter(|sum| sum.y > 0.0).sum();
        let per_patch =
            f64::from(span * span).clamp(lit.y / MOST, (lit.y / FEWEST).max(lit.y / MOST));
        // Blockers share a budget, however many and large they are.
        let blockers = sums.iter().filter(|sum| sum.y == 0.0).count() as f64;
        let per_blocker = (2.0 * lit.y / per_patch / blockers).max(1.0);
        let side = |sum: &glam::DVec2| match sum.y > 0.0 {
            true => (sum.x / sum.y * per_patch).sqrt() as f32,
            false => (lit.x / lit.y * per_patch).max(sum.x / per_blocker).sqrt() as f32,
        };
        let sides: Vec<_> = sums.iter().map(side).collect();
        let mut grids: Vec<_> = world
            .triangles
            .par_iter()
            .map(|t| Grid::new(t, sides[t.instance as usize]))
            .collect();
        let mut count = 0;
        for grid in &mut grids {
            grid.first = count;
            count += 2 * u32::from(grid.size[0]) * u32::from(grid.size[1]);
        }
        Self {
            grids,
            count: count as usize,
        }
    }

    #[inline]
    pub fn landing(&self, (origin, direction): (Vec3, Vec3), hit: Hit) -> Landing {
        let grid = &self.grids[hit.triangle as usize];
        let cosine = grid.normal.dot(direction);
        let point = origin
            + direction * (hit.distance - grid.clearance / cosine.abs()).max(hit.distance / 2.0);
        let [x, y] = grid.cell(point);
        let patch = grid.first + 2 * (y * u32::from(grid.size[0]) + x) + u32::from(cosine > 0.0);
        Landing {
            point,
            triangle: hit.triangle,
            patch,
        }
    }

    /// The piece that a landing is on, just above the surface, and its share of a full patch.
    pub fn outline(&self, triangle: &Triangle, landing: &Landing, cuts: &[Vec4]) -> (Outline, f32) {
        let grid = &self.grids[landing.triangle as usize];
        let borders = grid
            .axes
            .into_iter()
            .zip(grid.cell(landing.point))
            .flat_map(|(axis, cell)| {
                [
                    axis - Vec4::W * cell as f32,
                    Vec4::W * (cell + 1) as f32 - axis,
                ]
            });
        let cuts = cuts.iter().map(|&plane| {
            if landing.is_before(plane) {
                plane
            } else {
                -plane
            }
        });
        let raised = triangle
            .corners
            .map(|corner| corner + triangle.side(landing.is_on_back()) * grid.clearance);
        let outline = Outline::new(raised, borders.chain(cuts), 2.0 * grid.clearance);
        let fill = outline.area() / grid.full_area;
        (outline, fill)
    }

    /// The planes of the walls that stand on a landing's patch. Points on the same side of all of
    /// them have no wall between them, so light cannot leak by sharing one value.
    pub fn cuts(&self, world: &World, landing: &Landing) -> Vec<Vec4> {
        let (grid, own) = (
            &self.grids[landing.triangle as usize],
            world.triangle(landing.triangle),
        );
        let cell = Vec2::from_array(grid.cell(landing.point).map(|v| v as f32));
        let steps = grid
            .axes
            .map(|axis| axis.truncate() / axis.truncate().length_squared());
        let in_cell = |point: Vec3| grid.coordinates(point) - cell;
        let start = own.corners[0]
            - steps[0] * in_cell(own.corners[0]).x
            - steps[1] * in_cell(own.corners[0]).y;
        let (up, height) = (
            own.side(landing.is_on_back()),
            0.02 * steps[0].length().max(steps[1].length()) + grid.clearance,
        );
        let half = (steps[0].abs() + steps[1].abs()) / 2.0 + height;
        let centre = start + (steps[0] + steps[1]) / 2.0;

        let mut cuts: Vec<(f32, Vec4)> = Vec::new();
        world.bvh.near(centre - half, centre + half, &mut |id| {
            let wall = world.triangle(id);
            let Some([a, b]) = slice(wall, up, start + up * height) else {
                return;
            };
            let plane = wall.normal.extend(-wall.normal.dot(wall.corners[0]));
            // A wall along the triangle's edge has nothing of it on the other side.
            let sides = Vec3::from_array(own.corners.map(|corner| plane.dot(corner.extend(1.0))));
            let length = share_in_square(in_cell(a), in_cell(b)) * a.distance(b);
            if length > 0.0
                && sides.min_element() < -grid.clearance
                && sides.max_element() > grid.clearance
            {
                let is_same = |other: Vec4| {
                    other.truncate().dot(wall.normal).abs() > 0.9999
                        && other.dot(a.extend(1.0)).abs() < 2.0 * grid.clearance
                };
                match cuts.iter_mut().take(32).find(|cut| is_same(cut.1)) {
                    Some(cut) => cut.0 += length,
                    None => cuts.push((length, plane)),
                }
            }
        });
        cuts.sort_by(|a, b| b.0.total_cmp(&a.0));
        cuts.iter().take(MAX_CUTS).map(|cut| cut.1).collect()
    }
}

impl Grid {
    fn new(triangle: &Triangle, side: f32) -> Self {
        let [apex, a, b] = triangle.facing_longest_edge();
        let edges = [b - a, (apex - a).reject_from(b - a)];
        let size = edges.map(|edge| ((edge.length() / side).ceil() as u16).clamp(1, 4096));
        let axes = [0, 1].map(|i| {
            let axis = edges[i] * (f32::from(size[i]) / edges[i].length_squared().max(1e-24));
            axis.extend(-axis.dot(a))
        });
        Self {
            axes,
            normal: triangle.normal,
            clearance: triangle.clearance(),
            size,
            first: 0,
            full_area: side * side,
        }
    }

    #[inline]
    fn coordinates(&self, point: Vec3) -> Vec2 {
        Vec2::new(
            self.axes[0].dot(point.extend(1.0)),
            self.axes[1].dot(point.extend(1.0)),
        )
    }

    #[inline]
    fn cell(&self, point: Vec3) -> [u32; 2] {
        let at = self.coordinates(point);
        [
            (at.x as u16).min(self.size[0] - 1).into(),
            (at.y as u16).min(self.size[1] - 1).into(),
        ]
    }
}

/// The segment along which a triangle crosses a plane.
#[inline]
fn slice(triangle: &Triangle, normal: Vec3, through: Vec3) -> Option<[Vec3; 2]> {
    let heights = triangle.corners.map(|corner| normal.dot(corner - through));
    let mut crossings = [(0, 1), (1, 2), (2, 0)]
        .into_iter()
        .filter(|&(i, j)| (heights[i] > 0.0) != (heights[j] > 0.0))
        .map(|(i, j)| {
            triangle.corners[i].lerp(triangle.corners[j], heights[i] / (heights[i] - heights[j]))
        });
    Some([crossings.next()?, crossings.next()?])
}

/// The share of a segment that lies in the unit square, widened a little for leaning walls.
fn share_in_square(a: Vec2, b: Vec2) -> f32 {
    let inverse = (b - a + 1e-20).recip();
    let (low, high) = ((-0.03 - a) * inverse, (1.03 - a) * inverse);
    low.max(high).min_element().min(1.0) - low.min(high).max_element().max(0.0)
}
