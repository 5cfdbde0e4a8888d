//! A path-traced lightmapper: triangles and lights in, lightmaps and probes out.

mod atlas;
mod cache;
mod effort;
mod error;
mod fingerprint;
mod finish;
pub mod gltf;
mod job;
mod light;
mod lighting;
pub mod limits;
mod pipeline;
mod probes;
mod progress;
mod sampling;
mod scene;
mod settings;
mod texels;
mod texture;
mod trace;
mod validate;
mod world;

pub use duskline_baked::Baked;
pub use error::BakeError;
pub use fingerprint::fingerprint;
pub use job::Job;
pub use light::{Falloff, Light, LightKind};
pub use pipeline::{bake, bake_with};
pub use progress::{Monitor, Progress};
pub use scene::{Instance, Material, Mesh, Scene};
pub use settings::{Packing, Quality, Settings};
pub use texture::Texture;

// TUNE
static RAYS: [std::sync::atomic::AtomicUsize; 2] =
    [const { std::sync::atomic::AtomicUsize::new(0) }; 2];
fn tune(name: &str, default: f32) -> f32 {
    static ALL: std::sync::LazyLock<Vec<(String, f32)>> = std::sync::LazyLock::new(|| {
        std::env::vars()
            .filter_map(|(k, v)| Some((k.strip_prefix("T_")?.to_owned(), v.parse().ok()?)))
            .collect()
    });
    ALL.iter().find(|e| e.0 == name).map_or(default, |e| e.1)
}
impl Monitor {
    fn lap(&self, name: &str) {
        if tune("LAP", 0.0) > 0.0 {
            let stat = std::fs::read_to_string("/proc/self/stat").unwrap();
            let f: Vec<_> = stat.split(' ').collect();
            eprint!("{name} {}+{} | ", f[13], f[14]);
        }
    }
}
