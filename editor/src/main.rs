//! The Fyrox editor with Duskline's tools, for the demo project.

use clap::Parser;
use fyrox::event_loop::EventLoop;
use fyroxed_base::{Editor, StartupData};
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

const FIRST_SCENE: &str = "data/station.rgs";

/// The Fyrox editor with Duskline's tools. Run it in the project's folder.
#[derive(Parser)]
#[command(name = "editor", version)]
struct Arguments {
    /// The scene to open [default: data/station.rgs, if it is there]
    scene: Option<PathBuf>,
}

fn main() -> ExitCode {
    match edit(Arguments::parse().scene) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn edit(scene: Option<PathBuf>) -> Result<(), String> {
    if let Some(missing) = scene.as_ref().filter(|scene| !scene.is_file()) {
        return Err(format!("There is no scene at {}.", missing.display()));
    }
    let event_loop =
        EventLoop::new().map_err(|error| format!("The editor needs a display: {error}"))?;
    let scene = scene.or_else(|| Path::new(FIRST_SCENE).is_file().then(|| FIRST_SCENE.into()));
    let mut editor = Editor::new(Some(StartupData {
        working_directory: PathBuf::default(),
        scenes: scene.into_iter().collect(),
        named_objects: false,
    }));
    duskline_editor::install(&mut editor);
    editor.run(event_loop);
    Ok(())
}
