//! Render-pass plumbing: the pieces of Fyrox's graphics API that Duskline's passes share.

mod buffers;
mod clip_space;
mod passes;

pub(crate) use buffers::{Alias, DepthTarget, Target, color_of, copy_color, depth_of, size_of};
pub(crate) use clip_space::{ClipRect, clip_to, view_to_world};
pub(crate) use passes::{Program, ScreenPass, draw_bundles};
