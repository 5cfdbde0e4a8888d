//! Films the living room with the engine, as a phone with a tracker would.

use super::room::{self, SOFA, TABLE};
use crate::{Result, assets::Assets};
use duskline::{
    grounding::{Pose, RecordedFrame, Recording, TrackedPlane},
    play::Play,
};
use fyrox::core::algebra::{Isometry3, Point3, Vector3};
use image::{DynamicImage, codecs::jpeg::JpegEncoder, imageops::FilterType};
use std::{
    collections::BTreeSet,
    f32::consts::{FRAC_PI_2, PI},
    path::Path,
};

const FOLDER: &str = "data/recordings/living-room";
const SIZE: (u32, u32) = (640, 360);
const FRAME_RATE: f64 = 15.0;
/// The camera sways to and fro between this many places, so that each picture serves many frames.
const PLACES: usize = 60;
const FRAMES: usize = 6 * (PLACES - 1);
/// The frames in which the room's light is out.
const DARK: std::ops::Range<usize> = 3 * (PLACES - 1) - 24..3 * (PLACES - 1) + 25;

/// The pose of a Fyrox camera, which looks along +Z, at one of its places.
pub fn camera_at(place: usize) -> Isometry3<f32> {
    let sway = (place as f32 / (PLACES - 1) as f32 * PI).cos();
    let eye = Point3::new(
        0.25 + 0.3 * sway,
        1.5 + 0.04 * sway,
        -2.35 + 0.05 * sway * sway,
    );
    Isometry3::face_towards(&eye, &Point3::new(0.05 * sway, 0.5, 0.7), &Vector3::y())
}

/// Writes the recording, and returns the path of its JSON file. Only missing pictures are filmed.
pub fn shoot(assets: &Assets) -> Result<String> {
    let mut shots = BTreeSet::new();
    let frames = (0..FRAMES).map(|frame| {
        let place = (PLACES - 1) - (frame % (2 * (PLACES - 1))).abs_diff(PLACES - 1);
        let shot = (DARK.contains(&frame), place);
        shots.insert(shot);
        let planes = planes_at(frame);
        RecordedFrame {
            time: frame as f64 / FRAME_RATE,
            image: file_of(shot),
            pose: (camera_at(place) * Isometry3::rotation(Vector3::y() * PI)).into(),
            planes: (frame == 0 || planes != planes_at(frame - 1)).then_some(planes),
            light: None,
            cut: false,
        }
    });
    let recording = Recording {
        version: Recording::VERSION,
        vertical_fov: room::FOV,
        frames: frames.collect(),
    };
    shots.retain(|&shot| !Path::new(FOLDER).join(file_of(shot)).exists());
    if !shots.is_empty() {
        film(assets, shots)?;
    }
    let path = format!("{FOLDER}/recording.json");
    assets.write(&path, &serde_json::to_vec(&recording)?)?;
    Ok(path)
}

/// Renders the picture for each shot: whether it is dark, and the camera's place. It needs a display.
fn film(assets: &Assets, shots: BTreeSet<(bool, usize)>) -> Result<()> {
    // Twice the size, for smooth edges.
    let mut play = Play::setup()
        .graphics(2 * SIZE.0, 2 * SIZE.1)
        .start(room::build());
    play.context(|ctx, _| {
        let renderer = &mut ctx.graphics_context.as_initialized_mut().renderer;
        let mut quality = renderer.get_quality_settings();
        (quality.use_ssao, quality.ssao_radius, quality.fxaa) = (true, 0.25, false);
        renderer
            .set_quality_settings(&quality)
            .map_err(|error| error.to_string())
    })?;
    let camera = play.node("Camera");
    for shot @ (is_dark, place) in shots {
        play.scene(|scene| {
            room::switch_light(scene, !is_dark);
            scene.graph[camera].set_position(camera_at(place).translation.vector);
            scene.graph[camera].set_rotation(camera_at(place).rotation);
        });
        let picture = DynamicImage::from(play.step(1).screenshot());
        let picture = picture
            .resize_exact(SIZE.0, SIZE.1, FilterType::Triangle)
            .into_rgb8();
        let mut jpeg = Vec::new();
        picture.write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, 62))?;
        assets.write(&format!("{FOLDER}/{}", file_of(shot)), &jpeg)?;
    }
    Ok(())
}

fn file_of((is_dark, place): (bool, usize)) -> String {
    format!("{}-{place:02}.jpg", if is_dark { "dark" } else { "lit" })
}

/// What a tracker would have found: two patches of floor that grow and merge, and then the rest.
fn planes_at(frame: usize) -> Vec<TrackedPlane> {
    let level = |id, height, boundary| TrackedPlane {
        id,
        pose: Pose {
            position: [0.0, height, 0.0],
            ..Pose::default()
        },
        boundary,
    };
    let oblong =
        |[x0, z0]: [f32; 2], [x1, z1]: [f32; 2]| vec![[x0, z0], [x0, z1], [x1, z1], [x1, z0]];
    let [left, right, back] = [room::HALF_WIDTH, -room::HALF_WIDTH, room::BACK];
    let mut planes = vec![level(3, TABLE.height, oblong(TABLE.min, TABLE.max))];
    if frame < 24 {
        let patch = |[x, z]: [f32; 2], radius: f32| {
            let radius = radius + 0.06 * (frame / 4) as f32;
            let angles = (0..10).map(|corner| corner as f32 * PI / 5.0);
            angles
                .map(|angle| [x + radius * angle.cos(), z + radius * angle.sin()])
                .collect()
        };
        planes.extend([
            level(1, 0.0, patch([0.5, -0.1], 0.7)),
            level(2, 0.0, patch([-1.3, -0.3], 0.3)),
        ]);
        return planes;
    }

    let round_sofa = [
        [SOFA.min[0], back],
        SOFA.min,
        [SOFA.max[0], SOFA.min[1]],
        [SOFA.max[0], back],
    ];
    let corners = [[left, back], [left, -3.0], [right, -3.0], [right, back]];
    planes.push(level(1, 0.0, [round_sofa, corners].concat()));
    planes.push(level(4, SOFA.height, oblong(SOFA.min, SOFA.max)));
    let walls = [
        (5, [0.0, 1.3, back], 0.0),
        (6, [left, 1.3, 0.0], FRAC_PI_2),
        (7, [right, 1.3, 0.0], -FRAC_PI_2),
    ];
    planes.extend(walls.map(|(id, at, turn)| {
        let upright = Isometry3::rotation(Vector3::x() * -FRAC_PI_2);
        let pose = (Isometry3::new(at.into(), Vector3::y() * turn) * upright).into();
        TrackedPlane {
            id,
            pose,
            boundary: oblong([-3.0, -1.3], [3.0, 1.3]),
        }
    }));
    planes
}
