//! Duskline's shaders, embedded under fixed UUIDs.
//!
//! Scenes refer to a shader by its UUID alone, so a UUID here never changes. Nothing has to be
//! copied into a game: [`register`] makes the materials' shaders built-in resources.
//!
//! ```
//! let shader = duskline_shaders::SCREEN_TEXTURE.resource();
//! assert!(shader.data_ref().has_texture_resource("screenTexture"));
//! ```

mod embedded;

pub use embedded::EmbeddedShader;

use embedded::shaders;
use fyrox::asset::manager::{BuiltInResource, ResourceManager};

/// The files that a shader can name in an `#include "name.glsl"` line.
const INCLUDES: &[(&str, &str)] = &[
    ("screen_quad.glsl", include_str!("../screen_quad.glsl")),
    ("mesh_vertex.glsl", include_str!("../mesh_vertex.glsl")),
    (
        "lambert_albedo.glsl",
        include_str!("../lambert_albedo.glsl"),
    ),
    ("dither.glsl", include_str!("../dither.glsl")),
    ("backdrop.glsl", include_str!("../backdrop.glsl")),
    (
        "catcher_vertex.glsl",
        include_str!("../catcher_vertex.glsl"),
    ),
    ("light_srgb.glsl", include_str!("../light_srgb.glsl")),
    ("searchlight.glsl", include_str!("../searchlight.glsl")),
    (
        "searchlight_picture.glsl",
        include_str!("../searchlight_picture.glsl"),
    ),
    ("sight_mask.glsl", include_str!("../sight_mask.glsl")),
];

shaders! {
    /// Shaders for users' materials. The editor's asset browser lists them.
    MATERIALS:

    /// Matte, with a texture and a glow, for real-time and baked light.
    LAMBERT = "lambert.shader", "5d0c6a52-93f1-4b0e-8a47-0b6f7f1e2b01";
    /// Unlit, sampling `screenTexture` by screen position: a window into a second camera's world.
    SCREEN_TEXTURE = "screen_texture.shader", "7b0f6a52-1d0c-4c58-9d6b-5a3f0c7e1a01";
}

shaders! {
    /// Shaders that only Duskline's own wraps and passes use.
    PASSES:

    /// The wrap that adds lightmaps and probes to a material's G-buffer pass.
    BAKED_LIGHT = "baked_light.shader", "5d0c6a52-93f1-4b0e-8a47-0b6f7f1e2b02";
    /// A wrap without code, which only adds bindings to a material.
    BINDINGS_WRAP = "bindings_wrap.shader", "7b0f6a52-1d0c-4c58-9d6b-5a3f0c7e1a02";
    /// The wrap under all others, which gives them each fragment's world position.
    POSITION_WRAP = "position_wrap.shader", "7b0f6a52-1d0c-4c58-9d6b-5a3f0c7e1a03";
    /// The wrap that gives a surface the scanline's albedo, smoothness and metallic.
    SCANLINE_SURFACE = "scanline_surface.shader", "7b0f6a52-1d0c-4c58-9d6b-5a3f0c7e1e01";
    /// Adds a scanline's lines and trails to the lit frame.
    SCANLINE_GLOW = "scanline_glow.shader", "7b0f6a52-1d0c-4c58-9d6b-5a3f0c7e1e02";
    /// The wrap that darkens a picture but for its searchlights.
    SEARCHLIGHT_PICTURE = "searchlight_picture.shader", "7b0f6a52-1d0c-4c58-9d6b-5a3f0c7e1e03";
    /// Darkens the finished frame but for its searchlights.
    SEARCHLIGHT_VIEW = "searchlight_view.shader", "7b0f6a52-1d0c-4c58-9d6b-5a3f0c7e1e04";
    /// The wrap that makes a material matt, and scales it by the AR light estimate.
    ESTIMATED_LIGHT = "estimated_light.shader", "7b0f6a52-1d0c-4c58-9d6b-5a3f0c7e1e05";
    /// Draws a shadow catcher's depth, and the shadow on it.
    SHADOW_CATCHER = "shadow_catcher.shader", "7b0f6a52-1d0c-4c58-9d6b-5a3f0c7e1e06";
    /// Puts the AR camera's picture and the caught shadows into the frame.
    BACKDROP = "backdrop.shader", "7b0f6a52-1d0c-4c58-9d6b-5a3f0c7e1e07";
    /// Smears the finished frame along the camera's motion.
    MOTION_BLUR = "motion_blur.shader", "7b0f6a52-1d0c-4c58-9d6b-5a3f0c7e1e08";
    /// The wrap that cuts a material at the edge of sight.
    SIGHT_CUT = "sight_cut.shader", "7b0f6a52-1d0c-4c58-9d6b-5a3f0c7e1a04";
    /// Draws fans, with their soft edges, into the sight mask.
    SIGHT_FANS = "sight_fans.shader", "7b0f6a52-1d0c-4c58-9d6b-5a3f0c7e1a05";
    /// Dims the frame outside the sight mask.
    SIGHT_DIM = "sight_dim.shader", "7b0f6a52-1d0c-4c58-9d6b-5a3f0c7e1a06";
}

/// Makes the [`MATERIALS`] built-in resources. Call it before a scene that uses one is loaded.
pub fn register(resources: &ResourceManager) {
    for shader in MATERIALS {
        let resource = shader.resource();
        let name = resource.data_ref().definition.name.clone();
        resources.register_built_in_resource(BuiltInResource::new_no_source(name, resource));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn every_shader_parses_and_has_a_uuid_of_its_own() {
        let mut uuids = HashSet::new();
        for shader in super::MATERIALS.iter().chain(super::PASSES) {
            assert!(!shader.source().contains("#include"), "{}", shader.source());
            assert!(uuids.insert(shader.resource().resource_uuid()));
        }
    }
}
