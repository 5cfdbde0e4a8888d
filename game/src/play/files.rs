//! A game's files during a test: found from the project's folder, and never written.
//!
//! Cargo runs tests in the package's folder, while a Fyrox project keeps `data/` a level above,
//! and the engine rewrites its registry there at every start.

use fyrox::{
    asset::{
        io::{FsResourceIo, PathIter, ResourceIo, ResourceIoFuture, normalize_path},
        manager::ResourceManager,
        registry::ResourceRegistry,
    },
    core::{SafeLock, io::FileError},
};
use std::{
    ffi::OsStr,
    future::ready,
    path::{Path, PathBuf},
    sync::Arc,
};

pub(super) struct ProjectFiles {
    root: PathBuf,
}

impl ProjectFiles {
    pub(super) fn at(root: PathBuf) -> Self {
        let root = std::path::absolute(&root).unwrap_or(root);
        Self { root }
    }

    /// The project that `scene` is part of, or else the one round the working directory.
    pub(super) fn around(scene: Option<&Path>) -> Self {
        let here = std::env::current_dir().unwrap_or_default();
        let above_scene = scene.into_iter().flat_map(Path::ancestors);
        let mut data = above_scene.filter(|path| path.is_absolute() && path.ends_with("data"));
        let root = data.next().and_then(Path::parent);
        let root = root.or_else(|| here.ancestors().find(|path| path.join("data").is_dir()));
        Self::at(root.unwrap_or(&here).into())
    }

    pub(super) fn mount(self, resources: &ResourceManager) {
        let files = Arc::new(self);
        let mut state = resources.state();
        *state.resource_registry.safe_lock() = ResourceRegistry::new(files.clone());
        state.resource_io = files;
    }

    fn relative(&self, path: &Path) -> PathBuf {
        path.strip_prefix(&self.root).unwrap_or(path).into()
    }
}

type Pending<'a, T> = ResourceIoFuture<'a, Result<T, FileError>>;

impl ResourceIo for ProjectFiles {
    // The engine scans for resources only where it can write, so writes succeed and do nothing.
    fn can_write(&self) -> bool {
        true
    }

    fn can_read_directories(&self) -> bool {
        true
    }

    fn load_file<'a>(&'a self, path: &'a Path) -> Pending<'a, Vec<u8>> {
        Box::pin(async move { Ok(std::fs::read(self.root.join(path))?) })
    }

    fn write_file<'a>(&'a self, _: &'a Path, _: Vec<u8>) -> Pending<'a, ()> {
        Box::pin(ready(Ok(())))
    }

    fn write_file_sync(&self, _: &Path, _: &[u8]) -> Result<(), FileError> {
        Ok(())
    }

    fn create_dir_all_sync(&self, _: &Path) -> Result<(), FileError> {
        Ok(())
    }

    fn move_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Pending<'a, ()> {
        Box::pin(ready(Ok(())))
    }

    fn delete_file<'a>(&'a self, _: &'a Path) -> Pending<'a, ()> {
        Box::pin(ready(Ok(())))
    }

    fn delete_file_sync(&self, _: &Path) -> Result<(), FileError> {
        Ok(())
    }

    fn copy_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Pending<'a, ()> {
        Box::pin(ready(Ok(())))
    }

    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> Result<PathBuf, FileError> {
        match self.relative(path) {
            outside if outside.is_absolute() => Ok(outside),
            inside => normalize_path(inside),
        }
    }

    fn read_directory<'a>(&'a self, path: &'a Path) -> Pending<'a, PathIter> {
        Box::pin(async move {
            let entries = std::fs::read_dir(self.root.join(path))?.flatten();
            let paths: Vec<_> = entries.map(|entry| self.relative(&entry.path())).collect();
            Ok(Box::new(paths.into_iter()) as PathIter)
        })
    }

    fn walk_directory<'a>(&'a self, path: &'a Path, max_depth: usize) -> Pending<'a, PathIter> {
        Box::pin(async move {
            let folder = self.root.join(path);
            let found = FsResourceIo.walk_directory(&folder, max_depth).await?;
            let paths: Vec<_> = found.map(|path| self.relative(&path)).collect();
            Ok(Box::new(paths.into_iter()) as PathIter)
        })
    }

    fn is_valid_file_name(&self, name: &OsStr) -> bool {
        FsResourceIo.is_valid_file_name(name)
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.exists_sync(path)))
    }

    fn exists_sync(&self, path: &Path) -> bool {
        self.root.join(path).exists()
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.root.join(path).is_file()))
    }

    fn is_dir<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.root.join(path).is_dir()))
    }
}
