//! The wall tool, and the menu entries that make walls from meshes and level files.

mod button;
mod cut;
mod draw;
mod ghost;
mod menu;
mod options;
mod panel;
mod placed;
mod pointer;
mod reshape;
mod tool;
mod upkeep;

pub(crate) use menu::WallMenu;
pub(crate) use placed::Placed;
pub(crate) use tool::WallTool;
pub(crate) use upkeep::WallUpkeep;
