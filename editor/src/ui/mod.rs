//! What every tool's interface is made of: the Duskline menu, dockable panels and their rows.

pub(crate) mod dialog;
pub(crate) mod menu;
mod panel;
pub(crate) mod rows;

pub(crate) use panel::Panel;
