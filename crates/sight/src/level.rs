//! The level file: walls and viewers as JSON.

use crate::{SightError, WallId, file, limits::*, segment};
use glam::Vec2;
use serde::{
    Deserializer, Serialize,
    de::{DeserializeOwned, DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor},
};
use std::{fmt, path::Path};

const VERSION: u64 = 1;

/// The contents of a level file: `{"walls": [[[x, y], ...], ...], "viewers": [[x, y], ...]}`.
///
/// Other keys are ignored, and `viewers` may be left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Level {
    /// Polylines. One is closed when its last point repeats its first.
    pub walls: Vec<Vec<Vec2>>,
    /// Points to look from.
    pub viewers: Vec<Vec2>,
}

#[derive(Serialize)]
struct Versioned<'a> {
    version: u64,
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
        let (mut reader, mut text) = (
            Reader::default(),
            serde_json::Deserializer::from_slice(json),
        );
        let outcome = text.deserialize_map(&mut reader).and_then(|()| text.end());
        if reader.version > VERSION {
            return Err(SightError::NewerLevel(reader.version));
        }
        outcome.map_err(|error| SightError::BadLevel(format!("{}{error}", reader.place)))?;
        let level = reader.level;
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
        file::write(path, &json)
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

/// Reads a level in place, so that a syntax error, such as a bare `NaN`, can name its wall.
#[derive(Default)]
struct Reader {
    level: Level,
    version: u64,
    /// The item that could not be read, as the start of a message.
    place: String,
}

impl<'de> Visitor<'de> for &mut Reader {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let (
            Reader {
                level,
                version,
                place,
            },
            mut has_walls,
        ) = (self, false);
        while let Some(key) = map.next_key::<String>()? {
            has_walls |= key == "walls";
            match key.as_str() {
                "walls" => map.next_value_seed(List {
                    noun: "wall",
                    items: &mut level.walls,
                    place,
                })?,
                "viewers" => map.next_value_seed(List {
                    noun: "viewer",
                    items: &mut level.viewers,
                    place,
                })?,
                // Other programs may use this key in their own way, so only a whole number counts.
                "version" => {
                    *version = map
                        .next_value::<serde_json::Value>()?
                        .as_u64()
                        .unwrap_or(VERSION)
                }
                _ => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        if has_walls {
            Ok(())
        } else {
            Err(Error::missing_field("walls"))
        }
    }
}

struct List<'a, T> {
    noun: &'a str,
    items: &'a mut Vec<T>,
    place: &'a mut String,
}

impl<'de, T: DeserializeOwned> DeserializeSeed<'de> for List<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, T: DeserializeOwned> Visitor<'de> for List<'_, T> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "a list of {}s", self.noun)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Self { noun, items, place } = self;
        while let Some(item) = list
            .next_element()
            .inspect_err(|_| *place = format!("{noun} {}: ", items.len()))?
        {
            if items.len() == MAX_SEGMENTS {
                return Err(Error::custom(format!(
                    "more than the limit of {MAX_SEGMENTS} {noun}s"
                )));
            }
            items.push(item);
        }
        Ok(())
    }
}
