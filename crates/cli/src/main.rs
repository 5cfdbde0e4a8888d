//! The duskline command: visibility fans and lightmap bakes.

mod bake;
mod sight;
mod sight_svg;

use clap::{Parser, Subcommand};
use std::{error::Error, io, path::Path, process::ExitCode};

/// Line of sight and baked light, with no game engine.
#[derive(Parser)]
#[command(name = "duskline", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Work out what each viewer of a level sees.
    Sight(sight::Args),
    /// Bake the light of a glTF scene into a lightmap.
    Bake(bake::Args),
}

fn main() -> ExitCode {
    let outcome: Result<(), Box<dyn Error>> = match Cli::parse().command {
        Command::Sight(args) => sight::run(&args),
        Command::Bake(args) => bake::run(&args),
    };
    match outcome {
        // A reader such as `head` may leave early, which is no failure.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe) =>
        {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Box<dyn Error>> {
    duskline_file::write_atomically(path, bytes)
        .map_err(|error| format!("\"{}\" cannot be written: {error}.", path.display()).into())
}
