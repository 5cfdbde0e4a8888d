//! Clips a sector's pieces to its radius.

use super::{Piece, Scratch};
use crate::{
    angle::{Angle, QUARTER, on_segment},
    segment::comes_within,
};
use std::hint::select_unpredictable;

impl Scratch {
    /// Puts arcs wherever `pieces` are open or reach past `radius`.
    ///
    /// Sorting out, cutting and filling in are separate loops, so that no branch waits for a root.
    #[inline]
    pub(super) fn clip(&mut self, radius: f64, pieces: &mut Vec<Piece>) {
        let Self { old, crossing, .. } = self;
        let limit = radius * radius;
        crossing.resize(pieces.len().max(crossing.len()), 0);
        let (crossing, mut count) = (&mut crossing[..], 0);
        for (at, piece) in pieces.iter().enumerate() {
            crossing[count] = at;
            count += usize::from(!piece.is_wall | (piece.reach_squared() > limit));
        }
        let (Some(&first), Some(&Piece { hi: end, .. })) =
            (crossing[..count].first(), pieces.last())
        else {
            return;
        };
        let mut done_to = pieces[first].lo;
        let mut cuts = 0;
        for place in 0..count {
            let (at, piece) = (crossing[place], &mut pieces[crossing[place]]);
            piece.is_wall &= comes_within([piece.start, piece.end], limit);
            crossing[cuts] = at;
            cuts += usize::from(piece.is_wall);
        }
        for &at in &crossing[..cuts] {
            cut(&mut pieces[at], limit);
        }
        old.clear();
        old.extend_from_slice(&pieces[first..]);
        pieces.truncate(first);
        for piece in old.iter().filter(|piece| piece.is_wall) {
            push_arcs(pieces, done_to, piece.lo, radius);
            pieces.push(*piece);
            done_to = piece.hi;
        }
        push_arcs(pieces, done_to, end, radius);
    }
}

/// Shortens a wall to its part inside the circle, or opens it if there is none.
#[inline]
fn cut(piece: &mut Piece, radius_squared: f64) {
    let (start, along) = (piece.start, piece.end - piece.start);
    let (length, middle) = (along.length_squared(), -start.dot(along));
    let root = (radius_squared * length - start.perp_dot(along).powi(2))
        .max(0.0)
        .sqrt();
    let [enter, leave] = [middle - root, middle + root].map(|at| on_segment(at / length));
    let (first, last) = (start + along * enter, start + along * leave);
    let lo = select_unpredictable(enter > 0.0, piece.angle_of(first), piece.lo);
    let hi = select_unpredictable(leave < 1.0, piece.angle_of(last), piece.hi);
    *piece = Piece {
        lo,
        hi,
        start: first,
        end: last,
        is_wall: (enter < leave) & (lo < hi),
    };
}

/// Appends arcs from `lo` to `hi`. They break at the axes, so that their ends bound them.
#[inline]
fn push_arcs(pieces: &mut Vec<Piece>, mut lo: Angle, hi: Angle, radius: f64) {
    while lo < hi {
        let next = hi.min((lo | (QUARTER - 1)) + 1);
        pieces.push(Piece::arc(lo, next, radius));
        lo = next;
    }
}
