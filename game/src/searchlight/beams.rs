//! The lights on one picture, as `searchlight.glsl` takes them.

use fyrox::core::{
    algebra::{Vector2, Vector3, Vector4},
    log::Log,
};

use super::Searchlight;
use crate::convert::{ToFyrox, linear_rgb};

/// The length of the shaders' arrays.
const MAX_BEAMS: usize = 32;

pub(super) struct Beams {
    pub ambient: f32,
    /// The centre, the radius and the edge width, all in picture heights.
    pub circles: Vec<Vector4<f32>>,
    pub colors: Vec<Vector3<f32>>,
}

impl Beams {
    /// Takes each light with its centre, or `None` for one that is out and only darkens.
    pub fn new<'a>(
        lights: impl Iterator<Item = (&'a Searchlight, Option<Vector2<f32>>)>,
        aspect: f32,
    ) -> Self {
        let mut beams = Self {
            ambient: 1.0,
            circles: Vec::new(),
            colors: Vec::new(),
        };
        for (light, center) in lights {
            beams.ambient = beams.ambient.min(light.ambient.max(0.0));
            let Some(center) = center.filter(|it| it.x.is_finite() && it.y.is_finite()) else {
                continue;
            };
            if beams.circles.len() == MAX_BEAMS {
                static WARNING: std::sync::Once = std::sync::Once::new();
                WARNING.call_once(|| {
                    Log::warn(format!(
                        "Only the first {MAX_BEAMS} searchlights on a view or picture shine."
                    ));
                });
                continue;
            }
            // GLSL's smoothstep is undefined for an edge of no width.
            let (radius, edge) = (light.radius.max(0.0), light.edge_width.max(1e-4));
            beams
                .circles
                .push(Vector4::new(center.x * aspect, center.y, radius, edge));
            beams
                .colors
                .push((linear_rgb(*light.color) * light.intensity.max(0.0)).to_fyrox());
        }
        beams
    }
}
