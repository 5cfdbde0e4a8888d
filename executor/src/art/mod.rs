//! The demos' pictures, materials, shapes and sound. All of it is worked out from formulas.

pub mod paintings;
pub mod palette;
pub mod solids;
pub mod sprites;
pub mod textures;
pub mod tune;
