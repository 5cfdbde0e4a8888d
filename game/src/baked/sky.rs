//! The scene's own skybox or ambient colour, as one colour of light.

use duskline_baked::to_linear;
use fyrox::scene::{EnvironmentLightingSource, Scene, skybox::SkyBox};
use glam::Vec3;

use super::pixels::mean_srgb;
use crate::convert::linear_rgb;

/// The radiance of a uniform sky that lights a floor as the scene's skybox or ambient colour does.
pub fn sky_light(scene: &Scene) -> Vec3 {
    environment(scene) * scene.rendering_options.environment_lighting_brightness
}

/// The sky as surfaces reflect it, which the scene's brightness setting does not change.
pub(super) fn environment(scene: &Scene) -> Vec3 {
    let options = &scene.rendering_options;
    match options.environment_lighting_source {
        EnvironmentLightingSource::AmbientColor => linear_rgb(options.ambient_lighting_color),
        EnvironmentLightingSource::SkyBox => scene.skybox_ref().map_or(Vec3::ZERO, from_above),
    }
}

/// A floor gets 55% of its light from a cube's top, and most of the rest from the top 42% of its
/// sides. The engine takes this mean of sRGB values and only then makes it linear, so this does too.
fn from_above(sky: &SkyBox) -> Vec3 {
    let sides = [sky.left(), sky.right(), sky.front(), sky.back()];
    let sides = sides.map(|side| (side, 0.45 / 4.0, 0.42)).into_iter();
    let means = sides
        .chain([(sky.top(), 0.55, 1.0)])
        .filter_map(|(face, weight, height)| {
            Some(mean_srgb(face?.state().data_ref()?, height)? * weight)
        });
    to_linear(means.sum::<Vec3>().round().to_array().map(|v| v as u8))
}
