//! Baked light as a game needs it: lightmap pages, where each object lies on them, light probes,
//! and the one file that holds them all. `duskline-bake` makes this data; this crate has no baker
//! and no engine, so it is all that a shipped game links.
//!
//! All light is **irradiance / pi** in linear RGB: multiply it by albedo to get the colour on screen.
//!
//! ```
//! use duskline_baked::{Baked, Page};
//! use glam::{Vec2, Vec3};
//!
//! let page = Page::new(2, 1, [Vec3::ZERO, Vec3::splat(4.0)]);
//! let baked = Baked { pages: vec![page], ..Baked::default() };
//!
//! let folder = tempfile::tempdir()?;
//! baked.save(folder.path().join("level.bake"))?;
//! let loaded = Baked::load(folder.path().join("level.bake"))?;
//! assert_eq!(loaded.pages[0].sample(Vec2::splat(0.5)), Vec3::splat(2.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Drawing an object
//!
//! 1. Find its [`Placement`] by key with [`Layout::find`], which also gives its [`Unwrap`].
//! 2. Check [`Unwrap::fits`]. If it does not, the mesh changed after the bake.
//! 3. Build a copy of the mesh from [`Unwrap::source_vertices`] and [`Unwrap::triangles`].
//! 4. Sample the page bilinearly, without mipmaps, at [`Placement::page_uv`].
//!
//! Things that move call [`Probes::sample`] instead.

mod encoding;
mod falloff;
mod file;
mod layout;
mod page;
mod probes;
mod srgb;

use std::sync::Arc;

pub use falloff::Falloff;
pub use file::{FORMAT_VERSION, FileError, Problem};
pub use layout::{Layout, Placement, Unwrap, geometry_hash};
pub use page::Page;
pub use probes::{Probe, ProbeCell, ProbeGrid, Probes};
pub use srgb::{to_linear, to_srgb};

/// One bake of one scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Baked {
    /// A hash of the scene and settings that were baked. Another value means the bake is stale.
    pub fingerprint: u64,
    /// The lightmap atlas.
    pub pages: Vec<Page>,
    /// Where each object lies in the atlas. Bakes with equal layouts blend texel by texel.
    pub layout: Arc<Layout>,
    /// Light for things that move. Empty if probes were off, and in previews.
    pub probes: Probes,
}
