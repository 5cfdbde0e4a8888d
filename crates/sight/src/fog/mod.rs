//! Fog of war: the memory of where a team has looked.

mod format;
mod reveal;

use crate::{SightError, limits::MAX_FOG_TILES};
use glam::{DVec2, IVec2, Vec2};
use std::collections::BTreeMap;

/// A tile's side in cells, which is also the bits in one of its rows.
const SIDE: i32 = 64;
/// Cells this far from zero and farther are never explored, which keeps all sums within `i32`.
const EDGE: i32 = 1 << 30;

type Tile = [u64; SIDE as usize];

/// Which cells of an unbounded grid have ever been seen. Only explored regions take memory.
///
/// ```
/// use duskline_sight::{Fan, Fog, Viewer, Walls, glam::vec2};
///
/// let (mut fog, mut fan) = (Fog::new(0.125)?, Fan::default());
/// Walls::default().look(Viewer::at(vec2(0.0, 0.0)).with_radius(5.0), &mut fan);
/// fog.reveal(&fan);
///
/// let loaded = Fog::from_bytes(&fog.to_bytes())?;
/// assert!(loaded.is_explored(vec2(4.0, 0.0)));
/// assert!(!loaded.is_explored(vec2(6.0, 0.0)));
/// # Ok::<(), duskline_sight::SightError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Fog {
    cell_size: f32,
    /// By column and row. None is empty.
    tiles: BTreeMap<[i32; 2], Box<Tile>>,
    /// The lowest and highest explored cell on each axis.
    extent: Option<[IVec2; 2]>,
    revision: u64,
    canvas: Vec<u64>,
}

/// Fogs are equal when they have the same cells explored.
impl PartialEq for Fog {
    fn eq(&self, other: &Self) -> bool {
        self.cell_size == other.cell_size && self.tiles == other.tiles
    }
}

impl Fog {
    /// An unexplored grid of square cells, with a cell's corner at (0, 0).
    pub fn new(cell_size: f32) -> Result<Self, SightError> {
        if !(cell_size > 0.0 && cell_size.is_finite()) {
            return Err(SightError::BadCellSize(cell_size));
        }
        Ok(Self {
            cell_size,
            tiles: BTreeMap::new(),
            extent: None,
            revision: 0,
            canvas: Vec::new(),
        })
    }

    /// The side of a cell.
    pub fn cell_size(&self) -> f32 {
        self.cell_size
    }

    /// A number that grows whenever a cell of this fog changes, and only then.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether it holds [`MAX_FOG_TILES`], after which regions never visited stay unexplored.
    pub fn is_full(&self) -> bool {
        self.tiles.len() >= MAX_FOG_TILES
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.revision += u64::from(self.extent.take().is_some());
        self.tiles.clear();
    }

    /// Whether the centre of the cell that holds `point` has been seen.
    pub fn is_explored(&self, point: Vec2) -> bool {
        let cell = self.in_cells(point.as_dvec2()).floor().as_ivec2();
        let (tile, within) = (cell.div_euclid(IVec2::splat(SIDE)), cell & (SIDE - 1));
        point.is_finite()
            && self
                .tiles
                .get(&tile.to_array())
                .is_some_and(|rows| rows[within.y as usize] >> within.x & 1 == 1)
    }

    /// The lower and upper corners of the box round the explored cells, if there are any.
    pub fn bounds(&self) -> Option<(Vec2, Vec2)> {
        let corner = |cell: IVec2| (cell.as_dvec2() * f64::from(self.cell_size)).as_vec2();
        self.extent.map(|[min, max]| (corner(min), corner(max + 1)))
    }

    /// Replaces `texels` with `width` by `height` cells: 255 where explored, and 0 elsewhere.
    ///
    /// The first texel is the cell whose lower corner is nearest `min`, and rows run towards +y.
    pub fn write_texels(&self, min: Vec2, width: usize, height: usize, texels: &mut Vec<u8>) {
        texels.clear();
        texels.resize(width * height, 0);
        if !min.is_finite() {
            return;
        }
        let first = self
            .in_cells(min.as_dvec2())
            .round()
            .as_ivec2()
            .as_i64vec2();
        let side = i64::from(SIDE);
        for (&[column, row], rows) in &self.tiles {
            let (left, bottom) = (
                i64::from(column) * side - first.x,
                i64::from(row) * side - first.y,
            );
            let (from, to) = (left.max(0), (left + side).min(width as i64));
            if from >= to {
                continue;
            }
            for y in bottom.max(0)..(bottom + side).min(height as i64) {
                let bits = rows[(y - bottom) as usize] >> (from - left);
                let line = &mut texels[y as usize * width..][from as usize..to as usize];
                match bits {
                    0 => {}
                    u64::MAX => line.fill(255),
                    _ => line
                        .iter_mut()
                        .enumerate()
                        .for_each(|(x, texel)| *texel = (bits >> x & 1) as u8 * 255),
                }
            }
        }
    }

    fn in_cells(&self, point: DVec2) -> DVec2 {
        point / f64::from(self.cell_size)
    }

    /// Marks as explored the cells that are set in `rows`.
    fn merge(&mut self, place: IVec2, rows: &Tile) {
        let is_used = |row: &u64| *row != 0;
        let (Some(bottom), Some(top)) = (
            rows.iter().position(is_used),
            rows.iter().rposition(is_used),
        ) else {
            return;
        };
        if self.is_full() && !self.tiles.contains_key(&place.to_array()) {
            return;
        }
        let tile = self
            .tiles
            .entry(place.to_array())
            .or_insert_with(|| Box::new([0; SIDE as usize]));
        let mut added = 0;
        for (old, new) in tile.iter_mut().zip(rows) {
            added |= new & !*old;
            *old |= new;
        }
        if added != 0 {
            let min = place * SIDE + IVec2::new(added.trailing_zeros() as i32, bottom as i32);
            let max = place * SIDE + IVec2::new(added.ilog2() as i32, top as i32);
            self.extent = Some(
                self.extent
                    .map_or([min, max], |old| [old[0].min(min), old[1].max(max)]),
            );
            self.revision += 1;
        }
    }
}
