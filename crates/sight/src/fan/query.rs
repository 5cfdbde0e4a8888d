//! Gameplay's questions to a fan. Each looks only at the wedges in its shape's directions.

use super::{Fan, Overlap, Piece};
use crate::{
    angle::{self, Angle},
    rect::Rect,
    segment::{self, distance_squared, widen},
};
use glam::{DVec2, Vec2};

impl Fan {
    /// Whether `point` is seen. A point on a wall's visible face is.
    pub fn contains(&self, point: Vec2) -> bool {
        let offset = self.offset(point);
        if !point.is_finite() || !self.may_reach(Rect::of([offset])) {
            return false;
        }
        let ray = angle::of(offset);
        point == self.origin || self.any_piece([ray; 2], |piece, _| self.is_before(&piece, offset))
    }

    /// Whether any part of a circle is seen.
    pub fn touches_circle(&self, centre: Vec2, radius: f32) -> bool {
        let (offset, radius) = (self.offset(centre), f64::from(radius));
        if !(centre.is_finite()
            && radius >= 0.0
            && self.may_reach(Rect::of([offset]).grown(radius)))
        {
            return false;
        }
        // A circle whose centre is hidden can only be seen across the fan's boundary.
        let is_near = |side| distance_squared(side, offset) <= radius * radius;
        self.contains(centre)
            || self.any_piece(angle::around(offset, radius * radius), |piece, _| {
                let Piece {
                    start,
                    end,
                    is_wall,
                    ..
                } = piece;
                let faces_arc = || start.perp_dot(offset) > 0.0 && offset.perp_dot(end) > 0.0;
                is_near([DVec2::ZERO, start])
                    || is_near([DVec2::ZERO, end])
                    || if is_wall {
                        is_near([start, end])
                    } else {
                        faces_arc() && offset.length() - radius <= start.length()
                    }
            })
    }

    /// Whether `point` is seen, or would be if it moved by `margin`, through walls or not.
    ///
    /// A server can send a client whatever is nearly visible, so that nothing pops in late.
    pub fn is_within(&self, point: Vec2, margin: f32) -> bool {
        self.touches_circle(point, margin.max(0.0))
    }

    /// Whether any part of the segment from `a` to `b` is seen.
    pub fn touches_segment(&self, a: Vec2, b: Vec2) -> bool {
        self.touches_convex(&[a, b])
    }

    /// Whether any part of a convex polygon is seen. Its corners may run either way round.
    pub fn touches_convex(&self, corners: &[Vec2]) -> bool {
        let offsets = || corners.iter().map(|&corner| self.offset(corner));
        let bounds = Rect::of(offsets());
        if !self.may_reach(bounds) || !corners.iter().all(|corner| corner.is_finite()) {
            return false;
        }
        // Most shapes are far behind every wall in their directions.
        let distance = (bounds.distance_squared(DVec2::ZERO).sqrt() - self.margin())
            .max(0.0)
            .powi(2);
        if !Overlap::new(&self.pieces, bounds.directions()).reaches(&self.pieces, distance) {
            return false;
        }
        let sides = || offsets().zip(offsets().cycle().skip(1));
        let turns = |sign: f64| sides().any(|(a, b)| a.perp_dot(b) * sign > 0.0);
        let holds_eye = corners.len() > 2 && distance == 0.0 && turns(1.0) != turns(-1.0);
        holds_eye
            || corners.iter().any(|&corner| self.contains(corner))
            || sides().any(|(a, b)| self.touches_span(Piece::spanning(a, b)))
    }

    fn touches_span(&self, span: Piece) -> bool {
        span.lo < span.hi
            && self.any_piece([span.lo, span.hi], |piece, [lo, hi]| {
                let Piece { start, end, .. } = span.part(lo, hi);
                if piece.is_wall {
                    self.is_before(&piece, start) || self.is_before(&piece, end)
                } else {
                    distance_squared([start, end], DVec2::ZERO) <= piece.reach_squared()
                }
            })
    }

    /// Whether `test` holds for a piece in `range`, given the directions that they share.
    fn any_piece(&self, range: [Angle; 2], test: impl Fn(Piece, [Angle; 2]) -> bool) -> bool {
        Overlap::new(&self.pieces, range).any(&self.pieces, |at, shared| {
            test(self.solid_piece(at), shared)
        })
    }

    /// Whether an offset in one of `piece`'s directions is no farther than its far side.
    fn is_before(&self, piece: &Piece, offset: DVec2) -> bool {
        let slack = segment::slack(offset + self.eye);
        let is_on_wall = || distance_squared([piece.start, piece.end], offset) <= slack * slack;
        offset.length() <= piece.reach_squared().sqrt() + slack
            && (!piece.is_wall || piece.clearance(offset) >= 0.0 || is_on_wall())
    }

    #[inline]
    fn may_reach(&self, bounds: Rect) -> bool {
        self.bounds.grown(self.margin()).overlaps(bounds) && !self.is_empty()
    }

    /// What quick rejections allow for rounding, and for the eye's step aside.
    #[inline]
    pub(super) fn margin(&self) -> f64 {
        2.0 * crate::viewer::step(self.eye) + self.bounds.magnitude() * 1e-12
    }

    #[inline]
    pub(super) fn offset(&self, point: Vec2) -> DVec2 {
        widen(point) - self.eye
    }
}
