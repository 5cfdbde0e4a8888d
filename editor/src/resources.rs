//! Files that the editor adds to the project's data folder.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use duskline_file::write_atomically;
use fyrox::{asset::manager::ResourceManager, core::Uuid};
use xxhash_rust::xxh3::xxh3_64;

/// The folder that the engine scans for resources, and that an export ships.
pub(crate) fn data_folder(resources: &ResourceManager) -> PathBuf {
    let registry = resources.state().resource_registry.clone();
    let folder = registry.lock().directory().map(Path::to_owned);
    folder.unwrap_or_default()
}

/// Writes a file in the data folder with its `.meta`, and gives the UUID that scenes know it by.
pub(crate) fn write_resource(
    resources: &ResourceManager,
    path: &Path,
    uuid: Uuid,
    bytes: &[u8],
) -> io::Result<Uuid> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let registry = resources.state().resource_registry.clone();
    let uuid = registry.lock().path_to_uuid(path).unwrap_or(uuid);
    // The `.meta` goes first, or the editor's file watcher would give the file a random UUID.
    let registered = registry.lock().modify().write_metadata(uuid, path.into());
    registered.map_err(|error| io::Error::other(error.to_string()))?;
    write_atomically(path, bytes)?;
    Ok(uuid)
}

/// Text that is safe in a file's name on every system.
pub(crate) fn slug(text: &str) -> String {
    let safe = |c: char| if c.is_alphanumeric() { c } else { '-' };
    text.to_lowercase().chars().take(40).map(safe).collect()
}

/// A path in a `folder` of the data folder, and a UUID, which both follow from the file's contents.
pub(crate) fn name_by_contents(
    resources: &ResourceManager,
    folder: &str,
    (stem, extension): (&str, &str),
    bytes: &[u8],
) -> (PathBuf, Uuid) {
    let hash = xxh3_64(bytes);
    let name = format!("{stem}-{:08x}.{extension}", hash as u32);
    let uuid = Uuid::from_u64_pair(hash, xxh3_64(name.as_bytes()));
    (data_folder(resources).join(folder).join(name), uuid)
}
