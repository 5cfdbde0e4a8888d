//! The stages that follow the walk: loose walls are laid over its pieces, and the radius clips them.

use super::piece::{Piece, push_arcs};
use crate::{
    RayHit,
    angle::{self, Angle, Span},
    index::Walk,
};
use glam::DVec2;

/// The lists that building a fan needs, kept so that a steady frame allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    pub walk: Walk,
    /// The sector being built: in order, with no gaps, and not yet clipped.
    pub pieces: Vec<Piece>,
    /// Segments to lay over it, in order of their first angle.
    pub spans: Vec<Span>,
    pub(super) hits: Vec<(Angle, RayHit)>,
    merged: Vec<Piece>,
    tail: Vec<Piece>,
}

impl Scratch {
    /// Leaves in `pieces`, for each direction, whichever is nearest of it and the spans.
    pub fn overlay_spans(&mut self) {
        let Self {
            pieces,
            spans,
            merged,
            tail,
            ..
        } = self;
        if spans.is_empty() {
            return;
        }
        // Spans come in order, so each changes only the last few of the pieces merged so far.
        merged.clear();
        let mut rest = &pieces[..];
        for span in &*spans {
            let reached = rest.iter().take_while(|piece| piece.lo < span.hi).count();
            merged.extend_from_slice(&rest[..reached]);
            rest = &rest[reached..];
            let first = merged
                .iter()
                .rposition(|piece| piece.hi <= span.lo)
                .map_or(0, |before| before + 1);
            tail.clear();
            tail.extend_from_slice(&merged[first..]);
            merged.truncate(first);
            overlay(span, tail, merged);
        }
        merged.extend_from_slice(rest);
        // Copied back, not swapped, so that each list keeps the capacity that it has needed.
        pieces.clone_from(merged);
    }
}

fn overlay(span: &Span, pieces: &[Piece], merged: &mut Vec<Piece>) {
    // Where the span last showed up to. A run of it makes one piece.
    let mut shown_to = None;
    for piece in pieces {
        let (lo, hi) = (piece.lo.max(span.lo), piece.hi.min(span.hi));
        let Some(front) = (lo < hi)
            .then(|| in_front(Piece::on_wall(span.ends, lo, hi), piece))
            .flatten()
        else {
            merged.push(*piece);
            continue;
        };
        if piece.lo < front.lo {
            merged.push(piece.part(piece.lo, front.lo));
        }
        match merged.last_mut() {
            Some(last) if shown_to == Some(front.lo) => (last.hi, last.end) = (front.hi, front.end),
            _ => merged.push(front),
        }
        shown_to = Some(front.hi);
        if front.hi < piece.hi {
            merged.push(piece.part(front.hi, piece.hi));
        }
    }
}

/// The part of `wall` that is nearer than `piece`, whose directions include the wall's.
#[inline]
fn in_front(wall: Piece, piece: &Piece) -> Option<Piece> {
    if !piece.is_wall {
        return Some(wall);
    }
    let (first, last) = (piece.clearance(wall.start), piece.clearance(wall.end));
    if first <= 0.0 && last <= 0.0 {
        return None;
    }
    if (first >= 0.0 && last >= 0.0) || piece.is_point() {
        return Some(wall);
    }
    let point = wall.start.lerp(wall.end, first / (first - last));
    let cut = direction_within(&wall, point);
    let front = if first > 0.0 {
        Piece {
            hi: cut,
            end: point,
            ..wall
        }
    } else {
        Piece {
            lo: cut,
            start: point,
            ..wall
        }
    };
    (front.lo < front.hi).then_some(front)
}

#[inline]
fn direction_within(piece: &Piece, point: DVec2) -> Angle {
    angle::near(point, (piece.lo + piece.hi) >> 1).clamp(piece.lo, piece.hi)
}

/// Appends `pieces` to `fan`, with arcs wherever they are open or reach past `radius`.
pub(super) fn clip(pieces: &[Piece], radius: f64, fan: &mut Vec<Piece>) {
    let limit = radius * radius;
    let (Some(first), Some(last)) = (pieces.first(), pieces.last()) else {
        return;
    };
    let mut done_to = first.lo;
    for piece in pieces {
        let inside = if piece.is_wall & (piece.reach_squared() <= limit) {
            *piece
        } else if let Some(inside) = inside_circle(piece, limit) {
            inside
        } else {
            continue;
        };
        push_arcs(fan, done_to, inside.lo, radius);
        fan.push(inside);
        done_to = inside.hi;
    }
    push_arcs(fan, done_to, last.hi, radius);
}

#[inline]
fn inside_circle(piece: &Piece, radius_squared: f64) -> Option<Piece> {
    // The circle meets the wall's line at the shares (middle ± root) / length of the wall.
    let along = piece.end - piece.start;
    let (length, middle) = (along.length_squared(), -piece.start.dot(along));
    let root = (radius_squared * length - piece.start.perp_dot(along).powi(2)).sqrt();
    if !(piece.is_wall & (middle + root > 0.0) & (middle - root < length)) {
        return None;
    }
    let mut inside = *piece;
    if middle - root > 0.0 {
        inside.start = piece.start + along * ((middle - root) / length);
        inside.lo = direction_within(piece, inside.start);
    }
    if middle + root < length {
        inside.end = piece.start + along * ((middle + root) / length);
        inside.hi = direction_within(piece, inside.end);
    }
    (inside.lo < inside.hi).then_some(inside)
}
