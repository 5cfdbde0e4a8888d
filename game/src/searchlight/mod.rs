//! The searchlight: a picture, or the whole view, dark but for a circle of light.
//!
//! ```
//! use duskline::searchlight::{self, Searchlight};
//! use fyrox::{core::algebra::Vector2, scene::graph::Graph};
//!
//! let mut graph = Graph::new();
//! let node = searchlight::over_view(&mut graph);
//! let light = graph[node].try_get_script_mut::<Searchlight>().unwrap();
//! light.aim_at(Vector2::new(0.25, 0.5));
//! ```

mod beams;
mod feature;
mod picture;
mod script;

pub(crate) use feature::Searchlights;
pub use script::{Cover, Follow, Searchlight};

use fyrox::{
    core::pool::Handle,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    scene::{
        base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder, sprite::SpriteBuilder,
    },
    script::constructor::ScriptConstructorContainer,
};

/// Adds a node called "Searchlight", which darkens the view but for a circle round the mouse.
pub fn over_view(graph: &mut Graph) -> Handle<Node> {
    let base = BaseBuilder::new().with_name("Searchlight");
    PivotBuilder::new(base.with_script(Searchlight::default()))
        .build(graph)
        .to_base()
}

/// Adds a sprite called "Searchlight Picture", dark but for a circle round the mouse.
pub fn on_picture(graph: &mut Graph) -> Handle<Node> {
    let light = Searchlight {
        cover: Cover::Picture.into(),
        ..Default::default()
    };
    let base = BaseBuilder::new().with_name("Searchlight Picture");
    SpriteBuilder::new(base.with_script(light))
        .with_size(2.0)
        .build(graph)
        .to_base()
}

pub(crate) fn register(scripts: &ScriptConstructorContainer) {
    scripts.add::<Searchlight>("Searchlight");
}

pub(crate) fn register_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.register_inheritable_enum::<Cover, _>();
    editors.register_inheritable_enum::<Follow, _>();
}
