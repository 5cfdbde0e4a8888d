//! Bake files on disk.
//!
//! A file is named after its contents and never overwritten with other light, so saving the scene
//! is the one step that moves a level from its old bake to its new one.

use std::{
    fs, io,
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use duskline::baked::{Bake, BakeFile};
use duskline_baked::Baked;
use duskline_file::write_atomically;
use fyrox::{
    asset::{Resource, manager::ResourceManager, state::ResourceState, untyped::ResourceKind},
    core::{Uuid, append_extension, log::Log},
};

use super::Error;
pub(crate) use xxhash_rust::xxh3::xxh3_64 as hash_of;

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

/// Writes `baked` as the file of `bake`, for the scene at `scene` (`None` while it is unsaved).
pub(super) fn write(
    resources: &ResourceManager,
    scene: Option<&Path>,
    bake: &mut Bake,
    baked: Baked,
) -> Result<(), Error> {
    let bytes = baked.to_bytes();
    let hash = hash_of(&bytes);
    let level = scene.and_then(Path::file_stem).map(|s| s.to_string_lossy());
    let name = format!(
        "{}-{}-{:08x}.{}",
        slug(level.as_deref().unwrap_or("untitled")),
        slug(&bake.name),
        hash as u32,
        BakeFile::EXTENSION
    );
    let uuid = Uuid::from_u64_pair(hash, hash_of(name.as_bytes()));
    let path = data_folder(resources).join("bakes").join(name);
    let uuid = write_resource(resources, &path, uuid, &bytes)
        .map_err(|error| Error::Unwritable(path.clone(), error))?;

    let data = BakeFile {
        baked: Arc::new(baked),
    };
    let mut file = Resource::new_ok(uuid, ResourceKind::External, data.clone());
    resources.add_resource(&mut file);
    // The manager may hand back the same bake from earlier, which failed to load.
    file.header().state = ResourceState::new_ok(data);
    bake.file = Some(file);
    bake.path = path.to_string_lossy().replace('\\', "/");
    Ok(())
}

/// Where a bake's file is, and the UUID that scenes know it by.
pub(super) fn file_of(resources: &ResourceManager, bake: &Bake) -> Option<(PathBuf, Uuid)> {
    let file = bake.file.as_ref().filter(|it| it.kind().is_external())?;
    let path = resources
        .resource_path(file)
        .unwrap_or(bake.path.clone().into());
    // The recorded path is only text in a scene file, and it decides what is written and deleted.
    let is_plain = path
        .components()
        .all(|it| matches!(it, Component::Normal(_)));
    let is_bake = path.extension().is_some_and(|it| it == BakeFile::EXTENSION);
    (is_plain && is_bake).then(|| (path, file.resource_uuid()))
}

/// Writes a loaded bake's file again if it is gone, as it is after an undo to a swept bake.
pub(super) fn restore(resources: &ResourceManager, bake: &Bake) -> Result<(), Error> {
    match (file_of(resources, bake), bake.baked()) {
        (Some((path, uuid)), Some(baked)) if !path.exists() => {
            let written = write_resource(resources, &path, uuid, &baked.to_bytes());
            written.map(drop).map_err(|e| Error::Unwritable(path, e))
        }
        _ => Ok(()),
    }
}

/// Deletes those of `files` that no saved scene uses any more. It looks at the scenes in the data
/// folder, and beside each of `scenes`.
pub(super) fn sweep(
    resources: &ResourceManager,
    files: impl IntoIterator<Item = (PathBuf, Uuid)>,
    scenes: &[PathBuf],
) {
    let mut unused: Vec<_> = files
        .into_iter()
        .filter(|(path, _)| path.exists())
        .collect();
    if unused.is_empty() {
        return;
    }
    let mut saved = Vec::new();
    let beside = scenes.iter().filter_map(|scene| scene.parent());
    let listed = beside
        .map(|folder| (Path::new(".").join(folder), false))
        .chain([(data_folder(resources), true)])
        .filter(|(folder, _)| folder.is_dir())
        .try_for_each(|(folder, deep)| list_scenes(&folder, deep, &mut saved));
    saved.sort();
    saved.dedup();
    let read = saved.iter().try_for_each(|scene| {
        let bytes = fs::read(scene)?;
        unused.retain(|(_, uuid)| !mentions(&bytes, *uuid));
        Ok(())
    });
    // A scene that could not be read may use any of them.
    if listed.and(read).is_ok() {
        for (path, _) in unused {
            Log::verify(fs::remove_file(&path));
            fs::remove_file(append_extension(&path, "meta")).ok();
        }
    }
}

/// Whether a scene file, as text or binary, refers to a resource.
fn mentions(scene: &[u8], uuid: Uuid) -> bool {
    let holds = |needle: &[u8]| memchr::memmem::find(scene, needle).is_some();
    holds(uuid.to_string().as_bytes()) || holds(uuid.as_bytes())
}

fn list_scenes(folder: &Path, deep: bool, scenes: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path
            .extension()
            .is_some_and(|e| e.eq_ignore_ascii_case("rgs"))
        {
            scenes.push(path.canonicalize()?);
        } else if deep && path.is_dir() {
            list_scenes(&path, deep, scenes)?;
        }
    }
    Ok(())
}
