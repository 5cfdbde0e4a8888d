//! A path-traced lightmapper: triangles and lights in, lightmaps and probes out. It needs no
//! engine and no GPU, and uses all cores. The result is a [`Baked`], from `duskline-baked`.
//!
//! ```
//! use duskline_bake::{Instance, Light, Mesh, Scene, Settings, bake};
//! use glam::{Mat4, Vec3};
//!
//! const FLOOR: u64 = 1;
//! let scene = Scene {
//!     instances: vec![Instance::new("Floor", FLOOR, Mesh::quad(), Mat4::IDENTITY)],
//!     lights: vec![Light::sun(Vec3::NEG_Y, Vec3::splat(std::f32::consts::PI))],
//!     sky: Vec3::splat(0.5),
//! };
//! let baked = bake(&scene, &Settings::default())?;
//!
//! // A texel holds irradiance / pi: 1 from this sun, and 0.5 from the sky.
//! let (placement, unwrap) = baked.layout.find(FLOOR).unwrap();
//! let light = baked.pages[placement.page as usize].sample(placement.page_uv(unwrap.uvs[0]));
//! assert!(light.abs_diff_eq(Vec3::splat(1.5), 0.01));
//! # Ok::<(), duskline_bake::BakeError>(())
//! ```
//!
//! [`Job`] bakes in the background, with previews, progress and cancelling. [`gltf::load`] reads a
//! scene from a file, and [`fingerprint()`] tells when a bake is stale.
//!
//! # By symptom
//!
//! - **A surface is black.** Only its front gets a lightmap. Check that its normals face the light.
//! - **Shadows are blocky.** Raise [`Instance::lightmap_scale`], or give the light a
//!   [`radius`](Light::radius).
//! - **Light shows at the foot of a thin wall.** The wall is thinner than a texel of the floor.
//! - **A light is twice as bright in the game.** It is also drawn in real time: turn off
//!   [`Light::bake_direct`].
//! - **A mesh is too large.** Lower its scale, or turn off [`Instance::lightmapped`]. See [`limits`].

mod atlas;
mod cache;
mod choice;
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
mod region;
mod sampling;
mod scene;
mod settings;
mod texels;
mod texture;
mod trace;
mod validate;
mod world;

pub use duskline_baked::{Baked, Falloff};
pub use error::BakeError;
pub use fingerprint::fingerprint;
pub use job::{Job, bake_reporting};
pub use light::{Light, LightKind};
pub use pipeline::{bake, bake_with};
pub use progress::{Monitor, Progress};
pub use scene::{Instance, Material, Mesh, Scene};
pub use settings::{Packing, Quality, Settings};
pub use texture::Texture;
