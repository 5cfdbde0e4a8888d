//! What can go wrong, and the cure for each.

use crate::{WallId, limits::*};
use glam::Vec2;
use std::path::PathBuf;

/// Input that this crate refuses. Nothing has changed when one is returned.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SightError {
    /// A wall has a coordinate that is NaN, infinite or beyond [`MAX_COORDINATE`].
    #[error("wall {} has a point at {point}; coordinates must be finite and within {MAX_COORDINATE:e} of zero", wall.index())]
    BadPoint {
        /// The wall, or for a new wall the id that it would have had.
        wall: WallId,
        /// The point at fault.
        point: Vec2,
    },
    /// There are more than [`MAX_SEGMENTS`] segments.
    #[error(
        "there are more than {MAX_SEGMENTS} wall segments; simplify the walls or split the level"
    )]
    TooManySegments,
    /// Walls cross or overlap more than [`MAX_CUTS`] allows.
    #[error(
        "the walls cross or overlap too often (the limit is {MAX_CUTS} cuts); remove walls that are piled on each other"
    )]
    TooTangled,
    /// The wall was removed, or belongs to another [`Walls`](crate::Walls).
    #[error("wall {} has been removed or never existed; add it again", .0.index())]
    UnknownWall(WallId),
    /// A fog's cell size is not a positive, finite number.
    #[error("the fog's cell size is {0}; it must be a positive number, such as 0.125")]
    BadCellSize(f32),
    /// The bytes are not a whole fog memory.
    #[error("the fog memory {0}; restore it from a backup, or delete it to start unexplored")]
    BadFog(&'static str),
    /// The fog memory was saved by a later release.
    #[error(
        "the fog memory has format version {0}, which is newer than this program; update Duskline"
    )]
    NewerFog(u32),
    /// The text is not a level.
    #[error(r#"not a level ({0}); expected UTF-8 JSON like {{"walls": [[[x, y], [x, y]]], "viewers": [[x, y]]}}"#)]
    BadLevel(String),
    /// The level was saved by a later release.
    #[error("the level has format version {0}, which is newer than this program; update Duskline")]
    NewerLevel(u64),
    /// A viewer of a level has a coordinate that is NaN, infinite or beyond [`MAX_COORDINATE`].
    #[error(
        "viewer {index} is at {point}; coordinates must be finite and within {MAX_COORDINATE:e} of zero"
    )]
    BadViewer {
        /// Its place in the level's list.
        index: usize,
        /// Where it stands.
        point: Vec2,
    },
    /// A file is larger than any that this crate reads, in bytes.
    #[error("the file is larger than the limit of {} MiB", .0 >> 20)]
    FileTooLarge(u64),
    /// The system could not read or write a file.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// One of the other errors, in a file.
    #[error("{}: {cause}", path.display())]
    InFile {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: Box<SightError>,
    },
}
