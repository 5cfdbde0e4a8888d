//! A Fyrox light as its deferred shaders see it.

use duskline_baked::Falloff;
use fyrox::{
    graph::SceneGraphNode,
    scene::{
        light::{BaseLight, directional::DirectionalLight, point::PointLight, spot::SpotLight},
        node::Node,
    },
};
use glam::Vec3;

use crate::convert::{ToGlam, linear_rgb};

/// How far towards a sun something can cast a shadow.
const SUN_DISTANCE: f32 = 1000.0;

/// A light, in the world's space.
#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    /// Linear colour times intensity.
    pub color: Vec3,
    /// Where it is.
    pub position: Vec3,
    /// The way that a sun or a spot shines.
    pub direction: Vec3,
    /// Where it ends. `None` for a sun.
    pub range: Option<f32>,
    /// A spot's angles from its axis, at which it starts to fade and ends.
    pub cone: Option<(f32, f32)>,
}

impl Lamp {
    /// `None` if the node is no sun, point or spot light.
    pub fn of(node: &Node) -> Option<Self> {
        let light = node.component_ref::<BaseLight>()?;
        let range = Self::range_of(node);
        if range.is_none() {
            node.cast::<DirectionalLight>()?;
        }
        let cone = node.cast::<SpotLight>().map(|spot| {
            let (inner, outer) = (spot.hotspot_cone_angle(), spot.full_cone_angle());
            (inner / 2.0, outer / 2.0)
        });
        Some(Self {
            color: linear_rgb(light.color()) * light.intensity(),
            position: node.global_position().to_glam(),
            direction: -node.up_vector().to_glam().normalize_or(Vec3::Z),
            range,
            cone,
        })
    }

    /// Where a point or spot light ends.
    pub(super) fn range_of(node: &Node) -> Option<f32> {
        let of_spot = || node.cast().map(SpotLight::distance);
        let range = node.cast().map(PointLight::radius).or_else(of_spot)?;
        // The renderer scales a range by the light's own scale, and not by its parents'.
        Some(range * node.local_transform().scale().max())
    }

    /// Where the light at `point` comes from, and its irradiance if nothing is in the way.
    pub(super) fn reach(&self, point: Vec3) -> (Vec3, Vec3) {
        let Some(range) = self.range else {
            return (point - self.direction * SUN_DISTANCE, self.color);
        };
        let (ray, falloff) = (point - self.position, Falloff::Fyrox { range });
        let along = falloff.over_distance(ray.length_squared());
        let across = self.cone.map_or(1.0, |(inner, outer)| {
            let cosine = ray.normalize_or(self.direction).dot(self.direction);
            let t = (cosine - outer.cos()) / (inner.cos() - outer.cos()).max(1e-6);
            falloff.across_cone(t)
        });
        (self.position, self.color * along * across)
    }
}
