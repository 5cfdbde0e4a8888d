//! Runs Duskline's techniques on a scene, the same way in the game and in the editor.
//!
//! A game needs nothing from here. Scripts do not run in the editor, so each technique keeps its
//! settings in scripts and does its work in a [`Feature`]. A frame goes:
//!
//! 1. [`Stages::update`]: logic, with or without graphics.
//! 2. [`Stages::dress`]: features change the scene for one drawing, through a [`Wardrobe`].
//! 3. The engine draws, and calls each feature's passes.
//! 4. [`Stages::undress`]: the scene is the user's own again.

mod feature;
mod fields;
mod stages;
mod wardrobe;
mod wraps;

pub use feature::{DrawResult, Feature, Frame, Host, Tick};
pub use stages::Stages;
pub use wardrobe::Wardrobe;

/// A scene's features. They update and dress from first to last, so those after sight know what it
/// hid. They draw from last to first, so sight dims what those after it drew.
fn features() -> Vec<Box<dyn Feature>> {
    vec![
        // Over the dimmed picture.
        Box::new(crate::sight::Vision::default()),
        // These two draw after tone mapping, and so over the dimming after all.
        Box::new(crate::searchlight::Searchlights::default()),
        Box::new(crate::grounding::Grounding::default()),
        // Under it.
        Box::new(crate::scanline::Scanlines::default()),
        Box::new(crate::baked::Baking::default()),
    ]
}
