//! Sun, point and spot lights, ready to sample.

use std::f32::consts::{FRAC_1_PI, PI};

use glam::{Vec2, Vec3};

use crate::{Falloff, Light, LightKind, region::Region, sampling, trace::Tracer, world::World};

pub(crate) struct Lamp {
    shape: Shape,
    /// The light's colour over pi.
    color: Vec3,
    /// For a sun, the radius at a distance of 1.
    radius: f32,
    pub bake_direct: bool,
}

enum Shape {
    Sun {
        towards: Vec3,
    },
    Bulb {
        position: Vec3,
        falloff: Falloff,
        cone: Option<Cone>,
    },
}

struct Cone {
    axis: Vec3,
    outer_cosine: f32,
    /// One over the range of cosines across which it fades.
    sharpness: f32,
}

impl Cone {
    /// How far a direction is into the cone: 0 on its edge, and 1 where it stops fading.
    #[inline]
    fn depth(&self, direction: Vec3) -> f32 {
        (direction.dot(self.axis) - self.outer_cosine) * self.sharpness
    }
}

impl Lamp {
    pub fn new(light: &Light, world: &World) -> Self {
        let bulb = |position: Vec3, falloff, cone| {
            let position = (position.as_dvec3() - world.centre).as_vec3();
            let mut tracer = world.bvh.tracer();
            let hits =
                sampling::sphere(128).filter_map(|direction| tracer.nearest(position, direction));
            let radius = hits.fold(light.radius, |radius, hit| radius.min(0.9 * hit.distance));
            (
                Shape::Bulb {
                    position,
                    falloff,
                    cone,
                },
                radius,
            )
        };
        let (shape, radius) = match light.kind {
            LightKind::Sun { direction } => (
                Shape::Sun {
                    towards: -direction.normalize(),
                },
                light.radius.min(1.0).tan(),
            ),
            LightKind::Point { position, falloff } => bulb(position, falloff, None),
            LightKind::Spot {
                position,
                direction,
                inner_angle,
                outer_angle,
                falloff,
            } => {
                let [inner, outer] =
                    [inner_angle, outer_angle].map(|angle| angle.clamp(0.0, PI).cos());
                let cone = Cone {
                    axis: direction.normalize(),
                    outer_cosine: outer,
                    sharpness: (inner - outer).max(1e-4).recip(),
                };
                bulb(position, falloff, Some(cone))
            }
        };
        Self {
            shape,
            color: light.color * FRAC_1_PI,
            radius,
            bake_direct: light.bake_direct,
        }
    }

    pub fn is_sun(&self) -> bool {
        matches!(self.shape, Shape::Sun { .. })
    }

    pub fn is_soft(&self) -> bool {
        self.radius > 0.0
    }

    /// The centre and the radius of the ball that it may light.
    pub fn reach(&self) -> (Vec3, f32) {
        match self.shape {
            Shape::Sun { .. } => (Vec3::ZERO, f32::INFINITY),
            Shape::Bulb {
                position, falloff, ..
            } => (position, falloff.range()),
        }
    }

    /// Whether the edge of a spot's cone may pass within `radius` of a point, and fades so fast
    /// there that one sample for each texel would show steps.
    #[inline]
    pub fn has_sharp_edge_near(&self, point: Vec3, radius: f32) -> bool {
        let Shape::Bulb {
            position,
            cone: Some(cone),
            ..
        } = &self.shape
        else {
            return false;
        };
        let (direction, distance) = (point - position).normalize_and_length();
        let (sine, angle) = (direction.cross(cone.axis).length(), radius / distance);
        let change = angle * (sine + angle) * cone.sharpness;
        change > 0.25 && (-change..1.0 + change).contains(&cone.depth(direction))
    }

    /// Irradiance / pi on a surface, if nothing is in the way.
    #[inline]
    pub fn light_on(&self, point: Vec3, normal: Vec3) -> Vec3 {
        match &self.shape {
            Shape::Sun { towards } => self.color * normal.dot(*towards).max(0.0),
            Shape::Bulb {
                position,
                falloff,
                cone,
            } => {
                let squared = position.distance_squared(point);
                let towards = (position - point) / squared.sqrt().max(1e-9);
                let in_cone = cone
                    .as_ref()
                    .map_or(1.0, |cone| falloff.across_cone(cone.depth(-towards)));
                self.color
                    * (normal.dot(towards).max(0.0) * falloff.over_distance(squared) * in_cone)
            }
        }
    }

    /// Roughly how bright it can make a region. Zero only if it cannot light any of it.
    #[inline]
    pub fn bound(&self, region: &Region) -> f32 {
        self.color.element_sum()
            * match &self.shape {
                Shape::Sun { towards } => (region.normal.dot(*towards) + region.spread).max(0.0),
                Shape::Bulb {
                    position,
                    falloff,
                    cone,
                } => {
                    let offset = position - region.centre;
                    let (distance, radius) = (offset.length(), region.radius);
                    let nearest = (distance - radius).max(0.0);
                    let misses = |cone: &Cone| {
                        -offset.dot(cone.axis) + 2.0 * radius < cone.outer_cosine * distance
                    };
                    if nearest >= falloff.range() || cone.as_ref().is_some_and(misses) {
                        return 0.0;
                    }
                    let typical = nearest.max(radius.min(falloff.range()) / 2.0);
                    falloff.over_distance(typical * typical) * region.facing(offset, distance, 0.0)
                }
            }
    }

    /// Whether `point` sees the lamp at `spot` on the unit disc that stands for its outline.
    #[inline]
    pub fn reaches(&self, point: Vec3, spot: Vec2, tracer: &mut Tracer) -> bool {
        let (mut towards, reach) = match self.shape {
            Shape::Sun { towards } => (towards, f32::MAX),
            // The ray stops just short, so that a light set exactly on a ceiling still shines.
            Shape::Bulb { position, .. } => (position - point, 0.9999),
        };
        if self.is_soft() {
            towards +=
                sampling::frame(towards.normalize_or(Vec3::Y)) * (spot * self.radius).extend(0.0);
        }
        !tracer.is_blocked(point, towards, reach)
    }
}
