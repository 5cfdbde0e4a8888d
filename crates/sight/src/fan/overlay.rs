//! Lays loose walls over the pieces that the walk found.

use super::{Piece, Scratch, trade};
use crate::angle::Angle;

/// A range of directions in which a span is nearest, and the first and last piece that it covers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    range: [Angle; 2],
    first: usize,
    last: usize,
}

impl Scratch {
    /// Leaves in `pieces`, for each direction, whichever is nearest of it and the spans.
    pub fn overlay_spans(&mut self) {
        let Self {
            pieces,
            spans,
            merged,
            tail,
            runs,
            ..
        } = self;
        if spans.is_empty() {
            return;
        }
        // With spans in order, each changes only the last few of the pieces merged so far.
        spans.sort_unstable_by_key(|span| span.lo);
        merged.clear();
        let (mut rest, mut first) = (&pieces[..], 0);
        for span in &*spans {
            while let [piece, later @ ..] = rest
                && piece.lo < span.hi
            {
                merged.push(*piece);
                rest = later;
            }
            while merged[first].hi <= span.lo {
                first += 1;
            }
            runs.clear();
            for (at, piece) in merged
                .iter()
                .enumerate()
                .skip(first)
                .take_while(|(_, piece)| piece.lo < span.hi)
            {
                let [lo, hi] = in_front(span, piece);
                match runs.last_mut() {
                    _ if lo >= hi => {}
                    Some(run) if run.range[1] == lo => (run.range[1], run.last) = (hi, at),
                    _ => runs.push(Run {
                        range: [lo, hi],
                        first: at,
                        last: at,
                    }),
                }
            }
            splice(span, runs, merged, tail);
        }
        merged.extend_from_slice(rest);
        trade(pieces, merged);
    }
}

#[inline]
fn splice(span: &Piece, runs: &[Run], pieces: &mut Vec<Piece>, tail: &mut Vec<Piece>) {
    let Some(&Run { first: offset, .. }) = runs.first() else {
        return;
    };
    tail.clear();
    tail.extend_from_slice(&pieces[offset..]);
    pieces.truncate(offset);
    let mut kept_from = 0;
    for &Run {
        range: [lo, hi],
        first,
        last,
    } in runs
    {
        let (before, after) = (&tail[first - offset], &tail[last - offset]);
        append(pieces, &tail[kept_from..first - offset]);
        if before.lo < lo {
            pieces.push(before.part(before.lo, lo));
        }
        pieces.push(span.part(lo, hi));
        if hi < after.hi {
            pieces.push(after.part(hi, after.hi));
        }
        kept_from = last + 1 - offset;
    }
    append(pieces, &tail[kept_from..]);
}

#[inline]
fn append(pieces: &mut Vec<Piece>, more: &[Piece]) {
    if !more.is_empty() {
        pieces.extend_from_slice(more);
    }
}

/// The directions in which `span` is nearer than `piece`, which may be an empty range.
#[inline]
fn in_front(span: &Piece, piece: &Piece) -> [Angle; 2] {
    let (lo, hi) = (piece.lo.max(span.lo), piece.hi.min(span.hi));
    if !piece.is_wall {
        return [lo, hi];
    }
    // The span gives the line, since a piece can be too short for its ends to say where it points.
    let (first, last) = (span.clearance(piece.start), span.clearance(piece.end));
    match (first < 0.0, last < 0.0) {
        (true, true) => [lo, hi],
        (false, false) => [lo, lo],
        (hides_start, _) => {
            let cut = piece.angle_of(piece.start.lerp(piece.end, first / (first - last)));
            if hides_start {
                [lo, hi.min(cut)]
            } else {
                [lo.max(cut), hi]
            }
        }
    }
}
