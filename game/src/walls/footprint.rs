//! The ground that a wall covers.

use super::{Segment, Stretch, Wall, outline::SAME_POINT};
use glam::{DVec2, Vec2};
use i_overlay::{
    core::{fill_rule::FillRule, overlay_rule::OverlayRule},
    float::single::SingleFloatOverlay,
    mesh::{
        float::{
            outline::offset::OutlineOffset,
            stroke::offset::StrokeOffset,
            style::{LineJoin, OutlineStyle, StrokeStyle},
        },
        math::MathMode,
    },
};

/// How far a trimmed wall still reaches into its neighbour: too little to see them flicker,
/// but enough that rounding never opens a crack for sight or light.
pub(super) const SEAM: f32 = 0.001;

/// Corners sharper than this, in radians, are cut off instead of running out to a spike.
const SHARPEST_MITRE: f64 = 0.7;

/// A closed line. Outer ones run anticlockwise, and holes clockwise.
pub(super) type Contour = Vec<[f64; 2]>;

/// The corners of a rectangle, in order.
pub(super) type Quad = [Vec2; 4];

/// A stretch as it is built. A solid one is lengthened to fill its corners and to cap the
/// wall's ends; any other is shortened to leave a post at each corner.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub drawn: Segment,
    pub built: Segment,
}

impl Span {
    /// Its rectangle, `margin` larger all round.
    pub fn quad(&self, half_thickness: f32, margin: f32) -> Quad {
        let along = self.drawn.direction();
        let across = along.perp() * (half_thickness + margin);
        let (from, to) = (
            self.built.from - along * margin,
            self.built.to + along * margin,
        );
        [from - across, to - across, to + across, from + across]
    }
}

/// The wall's stretches, less those of no length.
pub(super) fn spans(wall: &Wall) -> Vec<Span> {
    let half = wall.half_thickness();
    let drawn: Vec<_> = wall
        .outline
        .segments()
        .filter(|s| s.length() > SAME_POINT)
        .collect();
    let (count, is_loop) = (drawn.len(), wall.outline.is_loop());
    let growth = |own: &Segment, other: Option<&Segment>| {
        let solid = own.stretch == Stretch::Solid;
        let Some(other) = other else {
            return if solid { half } else { 0.0 };
        };
        let turn = own.direction().angle_to(other.direction());
        let corner = half * (turn / 2.0).tan().abs();
        if corner < SAME_POINT {
            0.0
        } else if !solid {
            -corner.min(3.0 * half).min(own.length() / 3.0)
        } else if corner <= half + SAME_POINT && other.length() >= 2.0 * half {
            corner
        } else {
            // A longer rectangle would stick out of the far side of the corner.
            0.0
        }
    };
    (0..count)
        .map(|i| {
            let own = &drawn[i];
            let before = (is_loop || i > 0).then(|| &drawn[(i + count - 1) % count]);
            let after = (is_loop || i + 1 < count).then(|| &drawn[(i + 1) % count]);
            let built = Segment {
                from: own.from - own.direction() * growth(own, before),
                to: own.to + own.direction() * growth(own, after),
                ..*own
            };
            Span { drawn: *own, built }
        })
        .collect()
}

/// The solid part of a wall, mitred, less whatever the `cutters` cover. They are other walls'
/// rectangles, each grown by [`SEAM`].
pub(super) fn footprint(wall: &Wall, spans: &[Span], cutters: &[Quad]) -> Vec<Contour> {
    let is_loop = wall.outline.is_loop();
    let unbroken = is_loop && spans.iter().all(|s| s.drawn.stretch == Stretch::Solid);
    let style = StrokeStyle::new(f64::from(2.0 * wall.half_thickness()))
        .line_join(LineJoin::Miter(SHARPEST_MITRE))
        .math(MathMode::Float);
    let lines = if unbroken {
        vec![spans.iter().map(|span| widen(span.drawn.from)).collect()]
    } else {
        solid_runs(spans, is_loop)
    };
    let mut shapes = lines.stroke(style, unbroken);

    if !cutters.is_empty() {
        // Cutting wide and growing back leaves no slivers along faces that two walls share.
        let cutters: Vec<Contour> = cutters.iter().map(anticlockwise).collect();
        let regrowth =
            OutlineStyle::new(f64::from(2.0 * SEAM)).line_join(LineJoin::Miter(SHARPEST_MITRE));
        shapes = shapes
            .overlay(&cutters, OverlayRule::Difference, FillRule::NonZero)
            .outline(&regrowth)
            .overlay(&shapes, OverlayRule::Intersect, FillRule::NonZero);
    }
    shapes
        .into_iter()
        .flatten()
        .map(straighten)
        .filter(|contour| contour.len() > 2)
        .collect()
}

/// The centre lines of the solid pieces between a wall's doors, windows and ends.
fn solid_runs(spans: &[Span], is_loop: bool) -> Vec<Contour> {
    let mut runs = Vec::new();
    let mut run = Vec::new();
    for (i, Span { drawn, built }) in spans.iter().enumerate() {
        if drawn.stretch == Stretch::Solid {
            run.push(if i == 0 && !is_loop {
                built.from
            } else {
                drawn.from
            });
            run.push(if i + 1 == spans.len() && !is_loop {
                built.to
            } else {
                drawn.to
            });
        } else {
            run.extend([drawn.from, built.from]);
            runs.push(std::mem::replace(&mut run, vec![built.to, drawn.to]));
        }
    }
    if is_loop && !runs.is_empty() {
        run.append(&mut runs.remove(0));
    }
    runs.push(run);
    runs.into_iter()
        .filter_map(|mut run| {
            run.dedup_by(|a, b| (*a - *b).length() <= SAME_POINT);
            (run.len() > 1).then(|| run.into_iter().map(widen).collect())
        })
        .collect()
}

/// Drops the corners that rounding leaves along a straight edge.
fn straighten(contour: Contour) -> Contour {
    let is_straight = |a: [f64; 2], b: [f64; 2], c: [f64; 2]| {
        let (chord, side) = (
            DVec2::from(c) - DVec2::from(a),
            DVec2::from(b) - DVec2::from(a),
        );
        chord.perp_dot(side).abs() <= 1e-5 * chord.length()
    };
    let mut kept: Contour = Vec::with_capacity(contour.len());
    for (i, &point) in contour.iter().enumerate() {
        let before = kept.last().unwrap_or(&contour[contour.len() - 1]);
        let after = contour.get(i + 1).or(kept.first()).unwrap_or(&point);
        if !is_straight(*before, point, *after) {
            kept.push(point);
        }
    }
    kept
}

/// A rectangle as an outer contour. A mirrored node hands its corners over the other way round.
pub(super) fn anticlockwise(quad: &Quad) -> Contour {
    let mut contour: Contour = quad.iter().copied().map(widen).collect();
    if (quad[1] - quad[0]).perp_dot(quad[3] - quad[0]) < 0.0 {
        contour.reverse();
    }
    contour
}

fn widen(point: Vec2) -> [f64; 2] {
    point.as_dvec2().into()
}
