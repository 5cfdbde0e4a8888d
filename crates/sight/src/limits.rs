//! The sizes past which input is refused.

/// The largest coordinate of a wall or a viewer, either side of zero.
pub const MAX_COORDINATE: f32 = 1e9;

/// The most segments in one [`Walls`](crate::Walls), indexed or loose.
pub const MAX_SEGMENTS: usize = 1_000_000;

/// The most cuts made where indexed walls cross or touch. A crossing makes two.
pub const MAX_CUTS: usize = 1_000_000;

/// The largest level file, in bytes.
pub const MAX_LEVEL_BYTES: u64 = 128 << 20;

/// The most tiles of 64 by 64 cells that a [`Fog`](crate::Fog) remembers: 268 million cells.
pub const MAX_FOG_TILES: usize = 1 << 16;

/// How many cells from its viewer, along each axis, one fan reveals of a [`Fog`](crate::Fog).
pub const MAX_REVEAL_CELLS: i32 = 2048;

/// Where the arcs of a fan without a radius lie: beyond every wall that there can be.
pub const HORIZON: f32 = 4.0 * MAX_COORDINATE;
