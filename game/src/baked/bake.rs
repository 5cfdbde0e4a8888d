//! One named bake.

use std::{path::Path, sync::Arc};

use duskline_baked::Baked;
use fyrox::{
    asset::{Resource, manager::ResourceManager, state::ResourceState},
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    scene::{graph::Graph, node::Node},
};

use super::BakeFile;
use crate::nodes::lineage;

/// One state of a level's lighting, such as "lights on" or "lights out".
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "5d0c6a52-93f1-4b0e-8a47-0b6f7f1e2a06")]
#[visit(optional)]
pub struct Bake {
    /// What scripts and the command line call it.
    pub name: String,
    /// Nodes, with their children, whose lights and glow are off while this bake is shown.
    pub off: Vec<Handle<Node>>,
    /// Multiplies the light of the scene's sky.
    #[reflect(min_value = 0.0, step = 0.1)]
    pub sky: f32,
    /// The result, once it is baked.
    pub file: Option<Resource<BakeFile>>,
    /// Where the file was written. A lost resource has no path, so this names it.
    #[reflect(read_only)]
    pub path: String,
    /// The lights that the file holds in full. They are not drawn while it is shown.
    #[reflect(read_only)]
    pub baked_lights: Vec<Handle<Node>>,
    /// What the editor needs to tell whether the file is out of date.
    #[reflect(hidden)]
    pub record: Record,
}

/// The scene that a bake was made from, in a form that rounding does not change.
#[derive(Clone, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub struct Record {
    /// A hash of the scene, with each [`Place`](super::Place) standing for an exact position.
    pub digest: u64,
    /// The keys of the lights and blockers. The file has those of other meshes.
    pub keys: Vec<u64>,
}

impl Bake {
    /// A bake, not yet made, with everything switched on.
    pub fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            off: Vec::new(),
            sky: 1.0,
            file: None,
            path: String::new(),
            baked_lights: Vec::new(),
            record: Record::default(),
        }
    }

    /// Switches off the lights and glow of these nodes and their children.
    pub fn with_off(self, nodes: impl IntoIterator<Item = Handle<Node>>) -> Self {
        let off = nodes.into_iter().collect();
        Self { off, ..self }
    }

    /// Sets the multiplier of the sky's light.
    pub fn with_sky(self, sky: f32) -> Self {
        Self { sky, ..self }
    }

    /// Whether `node` or one of its ancestors is in [`off`](Self::off).
    pub fn switches_off(&self, graph: &Graph, node: Handle<Node>) -> bool {
        !self.off.is_empty() && lineage(graph, node).any(|it| self.off.contains(&it))
    }

    /// The lightmaps and probes, if they are baked and loaded.
    pub fn baked(&self) -> Option<Arc<Baked>> {
        let state = self.file.as_ref()?.state();
        Some(state.data_ref()?.baked.clone())
    }

    /// Why the file did not load, in a sentence that names it.
    pub fn problem(&self) -> Option<String> {
        match &self.file.as_ref()?.header().state {
            ResourceState::LoadError { path, .. } if path.as_os_str().is_empty() => Some(format!(
                "Lightmap \"{}\" is missing. Restore it, or bake again.",
                self.path
            )),
            ResourceState::LoadError { error, .. } => Some(error.to_string()),
            _ => None,
        }
    }

    /// The file at the recorded path, if the UUID finds none. A file that was copied without its
    /// `.meta` gets a new UUID from the engine.
    pub(super) fn found_by_path(&self, resources: &ResourceManager) -> Option<Resource<BakeFile>> {
        let lost = self.file.as_ref().filter(|file| file.is_failed_to_load())?;
        let registry = resources.state().resource_registry.clone();
        let uuid = registry.lock().path_to_uuid(Path::new(&self.path))?;
        (uuid != lost.resource_uuid()).then(|| resources.try_request(&self.path))?
    }
}

impl Default for Bake {
    fn default() -> Self {
        Self::named("default")
    }
}
