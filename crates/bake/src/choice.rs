//! Picks among items in proportion to their weights.

/// Items with weights.
#[derive(Default)]
pub(crate) struct Choice {
    /// Each item, and the sum of the weights up to and with its own.
    items: Vec<(u32, f32)>,
    total: f32,
}

impl Choice {
    /// Starts over with these items. Those without weight are left out.
    pub fn set(&mut self, weighted: impl Iterator<Item = (u32, f32)>) {
        self.items.clear();
        let mut sum = 0.0;
        for (item, weight) in weighted {
            if sum + weight > sum {
                sum += weight;
                self.items.push((item, sum));
            }
        }
        self.total = sum;
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn total(&self) -> f32 {
        self.total
    }

    /// For `u` from 0 to 1: an item, its probability, and `u` stretched over the item's share.
    #[inline(always)]
    pub fn pick(&self, u: f32) -> (usize, f32, f32) {
        const BELOW_ONE: f32 = 0.999_999;
        let target = u * self.total;
        // Most clusters hold one panel, and most panels two triangles.
        let (item, start, end) = match self.items[..] {
            [(only, _)] => return (only as usize, 1.0, u.min(BELOW_ONE)),
            [(a, middle), (b, end)] => {
                std::hint::select_unpredictable(target < middle, (a, 0.0, middle), (b, middle, end))
            }
            ref items => {
                let index = items[..items.len() - 1].partition_point(|&(_, sum)| sum <= target);
                let start = index.checked_sub(1).map_or(0.0, |before| items[before].1);
                (items[index].0, start, items[index].1)
            }
        };
        let weight = end - start;
        (
            item as usize,
            weight / self.total,
            ((target - start) / weight).min(BELOW_ONE),
        )
    }
}
