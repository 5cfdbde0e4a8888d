//! Baked light in the real engine: pixels against formulas, and queries with no graphics.

mod level;
mod lights;
mod material;
mod moving;
mod named;
mod picture;
mod query;
mod unharmed;
