//! The largest input that the baker takes. Past these it refuses before it allocates.

/// The side of an atlas page, and so of one object's lightmap, in texels.
pub const PAGE_SIZE: u32 = 4096;
/// Texels on all pages together.
pub const TEXELS: u64 = 1 << 25;
/// Triangles in all instances together.
pub const TRIANGLES: u64 = 8_000_000;
/// Sun, point and spot lights.
pub const LIGHTS: u64 = 4096;
/// Bounces of light.
pub const BOUNCES: u32 = 64;
/// Metres from the origin to any vertex or light.
pub const DISTANCE: f32 = 1e6;
