//! Reading and writing whole files, with errors that name them.

use crate::SightError;
use std::{fs::File, io::Read, path::Path};

pub(crate) fn named<T>(
    path: &Path,
    work: impl FnOnce() -> Result<T, SightError>,
) -> Result<T, SightError> {
    work().map_err(|cause| SightError::InFile {
        path: path.into(),
        cause: cause.into(),
    })
}

pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>, SightError> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    // A pipe has no length to ask for, so the read is bounded too.
    if file.metadata()?.len() > limit
        || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit
    {
        return Err(SightError::FileTooLarge(limit));
    }
    Ok(bytes)
}

pub(crate) fn write(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), SightError> {
    let path = path.as_ref();
    named(path, || Ok(duskline_file::write_atomically(path, bytes)?))
}
