//! Writes demo levels, and the files that they use, into data/.

use crate::{Result, demos::Demo};
use fyrox::{
    asset::{Resource, TypedResourceData, manager::ResourceManager},
    core::{futures::executor::block_on, log::Log, pool::Handle, visitor::Visitor},
    engine::executor::Executor,
    resource::{model::ModelResource, texture::TextureResource},
    scene::{Scene, graph::Graph, node::Node, sound::SoundBufferResource},
};
use image::{ImageFormat, RgbaImage};
use std::{fs, io::Cursor, path::Path};

/// The project's files, for a demo that is being built.
pub struct Assets {
    pub resources: ResourceManager,
}

impl Assets {
    /// Writes data/textures/`name`.png.
    pub fn texture(&self, name: &str, picture: &RgbaImage) -> Result<TextureResource> {
        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, ImageFormat::Png)?;
        let path = format!("data/textures/{name}.png");
        self.write(&path, png.get_ref())?;
        self.load(&path)
    }

    /// Writes data/sounds/`name`.wav.
    pub fn sound(&self, name: &str, wav: &[u8]) -> Result<SoundBufferResource> {
        let path = format!("data/sounds/{name}.wav");
        self.write(&path, wav)?;
        self.load(&path)
    }

    /// Writes data/prefabs/`name`.rgs, whose root is the node that `build` returns.
    pub fn prefab(
        &self,
        name: &str,
        build: impl FnOnce(&mut Graph) -> Handle<Node>,
    ) -> Result<ModelResource> {
        let mut scene = Scene::new();
        let root = build(&mut scene.graph);
        scene.graph = Graph::from_hierarchy(root, &scene.graph);
        let path = format!("data/prefabs/{name}.rgs");
        self.write_scene(&path, scene)?;
        self.load(&path)
    }

    fn write_scene(&self, path: &str, mut scene: Scene) -> Result<()> {
        let mut visitor = Visitor::new();
        scene.save("Scene", &mut visitor)?;
        self.write(path, visitor.save_ascii_to_string().as_bytes())
    }

    /// Writes any other file.
    pub fn write(&self, path: &str, bytes: &[u8]) -> Result<()> {
        fs::create_dir_all(Path::new(path).parent().unwrap_or(Path::new(".")))
            .and_then(|()| duskline_file::write_atomically(path, bytes))
            .map_err(|error| format!("{path} cannot be written: {error}"))?;
        // Only a scan gives a new file the .meta that fixes its UUID, by which scenes know it.
        self.resources.update_or_load_registry();
        Ok(())
    }

    fn load<T: TypedResourceData>(&self, path: &str) -> Result<Resource<T>> {
        let loaded = block_on(self.resources.request(path));
        Ok(loaded.map_err(|error| format!("{path} cannot be read back: {error}"))?)
    }
}

pub fn rebuild(demo: &Demo) -> Result<()> {
    if !Path::new("executor/Cargo.toml").exists() {
        return Err("Run --rebuild from the root of the repository.".into());
    }
    // The engine would warn of each new file that it has no .meta yet.
    Log::set_log_info(false);
    Log::set_log_warning(false);
    let mut engine = Executor::new(None);
    engine.add_plugin(duskline::Duskline::default());
    let assets = Assets {
        resources: engine.resource_manager.clone(),
    };
    assets.resources.update_or_load_registry();
    assets.write_scene(&demo.path(), (demo.build)(&assets)?)?;
    println!("Wrote {}", demo.path());
    Ok(())
}
