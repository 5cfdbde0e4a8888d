//! Runs Duskline's techniques on a scene, the same way in the game and in the editor.
//!
//! It is public only for `duskline-editor`, and may change. Scripts do not run in the editor, so each technique keeps its
//! settings in scripts and does its work in a [`Feature`]. A frame goes:
//!
//! 1. [`Stages::update`]: logic, with or without graphics.
//! 2. [`Stages::dress`]: features change the scene for one drawing, through a [`Wardrobe`].
//! 3. The engine draws, and calls each feature's passes.
//! 4. [`Stages::undress`]: the scene is the user's own again.

mod cast;
mod census;
mod feature;
mod fields;
mod stages;
mod wardrobe;
mod wraps;

pub use census::Census;
pub use feature::{DrawResult, Feature, Frame, Host, Tick};
pub use stages::Stages;
pub use wardrobe::Wardrobe;

use crate::{baked, grounding, layers, scanline, searchlight, sight};
use cast::Member;

/// A scene's features. They update and dress from first to last, so those after sight know what it
/// hid. In each hook they draw from last to first, so sight dims the scanline and the baked light.
/// The searchlight and grounding draw in the later hook, and so over the dimming.
fn features() -> Vec<Member> {
    vec![
        Member::of::<sight::Vision>(|scripts| {
            layers::register(scripts);
            sight::register(scripts);
        }),
        Member::of::<searchlight::Searchlights>(searchlight::register),
        Member::of::<grounding::Grounding>(grounding::register),
        Member::of::<scanline::Scanlines>(scanline::register),
        // Awake from the start, since a scene with no script can be asked how lit a point is.
        Member::of::<baked::BakedLighting>(|_| {}),
    ]
}
