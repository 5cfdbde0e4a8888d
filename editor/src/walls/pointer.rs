//! What the mouse points at, and where that snaps to.

use super::{options::Options, placed::Placed};
use crate::viewport::{Ray, Viewport};
use duskline::{
    layers::LayerMask,
    sight::Plane,
    walls::{Segment, Stretch},
};
use fyrox::{
    core::pool::Handle,
    gui::message::KeyboardModifiers,
    scene::{graph::Graph, node::Node},
};
use glam::{Vec2, Vec3};
use std::f32::consts::FRAC_PI_4;

/// How near the mouse must be, in pixels, to catch something.
pub(super) const CATCH: f32 = 9.0;

/// A place on a wall that the mouse is over.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub node: Handle<Node>,
    /// Of the point, or of the stretch.
    pub index: usize,
    /// In the wall's own space.
    pub point: Vec2,
    /// The height in the world at which it was caught, so that a drag stays under the mouse.
    pub level: f32,
}

/// The mouse over a scene.
pub(super) struct Pointer<'a> {
    pub graph: &'a Graph,
    pub hidden: LayerMask,
    pub view: Viewport,
    pub pixel: Vec2,
    pub modifiers: KeyboardModifiers,
    pub options: &'a Options,
}

impl Pointer<'_> {
    /// The wall point whose upright edge is under the mouse.
    pub fn corner(&self) -> Option<Hit> {
        let mut best = (CATCH, None);
        for (placed, _) in self.walls() {
            for (index, point) in placed.wall.outline.points().enumerate() {
                let [foot, top] =
                    [0.0, placed.wall.rise()].map(|height| placed.world(point, height));
                let (Some(from), Some(to)) = (self.view.pixel(foot), self.view.pixel(top)) else {
                    continue;
                };
                let edge = Segment {
                    index,
                    from,
                    to,
                    stretch: Stretch::Solid,
                };
                let nearest = edge.nearest(self.pixel);
                let distance = (nearest - self.pixel).length();
                if distance < best.0 {
                    let level = self
                        .view
                        .plane
                        .height(foot.lerp(top, from.distance(nearest) / edge.length().max(1.0)));
                    best = (
                        distance,
                        Some(Hit {
                            node: placed.node,
                            index,
                            point,
                            level,
                        }),
                    );
                }
            }
        }
        best.1
    }

    /// The stretch under the mouse. Where walls run together, one with a door or the like
    /// wins, since that is what shows.
    pub fn stretch(&self) -> Option<Hit> {
        let (plane, world_ray) = (self.view.plane, self.view.ray(self.pixel)?);
        // A 2D wall has no face to aim at, only a line.
        let catch = if plane == Plane::XY {
            CATCH
        } else {
            0.5 * CATCH
        };
        let mut best = (f32::MAX, None);
        for (placed, ray) in self.walls() {
            for segment in placed.wall.outline.segments() {
                // The ray, in axes along, across and up the stretch.
                let along = segment.direction();
                let turn = |v: Vec3| {
                    Vec3::new(
                        plane.flatten(v).dot(along),
                        along.perp_dot(plane.flatten(v)),
                        plane.height(v),
                    )
                };
                let turned = Ray {
                    origin: turn(ray.origin - plane.lift(segment.from, 0.0)),
                    direction: turn(ray.direction),
                };
                let half = (*placed.wall.thickness / 2.0)
                    .max(catch * self.view.pixel_size(placed.world(segment.from, 0.0)));
                let (low, high) = (
                    Vec3::new(0.0, -half, -0.001),
                    Vec3::new(segment.length(), half, placed.wall.rise()),
                );
                let Some(distance) = enter(&turned, low, high, plane).filter(|_| high.x > 0.0)
                else {
                    continue;
                };
                let rank = distance
                    - if segment.stretch == Stretch::Solid {
                        0.0
                    } else {
                        0.05
                    };
                if rank < best.0 - 0.001 {
                    let point = segment.nearest(plane.flatten(ray.at(distance)));
                    let level = plane.height(world_ray.at(distance));
                    best = (
                        rank,
                        Some(Hit {
                            node: placed.node,
                            index: segment.index,
                            point,
                            level,
                        }),
                    );
                }
            }
        }
        best.1
    }

    /// Where the mouse is on the floor at `level`: at a wall's point if it is near one, else at
    /// 45 degrees from `anchor` with Shift, else on a wall that it is near, else on the grid.
    /// Points for which `moving` is true are not snapped to.
    pub fn snapped(
        &self,
        level: f32,
        anchor: Option<Vec2>,
        moving: impl Fn(Handle<Node>, usize) -> bool,
    ) -> Option<Vec2> {
        let free = self.view.ground(self.pixel, level)?;
        let aimed = anchor
            .filter(|_| self.modifiers.shift)
            .map(|anchor| self.at_45_degrees(anchor, free));
        if self.modifiers.control {
            return aimed.or(Some(free));
        }

        let plane = self.view.plane;
        let miss = |point| {
            self.view
                .pixel(point)
                .map_or(f32::MAX, |pixel| (pixel - self.pixel).length())
        };
        let (mut end, mut side) = ((CATCH, None), (0.7 * CATCH, None));
        for (placed, _) in self.walls() {
            let count = placed.wall.outline.points().len();
            for (index, point) in placed.wall.outline.points().enumerate() {
                let spot = placed.on_plane(point);
                let distance = miss(plane.lift(spot, level))
                    .min(miss(placed.world(point, placed.wall.rise())));
                if distance < end.0 && !moving(placed.node, index) {
                    end = (distance, Some(spot));
                }
            }
            let (own, on_grid) = (placed.own(free), placed.own(self.on_grid(free)));
            for segment in placed.wall.outline.segments() {
                let distance = miss(plane.lift(placed.on_plane(segment.nearest(own)), level));
                if distance < side.0
                    && !moving(placed.node, segment.index)
                    && !moving(placed.node, (segment.index + 1) % count)
                {
                    side = (distance, Some(placed.on_plane(segment.nearest(on_grid))));
                }
            }
        }
        end.1.or(aimed).or(side.1).or(Some(self.on_grid(free)))
    }

    /// A length in whole grid steps, unless Ctrl is held.
    pub fn in_steps(&self, length: f32) -> f32 {
        let step = self.options.grid;
        if step < 0.001 || self.modifiers.control {
            length
        } else {
            (length / step).round() * step
        }
    }

    fn on_grid(&self, point: Vec2) -> Vec2 {
        point.map(|axis| self.in_steps(axis))
    }

    fn at_45_degrees(&self, anchor: Vec2, point: Vec2) -> Vec2 {
        let offset = point - anchor;
        // Diagonals advance a whole step along each axis, so they end on the grid too.
        let step = Vec2::from_angle((offset.to_angle() / FRAC_PI_4).round() * FRAC_PI_4).round();
        anchor + step * self.in_steps(offset.dot(step) / step.length_squared())
    }

    /// The walls that the mouse is anywhere near, each with the mouse's ray in its own space.
    fn walls(&self) -> impl Iterator<Item = (Placed<'_>, Ray)> {
        let (plane, ray) = (self.view.plane, self.view.ray(self.pixel));
        Placed::all(self.graph, plane, self.hidden).filter_map(move |placed| {
            let (ray, inverse) = (ray?, placed.transform.inverse());
            let ray = Ray {
                origin: inverse.transform_point3(ray.origin),
                direction: inverse.transform_vector3(ray.direction),
            };
            let [low, high] = placed.wall.outline.bounds()?;
            let pixel = [low, high].map(|corner| self.view.pixel_size(placed.world(corner, 0.0)));
            let margin = Vec3::splat(*placed.wall.thickness + 2.0 * CATCH * pixel[0].max(pixel[1]));
            enter(
                &ray,
                plane.lift(low, 0.0) - margin,
                plane.lift(high, placed.wall.rise()) + margin,
                plane,
            )?;
            Some((placed, ray))
        })
    }
}

/// How far along a ray it enters a box. In 2D that may be behind the camera.
fn enter(ray: &Ray, low: Vec3, high: Vec3, plane: Plane) -> Option<f32> {
    let (mut first, mut last) = (if plane == Plane::XY { f32::MIN } else { 0.0 }, f32::MAX);
    for axis in 0..3 {
        let [a, b] =
            [low[axis], high[axis]].map(|side| (side - ray.origin[axis]) / ray.direction[axis]);
        (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
    }
    (first <= last).then_some(first)
}
