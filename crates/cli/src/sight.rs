//! `duskline sight`: the area that each viewer of a level sees, its picture, and the time taken.

use crate::sight_svg;
use duskline_sight::{Fan, Level, Viewer, Walls, limits::MAX_COORDINATE};
use std::{
    error::Error,
    hint::black_box,
    io::{self, Write},
    path::PathBuf,
    time::{Duration, Instant},
};

/// One pass over a level's viewers can be shorter than the scheduler's noise.
const LEAST_TIMED: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
pub struct Args {
    /// A JSON file: {"walls": [[[x, y], [x, y], ...], ...], "viewers": [[x, y], ...]}
    #[arg(value_name = "LEVEL.json")]
    level: PathBuf,
    /// How far viewers see. Needed when walls do not enclose them.
    #[arg(long, value_name = "R", value_parser = parse_radius, allow_negative_numbers = true)]
    radius: Option<f32>,
    /// Draw the walls and the fans in this file.
    #[arg(long, value_name = "OUT.svg")]
    svg: Option<PathBuf>,
    /// Print {"build_ms", "query_us", "areas"} in place of the table.
    #[arg(long)]
    json: bool,
}

fn parse_radius(text: &str) -> Result<f32, String> {
    let radius = text
        .parse()
        .ok()
        .filter(|&radius| radius > 0.0 && radius <= MAX_COORDINATE);
    radius.ok_or_else(|| {
        format!("expected a number above 0 and at most {MAX_COORDINATE:e}, such as 15 or 7.5")
    })
}

pub fn run(args: &Args) -> Result<(), Box<dyn Error>> {
    let (level, name) = (Level::load(&args.level)?, args.level.display());
    if let Some(svg) = &args.svg
        && svg
            .canonicalize()
            .is_ok_and(|svg| args.level.canonicalize().is_ok_and(|level| level == svg))
    {
        return Err(format!(
            "{name}: the picture would overwrite the level; give --svg another name"
        )
        .into());
    }
    let start = Instant::now();
    let walls = Walls::from_polylines(&level.walls).map_err(|error| format!("{name}: {error}"))?;
    let build_ms = start.elapsed().as_secs_f64() * 1e3;

    let radius = args.radius.unwrap_or(f32::INFINITY);
    let viewers: Vec<_> = level
        .viewers
        .iter()
        .map(|&at| Viewer::at(at).with_radius(radius))
        .collect();
    let query_us = mean_look_us(&walls, &viewers);
    let (mut fan, mut areas) = (Fan::default(), Vec::new());
    for (index, &viewer) in viewers.iter().enumerate() {
        walls.look(viewer, &mut fan);
        if !fan.is_bounded() {
            let at = fan.origin();
            return Err(format!("{name}: viewer {index} at {at} is not enclosed by walls, so it needs a radius; add --radius R").into());
        }
        areas.push(fan.area());
    }
    if let Some(path) = &args.svg {
        crate::write(path, sight_svg::draw(&level, &walls, &viewers).as_bytes())?;
    }

    let mut out = io::BufWriter::new(io::stdout().lock());
    if args.json {
        writeln!(
            out,
            "{}",
            serde_json::json!({"build_ms": build_ms, "query_us": query_us, "areas": areas})
        )?;
    } else {
        writeln!(
            out,
            "{:>6} {:>12} {:>12} {:>14}",
            "viewer", "x", "y", "area"
        )?;
        for (index, (at, area)) in level.viewers.iter().zip(&areas).enumerate() {
            writeln!(out, "{index:>6} {:>12} {:>12} {area:>14.4}", at.x, at.y)?;
        }
        write!(
            out,
            "Indexed {} walls in {build_ms:.2} ms. ",
            level.walls.len()
        )?;
        if viewers.is_empty() {
            writeln!(out, "The level has no \"viewers\".")?;
        } else {
            writeln!(out, "A fan takes {query_us:.2} µs.")?;
        }
    }
    Ok(out.flush()?)
}

/// The mean time to locate a viewer and build its fan, over whole passes. The first, cold one counts.
fn mean_look_us(walls: &Walls, viewers: &[Viewer]) -> f64 {
    if viewers.is_empty() {
        return 0.0;
    }
    let (mut fan, mut looks, start) = (Fan::default(), 0, Instant::now());
    while looks == 0 || start.elapsed() < LEAST_TIMED {
        for &viewer in viewers {
            walls.look(viewer, black_box(&mut fan));
        }
        looks += viewers.len();
    }
    start.elapsed().as_secs_f64() * 1e6 / looks as f64
}
