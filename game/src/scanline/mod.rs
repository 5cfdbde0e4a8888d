//! The world scanline: glowing lines that sweep through the world, or a sonar pulse.
//!
//! ```
//! use duskline::scanline;
//! use fyrox::scene::graph::Graph;
//!
//! let mut graph = Graph::new();
//! let sonar = scanline::sonar(&mut graph);
//! assert!(scanline::fire(&mut graph, sonar));
//! ```

mod feature;
mod pass;
mod script;
mod train;

pub(crate) use feature::Scanlines;
pub use script::{Reach, Scanline, Sweep};

use fyrox::{
    core::pool::{Handle, ObjectOrVariant},
    graph::SceneGraph,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        mesh::{
            MeshBuilder,
            surface::{CUBE, SurfaceBuilder},
        },
        node::Node,
        pivot::PivotBuilder,
    },
    script::constructor::ScriptConstructorContainer,
};

/// Adds a black cube called "Scanline", with lines running over it and over any children.
pub fn surface(graph: &mut Graph) -> Handle<Node> {
    let base = BaseBuilder::new().with_name("Scanline");
    MeshBuilder::new(base.with_script(Scanline::default()))
        .with_surfaces(vec![SurfaceBuilder::new(CUBE.resource()).build()])
        .build(graph)
        .to_base()
}

/// Adds a node called "Sonar", whose pulses sweep the whole level. See [`fire`].
pub fn sonar(graph: &mut Graph) -> Handle<Node> {
    let base = BaseBuilder::new().with_name("Sonar");
    PivotBuilder::new(base.with_script(Scanline::sonar()))
        .build(graph)
        .to_base()
}

/// Fires a pulse from where `node` is now. Tells whether the node has a [`Scanline`] to fire.
pub fn fire(graph: &mut Graph, node: Handle<impl ObjectOrVariant<Node>>) -> bool {
    let Ok(node) = graph.try_get_node_mut(node.to_base()) else {
        return false;
    };
    let from = node.global_position();
    let script = node.try_get_script_mut::<Scanline>();
    script.map(|script| script.fire(from)).is_some()
}

pub(crate) fn register(scripts: &ScriptConstructorContainer) {
    scripts.add::<Scanline>("Scanline");
}

pub(crate) fn register_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.register_inheritable_enum::<Reach, _>();
    editors.register_inheritable_enum::<Sweep, _>();
}
