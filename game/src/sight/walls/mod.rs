//! Stage one, wall overlap: colliders become outlines at eye height, in an index that finds those
//! in range.

mod blockers;
mod colliders;
mod slice;
mod solid;

pub(super) use blockers::Blockers;
pub use colliders::outline_of;
pub(super) use colliders::solid_of;
pub(super) use slice::{Slice, Slices};
