//! The bake file: a header, then the zlib stream of what `encoding` writes.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use duskline_file::write_atomically;

use crate::{Baked, encoding};

/// The version of the files that this release writes. It reads every version up to this one.
pub const FORMAT_VERSION: u32 = 1;

const MAGIC: &[u8; 8] = b"DUSKBAKE";
/// More than the largest bake within the baker's limits.
const MAX_UNPACKED_BYTES: u32 = 1 << 31;

/// A bake file that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("Lightmap \"{}\" {problem}", path.display())]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub problem: Problem,
}

/// What is wrong with a bake file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The system could not read it.
    #[error("cannot be read: {0}. Restore the file, or bake again.")]
    Unreadable(io::Error),
    /// The system could not write it.
    #[error("cannot be written: {0}.")]
    Unwritable(io::Error),
    /// It is some other kind of file.
    #[error("is not a Duskline bake. Bake again.")]
    NotABake,
    /// A later release wrote it.
    #[error(
        "has format version {0}, and this release reads up to {FORMAT_VERSION}. Update Duskline, or bake again."
    )]
    Newer(u32),
    /// It is cut short, or its contents do not add up.
    #[error("is truncated or damaged. Restore the file, or bake again.")]
    Damaged,
}

impl Problem {
    fn at(self, path: &Path) -> FileError {
        FileError {
            path: path.to_owned(),
            problem: self,
        }
    }
}

impl Baked {
    /// Reads a bake file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let bytes = fs::read(path).map_err(|error| Problem::Unreadable(error).at(path))?;
        Self::from_bytes(&bytes, path)
    }

    /// Writes a bake file. If that fails or is interrupted, the earlier file stays as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let path = path.as_ref();
        write_atomically(path, &self.to_bytes()).map_err(|e| Problem::Unwritable(e).at(path))
    }

    /// Reads the contents of a bake file. `path` only names it in errors.
    pub fn from_bytes(bytes: &[u8], path: impl AsRef<Path>) -> Result<Self, FileError> {
        unpack(bytes).map_err(|problem| problem.at(path.as_ref()))
    }

    /// The contents of the file that [`save`](Self::save) writes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = encoding::encode(self);
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(&body, 2);
        let length = body.len() as u32;
        [
            MAGIC,
            &FORMAT_VERSION.to_le_bytes()[..],
            &length.to_le_bytes(),
            &packed,
        ]
        .concat()
    }
}

fn unpack(bytes: &[u8]) -> Result<Baked, Problem> {
    if !bytes.starts_with(MAGIC) && !MAGIC.starts_with(bytes) {
        return Err(Problem::NotABake);
    }
    let word = |at: usize| match bytes.get(at..).and_then(<[u8]>::first_chunk) {
        Some(word) => Ok(u32::from_le_bytes(*word)),
        None => Err(Problem::Damaged),
    };
    if word(8)? > FORMAT_VERSION {
        return Err(Problem::Newer(word(8)?));
    }
    if word(12)? > MAX_UNPACKED_BYTES {
        return Err(Problem::Damaged);
    }
    // The buffer grows with the data that is really there, so a false length allocates nothing.
    let length = word(12)? as usize;
    miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&bytes[16..], length)
        .ok()
        .filter(|body| body.len() == length)
        .and_then(|body| encoding::decode(&body))
        .ok_or(Problem::Damaged)
}
