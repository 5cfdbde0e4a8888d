//! The level file: walls and viewers as JSON.

use crate::{SightError, WallId, file, limits::*, segment};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::path::Path;

const VERSION: u32 = 1;

/// The contents of a level file: `{"walls": [[[x, y], ...], ...], "viewers": [[x, y], ...]}`.
///
/// Other keys are ignored, and `viewers` may be left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Level {
    /// Polylines. One is closed when its last point repeats its first.
    pub walls: Vec<Vec<Vec2>>,
    /// Points to look from.
    #[serde(default)]
    pub viewers: Vec<Vec2>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Header {
    /// Other programs' files may use this key in their own way, so only a whole number counts.
    #[serde(default)]
    version: serde_json::Value,
}

#[derive(Serialize)]
struct Versioned<'a> {
    version: u32,
    #[serde(flatten)]
    level: &'a Level,
}

impl Level {
    /// Reads a level file. Errors name it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SightError> {
        let path = path.as_ref();
        file::named(path, || {
            Self::from_json(&file::read(path, MAX_LEVEL_BYTES)?)
        })
    }

    /// Reads a level from UTF-8 JSON, with or without a byte order mark.
    pub fn from_json(json: &[u8]) -> Result<Self, SightError> {
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        let malformed = |error: serde_json::Error| SightError::BadLevel(error.to_string());
        let header: Header = serde_json::from_slice(json).map_err(malformed)?;
        if let Some(version) = header
            .version
            .as_u64()
            .filter(|&version| version > VERSION.into())
        {
            return Err(SightError::NewerLevel(version));
        }
        let level: Self = serde_json::from_slice(json).map_err(malformed)?;
        level.check()?;
        Ok(level)
    }

    /// Writes a level file atomically. Errors name it.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), SightError> {
        let mut json = file::named(path.as_ref(), || {
            // JSON would hold NaN as null, and the file would never load again.
            self.check()?;
            Ok(serde_json::to_vec(&Versioned {
                version: VERSION,
                level: self,
            })
            .map_err(std::io::Error::from)?)
        })?;
        json.push(b'\n');
        file::write_atomically(path, &json)
    }

    fn check(&self) -> Result<(), SightError> {
        for (index, points) in self.walls.iter().enumerate() {
            segment::check(WallId::from_index(index), points)?;
        }
        match self
            .viewers
            .iter()
            .position(|&point| !segment::is_in_range(point))
        {
            Some(index) => Err(SightError::BadViewer {
                index,
                point: self.viewers[index],
            }),
            None => Ok(()),
        }
    }
}
