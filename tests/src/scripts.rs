//! All of Duskline's scripts in one scene.

use duskline::{Duskline, kit::Goal};
use fyrox::{
    engine::executor::Executor,
    scene::{Scene, base::BaseBuilder, pivot::PivotBuilder},
};

/// A scene with a node for each script, named after it.
pub fn every_script() -> Scene {
    let (mut engine, mut scene) = (Executor::new(None), Scene::new());
    engine.add_plugin(Duskline::default());
    let scripts = &engine.serialization_context.script_constructors;
    for script in scripts.map().values_mut() {
        let base = BaseBuilder::new().with_name(&script.name);
        let node = PivotBuilder::new(base).build(&mut scene.graph);
        // Only a script of a known type can be added, but any can replace it.
        scene.graph[node].add_script(Goal::default());
        scene.graph[node].replace_script(0, Some((script.constructor)()));
    }
    scene
}
