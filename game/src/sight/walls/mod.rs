//! Stage one, wall overlap: colliders become outlines at eye height, in an index that finds those
//! in range.

mod blockers;
mod colliders;
mod patch;
mod slice;
mod slices;
mod solid;
mod stamp;

pub(super) use blockers::Blockers;
pub use colliders::outline_of;
pub(super) use colliders::solid_of;
pub(super) use patch::Patch;
pub(super) use slice::Slice;
pub(super) use slices::Slices;
