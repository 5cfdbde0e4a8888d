//! The scanline, the searchlight and AR grounding, drawn by the real engine and held to formulas.

mod ar_picture;
mod drone_demo;
mod in_editor;
mod motion_blur;
mod planes;
mod recording;
mod scanline;
mod searchlight;
mod set;
mod shadow_catcher;
mod with_sight;
