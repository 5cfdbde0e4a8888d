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

use fyrox::{
    asset::{Resource, manager::ResourceManager, state::ResourceState, untyped::ResourceKind},
    core::{Uuid, append_extension, log::Log},
};

use super::Error;
use crate::resources::{data_folder, name_by_contents, slug, write_resource};

/// Writes `baked` as the file of `bake`, for the scene at `scene` (`None` while it is unsaved).
pub(super) fn write(
    resources: &ResourceManager,
    scene: Option<&Path>,
    bake: &mut Bake,
    baked: Baked,
) -> Result<(), Error> {
    let bytes = baked.to_bytes();

    let level = scene.and_then(Path::file_stem).map(|s| s.to_string_lossy());
    let level = slug(level.as_deref().unwrap_or("untitled"));
    let stem = format!("{level}-{}", slug(&bake.name));
    let (path, uuid) = name_by_contents(resources, "bakes", (&stem, BakeFile::EXTENSION), &bytes);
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
