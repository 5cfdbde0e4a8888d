//! Baked light: lightmaps on what stands still, and probes on what moves.
//!
//! A scene needs no set-up: the editor's Lightmap panel bakes its meshes and lights as they are,
//! and lists the result in a [`Lightmaps`] script. [`BakedObject`] and [`BakedLight`] change the
//! defaults. A game swaps bakes with [`show`], and asks how lit a point is with [`brightness_at`].
//!
//! ```
//! use duskline::baked::{self, Bake, Lightmaps};
//! use fyrox::{core::algebra::Vector3, scene::Scene};
//!
//! let mut scene = Scene::new();
//! let root = scene.graph.get_root();
//! let bakes = [Bake::named("day"), Bake::named("night").with_sky(0.1)];
//! scene.graph[root].add_script(Lightmaps::new(bakes));
//!
//! let by_day = baked::brightness_at(&scene, Vector3::zeros());
//! baked::show(&mut scene.graph, "night", 0.0)?;
//! assert!(baked::brightness_at(&scene, Vector3::zeros()) < by_day / 5.0);
//! # Ok::<(), baked::UnknownBake>(())
//! ```
//!
//! [`tooling`] has what a baker needs to read a scene.

mod bake;
mod boxes;
mod directory;
mod feature;
mod file;
mod fitting;
mod lambert;
mod lamp;
mod landmarks;
mod lightmaps;
mod mix;
mod pixels;
mod place;
mod preview;
mod query;
mod settings;
mod shape;
mod sky;
mod survey;
mod unwrapped;
mod wraps;

use fyrox::{
    asset::manager::ResourceManager, gui::inspector::editors::PropertyEditorDefinitionContainer,
    script::constructor::ScriptConstructorContainer,
};

pub use bake::Bake;
pub(crate) use feature::BakedLighting;
pub use file::BakeFile;
pub use lambert::Lambert;
pub use lightmaps::{Lightmaps, Preset, UnknownBake, blend, show};
pub use query::{brightness_at, light_at, light_on};
pub use settings::{BakedLight, BakedObject, LightMode, Role};
use tooling::{Lamp, Place, Preview, Shape, SurveyedMesh, View, sky_light};

/// How a scene is read for baking and previewed. The editor's tools use this; a game needs none of it.
pub mod tooling {
    pub use super::{
        bake::Record,
        lamp::Lamp,
        pixels::{thumbnail, to_srgba_bytes},
        place::Place,
        preview::{Preview, View},
        shape::Shape,
        sky::sky_light,
        survey::{Survey, SurveyedLight, SurveyedMesh},
    };
}

pub(crate) fn register(scripts: &ScriptConstructorContainer) {
    scripts
        .add::<Lightmaps>("Lightmaps")
        .add::<BakedObject>("Baked Object")
        .add::<BakedLight>("Baked Light");
}

pub(crate) fn register_loader(resources: &ResourceManager) {
    BakeFile::register(resources);
}

pub(crate) fn register_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.register_inheritable_enum::<Role, _>();
    editors.register_inheritable_enum::<LightMode, _>();
    editors.register_inheritable_enum::<Preset, _>();
    editors.register_inheritable_inspectable::<Bake>();
    editors.register_inheritable_vec_collection::<Bake>();
}
