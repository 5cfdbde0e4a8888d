//! Clips a sector's pieces to its radius.

use super::{Piece, Scratch};
use crate::angle::{Angle, QUARTER, on_segment};
use std::hint::select_unpredictable;

impl Scratch {
    /// Appends `pieces` to `fan`, with arcs wherever they are open or reach past `radius`.
    ///
    /// Sorting out, cutting and filling in are separate loops, so that no branch waits for a root.
    pub(super) fn clip(&mut self, radius: f64, fan: &mut Vec<Piece>) {
        let Self {
            pieces, crossing, ..
        } = self;
        let (
            Some(&Piece {
                lo: mut done_to, ..
            }),
            Some(&Piece { hi: end, .. }),
        ) = (pieces.first(), pieces.last())
        else {
            return;
        };
        let limit = radius * radius;
        crossing.resize(pieces.len().max(crossing.len()), 0);
        let (pieces, crossing) = (&mut pieces[..], &mut crossing[..]);
        let mut count = 0;
        for (at, piece) in pieces.iter().enumerate() {
            crossing[count] = at;
            count += usize::from(piece.is_wall & (piece.reach_squared() > limit));
        }
        for &at in &crossing[..count] {
            cut(&mut pieces[at], limit);
        }
        for piece in pieces.iter().filter(|piece| piece.is_wall) {
            push_arcs(fan, done_to, piece.lo, radius);
            fan.push(*piece);
            done_to = piece.hi;
        }
        push_arcs(fan, done_to, end, radius);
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
