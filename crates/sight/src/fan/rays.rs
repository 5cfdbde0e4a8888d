//! Fans from ray casts, for callers who find the walls themselves.

use super::{Fan, Piece, Scratch};
use crate::{
    Viewer,
    angle::{self, FULL},
};
use glam::Vec2;

/// Where a ray from the viewer ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    /// The end of the ray, relative to the viewer.
    pub offset: Vec2,
    /// Whether it hit a wall. Otherwise it ran to the viewer's radius.
    pub is_wall: bool,
}

impl Fan {
    /// Fills the fan from rays in any order, within the viewer's radius, cone and near radius.
    ///
    /// Neighbouring rays are joined by a straight line, or by an arc if both missed or they are
    /// half a turn or more apart. Rays of no length, or of no finite length, are left out.
    pub fn set_from_rays(&mut self, viewer: Viewer, hits: impl IntoIterator<Item = RayHit>) {
        Scratch::lend(|scratch| self.join_rays(viewer, hits, scratch));
    }

    fn join_rays(
        &mut self,
        viewer: Viewer,
        hits: impl IntoIterator<Item = RayHit>,
        scratch: &mut Scratch,
    ) {
        let sorted = &mut scratch.hits;
        let has_direction =
            |hit: &RayHit| hit.offset.is_finite() && hit.offset != Vec2::ZERO && !viewer.is_ghost;
        sorted.clear();
        sorted.extend(
            hits.into_iter()
                .filter(has_direction)
                .map(|hit| (angle::of(hit.offset.as_dvec2()), hit)),
        );
        sorted.sort_unstable_by_key(|&(angle, _)| angle);

        self.fill(viewer, scratch, |_, sector, pieces, scratch| {
            let hits = &scratch.hits;
            let first = hits.first().map_or(0, |&(angle, _)| angle);
            let [from, to] = sector.range.unwrap_or([first, first + FULL]);
            if hits.is_empty() {
                return pieces.push(Piece::open(from, to));
            }
            let turn = from - angle::from(from, first);
            let mut rays = [turn, turn + FULL, turn + 2 * FULL]
                .into_iter()
                .flat_map(|turn| hits.iter().map(move |&(angle, hit)| (angle + turn, hit)))
                .peekable();
            while let (Some((lo, a)), Some(&(hi, b))) =
                (rays.next().filter(|ray| ray.0 < to), rays.peek())
            {
                if lo.max(from) < hi.min(to) {
                    let is_wall = (a.is_wall || b.is_wall) && hi - lo < FULL / 2;
                    let piece = Piece {
                        lo,
                        hi,
                        start: a.offset.as_dvec2(),
                        end: b.offset.as_dvec2(),
                        is_wall,
                    };
                    pieces.push(piece.part(lo.max(from), hi.min(to)));
                }
            }
        });
    }
}
