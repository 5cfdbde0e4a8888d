//! Packs rectangles in shelves, tallest first.

use std::cmp::Reverse;

use glam::UVec2;

/// Rectangles spread over bins.
pub(super) struct Packed {
    /// Each rectangle's bin and corner.
    pub places: Vec<(usize, UVec2)>,
    /// The part of each bin that is in use.
    pub bins: Vec<UVec2>,
}

struct Shelf {
    bin: usize,
    /// Where the next rectangle goes.
    free: UVec2,
    height: u32,
}

/// Fills as many bins as it takes. A rectangle larger than `bin_size` gets a bin to itself.
pub(super) fn into_bins(sizes: &[UVec2], bin_size: UVec2) -> Packed {
    let mut order: Vec<_> = (0..sizes.len()).collect();
    order.sort_by_key(|&i| Reverse((sizes[i].y, sizes[i].x)));
    let narrowest = sizes.iter().map(|size| size.x).min().unwrap_or(0);
    let mut packed = Packed {
        places: vec![(0, UVec2::ZERO); sizes.len()],
        bins: Vec::new(),
    };
    let mut shelves: Vec<Shelf> = Vec::new();
    for index in order {
        let size = sizes[index];
        let found = shelves
            .iter()
            .position(|shelf| size.y <= shelf.height && shelf.free.x + size.x <= bin_size.x);
        let at = found.unwrap_or_else(|| {
            let has_room =
                |used: &UVec2| used.x.max(size.x) <= bin_size.x && used.y + size.y <= bin_size.y;
            let bin = packed.bins.iter().position(has_room).unwrap_or_else(|| {
                packed.bins.push(UVec2::ZERO);
                packed.bins.len() - 1
            });
            shelves.push(Shelf {
                bin,
                free: UVec2::new(0, packed.bins[bin].y),
                height: size.y,
            });
            shelves.len() - 1
        });
        let Shelf { bin, free, height } = shelves[at];
        packed.places[index] = (bin, free);
        packed.bins[bin] = packed.bins[bin].max(free + size);
        shelves[at].free.x += size.x;
        if shelves[at].free.x + narrowest > bin_size.x {
            shelves.remove(at);
        }
        // The room above a low rectangle is a shelf of its own, which takes the rest of the row.
        if height >= size.y + size.y.max(8) && free.x + size.x + narrowest <= bin_size.x {
            shelves[at].height = size.y;
            shelves.push(Shelf {
                bin,
                free: free + UVec2::new(0, size.y),
                height: height - size.y,
            });
        }
    }
    packed
}

/// Packs into one block that is small and near to square. Returns the corners and its size.
pub(super) fn into_block(sizes: &[UVec2]) -> (Vec<UVec2>, UVec2) {
    let side = sizes
        .iter()
        .map(|size| size.as_dvec2().element_product())
        .sum::<f64>()
        .sqrt();
    let widest = sizes.iter().map(|size| size.x).max().unwrap_or(0);
    let attempt = |stretch: f64| {
        into_bins(
            sizes,
            UVec2::new(widest.max((side * stretch) as u32), u32::MAX),
        )
    };
    let size = |packed: &Packed| packed.bins.first().copied().unwrap_or(UVec2::ONE);
    let cost = |packed: &Packed| {
        size(packed).as_u64vec2().element_product()
            + u64::from(size(packed).max_element()).pow(2) / 4
    };
    let best = [1.15, 1.3]
        .into_iter()
        .map(attempt)
        .fold(
            attempt(1.04),
            |a, b| if cost(&b) < cost(&a) { b } else { a },
        );
    (
        best.places.iter().map(|place| place.1).collect(),
        size(&best),
    )
}
