//! glTF's punctual lights as Fyrox lights, which fade in another way.

use duskline_bake::{Falloff, Light, LightKind};
use fyrox::{
    core::color::Color,
    graph::SceneGraphNode,
    scene::{
        base::BaseBuilder,
        light::{
            BaseLight, BaseLightBuilder,
            directional::DirectionalLightBuilder,
            point::{PointLight, PointLightBuilder},
            spot::{SpotLight, SpotLightBuilder},
        },
        node::Node,
    },
};

/// Blender's exporter multiplies by this in its default lighting mode, and not in "Unitless".
const LUMENS_PER_WATT: f32 = 683.0;
/// A lamp ends where the true one would give this irradiance.
const DIMMEST: f32 = 0.2;
/// The share of its range at which a lamp is as bright as the true one.
const MATCH_AT: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Sun,
    Point,
    Spot,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lamp {
    pub kind: Kind,
    color: Color,
    intensity: f32,
    range: f32,
    /// A spot's full angle of even light, and what its soft edge adds.
    cone: (f32, f32),
}

/// What a file's intensities are divided by. The file does not say which mode wrote it, but a
/// unitless sun is about 1 to 10 and a photometric one several hundred.
pub(super) fn unit(lights: &[Light]) -> f32 {
    let is_photometric = lights.iter().any(|light| {
        let most = if matches!(light.kind, LightKind::Sun { .. }) {
            30.0
        } else {
            200.0
        };
        light.color.max_element() > most
    });
    if is_photometric { LUMENS_PER_WATT } else { 1.0 }
}

impl Lamp {
    pub fn new(light: &Light, unit: f32) -> Self {
        let peak = light.color.max_element().max(f32::MIN_POSITIVE);
        // The inverse of the curve that the engine gives a light's colour.
        let [r, g, b] = (light.color / peak)
            .powf(1.0 / 2.2)
            .to_array()
            .map(|v| (v * 255.0).round() as u8);
        let (kind, falloff, cone) = match light.kind {
            LightKind::Sun { .. } => (Kind::Sun, None, (0.0, 0.0)),
            LightKind::Point { falloff, .. } => (Kind::Point, Some(falloff), (0.0, 0.0)),
            LightKind::Spot {
                falloff,
                inner_angle,
                outer_angle,
                ..
            } => (
                Kind::Spot,
                Some(falloff),
                (2.0 * inner_angle, 2.0 * (outer_angle - inner_angle)),
            ),
        };
        let (mut intensity, mut reach) = (peak / unit, 0.0);
        if let Some(range) = falloff.map(Falloff::range) {
            reach = (intensity / DIMMEST)
                .sqrt()
                .clamp(2.0, 50.0)
                .min(range.max(0.01));
            intensity /= (MATCH_AT * reach).powi(2) * (1.0 - MATCH_AT * MATCH_AT);
        }
        Self {
            kind,
            color: Color::opaque(r, g, b),
            intensity,
            range: reach,
            cone,
        }
    }

    pub fn node(mut self, base: BaseBuilder) -> Node {
        // Fyrox draws haze round a light unless told not to.
        let base = BaseLightBuilder::new(base).with_scatter_enabled(false);
        let mut node = match self.kind {
            Kind::Sun => DirectionalLightBuilder::new(base).build_node(),
            Kind::Point => PointLightBuilder::new(base).build_node(),
            Kind::Spot => SpotLightBuilder::new(base).build_node(),
        };
        self.exchange(&mut node);
        node
    }

    /// Swaps these values with those of a light.
    pub fn exchange(&mut self, node: &mut Node) {
        if let Some(light) = node.component_mut::<BaseLight>() {
            self.color = light.set_color(self.color);
            self.intensity = light.set_intensity(self.intensity);
        }
        if let Some(point) = node.cast_mut::<PointLight>() {
            self.range = point.set_radius(self.range);
        } else if let Some(spot) = node.cast_mut::<SpotLight>() {
            self.range = spot.set_distance(self.range);
            self.cone = (
                spot.set_hotspot_cone_angle(self.cone.0),
                spot.set_falloff_angle_delta(self.cone.1),
            );
        }
    }
}
