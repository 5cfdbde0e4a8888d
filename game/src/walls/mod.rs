//! Walls drawn as lines on the floor, with doors, windows and curtains.
//!
//! A [`Wall`] sits on a mesh node and describes it. The mesh, the collider that stops
//! feet and sight, and the fittings are all built from that description and saved with
//! the scene, so a game pays nothing to build them.
//!
//! ```
//! use duskline::walls::{self, Stretch, Wall};
//! use fyrox::scene::graph::Graph;
//!
//! let mut graph = Graph::new();
//! let material = walls::default_material();
//! let mut hall = Wall::room([0.0, 0.0], [8.0, 6.0]);
//! hall.cut([8.0, 3.0], 1.5, Stretch::Door);
//! hall.build(&mut graph, material.clone());
//! Wall::room([8.0, 0.0], [14.0, 6.0]).build(&mut graph, material);
//!
//! // The rooms share a side. This leaves one wall there, with the door through it.
//! walls::rebuild(&mut graph);
//! ```

mod builder;
mod colliders;
mod fitting_models;
mod fittings;
mod floor;
mod footprint;
mod level;
mod outline;
mod parts;
mod prism;
mod section;
mod shelf;
#[cfg(test)]
mod tests;
mod wall;

pub use builder::{WallBuilder, rebuild};
pub use colliders::{collider_for, has_collider};
pub use floor::floor;
pub use level::{ImportError, MAX_IMPORTED_WALLS, from_level, to_level};
pub use outline::{Outline, Segment, Stretch};
pub use parts::{default_material, flat_material};
pub use section::Section;
pub use wall::Wall;

use fyrox::{
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    script::constructor::ScriptConstructorContainer,
};

pub(crate) fn register(scripts: &ScriptConstructorContainer) {
    scripts.add::<Wall>("Wall");
}

pub(crate) fn register_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.register_inheritable_inspectable::<Outline>();
}
