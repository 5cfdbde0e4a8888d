//! Line of sight, baked light and screen effects for the Fyrox game engine.
//!
//! Add the [`Duskline`] plugin beside your own:
//!
//! ```no_run
//! use fyrox::{engine::executor::Executor, event_loop::EventLoop};
//!
//! let mut executor = Executor::new(EventLoop::new().ok());
//! executor.add_plugin(duskline::Duskline::default());
//! executor.run();
//! ```
//!
//! Everything else is a script on a node. Give the player a [`sight::LightCaster`], put walls on
//! [`layers::LayerId::WALLS`] and whatever hides in the dark on [`layers::LayerId::LIGHT_ONLY`].

mod adoption;
pub mod baked;
mod bodies;
pub mod convert;
mod gpu;
pub mod grounding;
pub mod kit;
pub mod layers;
mod models;
mod nodes;

#[cfg(any(target_os = "linux", target_os = "macos", windows))]
pub mod play;
mod plugin;
pub mod saved;
pub mod scanline;
mod scene_script;
pub mod searchlight;
pub mod sight;
#[doc(hidden)]
pub mod stage;
mod steering;
mod surface_wraps;
pub mod walls;

pub use glam;
pub use plugin::Duskline;
