//! Copies of folders, for tests that change them.

use std::{fs, path::Path};

/// Copies a file, or a folder with all that is in it.
pub fn copy_tree(from: &Path, to: &Path) {
    if from.is_dir() {
        for entry in from.read_dir().unwrap().map(Result::unwrap) {
            copy_tree(&entry.path(), &to.join(entry.file_name()));
        }
    } else {
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::copy(from, to).unwrap();
    }
}
