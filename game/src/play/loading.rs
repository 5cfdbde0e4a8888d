//! Getting a scene file into a game, by the test's hand or by a plugin's.

use super::driver::Flow;
use crate::saved::check_scene;
use fyrox::{
    core::futures::executor::block_on,
    plugin::PluginContext,
    scene::{Scene, SceneLoader},
};
use std::{
    path::Path,
    time::{Duration, Instant},
};

/// How long a plugin may take to add a scene that it has asked the engine for.
const LOADING_TIME: Duration = Duration::from_secs(120);

/// Loads a scene with everything that it uses.
pub(super) fn read_scene(path: &Path, ctx: &PluginContext) -> Result<Scene, String> {
    let io = ctx.resource_manager.resource_io();
    if !io.exists_sync(path) {
        return Err(format!(
            "The scene {} does not exist. A relative path starts from the folder that holds \
             data/, which Setup::project can name.",
            path.display()
        ));
    }
    block_on(check_scene(path, &*io)).map_err(|error| error.to_string())?;
    let (loader, _) = block_on(SceneLoader::from_file(
        path,
        &*io,
        ctx.serialization_context.clone(),
        ctx.dyn_type_constructors.clone(),
        ctx.resource_manager.clone(),
    ))
    .map_err(|error| format!("The scene {} cannot be read: {error}", path.display()))?;
    Ok(block_on(loader.finish()))
}

/// Whether a plugin has begun to load the scene. `load_scene` lists it as a resource at once.
pub(super) fn scene_is_requested(path: &Path, ctx: &PluginContext) -> Result<bool, String> {
    let known = ctx.resource_manager.resource_io().canonicalize_path(path);
    let state = ctx.resource_manager.state();
    let requested = known.is_ok_and(|path| state.find_by_path(&path).is_some());
    drop(state);
    if requested {
        // The engine would swallow the plugin's error, so find out here whether the file is good.
        read_scene(path, ctx)?;
    }
    Ok(requested || ctx.scenes.iter().next().is_some())
}

pub(super) fn wait_for_scene(
    path: &Path,
    start: Instant,
    ctx: &mut PluginContext,
) -> Result<Flow, String> {
    if ctx.scenes.iter().next().is_some() {
        Ok(Flow::Done)
    } else if start.elapsed() < LOADING_TIME {
        Ok(Flow::Wait)
    } else {
        let path = path.display();
        Err(format!(
            "A plugin loaded {path} but never added it to the engine's scenes."
        ))
    }
}
