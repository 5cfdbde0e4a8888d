//! Baking a Fyrox scene: the Lightmap panel, and the same bake from the command line or from code.

mod atlas;
mod command_line;
mod dropped;
mod edits;
mod gather;
mod input;
mod object_rows;
mod plugin;
mod probe_cubes;
mod run;
mod scene_rows;
mod session;
mod store;
mod viewport;

use std::{io, path::PathBuf, sync::Arc};

use duskline::baked::{Bake, BakeFile, Lightmaps, Preset};
use duskline_bake::{BakeError, Baked};
use fyrox::{
    asset::Resource,
    core::pool::Handle,
    scene::{Scene, node::Node},
};

pub use command_line::{Request, run_if_asked};
use gather::Gatherer;
use input::Input;
pub(crate) use plugin::LightmapPlugin;

/// Why a scene was not baked. Its earlier bakes are untouched.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The baker refused the scene, or was cancelled.
    #[error(transparent)]
    Baker(#[from] BakeError),
    /// No mesh would get a lightmap.
    #[error("There is nothing to bake. Add a mesh that does not move, such as a floor.")]
    NothingStatic,
    /// The working directory is not a project's.
    #[error("There is no \"{}\" folder here. Run this in the project's folder.", .0.display())]
    NoProject(PathBuf),
    /// The scene did not load.
    #[error("Scene \"{}\" cannot be read: {}", .0.display(), .1)]
    Unreadable(PathBuf, String),
    /// The scene is from a newer Duskline, or one of its prefabs is, or did not load.
    #[error("{0} Nothing was baked.")]
    NotWhole(String),
    /// The engine dropped a script from this node on load.
    #[error(
        "Node \"{}\" in \"{}\" has a script that this program cannot read, and saving would lose \
         it. Bake with the editor of the game that has the script.", .1, .0.display()
    )]
    ScriptDropped(PathBuf, String),
    /// Something else saved the scene during the bake.
    #[error("Scene \"{}\" was changed during the bake, and is left as it is. Bake again.", .0.display())]
    ChangedMeanwhile(PathBuf),
    /// A file could not be written.
    #[error("\"{}\" cannot be written: {}.", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
}

/// Makes all of a scene's named bakes, or one called "default", and writes no file. For tests and
/// generated levels. If the scene is saved afterwards, the bakes are saved inside it.
pub fn bake_in_memory(scene: &mut Scene, preset: Preset) -> Result<(), Error> {
    scene.graph.update_hierarchical_data();
    bake_each(scene, None, Some(preset), |bake, input| {
        let baked = duskline_bake::bake(&input.scene, &input.settings)?;
        (bake.file, bake.path) = (Some(in_memory(baked)), String::new());
        Ok(())
    })
}

/// What is wrong with the bakes of the scene under `root`, a sentence for each, and the node that
/// lists them. Empty if all are up to date, and for a scene that has never been baked.
pub fn stale_bakes(scene: &Scene, root: Handle<Node>) -> Vec<(Handle<Node>, String)> {
    let Some((node, lightmaps)) = Lightmaps::find(&scene.graph) else {
        return Vec::new();
    };
    let mut gatherer = Gatherer::default();
    let is_in_use = lightmaps.bakes.iter().any(|bake| bake.file.is_some());
    let check = |bake| trouble(bake, &gatherer.gather(scene, root, lightmaps, bake));
    let troubles = lightmaps
        .bakes
        .iter()
        .filter(|_| is_in_use)
        .filter_map(check);
    troubles.map(|trouble| (node, trouble)).collect()
}

/// Why `bake` is not what baking `input` would give.
fn trouble(bake: &Bake, input: &Input) -> Option<String> {
    let name = &bake.name;
    bake.problem().or_else(|| match bake.baked() {
        None => Some(format!("Bake \"{name}\" has not been made yet.")),
        Some(baked) if input.is_held_by(bake, &baked) => None,
        Some(_) => Some(format!("Bake \"{name}\" is out of date. Bake again.")),
    })
}

/// Calls `make` for the bake called `name`, or for each. The scene changes only if all succeed.
fn bake_each(
    scene: &mut Scene,
    name: Option<&str>,
    preset: Option<Preset>,
    mut make: impl FnMut(&mut Bake, &Input) -> Result<(), Error>,
) -> Result<(), Error> {
    let root = scene.graph.get_root();
    let found = Lightmaps::find(&scene.graph).map(|(_, found)| found.clone());
    let mut lightmaps = found.unwrap_or_else(|| Lightmaps::new([]));
    match name {
        Some(name) if lightmaps.index_of(name).is_err() => lightmaps.bakes.push(Bake::named(name)),
        None if lightmaps.bakes.is_empty() => lightmaps.bakes.push(Bake::default()),
        _ => {}
    }
    let mut gatherer = Gatherer::default();
    for index in 0..lightmaps.bakes.len() {
        if name.is_none_or(|name| name == lightmaps.bakes[index].name) {
            let mut input = gatherer.gather(scene, root, &lightmaps, &lightmaps.bakes[index]);
            input.settings.quality = gather::quality(preset.unwrap_or(*lightmaps.preset));
            check(&input)?;
            let bake = &mut lightmaps.bakes[index];
            make(bake, &input)?;
            input.sign(bake);
        }
    }
    match Lightmaps::find_mut(&mut scene.graph) {
        Some(found) => *found = lightmaps,
        None => scene.graph[root].add_script(lightmaps),
    }
    Ok(())
}

fn check(input: &Input) -> Result<(), Error> {
    match input.scene.instances.iter().any(|one| one.lightmapped) {
        true => Ok(()),
        false => Err(Error::NothingStatic),
    }
}

fn in_memory(baked: Baked) -> Resource<BakeFile> {
    let baked = Arc::new(baked);
    Resource::new_embedded(BakeFile { baked })
}

fn summary(baked: &Baked) -> String {
    let pages = match &baked.pages[..] {
        [page] => format!("a {}x{} page", page.width(), page.height()),
        pages => format!("{} pages", pages.len()),
    };
    let surfaces = baked.layout.placements.len();
    let plural = if surfaces == 1 { "" } else { "s" };
    let probes = baked.probes.iter().count();
    format!("{surfaces} surface{plural} on {pages}, {probes} probes")
}
