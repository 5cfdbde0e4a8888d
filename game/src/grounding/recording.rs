//! The recording format, and the tracker that replays it.

use super::{Pose, TrackedFrame, TrackedPlane, Tracker, TrackerError};
use fyrox::{
    asset::io::{FsResourceIo, ResourceIo},
    core::{futures::executor::block_on, io::FileError},
};
use image::{DynamicImage, ImageDecoder, ImageReader, Limits, RgbImage};
use serde::{Deserialize, Serialize};
use std::{
    io::Cursor,
    path::{Path, PathBuf},
    sync::Arc,
};

/// The longest side of a recorded picture, in pixels.
const MAX_PICTURE_SIDE: u32 = 8192;
/// The largest file of a recording, in bytes: some hours of poses at 30 frames a second.
const MAX_FILE_SIZE: u64 = 256 << 20;

/// A recorded AR session: the contents of its JSON file. The pictures lie beside it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recording {
    /// The format's version: [`Recording::VERSION`].
    pub version: u32,
    /// The angle between the pictures' top and bottom edges, in degrees.
    pub vertical_fov: f32,
    /// At least one frame, in order of time.
    pub frames: Vec<RecordedFrame>,
}

/// One frame of a [`Recording`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecordedFrame {
    /// Seconds from any fixed moment.
    pub time: f64,
    /// A JPEG or PNG file, relative to the recording's folder. Frames may share one.
    pub image: String,
    /// The camera's pose. It looks along its own -Z.
    pub pose: Pose,
    /// Every tracked plane. Left out, they are as in the frame before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub planes: Option<Vec<TrackedPlane>>,
    /// See [`TrackedFrame::light`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub light: Option<[f32; 3]>,
    /// See [`TrackedFrame::cut`].
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cut: bool,
}

/// Why a recording cannot be played. It names the file.
#[derive(Debug, thiserror::Error)]
#[error("AR recording \"{}\": {problem}", path.display())]
pub struct RecordingError {
    path: PathBuf,
    problem: Problem,
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("cannot be read ({0}). Check the path.")]
    Read(#[from] FileError),
    #[error("is not UTF-8 text ({0}). Save it as UTF-8.")]
    Encoding(#[from] std::str::Utf8Error),
    #[error("is over the limit of {} MB. Split it.", MAX_FILE_SIZE >> 20)]
    TooLarge,
    #[error("is cut short or is not a recording: {0}.")]
    Json(#[from] serde_json::Error),
    #[error("has format version {0}, and this Duskline reads version {v}. Update Duskline.", v = Recording::VERSION)]
    Version(u32),
    #[error("has no frames.")]
    Empty,
    #[error("vertical_fov is {0}. Give it in degrees, from 5 to 175.")]
    Fov(f32),
    #[error("frame {0} is not later than the one before. Put the frames in order of time.")]
    Order(usize),
    #[error("the pose of frame {0} needs finite numbers and a rotation that is not all zeros.")]
    Pose(usize),
    #[error("its picture \"{}\" is unusable: {}", .0.display(), .1)]
    Picture(PathBuf, TrackerError),
}

impl Recording {
    /// The version of the format that this release writes.
    pub const VERSION: u32 = 1;

    /// Reads and checks a recording's JSON file, but not its pictures.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, RecordingError> {
        Self::load_from(&FsResourceIo, path.as_ref())
    }

    fn load_from(files: &dyn ResourceIo, path: &Path) -> Result<Self, RecordingError> {
        Self::read(files, path).map_err(|problem| RecordingError {
            path: path.to_owned(),
            problem,
        })
    }

    fn read(files: &dyn ResourceIo, path: &Path) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }

        let bytes = read_file(files, path)?;
        let text = str::from_utf8(&bytes)?.trim_start_matches('\u{feff}');
        // The version goes first, because a newer file may differ in everything else.
        let Header { version } = serde_json::from_str(text)?;
        if version != Self::VERSION {
            return Err(Problem::Version(version));
        }
        let recording: Self = serde_json::from_str(text)?;
        recording.check()?;
        Ok(recording)
    }

    fn check(&self) -> Result<(), Problem> {
        if self.frames.is_empty() {
            return Err(Problem::Empty);
        }
        // The lower limit also catches an angle given in radians.
        if !(5.0..=175.0).contains(&self.vertical_fov) {
            return Err(Problem::Fov(self.vertical_fov));
        }
        for (index, frame) in self.frames.iter().enumerate() {
            if index > 0 && frame.time <= self.frames[index - 1].time {
                return Err(Problem::Order(index));
            }
            frame.pose.isometry().ok_or(Problem::Pose(index))?;
        }
        Ok(())
    }

    /// Seconds from the first frame until the last has been shown as long as the one before it.
    fn duration(&self) -> f64 {
        match self.frames.as_slice() {
            [.., before, last] => 2.0 * last.time - before.time - self.frames[0].time,
            _ => f64::INFINITY,
        }
    }
}

/// A [`Tracker`] that plays a [`Recording`] from disk, holding one picture in memory at a time.
pub struct Replay {
    files: Arc<dyn ResourceIo>,
    path: PathBuf,
    recording: Recording,
    looped: bool,
    clock: f64,
    /// The lap and the frame last returned.
    shown: Option<(u64, usize)>,
    picture: Option<(PathBuf, Arc<RgbImage>)>,
}

impl Replay {
    /// Opens a recording's JSON file. It plays once, and then its last frame stays.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, RecordingError> {
        Self::open_from(Arc::new(FsResourceIo), path.as_ref())
    }

    /// Opens a recording among the game's own files: those of `ResourceManager::resource_io`.
    pub fn open_from(files: Arc<dyn ResourceIo>, path: &Path) -> Result<Self, RecordingError> {
        Ok(Self {
            recording: Recording::load_from(&*files, path)?,
            files,
            path: path.to_owned(),
            looped: false,
            clock: 0.0,
            shown: None,
            picture: None,
        })
    }

    /// Sets whether it starts again, with a cut, when it ends.
    pub fn with_looping(mut self, looped: bool) -> Self {
        self.looped = looped;
        self
    }

    fn picture(&mut self, index: usize) -> Result<Arc<RgbImage>, RecordingError> {
        // A recording made on Windows has to play everywhere.
        let name = self.recording.frames[index].image.replace('\\', "/");
        let file = self.path.parent().unwrap_or(Path::new("")).join(name);
        if let Some((_, picture)) = self.picture.as_ref().filter(|(held, _)| *held == file) {
            return Ok(picture.clone());
        }
        let picture = Arc::new(decode(&*self.files, &file).map_err(|error| RecordingError {
            path: self.path.clone(),
            problem: Problem::Picture(file.clone(), error),
        })?);
        self.picture = Some((file, picture.clone()));
        Ok(picture)
    }
}

impl Tracker for Replay {
    fn poll(&mut self, dt: f32) -> Result<Option<TrackedFrame>, TrackerError> {
        // The first poll shows the first frame, however long that step was.
        if self.shown.is_some() {
            self.clock += f64::from(dt);
        }
        let duration = self.recording.duration();
        // Without the margin, rounding would hold back a frame that is due exactly on a step.
        let clock = self.clock + 1e-5;
        let (lap, within) = match self.looped {
            true => ((clock / duration) as u64, clock % duration),
            false => (0, clock),
        };
        let frames = &self.recording.frames;
        let index = frames[1..].partition_point(|frame| frame.time - frames[0].time <= within);
        let before = self.shown.replace((lap, index));
        if before == Some((lap, index)) {
            return Ok(None);
        }

        let picture = self.picture(index)?;
        let frames = &self.recording.frames[..=index];
        let frame = &frames[index];
        let planes = frames.iter().rev().find_map(|frame| frame.planes.clone());
        // A cut in a frame that a long step has skipped still counts.
        let cut = before.is_none_or(|(last_lap, last)| {
            last_lap != lap || frames.iter().skip(last + 1).any(|frame| frame.cut)
        });
        Ok(Some(TrackedFrame {
            time: clock - within + frame.time - frames[0].time,
            picture,
            vertical_fov: self.recording.vertical_fov,
            pose: frame.pose,
            planes: planes.unwrap_or_default(),
            light: frame.light,
            cut,
        }))
    }
}

fn read_file(files: &dyn ResourceIo, path: &Path) -> Result<Vec<u8>, Problem> {
    let mut reader = block_on(files.file_reader(path))?;
    if reader.byte_len().is_some_and(|size| size > MAX_FILE_SIZE) {
        return Err(Problem::TooLarge);
    }
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).map_err(FileError::Io)?;
    Ok(bytes)
}

fn decode(files: &dyn ResourceIo, file: &Path) -> Result<RgbImage, TrackerError> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_PICTURE_SIDE);
    limits.max_image_height = Some(MAX_PICTURE_SIDE);
    let mut reader =
        ImageReader::new(Cursor::new(read_file(files, file)?)).with_guessed_format()?;
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    // Phones store a picture as the sensor saw it, and note which way is up.
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgb8())
}
