//! Names the scenes and prefabs that are missing, cut short or saved by a newer Duskline.
//!
//! A game needs nothing from here: the plugin logs such a file and runs on with what loaded. A tool
//! that saves scenes calls [`check_scene`] first, since Fyrox drops what it does not know.

mod check;
mod lost;
mod stamp;
mod watch;

pub use check::{SceneError, check_scene};
pub use stamp::FORMAT_VERSION;
pub(crate) use stamp::Stamp;
pub use watch::FileWatch;
