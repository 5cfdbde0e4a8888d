//! `editor bake SCENE.rgs`: a bake with no window.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    time::Instant,
};

use clap::Parser;
use duskline::{
    baked::{Lightmaps, Preset},
    saved::{FileWatch, check_scene},
};
use duskline_bake::{Baked, bake_reporting};
use duskline_file::write_atomically;
use fyrox::{
    asset::io::FsResourceIo,
    core::{futures::executor::block_on, log::Log, visitor::Visitor},
    engine::Engine,
    scene::{Scene, SceneLoader},
};
use fyroxed_base::Editor;
use indicatif::{ProgressBar, ProgressStyle};

use super::{Error, bake_each, dropped::node_that_lost_a_script, input::Input, store, summary};
use crate::resources::data_folder;

/// Bakes a Fyrox scene's light without opening a window, and saves the scene.
#[derive(Clone, Debug, Default, Parser)]
#[command(name = "bake", bin_name = "editor bake")]
pub struct Request {
    /// The scene, such as data/station.rgs.
    pub scene: PathBuf,
    /// The named bake to make or replace. [default: all that the scene has]
    #[arg(long)]
    pub name: Option<String>,
    /// draft, normal or final. [default: the scene's preset]
    #[arg(long, value_parser = parse_preset)]
    pub quality: Option<Preset>,
}

fn parse_preset(text: &str) -> Result<Preset, &'static str> {
    text.parse().or(Err("use draft, normal or final"))
}

/// If the program's first argument is `bake`, does that bake and ends the process.
///
/// [`install`](crate::install) sees to this when the editor starts to run. To bake on a machine
/// with no display, call it yourself: after adding the game's plugins, and before making the
/// event loop.
pub fn run_if_asked(editor: &Editor) {
    let arguments = std::env::args_os().skip(1);
    if std::env::args_os()
        .nth(1)
        .is_some_and(|word| word == "bake")
    {
        Log::set_log_info(false);
        let result = bake_file(&editor.engine, &Request::parse_from(arguments));
        if let Err(error) = &result {
            eprintln!("error: {error}");
        }
        std::process::exit(result.is_err().into());
    }
}

/// Bakes a scene file with the scripts that `engine` knows, and saves it. Until the last step,
/// which is atomic, the scene and its earlier bakes stay as they were.
fn bake_file(engine: &Engine, request: &Request) -> Result<(), Error> {
    let (path, resources) = (&request.scene, &engine.resource_manager);
    let (mut scene, original) = load(engine, path)?;
    let earlier = Lightmaps::find(&scene.graph)
        .into_iter()
        .flat_map(|(_, it)| it.bakes.iter());
    let earlier: Vec<_> = earlier
        .filter_map(|bake| store::file_of(resources, bake))
        .collect();

    bake_each(
        &mut scene,
        request.name.as_deref(),
        request.quality,
        |bake, input| {
            let started = Instant::now();
            let baked = bake_with_bar(&bake.name, input)?;
            let (summary, seconds) = (summary(&baked), started.elapsed().as_secs_f32());
            store::write(resources, Some(path), bake, baked)?;
            println!(
                "Baked \"{}\" in {seconds:.1} s to {}: {summary}.",
                bake.name, bake.path
            );
            Ok(())
        },
    )?;

    let (mut visitor, mut bytes) = (Visitor::new(), Vec::new());
    let saved = scene.save("Scene", &mut visitor);
    saved
        .and_then(|()| visitor.save_ascii_to_memory(&mut bytes))
        .map_err(|error| Error::Unwritable(path.clone(), std::io::Error::other(error)))?;
    if fs::read(path).is_ok_and(|now| now != original) {
        return Err(Error::ChangedMeanwhile(path.clone()));
    }
    write_atomically(path, &bytes).map_err(|error| Error::Unwritable(path.clone(), error))?;
    store::sweep(resources, earlier, std::slice::from_ref(path));
    Ok(())
}

fn load(engine: &Engine, path: &Path) -> Result<(Scene, Vec<u8>), Error> {
    let unreadable = |why: String| Error::Unreadable(path.to_owned(), why);
    let resources = &engine.resource_manager;
    fs::metadata(path).map_err(|error| unreadable(error.to_string()))?;
    // From another folder, the scene would load without its textures and models.
    let data = data_folder(resources);
    if !data.is_dir() {
        return Err(Error::NoProject(data));
    }
    let files = FileWatch::default();
    files.remember(resources);
    resources.update_or_load_registry();
    let loading = SceneLoader::from_file(
        path,
        &FsResourceIo,
        engine.serialization_context.clone(),
        engine.dyn_type_constructors.clone(),
        resources.clone(),
    );
    let (loader, bytes) = block_on(loading).map_err(|error| unreadable(error.to_string()))?;
    let scene = block_on(loader.finish());
    block_on(check_scene(path, &FsResourceIo)).map_err(|it| Error::NotWhole(it.to_string()))?;
    // The bake would lack the light and shadows of a prefab that did not load.
    let prefabs = scene.graph.linear_iter().filter_map(|node| node.resource());
    for prefab in prefabs
        .map(|it| (it.key(), it))
        .collect::<BTreeMap<_, _>>()
        .values()
    {
        if let Some(problem) = block_on(files.problem_with(prefab.as_ref(), resources)) {
            return Err(Error::NotWhole(problem));
        }
    }
    match node_that_lost_a_script(&bytes, &scene.graph) {
        Ok(None) => Ok((scene, bytes)),
        Ok(Some(node)) => Err(Error::ScriptDropped(path.to_owned(), node)),
        Err(error) => Err(unreadable(error.to_string())),
    }
}

fn bake_with_bar(name: &str, input: &Input) -> Result<Baked, Error> {
    const STEPS: u64 = 1000;
    let style = ProgressStyle::with_template("{prefix} {bar:30} {percent:>3}% {msg}");
    let bar = ProgressBar::new(STEPS)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_prefix(name.to_owned());
    let result = bake_reporting(&input.scene, &input.settings, |progress| {
        bar.set_message(progress.to_string());
        bar.set_position((progress.fraction * STEPS as f32) as u64);
    });
    bar.finish_and_clear();
    Ok(result?)
}
