//! The walls round a caster whose height no slice fits, as on a ramp or in a jump. It looks through
//! the nearest slice, with the few colliders in range that differ cut again for it alone.

use duskline_sight::{Segment, WallId};
use fyrox::{core::pool::Handle, scene::node::Node};
use glam::Vec2;

use super::{
    Blockers, Slice,
    solid::{HEIGHT_TOLERANCE, Knife, Solid, Span},
};
use crate::{
    layers::LayerMask,
    sight::{Plane, caster::Outlook, region::Region},
};

/// How far a caster may walk, as a share of its radius, before its neighbours are listed again.
const LEEWAY: f32 = 0.25;

#[derive(Default)]
pub(in crate::sight) struct Patch {
    /// The slice's walls that are otherwise at this height.
    pub replaced: Vec<WallId>,
    /// What stands in their place.
    pub segments: Vec<Segment>,
    /// The thickness of the thinnest of those, if any collider differs.
    pub thinnest: Option<f32>,
    /// How many segments its caster's fans have paid for since its height last changed.
    pub(super) rent: usize,
    rent_height: f32,
    region: Region,
    wanted: (Plane, LayerMask),
    /// The colliders that reach into `region`.
    neighbours: Vec<Neighbour>,
    knife: Knife,
}

struct Neighbour {
    slot: usize,
    /// Of a mesh, the triangles in the region.
    near_part: Option<Solid>,
    is_convex: bool,
    outline: Vec<Segment>,
    /// Where `outline` holds, once it has been cut.
    span: Option<Span>,
}

impl Patch {
    /// Catches up with the last round of `blockers`, and returns whether any in range changed.
    pub(in crate::sight) fn refresh(&mut self, blockers: &Blockers, outlook: &Outlook) -> bool {
        let (wanted, in_range) = ((outlook.plane, outlook.walls), range_of(outlook, 1.0));
        if self.wanted != wanted || self.region.union(in_range) != self.region {
            (self.wanted, self.region) = (wanted, range_of(outlook, 1.0 + LEEWAY));
            self.neighbours.clear();
            for slot in 0..blockers.slots.len() {
                self.admit(blockers, slot);
            }
            return true;
        }
        let mut has_changed = false;
        for &slot in &blockers.changed {
            let known = self.neighbours.iter().position(|it| it.slot == slot);
            has_changed |= known.map(|at| self.neighbours.swap_remove(at)).is_some();
            has_changed |= self.admit(blockers, slot);
        }
        has_changed
    }

    #[inline]
    fn admit(&mut self, blockers: &Blockers, slot: usize) -> bool {
        let (plane, layers) = self.wanted;
        let is_near = blockers.region_of(slot, plane).touches(self.region);
        let Some(solid) = is_near.then(|| blockers.solid_on(slot, layers)).flatten() else {
            return false;
        };
        self.neighbours.push(Neighbour {
            slot,
            near_part: solid.part_in(plane, self.region),
            is_convex: solid.is_convex(),
            outline: Vec::new(),
            span: None,
        });
        true
    }

    /// Cuts the neighbours that `slice` has otherwise than they are at the caster's height.
    pub(in crate::sight) fn cut(&mut self, blockers: &Blockers, slice: &Slice, outlook: &Outlook) {
        let (height, in_range) = (outlook.height(), range_of(outlook, 1.0));
        self.replaced.clear();
        self.thinnest = None;
        for neighbour in &mut self.neighbours {
            let slot = neighbour.slot;
            let differs = !slice.span_of(slot).contains(height)
                && blockers.region_of(slot, outlook.plane).touches(in_range);
            let Some(whole) = blockers.solid_on(slot, outlook.walls).filter(|_| differs) else {
                neighbour.span = None;
                continue;
            };
            if !neighbour.span.is_some_and(|span| span.contains(height)) {
                let solid = neighbour.near_part.as_ref().unwrap_or(whole);
                let outline = &mut neighbour.outline;
                neighbour.span = Some(self.knife.cut(solid, outlook.plane, height, outline));
            }
            self.replaced.extend(slice.wall_at(slot));
            let thickness = if neighbour.outline.is_empty() {
                f32::MAX
            } else {
                whole.thickness()
            };
            self.thinnest = Some(self.thinnest.map_or(thickness, |it| it.min(thickness)));
        }
    }

    /// Lists the outlines that [`Self::cut`] made, but for the caster's `own` colliders.
    pub(in crate::sight) fn gather(&mut self, outlook: &Outlook, own: &[Handle<Node>]) {
        self.segments.clear();
        for neighbour in self.neighbours.iter().filter(|it| it.span.is_some()) {
            if own.iter().all(|it| it.index() as usize != neighbour.slot) {
                // From outside, the far side of a convex outline is behind its near side.
                let faces_eye =
                    |[a, b]: &&Segment| (*b - *a).perp_dot(outlook.origin() - *a) <= 0.0;
                let is_outside =
                    neighbour.is_convex && neighbour.outline.iter().any(|it| faces_eye(&it));
                self.segments.extend(
                    neighbour
                        .outline
                        .iter()
                        .filter(|it| !is_outside || faces_eye(it)),
                );
            }
        }
        if (self.rent_height - outlook.height()).abs() > HEIGHT_TOLERANCE {
            (self.rent_height, self.rent) = (outlook.height(), 0);
        }
        self.rent += self.segments.len() + self.replaced.len();
    }

    /// A collider's outline, if it differs from the slice's.
    pub(in crate::sight) fn outline_of(&self, collider: Handle<Node>) -> Option<&[Segment]> {
        let mut cut = self.neighbours.iter().filter(|it| it.span.is_some());
        let neighbour = cut.find(|it| it.slot == collider.index() as usize)?;
        Some(&neighbour.outline)
    }
}

fn range_of(outlook: &Outlook, scale: f32) -> Region {
    let (origin, reach) = (outlook.origin(), Vec2::splat(outlook.radius * scale));
    (origin - reach, origin + reach).into()
}
