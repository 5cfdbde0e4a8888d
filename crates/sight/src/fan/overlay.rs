//! Lays loose walls over the pieces that the walk found.

use super::{Piece, Scratch};
use crate::angle::Angle;

/// A range of directions in which a span is nearest, and the first and last piece that it covers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    range: [Angle; 2],
    first: usize,
    last: usize,
}

impl Scratch {
    /// Leaves in `merged`, for each direction, whichever is nearest of it and the spans.
    pub fn overlay_spans(&mut self, merged: &mut Vec<Piece>) {
        let Self {
            old, spans, runs, ..
        } = self;
        if spans.is_empty() {
            return;
        }
        // With spans in order, each changes only the last few of the pieces merged so far.
        spans.sort_unstable_by_key(|span| span.lo);
        old.clear();
        old.append(merged);
        let (mut rest, mut first) = (&old[..], 0);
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
            for run in runs.iter().rev() {
                splice(span, *run, merged);
            }
        }
        merged.extend_from_slice(rest);
    }
}

/// Puts `span` in place of what a run covers.
#[inline]
fn splice(
    span: &Piece,
    Run {
        range: [lo, hi],
        first,
        last,
    }: Run,
    pieces: &mut Vec<Piece>,
) {
    let (before, after) = (pieces[first], pieces[last]);
    let (has_before, has_after) = (usize::from(before.lo < lo), usize::from(hi < after.hi));
    let (end, count) = (first + has_before + 1 + has_after, pieces.len() - 1 - last);
    if count > 0 {
        pieces.resize(pieces.len().max(end + count), before);
        pieces.copy_within(last + 1..last + 1 + count, end);
    }
    pieces.resize(end + count, before);
    // Each overwrites the one before it where that is empty.
    pieces[first] = before.part(before.lo, lo);
    pieces[end - 1] = after.part(hi, after.hi);
    pieces[first + has_before] = span.part(lo, hi);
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
