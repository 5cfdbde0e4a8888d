//! Light estimation.

use std::sync::LazyLock;

use duskline_shaders::ESTIMATED_LIGHT;
use fyrox::{
    core::{
        algebra::Vector3, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    scene::graph::Graph,
    script::ScriptTrait,
};
use image::RgbImage;

use crate::{
    nodes::{Holders, governed},
    saved::Stamp,
    stage::Wardrobe,
    surface_wraps::{SurfaceWraps, wrap_surfaces},
};

/// A picture is sampled at about this many places each way, whatever its size.
const SAMPLES: u32 = 64;

/// Lights its node and the children as the real room is lit: their materials turn matt, and are
/// scaled by the light that the scene's AR Camera estimates.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e4a90c37-61d8-4b2f-b5c4-7f2e8d1a3c11")]
#[visit(optional, post_visit_method = "stamp")]
pub struct EstimatedLight {
    /// How much of the light's colour it takes. At 0 it takes the brightness alone.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub color_strength: InheritableVariable<f32>,
}

impl Default for EstimatedLight {
    fn default() -> Self {
        Self {
            color_strength: 1.0.into(),
        }
    }
}

impl ScriptTrait for EstimatedLight {}

/// Scales every object with an [`EstimatedLight`] by `light`.
pub(super) fn dress(
    graph: &Graph,
    scripts: &Holders<EstimatedLight>,
    light: Vector3<f32>,
    wraps: &mut SurfaceWraps,
    wardrobe: &mut Wardrobe,
) {
    wraps.start_frame();
    let grey = Vector3::repeat(light.dot(&Vector3::new(0.2126, 0.7152, 0.0722)));
    for (holder, script) in scripts.enabled(graph) {
        let tint = grey.lerp(&light, script.color_strength.clamp(0.0, 1.0));
        let wrap = wraps.next(
            &ESTIMATED_LIGHT,
            "dusklineEstimate",
            [("light", tint.into())],
        );
        for node in governed::<EstimatedLight>(graph, holder) {
            wrap_surfaces(wardrobe, node, wrap);
        }
    }
}

/// A picture's mean colour, in linear light.
pub(super) fn mean_color(picture: &RgbImage) -> Vector3<f32> {
    static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|level| match level as f32 / 255.0 {
            value @ ..=0.04045 => value / 12.92,
            value => ((value + 0.055) / 1.055).powf(2.4),
        })
    });
    let places = |size: u32| {
        let count = size.min(SAMPLES);
        (0..count).map(move |index| (2 * index + 1) * size / (2 * count))
    };
    let (mut sum, mut count) = (Vector3::zeros(), 0.0_f32);
    for y in places(picture.height()) {
        for x in places(picture.width()) {
            sum += Vector3::from(picture[(x, y)].0.map(|level| LINEAR[usize::from(level)]));
            count += 1.0;
        }
    }
    sum / count.max(1.0)
}

/// Moves `light` towards `target`, by the same amount each second at any frame rate.
pub(super) fn smooth(
    light: Vector3<f32>,
    target: Vector3<f32>,
    dt: f32,
    seconds: f32,
) -> Vector3<f32> {
    match seconds > 0.0 {
        true => target.lerp(&light, (-dt / seconds).exp()),
        false => target,
    }
}
