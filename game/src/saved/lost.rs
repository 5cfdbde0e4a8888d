//! The name of a file that is gone. A scene knows its prefabs only by UUID.

use fyrox::{
    asset::{
        io::ResourceIo,
        manager::ResourceManager,
        metadata::ResourceMetadata,
        registry::{RegistryContainer, RegistryContainerExt},
    },
    core::{SafeLock, futures::executor::block_on, uuid::Uuid},
};
use std::path::{Path, PathBuf};

/// The registry that the last run left. The engine writes it anew as it starts, where it can.
pub(super) fn last_registry(resources: &ResourceManager) -> RegistryContainer {
    let (path, files) = (registry_path(resources), resources.resource_io());
    let read = || block_on(RegistryContainer::load_from_file(&path, &*files)).ok();
    files.can_write().then(read).flatten().unwrap_or_default()
}

/// Says that the file with this UUID is missing, by its `last_name` or else by the name of a
/// `.meta` file that was left behind.
pub(super) async fn describe(
    uuid: Uuid,
    last_name: Option<PathBuf>,
    resources: &ResourceManager,
) -> String {
    let registry = registry_path(resources);
    let data = registry.parent().unwrap_or(Path::new(""));
    let name = match last_name {
        Some(name) => Some(name),
        None => name_of_meta_file(uuid, data, &*resources.resource_io()).await,
    };
    match name {
        Some(name) => format!(
            "A scene uses \"{}\", which is missing or has lost its .meta file. Restore both.",
            name.display()
        ),
        None => format!(
            "A scene uses a file that is missing along with its .meta file, so its name is \
             unknown. Restore both: the .meta file holds {uuid}."
        ),
    }
}

async fn name_of_meta_file(uuid: Uuid, data: &Path, files: &dyn ResourceIo) -> Option<PathBuf> {
    for path in files.walk_directory(data, usize::MAX).await.ok()? {
        if path.extension() == Some(ResourceMetadata::EXTENSION.as_ref())
            && let Ok(meta) = ResourceMetadata::load_from_file_async(&path, files).await
            && meta.resource_id == uuid
        {
            return Some(path.with_extension(""));
        }
    }
    None
}

fn registry_path(resources: &ResourceManager) -> PathBuf {
    let registry = resources.state().resource_registry.clone();
    registry.safe_lock().path().to_owned()
}
