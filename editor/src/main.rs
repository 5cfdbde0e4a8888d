//! The Fyrox editor with Duskline's tools, for the demo project.

use clap::{Parser, Subcommand};
use duskline_editor::bake;
use fyrox::{core::log::Log, event_loop::EventLoop};
use fyroxed_base::{Editor, StartupData, settings::Settings};
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

const FIRST_SCENE: &str = "data/station.rgs";

/// The Fyrox editor with Duskline's tools. Run it in the project's folder.
#[derive(Parser)]
#[command(name = "editor", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The scene to open [default: data/station.rgs, if it is there]
    scene: Option<PathBuf>,
    #[command(subcommand)]
    job: Option<Job>,
}

#[derive(Subcommand)]
enum Job {
    Bake(bake::Request),
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.job {
        Some(Job::Bake(_)) => bake(),
        None => edit(arguments.scene),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// An editor that is never run opens no window.
fn bake() -> Result<(), String> {
    Log::set_log_info(false);
    Log::set_log_warning(false);
    let mut editor = Editor::new(None);
    duskline_editor::install(&mut editor);
    bake::run_if_asked(&editor);
    Ok(())
}

fn edit(scene: Option<PathBuf>) -> Result<(), String> {
    if let Some(missing) = scene.as_ref().filter(|scene| !scene.is_file()) {
        return Err(format!("There is no scene at {}.", missing.display()));
    }
    let event_loop =
        EventLoop::new().map_err(|error| format!("The editor needs a display: {error}"))?;
    let scene = scene.or_else(|| Path::new(FIRST_SCENE).is_file().then(|| FIRST_SCENE.into()));
    let startup = StartupData {
        working_directory: PathBuf::default(),
        scenes: scene.into_iter().collect(),
        named_objects: false,
    };
    // These hold until there is a settings.ron. A wire box on every node would bury the level.
    let mut settings = Settings::default();
    let debugging = &mut settings.data_mut().debugging;
    debugging.show_bounds = false;
    debugging.show_physics = false;
    debugging.show_light_bounds = false;
    debugging.show_camera_bounds = false;
    let mut editor = Editor::new_with_settings(Some(startup), settings);
    duskline_editor::install(&mut editor);
    editor.run(event_loop);
    Ok(())
}
