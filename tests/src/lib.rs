//! Play-mode, pixel and editor tests.

pub mod editor;
mod files;
pub mod frames;
mod scripts;
pub mod set;
mod values;

pub use files::copy_tree;
pub use scripts::every_script;
pub use values::script_values;

/// The manual's Rust snippets, compiled as doctests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../docs/baked-light.md")]
    mod baked_light {}
    #[doc = include_str!("../../docs/editor.md")]
    mod editor {}
    #[doc = include_str!("../../docs/grounding.md")]
    mod grounding {}
    #[doc = include_str!("../../docs/kit.md")]
    mod kit {}
    #[doc = include_str!("../../docs/scanline.md")]
    mod scanline {}
    #[doc = include_str!("../../docs/searchlight.md")]
    mod searchlight {}
    #[doc = include_str!("../../docs/sight-crate.md")]
    mod sight_crate {}
    #[doc = include_str!("../../docs/sight.md")]
    mod sight {}
    #[doc = include_str!("../../docs/testing.md")]
    mod testing {}
}
