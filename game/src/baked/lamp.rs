//! A Fyrox light as its deferred shaders see it.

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
        // The renderer scales a range by the light's own scale, and not by its parents'.
        let scale = node.local_transform().scale().max();
        let (range, cone) = if let Some(spot) = node.cast::<SpotLight>() {
            let cone = (
                spot.hotspot_cone_angle() / 2.0,
                spot.full_cone_angle() / 2.0,
            );
            (Some(spot.distance() * scale), Some(cone))
        } else if let Some(point) = node.cast::<PointLight>() {
            (Some(point.radius() * scale), None)
        } else {
            node.cast::<DirectionalLight>().map(|_| (None, None))?
        };
        Some(Self {
            color: linear_rgb(light.color()) * light.intensity(),
            position: node.global_position().to_glam(),
            direction: -node.up_vector().to_glam().normalize_or(Vec3::Z),
            range,
            cone,
        })
    }

    /// Where the light at `point` comes from, and its irradiance if nothing is in the way.
    pub(super) fn reach(&self, point: Vec3) -> (Vec3, Vec3) {
        let Some(range) = self.range else {
            return (point - self.direction * SUN_DISTANCE, self.color);
        };
        let ray = point - self.position;
        let along = (1.0 - ray.length_squared() / (range * range)).max(0.0);
        let across = self.cone.map_or(1.0, |(inner, outer)| {
            let cosine = ray.normalize_or(self.direction).dot(self.direction);
            let t = (cosine - outer.cos()) / (inner.cos() - outer.cos()).max(1e-6);
            let t = t.clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        });
        (self.position, self.color * along * across)
    }
}
