//! The Duskline demo: plays its levels, takes a tour of them, or writes them afresh.

mod art;
mod assets;
mod demos;
mod game;
mod overlay;
mod tour;

use clap::Parser;
use fyrox::{
    dpi::LogicalSize,
    engine::{GraphicsContextParams, executor::Executor},
    event_loop::EventLoop,
    window::WindowAttributes,
};
use std::{path::PathBuf, process::ExitCode};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Plays the Duskline demo. Run it from the folder that holds data/.
#[derive(Parser)]
#[group(multiple = false)]
struct Args {
    /// The level to play, in place of the station
    #[arg(short, long, value_name = "LEVEL")]
    override_scene: Option<String>,
    /// Plays every demo level, or the named one, by script and writes pictures to DIR
    #[arg(long, num_args = 1..=2, value_names = ["DIR", "NAME"])]
    tour: Vec<PathBuf>,
    /// Writes data/NAME.rgs afresh from its code, replacing any edits and its bake
    #[arg(long, value_name = "NAME")]
    rebuild: Option<String>,
}

fn main() -> ExitCode {
    match run(Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: Args) -> Result<()> {
    if let Some(name) = args.rebuild {
        return assets::rebuild(demos::named(&name)?);
    }
    match &args.tour[..] {
        [] => play(args.override_scene),
        [folder] => tour::take(demos::ALL, folder),
        [folder, name, ..] => tour::take(&[*demos::named(&name.to_string_lossy())?], folder),
    }
}

fn play(level: Option<String>) -> Result<()> {
    let event_loop = EventLoop::new()
        .map_err(|error| format!("The game needs a display; --tour runs under Xvfb. ({error})"))?;
    let window_attributes = WindowAttributes::default()
        .with_title("Duskline")
        .with_inner_size(LogicalSize::new(1280, 720));
    let graphics = GraphicsContextParams {
        window_attributes,
        ..Default::default()
    };
    let mut executor = Executor::from_params(Some(event_loop), graphics);
    // The watcher would follow every folder under the working directory, target/ included.
    executor.set_resource_hot_reloading_enabled(false);
    executor.add_plugin(game::Game::starting_at(level));
    executor.add_plugin(duskline::Duskline::default());
    executor.run();
    Ok(())
}
