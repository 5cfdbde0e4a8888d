//! `duskline bake`: a glTF scene in, an OpenEXR lightmap out.

use std::{
    error::Error,
    io::Cursor,
    path::{Path, PathBuf},
};

use clap::ValueEnum;
use duskline_bake::{BakeError, Baked, Packing, Quality, Scene, Settings, bake_reporting, gltf};
use duskline_baked::Page;
use exr::prelude::{Encoding, Image, SpecificChannels, WritableImage, f16};
use glam::Vec3;
use indicatif::{ProgressBar, ProgressStyle};

use crate::write;

/// Shadow edges about as sharp as those of a Cycles bake, whose conventions this command follows.
const ANTIALIAS: f32 = 0.5;

#[derive(clap::Args)]
pub struct Args {
    /// The scene, a .glb or .gltf file. Light is baked into its TEXCOORD_1.
    scene: PathBuf,
    /// The lightmap to write: irradiance / pi in linear RGB, with row 0 at v = 0. If the scene has
    /// no usable TEXCOORD_1, a copy that has one is written beside it, as OUT.glb.
    #[arg(long, value_name = "OUT.exr")]
    out: PathBuf,
    /// The side of the lightmap, in texels.
    #[arg(long, value_name = "N", default_value_t = Settings::default().page_size)]
    size: u32,
    /// How often light bounces. 0 is direct light only.
    #[arg(long, value_name = "N", default_value_t = Settings::default().bounces)]
    bounces: u32,
    /// The radiance of a uniform sky.
    #[arg(long, value_name = "R,G,B", default_value = "0,0,0", value_parser = parse_color)]
    sky: Vec3,
    /// How long to work.
    #[arg(long, value_name = "Q", default_value = "normal", ignore_case = true)]
    quality: Preset,
    /// Chooses the noise. The same seed gives the same file on any number of threads.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
}

#[derive(Clone, Copy, ValueEnum)]
enum Preset {
    Draft,
    Normal,
    Final,
}

fn parse_color(text: &str) -> Result<Vec3, &'static str> {
    let numbers: Option<Vec<f32>> = text
        .split(',')
        .map(|number| number.trim().parse().ok())
        .collect();
    let numbers = numbers.and_then(|numbers| <[f32; 3]>::try_from(numbers).ok());
    numbers
        .map(Vec3::from)
        .ok_or("give three numbers, such as 0.3,0.4,0.6")
}

pub fn run(args: &Args) -> Result<(), Box<dyn Error>> {
    check_output(&args.out)?;
    let mut import = gltf::load(&args.scene)?;
    import.scene.sky = args.sky;
    let quality = match args.quality {
        Preset::Draft => Quality::Draft,
        Preset::Normal => Quality::Normal,
        Preset::Final => Quality::Final,
    };
    let (page_size, bounces, seed) = (args.size, args.bounces, args.seed);
    let settings = Settings {
        quality,
        page_size,
        bounces,
        seed,
        packing: Packing::Given,
        probes: false,
        antialias: ANTIALIAS,
        ..Settings::default()
    };
    if import.scene.instances.is_empty() {
        return Err(format!(
            "Scene \"{}\" has no triangles to bake. Export it with its meshes.",
            args.scene.display()
        )
        .into());
    }

    match bake_with_bar(&import.scene, &settings) {
        Err(BakeError::NoGivenPlace { name }) => {
            let copy = args.out.with_extension("glb");
            if copy.canonicalize().ok() == Some(args.scene.canonicalize()?) {
                let scene = args.scene.display();
                return Err(format!("The unwrapped copy of \"{scene}\" would replace it. Give --out another name or folder.").into());
            }
            eprintln!(
                "Mesh \"{name}\" has no place of its own in TEXCOORD_1, so the lightmap is for \"{}\".",
                copy.display()
            );
            let baked = bake_with_bar(
                &import.scene,
                &Settings {
                    packing: Packing::OnePage,
                    ..settings
                },
            )?;
            let lightmap = encode(&baked.pages[0])?;
            write(
                &copy,
                &gltf::with_lightmap_uvs(&args.scene, &import, &baked)?,
            )?;
            write(&args.out, &lightmap)
        }
        baked => write(&args.out, &encode(&baked?.pages[0])?),
    }
}

/// Catches a mistyped `--out` before the bake, not after it.
fn check_output(out: &Path) -> Result<(), String> {
    if !out
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("exr"))
    {
        return Err(format!(
            "The lightmap \"{}\" will be an OpenEXR image. End its name with .exr.",
            out.display()
        ));
    }
    match out
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
    {
        Some(folder) => Err(format!(
            "The folder \"{}\" does not exist. Create it, or change --out.",
            folder.display()
        )),
        None => Ok(()),
    }
}

fn bake_with_bar(scene: &Scene, settings: &Settings) -> Result<Baked, BakeError> {
    let style = ProgressStyle::with_template("{bar:32} {percent:>3}% {msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(1000).with_style(style);
    let result = bake_reporting(scene, settings, |progress| {
        bar.set_message(progress.to_string());
        bar.set_position((progress.fraction * 1000.0) as u64);
    });
    bar.finish_and_clear();
    result
}

fn encode(page: &Page) -> Result<Vec<u8>, exr::error::Error> {
    let texels: &[[f16; 3]] = bytemuck::cast_slice(page.as_bytes());
    let size = (page.width() as usize, page.height() as usize);
    let channels = SpecificChannels::rgb(|at: exr::math::Vec2<usize>| {
        <(f16, f16, f16)>::from(texels[at.y() * size.0 + at.x()])
    });
    // Blocks in order, so that the bytes do not depend on which thread finishes first.
    let encoding = Encoding {
        compression: exr::compression::Compression::PIZ,
        ..Encoding::SMALL_LOSSLESS
    };
    let mut bytes = Cursor::new(Vec::new());
    Image::from_encoded_channels(size, encoding, channels)
        .write()
        .to_buffered(&mut bytes)?;
    Ok(bytes.into_inner())
}
