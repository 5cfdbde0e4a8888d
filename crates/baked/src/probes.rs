//! Light for things that move.

use glam::{UVec3, Vec3};

/// A point this close behind a surface counts as on it, so that feet on a floor are above it.
const SKIN: f32 = 0.005;
/// Blockers are widened by this share of their size, so that no sight line slips between two.
const OVERLAP: f32 = 1e-4;

/// The light arriving at a point, as an ambient cube.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Probe {
    /// Irradiance / pi on surfaces that face [`Probe::AXES`].
    pub faces: [Vec3; 6],
}

impl Probe {
    /// The direction of each face: +X, -X, +Y, -Y, +Z, -Z.
    pub const AXES: [Vec3; 6] = [
        Vec3::X,
        Vec3::NEG_X,
        Vec3::Y,
        Vec3::NEG_Y,
        Vec3::Z,
        Vec3::NEG_Z,
    ];

    /// Irradiance / pi on a surface with this unit normal: the three faces that it turns to,
    /// weighted by the squares of its components.
    pub fn irradiance(&self, normal: Vec3) -> Vec3 {
        let face = |axis: usize| self.faces[2 * axis + usize::from(normal[axis] < 0.0)];
        (0..3)
            .map(|axis| face(axis) * normal[axis] * normal[axis])
            .sum()
    }

    /// The mean over all directions.
    pub fn average(&self) -> Vec3 {
        self.faces.iter().sum::<Vec3>() / 6.0
    }

    /// Blends towards `other`, which `amount` 1 reaches.
    fn lerp(&self, other: &Self, amount: f32) -> Self {
        Self {
            faces: std::array::from_fn(|i| self.faces[i].lerp(other.faces[i], amount)),
        }
    }
}

/// A box of cubic cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ProbeGrid {
    /// The lowest corner, in world space.
    pub origin: Vec3,
    /// The side of a cell.
    pub spacing: f32,
    /// The number of cells along each axis.
    pub size: UVec3,
}

impl ProbeGrid {
    /// The cell that holds, or is nearest to, a point measured from [`origin`](Self::origin).
    fn cell_at(&self, local: Vec3) -> UVec3 {
        (local / self.spacing)
            .as_uvec3()
            .min(self.size.saturating_sub(UVec3::ONE))
    }

    /// A cell's place in [`Probes::cells`].
    pub fn index(&self, cell: UVec3) -> usize {
        let (cell, size) = (cell.as_usizevec3(), self.size.as_usizevec3());
        (cell.z * size.y + cell.y) * size.x + cell.x
    }
}

/// What a point in one cell has to consider.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProbeCell {
    /// The probes at its corners and inside it, as indices into [`Probes::positions`].
    pub probes: Vec<u32>,
    /// The triangles that cross it, as indices into [`Probes::blockers`].
    pub blockers: Vec<u32>,
}

/// Light probes, with the triangles that stand between them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Probes {
    /// The cells' shape.
    pub grid: ProbeGrid,
    /// The cells, X fastest and Z slowest.
    pub cells: Vec<ProbeCell>,
    /// Where each probe is, measured from the grid's origin.
    pub positions: Vec<Vec3>,
    /// The light at each probe.
    pub light: Vec<Probe>,
    /// Static triangles, measured from the grid's origin.
    pub blockers: Vec<[Vec3; 3]>,
}

impl Probes {
    /// Whether there are no probes.
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// Where each probe is in the world, and its light.
    pub fn iter(&self) -> impl Iterator<Item = (Vec3, &Probe)> {
        self.positions
            .iter()
            .map(|&p| p + self.grid.origin)
            .zip(&self.light)
    }

    /// The light at a point in the world, blended from the nearby probes that it can see, so that
    /// none comes through a wall. A point that sees none, such as one inside a wall, is dark; one
    /// outside the grid takes the light at its edge. `None` if there are no probes.
    pub fn sample(&self, position: Vec3) -> Option<Probe> {
        let extent = self.grid.size.as_vec3() * self.grid.spacing;
        let local = (position - self.grid.origin).max(Vec3::ZERO).min(extent);
        let home = self.grid.cell_at(local);
        self.cells.get(self.grid.index(home))?;
        // A sliver of a room that pokes into a cell may have no probe of its own.
        let around = || {
            block(
                home.saturating_sub(UVec3::ONE),
                (home + 1).min(self.grid.size - 1),
            )
        };
        let found = self
            .blend(local, home, block(home, home))
            .or_else(|| self.blend(local, home, around()));
        Some(found.unwrap_or_default())
    }

    /// Blends those probes of `cells` that a point in the cell `home` can see.
    fn blend(&self, local: Vec3, home: UVec3, cells: impl Iterator<Item = UVec3>) -> Option<Probe> {
        let contents = |cell: UVec3| &self.cells[self.grid.index(cell)];
        let (mut blend, mut total) = (Probe::default(), 0.0);
        for cell in cells {
            for &probe in &contents(cell).probes {
                let at = self.positions[probe as usize];
                let blocks = |cell| {
                    contents(cell)
                        .blockers
                        .iter()
                        .any(|&b| crosses(&self.blockers[b as usize], local, at))
                };
                if !blocks(home)
                    && !block(home.min(cell), home.max(cell))
                        .any(|other| other != home && blocks(other))
                {
                    // Trilinear, with a floor so that a lone visible probe counts from anywhere.
                    let nearness = 1.0 - (at - local).abs() / self.grid.spacing;
                    let weight = nearness.max(Vec3::splat(1e-3)).element_product();
                    total += weight;
                    blend = blend.lerp(&self.light[probe as usize], weight / total);
                }
            }
        }
        (total > 0.0).then_some(blend)
    }
}

/// The cells from `low` to `high`, both included.
fn block(low: UVec3, high: UVec3) -> impl Iterator<Item = UVec3> {
    let rows = (low.z..=high.z).flat_map(move |z| (low.y..=high.y).map(move |y| (y, z)));
    rows.flat_map(move |(y, z)| (low.x..=high.x).map(move |x| UVec3::new(x, y, z)))
}

fn crosses(&[a, b, c]: &[Vec3; 3], from: Vec3, to: Vec3) -> bool {
    let normal = (b - a).cross(c - a);
    let (start, end) = (normal.dot(from - a), normal.dot(to - a));
    let area = normal.length_squared();
    let starts_in_front = start >= 0.0 || start * start < SKIN * SKIN * area;
    if starts_in_front == (end >= 0.0) {
        return false;
    }
    let hit = from.lerp(to, (start / (start - end)).clamp(0.0, 1.0));
    let inside = |p: Vec3, q: Vec3| (q - p).cross(hit - p).dot(normal) >= -OVERLAP * area;
    inside(a, b) && inside(b, c) && inside(c, a)
}
