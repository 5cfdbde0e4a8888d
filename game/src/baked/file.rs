//! A bake file as a Fyrox resource. Scenes refer to it by UUID, so either can be moved.

use std::{
    error::Error,
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use duskline_baked::Baked;
use fyrox::{
    asset::{
        ResourceData,
        io::ResourceIo,
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        state::LoadError,
    },
    core::{
        reflect::prelude::*, type_traits::prelude::*, visitor::BinaryBlob, visitor::prelude::*,
    },
};

/// The lightmaps and probes of one bake.
#[derive(Clone, Default, Reflect, TypeUuidProvider)]
#[type_uuid(id = "5d0c6a52-93f1-4b0e-8a47-0b6f7f1e2a05")]
pub struct BakeFile {
    /// What the file holds.
    #[reflect(hidden)]
    pub baked: Arc<Baked>,
}

impl BakeFile {
    /// The ending of a bake file's name.
    pub const EXTENSION: &str = "bake";

    pub(super) fn register(resources: &ResourceManager) {
        let state = resources.state();
        // A hot-reloaded plugin registers again, and a second `add` panics.
        let uuid = <Self as TypeUuidProvider>::type_uuid();
        state.constructors_container.remove(uuid);
        state.constructors_container.add::<Self>();
        state.add_loader(Loader);
    }
}

impl fmt::Debug for BakeFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BakeFile({:?})", self.baked.pages)
    }
}

/// Only a bake that was never given a file is stored inside its scene.
impl Visit for BakeFile {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let reading = visitor.is_reading();
        let mut bytes = match reading {
            true => Vec::new(),
            false => self.baked.to_bytes(),
        };
        BinaryBlob { vec: &mut bytes }.visit(name, visitor)?;
        if reading {
            let baked = Baked::from_bytes(&bytes, "inside the scene");
            self.baked = Arc::new(baked.map_err(|error| VisitError::User(error.to_string()))?);
        }
        Ok(())
    }
}

impl ResourceData for BakeFile {
    fn type_uuid(&self) -> Uuid {
        <Self as TypeUuidProvider>::type_uuid()
    }

    fn save(&mut self, path: &Path) -> Result<(), Box<dyn Error>> {
        Ok(self.baked.save(path)?)
    }

    fn can_be_saved(&self) -> bool {
        true
    }

    fn try_clone_box(&self) -> Option<Box<dyn ResourceData>> {
        Some(Box::new(self.clone()))
    }
}

struct Loader;

impl ResourceLoader for Loader {
    fn extensions(&self) -> &[&str] {
        &[BakeFile::EXTENSION]
    }

    fn data_type_uuid(&self) -> Uuid {
        <BakeFile as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(async move {
            let bytes = io.load_file(&path).await.map_err(|error| {
                LoadError::new(format!(
                    "Lightmap \"{}\" cannot be read: {error}.",
                    path.display()
                ))
            })?;
            let baked = Baked::from_bytes(&bytes, &path);
            let baked = Arc::new(baked.map_err(|error| LoadError::new(error.to_string()))?);
            Ok(LoaderPayload::new(BakeFile { baked }))
        })
    }
}
