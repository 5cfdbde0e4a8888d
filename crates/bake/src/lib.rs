//! A path-traced lightmapper: triangles and lights in, lightmaps and probes out.

mod error;
mod fingerprint;
pub mod gltf;
mod job;
mod light;
pub mod limits;
mod progress;
mod scene;
mod settings;
mod texture;

pub use duskline_baked::Baked;
pub use error::BakeError;
pub use fingerprint::fingerprint;
pub use job::Job;
pub use light::{Falloff, Light, LightKind};
pub use progress::{Monitor, Progress};
pub use scene::{Instance, Material, Mesh, Scene};
pub use settings::{Packing, Quality, Settings};
pub use texture::Texture;

/// Bakes a scene on the current rayon pool, and returns when it is done.
pub fn bake(scene: &Scene, settings: &Settings) -> Result<Baked, BakeError> {
    bake_with(scene, settings, &Monitor::default())
}

/// Like [`bake`], while other threads watch or cancel through `monitor`.
pub fn bake_with(
    _scene: &Scene,
    _settings: &Settings,
    _monitor: &Monitor,
) -> Result<Baked, BakeError> {
    Err(BakeError::Internal("the solver is not written yet.".into()))
}
