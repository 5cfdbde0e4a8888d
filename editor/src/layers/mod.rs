//! The Layers panel, and the Inspector's editors for layers and teams.

mod changes;
mod inspector;
mod panel;
mod teams;

pub(crate) use inspector::LayerNames;
pub(crate) use panel::LayersPanel;
