//! Replaces a file in one step. Every file that Duskline saves is written here.
//!
//! ```
//! let folder = tempfile::tempdir()?;
//! duskline_file::write_atomically(folder.path().join("notes.txt"), b"whole")?;
//! assert_eq!(std::fs::read(folder.path().join("notes.txt"))?, b"whole");
//! # Ok::<(), std::io::Error>(())
//! ```

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

/// Replaces the file at `path` with `bytes`. A failure, or a crash, leaves the old file whole.
/// The file keeps its permissions, and a link to it stays a link.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    let path = path.as_ref();
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("not a regular file; choose another name"));
    }
    // Opened by hand, because a temporary file's own permissions shut out other users.
    let create = |path: &Path| File::create_new(path);
    let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::{
        fs::{self, Permissions},
        os::unix::fs::{PermissionsExt, symlink},
    };

    use super::*;

    #[test]
    fn links_and_permissions_stay_and_nothing_is_left_over() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let mode = |name: &str| path(name).metadata().unwrap().permissions().mode() & 0o777;
        fs::write(path("plain"), "").unwrap();
        write_atomically(path("new"), b"first").unwrap();
        assert_eq!(mode("new"), mode("plain"));

        fs::set_permissions(path("new"), Permissions::from_mode(0o640)).unwrap();
        symlink("new", path("link")).unwrap();
        write_atomically(path("link"), b"second").unwrap();
        assert_eq!(fs::read(path("new")).unwrap(), b"second");
        assert!(path("link").is_symlink() && mode("new") == 0o640);

        fs::create_dir(path("folder")).unwrap();
        write_atomically(path("folder"), b"").unwrap_err();
        write_atomically(path("gone/file"), b"").unwrap_err();
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
    }
}
