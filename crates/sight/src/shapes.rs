//! Many convex shapes, kept so that a fan finds those that it sees without a look at the rest.
//!
//! They are packed by sort-tile-recursive: into strips by y, and each strip into cells by x. A shape
//! that moves only stretches its cell and strip, until there has been enough of that to pack again.

use crate::{
    Fan, convex_hull,
    fan::{Disc, Scratch},
};
use glam::{Vec2, Vec4, Vec4Swizzles};

const SHAPES_PER_CELL: usize = 8;
const CELLS_PER_STRIP: usize = 16;
const SHAPES_PER_STRIP: usize = SHAPES_PER_CELL * CELLS_PER_STRIP;

/// A box as its upper corner and its negated lower one, so that one comparison tests all sides.
#[derive(Clone, Copy, Debug)]
struct Extent(Vec4);

impl Extent {
    const EMPTY: Self = Self(Vec4::NEG_INFINITY);

    #[inline]
    fn between(min: Vec2, max: Vec2) -> Self {
        Self(Vec4::from((max, -min)))
    }

    #[inline]
    fn overlaps(self, other: Self) -> bool {
        self.0.cmpge(-other.0.zwxy()).all()
    }

    /// Gives whether it had to grow.
    #[inline]
    fn include(&mut self, other: Self) -> bool {
        let before = self.0;
        self.0 = before.max(other.0);
        self.0 != before
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Entry {
    extent: Extent,
    disc: Disc,
    shape: u32,
}

/// The things that hide in a level, each as a convex shape, numbered from 0.
///
/// ```
/// use duskline_sight::{Fan, Shapes, Viewer, Walls, glam::vec2};
///
/// let mut coins = Shapes::default();
/// coins.update(100, (0..100).map(|coin| (coin, [vec2(coin as f32, 0.0)])));
///
/// let (mut fan, mut seen) = (Fan::default(), Vec::new());
/// Walls::default().look(Viewer::at(vec2(50.0, 0.0)).with_radius(1.5), &mut fan);
/// coins.find_seen(&fan, 0.0, &mut seen);
/// assert_eq!(seen, [49, 50, 51]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Shapes {
    hulls: Vec<Vec<Vec2>>,
    /// Where each shape is in `entries`.
    places: Vec<u32>,
    entries: Vec<Entry>,
    cells: Vec<Extent>,
    strips: Vec<Extent>,
    /// How often a cell has grown since they were packed.
    stretches: usize,
}

impl Shapes {
    /// Keeps `count` shapes, and makes each that `changes` numbers the convex hull of its points.
    ///
    /// A shape is never seen while it has no points, or one that is not finite. Numbers from `count`
    /// up are passed over. The time follows the changes, unless `count` is new.
    pub fn update(
        &mut self,
        count: usize,
        changes: impl IntoIterator<Item = (usize, impl IntoIterator<Item = Vec2>)>,
    ) {
        let has_new_count = count != self.hulls.len();
        if has_new_count {
            self.resize(count);
        }
        for (shape, points) in changes.into_iter().filter(|(shape, _)| *shape < count) {
            let hull = &mut self.hulls[shape];
            hull.clear();
            hull.extend(points);
            if !hull.iter().all(|point| point.is_finite()) {
                hull.clear();
            }
            convex_hull(hull);
            let place = self.places[shape] as usize;
            self.entries[place] = Entry::of(shape, hull);
            self.stretches += usize::from(self.enclose(place));
        }
        if has_new_count || self.stretches > count {
            self.pack();
        }
    }

    /// Replaces `seen` with the numbers, in order, of the shapes of which `fan` sees any part. With
    /// a `margin` above zero it adds those that come about that near, as [`Fan::is_within`] does.
    pub fn find_seen(&self, fan: &Fan, margin: f32, seen: &mut Vec<u32>) {
        seen.clear();
        let (low, high) = fan.bounds();
        // The fan's bounds are rounded, and it allows for rounding itself.
        let slack = margin.max(0.0) + (low.abs().max(high.abs()).max_element() + 1.0) * 1e-6;
        self.gather(Extent::between(low - slack, high + slack), seen);

        let entry = |place: u32| &self.entries[place as usize];
        if margin > 0.0 {
            let is_near = |disc: Disc| fan.touches_circle(disc.centre, disc.radius + margin);
            seen.retain(|&place| is_near(entry(place).disc));
        } else {
            let corners_of = |place| &self.hulls[entry(place).shape as usize][..];
            Scratch::lend(|it| {
                fan.sift(seen, |place| entry(place).disc, corners_of, &mut it.quads)
            });
        }
        seen.iter_mut().for_each(|it| *it = entry(*it).shape);
        seen.sort_unstable();
    }

    /// Appends the places of the entries that overlap `region`.
    #[inline]
    fn gather(&self, region: Extent, places: &mut Vec<u32>) {
        let mut found = [0; SHAPES_PER_STRIP];
        let strips = self.strips.iter().zip(self.cells.chunks(CELLS_PER_STRIP));
        for (strip, (_, cells)) in strips
            .enumerate()
            .filter(|(_, (it, _))| it.overlaps(region))
        {
            // Which way each test goes cannot be foreseen, so none is a branch.
            let mut count = 0;
            let mut wanted = (0..).zip(cells).fold(0u32, |bits, (bit, cell)| {
                bits | u32::from(cell.overlaps(region)) << bit
            });
            while wanted != 0 {
                let first =
                    strip * SHAPES_PER_STRIP + wanted.trailing_zeros() as usize * SHAPES_PER_CELL;
                wanted &= wanted - 1;
                for (place, entry) in
                    (first as u32..).zip(self.entries[first..].iter().take(SHAPES_PER_CELL))
                {
                    found[count % SHAPES_PER_STRIP] = place;
                    count += usize::from(entry.extent.overlaps(region));
                }
            }
            places.extend_from_slice(&found[..count]);
        }
    }

    fn resize(&mut self, count: usize) {
        self.entries.retain(|entry| (entry.shape as usize) < count);
        self.entries
            .extend((self.hulls.len()..count).map(|shape| Entry::of(shape, &[])));
        self.hulls.resize(count, Vec::new());
        self.places.resize(count, 0);
        self.cells
            .resize(count.div_ceil(SHAPES_PER_CELL), Extent::EMPTY);
        self.strips
            .resize(count.div_ceil(SHAPES_PER_STRIP), Extent::EMPTY);
        self.find_places();
    }

    fn pack(&mut self) {
        self.entries
            .sort_unstable_by(|a, b| a.disc.centre.y.total_cmp(&b.disc.centre.y));
        for strip in self.entries.chunks_mut(SHAPES_PER_STRIP) {
            strip.sort_unstable_by(|a, b| a.disc.centre.x.total_cmp(&b.disc.centre.x));
        }
        self.find_places();
        self.cells.fill(Extent::EMPTY);
        self.strips.fill(Extent::EMPTY);
        for place in 0..self.entries.len() {
            self.enclose(place);
        }
        self.stretches = 0;
    }

    fn find_places(&mut self) {
        for (place, entry) in (0..).zip(&self.entries) {
            self.places[entry.shape as usize] = place;
        }
    }

    /// Stretches an entry's strip and cell round it, and gives whether the cell grew.
    fn enclose(&mut self, place: usize) -> bool {
        let extent = self.entries[place].extent;
        self.strips[place / SHAPES_PER_STRIP].include(extent);
        self.cells[place / SHAPES_PER_CELL].include(extent)
    }
}

impl Entry {
    fn of(shape: usize, hull: &[Vec2]) -> Self {
        let mut extent = Extent::EMPTY;
        for &corner in hull {
            extent.include(Extent::between(corner, corner));
        }
        Self {
            extent,
            disc: Disc::round(hull),
            shape: shape as u32,
        }
    }
}
