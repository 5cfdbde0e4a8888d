//! Turns fans into triangles for `sight_fans.shader`. Each carries the shadow edges beside it, from
//! which the shader works out the soft edge with no blur pass.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use duskline_sight::Wedge;
use glam::{Vec2, Vec3, Vec4};

use crate::sight::{fan_mesh::chords, sighting::Sighting};

/// The widest piece of an arc. The shader rounds it off.
const ARC_STEP: f32 = TAU / 16.0;

/// How many wedges away a shadow's edge is looked for.
const EDGE_SEARCH: usize = 24;

/// A corner so far away that it shades nothing.
const NO_EDGE: Vec2 = Vec2::new(1e9, 0.0);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    /// The eye from the mask's corner, and this vertex from the eye.
    place: Vec4,
    color: Vec4,
    /// How far the wedge may reach, the caster's radius, its softness and its falloff.
    reach: Vec4,
    /// The corners of the two nearest shadow edges on either side.
    edges: [[Vec2; 2]; 2],
}

impl Vertex {
    /// Its attributes, each of four floats.
    pub(super) const ATTRIBUTES: u32 = 5;
}

/// How a fan is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Look {
    pub color: Vec3,
    pub softness: f32,
    pub falloff: f32,
    /// How deep the light sinks into walls. A flat game's walls have no faces to light.
    pub rim: f32,
}

#[derive(Default)]
pub(super) struct FanTriangles {
    pub vertices: Vec<Vertex>,
    wedges: Vec<Wedge>,
    /// For each wedge, the corner of a shadow that borders it before and after.
    corners: Vec<[Option<Vec2>; 2]>,
}

impl FanTriangles {
    pub(super) fn add(&mut self, sighting: &Sighting, look: Look, mask_corner: Vec2) {
        self.wedges.clear();
        self.wedges.extend(sighting.fan.wedges());
        let count = self.wedges.len();
        self.corners.clear();
        self.corners.extend((0..count).map(|index| {
            let [before, wedge, after] =
                [count - 1, 0, 1].map(|step| self.wedges[(index + step) % count]);
            [
                shadow_corner(wedge.start, before.end),
                shadow_corner(wedge.end, after.start),
            ]
        }));

        let outlook = &sighting.outlook;
        let eye = outlook.origin() - mask_corner;
        for index in 0..count {
            let wedge = self.wedges[index];
            let middle = wedge.start.normalize_or_zero() + wedge.end.normalize_or_zero();
            let is_beside_cone = outlook
                .cone
                .is_some_and(|(facing, angle)| facing.angle_to(middle).abs() > angle / 2.0);
            let reach = if is_beside_cone {
                outlook.near_radius.min(outlook.radius)
            } else {
                outlook.radius
            };
            let edges = [0, 1].map(|side| self.edges_beside(index, side, look.softness));
            let vertex = |offset: Vec2, color: Vec4| Vertex {
                place: Vec4::new(eye.x, eye.y, offset.x, offset.y),
                color,
                reach: Vec4::new(reach, outlook.radius, look.softness, look.falloff),
                edges,
            };
            let lit = look.color.extend(1.0);
            for [start, end] in chords(wedge, ARC_STEP) {
                // An arc's triangle reaches past it, so as to hold all of it.
                let stretch = if wedge.is_wall {
                    1.0
                } else {
                    (ARC_STEP / 2.0).cos().recip()
                };
                self.vertices
                    .extend([Vec2::ZERO, start * stretch, end * stretch].map(|it| vertex(it, lit)));
            }
            if wedge.is_wall && look.rim > 0.0 {
                // With no alpha, so that it lights the wall and reveals nothing.
                let inward = (wedge.start - wedge.end).perp().normalize_or_zero() * look.rim;
                let [a, b] = [wedge.start, wedge.end].map(|it| vertex(it, look.color.extend(0.0)));
                let [c, d] = [wedge.end, wedge.start].map(|it| vertex(it + inward, Vec4::ZERO));
                self.vertices.extend([a, b, c, a, c, d]);
            }
        }
    }

    /// The two nearest shadow corners before (`side` 0) or after (1) a wedge that can soften it.
    fn edges_beside(&self, index: usize, side: usize, softness: f32) -> [Vec2; 2] {
        let (count, wedge) = (self.wedges.len(), self.wedges[index]);
        let border = [wedge.start, wedge.end][side].normalize_or_zero();
        let depth = wedge.start.length_squared().max(wedge.end.length_squared());
        let steps = (0..count.min(EDGE_SEARCH))
            .map(|step| [index + count - step, index + step][side] % count);
        let mut corners = steps
            .filter_map(|other| self.corners[other][side])
            .filter(|corner| {
                corner.dot(border) > 0.0
                    && corner.perp_dot(border).abs() <= softness + 0.1
                    && corner.length_squared() < depth
            });
        [(); 2].map(|()| corners.next().unwrap_or(NO_EDGE))
    }
}

/// Where a shadow starts along the side of a wedge that ends at `end`, if its neighbour ends sooner.
fn shadow_corner(end: Vec2, neighbour: Vec2) -> Option<Vec2> {
    let (direction, length) = end.normalize_and_length();
    let is_gap = direction.perp_dot(neighbour).abs() > 1e-3 * neighbour.length()
        || direction.dot(neighbour) < 0.0;
    // A cone's side is a shadow from the eye outward.
    let start = if is_gap { 0.0 } else { neighbour.length() };
    (start < length - 1e-2).then(|| direction * start.max(1e-3))
}
