//! Where anything moved in a round, so that still casters far from all of it keep what they saw.

use glam::Vec3;

use super::{region::Region, sighting::Sighting};

/// With more boxes than this, a look at them all would cost as much as it saves.
const MAX_BOXES: usize = 128;

#[derive(Default)]
pub(super) struct Stir {
    boxes: Vec<[Vec3; 2]>,
    is_everywhere: bool,
}

impl Stir {
    pub(super) fn clear(&mut self) {
        self.boxes.clear();
        self.is_everywhere = false;
    }

    /// Adds the box that holds both of these.
    pub(super) fn add(&mut self, before: [Vec3; 2], after: [Vec3; 2]) {
        self.is_everywhere |= self.boxes.len() == MAX_BOXES;
        if !self.is_everywhere {
            self.boxes
                .push([before[0].min(after[0]), before[1].max(after[1])]);
        }
    }

    pub(super) fn add_everything(&mut self) {
        self.is_everywhere = true;
    }

    /// Whether any of it is within the box round a caster's fan.
    pub(super) fn reaches(&self, sighting: &Sighting) -> bool {
        if self.boxes.is_empty() || self.is_everywhere {
            return self.is_everywhere;
        }
        let (plane, view) = (sighting.outlook.plane, Region::from(sighting.fan.bounds()));
        let is_in_view = |[min, max]: &[Vec3; 2]| {
            view.touches((plane.flatten(*min), plane.flatten(*max)).into())
        };
        self.boxes.iter().any(is_in_view)
    }
}
