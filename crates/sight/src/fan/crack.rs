//! Cracks: gaps between two walls that are as narrow as the rounding of their coordinates, or that
//! only the eye's step aside has opened. A guard must not be given away through one.

use super::{Fan, Piece};
use crate::angle::{Angle, QUARTER};

/// About a milliradian. A wider gap is never closed, however coarse its coordinates.
pub(super) const WIDEST: Angle = QUARTER >> 10;
/// A few microradians: the least that a side of a crack spans, among distant or detailed walls.
const NARROWEST_SIDE: Angle = QUARTER >> 18;
/// The most pieces that may show through one crack.
const MOST_PIECES: usize = 32;

impl Fan {
    pub(super) fn solid_pieces(&self) -> impl ExactSizeIterator<Item = Piece> + Clone {
        (0..self.pieces.len()).map(|at| self.solid_piece(at))
    }

    /// A piece, cut short if it looks through a crack.
    #[inline]
    pub(super) fn solid_piece(&self, at: usize) -> Piece {
        let piece = self.pieces[at];
        if piece.hi - piece.lo >= WIDEST {
            return piece;
        }
        self.closed(at, WIDEST)
            .or_else(|| self.closed(at, NARROWEST_SIDE))
            .unwrap_or(piece)
    }

    /// Takes the nearest pieces that span `least_side` as the sides, and closes the gap if it is a crack.
    #[cold]
    fn closed(&self, at: usize, least_side: Angle) -> Option<Piece> {
        let (piece, count) = (self.pieces[at], self.pieces.len());
        let mut crack = piece.hi - piece.lo;
        let mut side = |step: usize| {
            for other in (1..count.min(MOST_PIECES)).map(|i| &self.pieces[(at + i * step) % count])
            {
                if other.hi - other.lo >= least_side {
                    return other.is_wall.then_some(other);
                }
                crack += other.hi - other.lo;
            }
            None
        };
        let (before, after) = (side(count - 1)?, side(1)?);
        let depth = before.end.length().max(after.start.length());
        let gap = crack as f64 / QUARTER as f64 * depth;
        let rounding = f64::from(f32::EPSILON) * (self.eye.abs().max_element() + depth);
        let shows_beyond = piece.reach_squared() > (depth + rounding).powi(2);
        (gap < rounding && shows_beyond).then(|| Piece {
            is_wall: true,
            ..Piece::arc(piece.lo, piece.hi, depth)
        })
    }
}
