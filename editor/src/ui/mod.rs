//! What every tool's interface is made of: the Duskline menu, dockable panels and their rows.

pub(crate) mod dialog;
mod focus;
pub(crate) mod menu;
mod panel;
mod quiet_numbers;
pub(crate) mod rows;

pub(crate) use focus::KeepFocus;
pub(crate) use panel::Panel;
pub(crate) use quiet_numbers::quiet_numbers;
