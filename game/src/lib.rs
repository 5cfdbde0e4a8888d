//! Line of sight, baked light and screen effects for the Fyrox game engine.

#[cfg(any(target_os = "linux", target_os = "macos", windows))]
pub mod play;
mod plugin;

pub use plugin::Duskline;
