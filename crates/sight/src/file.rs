//! Reading and writing whole files, with errors that name them.

use crate::SightError;
use std::{
    fs::File,
    io::{Read, Write},
    path::Path,
};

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

/// Replaces the file at `path` with `bytes`. A failure, or a crash, leaves the old file whole.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), SightError> {
    named(path.as_ref(), || {
        // Follow a link, so that its target is replaced and the link is kept.
        let path = path
            .as_ref()
            .canonicalize()
            .or_else(|_| std::path::absolute(&path))?;
        let old = path.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(std::io::Error::other("not a regular file; choose another name").into());
        }
        // Unlike tempfile's own files, these get the usual permissions.
        let create = |path: &Path| File::create_new(path);
        let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(&path).map_err(|failure| failure.error)?;
        Ok(())
    })
}
