//! Named layers, which decide what blocks sight and what hides in the dark.
//!
//! A scene has one list of [`Layers`]. An [`OnLayer`] script puts a node and its children on one of
//! them; every other node is on [`LayerId::DEFAULT`].
//!
//! ```
//! use duskline::layers::{LayerId, layer_of, set_layer};
//! use fyrox::scene::{base::BaseBuilder, graph::Graph, pivot::PivotBuilder};
//!
//! let mut graph = Graph::new();
//! let lamp = PivotBuilder::new(BaseBuilder::new()).build(&mut graph);
//! let guard = PivotBuilder::new(BaseBuilder::new().with_child(lamp)).build(&mut graph);
//! set_layer(&mut graph, guard, LayerId::LIGHT_ONLY);
//! assert_eq!(layer_of(&graph, lamp), LayerId::LIGHT_ONLY);
//! ```

mod list;
mod masks;
mod on_layer;

pub use list::{Layer, LayerError, LayerRule, Layers};
pub use masks::{LayerId, LayerMask, TeamMask};
pub use on_layer::{OnLayer, layer_of, set_layer};

use fyrox::{
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    script::constructor::ScriptConstructorContainer,
};

pub(crate) fn register(scripts: &ScriptConstructorContainer) {
    scripts.add::<Layers>("Layers").add::<OnLayer>("On Layer");
}

/// Plain numbers, for an editor without Duskline's tools, which show them by name.
pub(crate) fn register_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.register_inheritable_inspectable::<LayerId>();
    editors.register_inheritable_inspectable::<LayerMask>();
    editors.register_inheritable_inspectable::<TeamMask>();
}
