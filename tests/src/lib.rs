//! Play-mode, pixel and editor tests.

pub mod editor;

pub mod rounds;
pub mod set;
