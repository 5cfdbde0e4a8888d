//! Work saved by earlier releases, kept in tests/saved, which must open whole for ever, and
//! work that is damaged or too large, which must be refused.
//! Those files are never regenerated: tests/examples/save_work.rs adds a folder for a new version.

mod damaged;
mod intact;
mod limits;
mod version;

use std::path::{Path, PathBuf};

fn saved(version: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("saved/v{version}"))
}

fn version_1() -> PathBuf {
    saved(1)
}
