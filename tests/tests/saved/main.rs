//! Work saved by earlier releases, kept in tests/saved, which must open whole for ever.
//! Those files are never regenerated: tests/examples/save_work.rs adds a folder for a new version.

mod damaged;
mod intact;

use std::path::{Path, PathBuf};

fn version_1() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("saved/v1")
}
