//! What is known of a scene from frame to frame, so that a query need not walk it.
//!
//! A query gets only the scene, which has no room for a plugin's own data. So each directory is
//! also listed for the whole process, under its scene's root node.

use std::sync::{Arc, Weak};

use fyrox::{
    core::{parking_lot::Mutex, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::{Base, SceneNodeId},
        graph::Graph,
        node::Node,
    },
};

use super::{
    Lamp,
    boxes::{Bounds, Boxes},
    landmarks::Landmarks,
};
use crate::{convert::ToGlam, stage::Census};

static ALL: Mutex<Vec<(Identity, Weak<Mutex<Directory>>)>> = Mutex::new(Vec::new());

/// The address and the id of a root node. Its box stays put when the scene is moved.
type Identity = Option<(usize, SceneNodeId)>;

fn identity(graph: &Graph) -> Identity {
    let root: &Base = graph.try_get_node(graph.get_root()).ok()?;
    Some((std::ptr::from_ref(root).addr(), root.instance_id()))
}

/// Each part is brought up to date when it is first asked for, so an unused one costs nothing.
#[derive(Default)]
pub(super) struct Directory {
    scene: Identity,
    revision: u64,
    landmarks: Option<Arc<Landmarks>>,
    lights: Boxes,
    meshes: Boxes,
    lights_are_current: bool,
    meshes_are_current: bool,
}

impl Directory {
    /// The directory of a running scene, or else a new one.
    pub fn of(graph: &Graph) -> Arc<Mutex<Self>> {
        let (scene, all) = (identity(graph), ALL.lock());
        let mut listed = all.iter().rev().filter(|(of, _)| *of == scene);
        listed.find_map(|(_, it)| it.upgrade()).unwrap_or_default()
    }

    /// Lists a directory as the graph's, and forgets whatever may have changed since the last census.
    pub fn read_census(shared: &Arc<Mutex<Self>>, graph: &Graph, census: &Census) {
        let (scene, mut this) = (identity(graph), shared.lock());
        if std::mem::replace(&mut this.scene, scene) != scene {
            let (own, mut all) = (Arc::downgrade(shared), ALL.lock());
            all.retain(|(_, it)| it.strong_count() > 0 && !it.ptr_eq(&own));
            all.push((scene, own));
            this.landmarks = None;
        }
        if std::mem::replace(&mut this.revision, census.revision()) != census.revision() {
            this.landmarks = None;
        }
        // The engine does not tell what has moved.
        (this.lights_are_current, this.meshes_are_current) = (false, false);
    }

    pub fn landmarks(&mut self, graph: &Graph) -> Arc<Landmarks> {
        let find = || Arc::new(Landmarks::of(graph));
        self.landmarks.get_or_insert_with(find).clone()
    }

    /// The lights, by how far they reach.
    pub fn lights(&mut self, graph: &Graph) -> &Boxes {
        if !std::mem::replace(&mut self.lights_are_current, true) {
            let landmarks = self.landmarks(graph);
            let bounds = |light| light_bounds(graph, light);
            self.lights.follow(&landmarks.lights, bounds);
        }
        &self.lights
    }

    pub fn meshes(&mut self, graph: &Graph) -> &Boxes {
        if !std::mem::replace(&mut self.meshes_are_current, true) {
            let landmarks = self.landmarks(graph);
            let bounds = |mesh| mesh_bounds(graph, mesh);
            self.meshes.follow(&landmarks.meshes, bounds);
        }
        &self.meshes
    }
}

fn light_bounds(graph: &Graph, light: Handle<Node>) -> Bounds {
    let node = graph.try_get_node(light).ok()?;
    let (position, range) = (node.global_position().to_glam(), Lamp::range_of(node)?);
    Some([position - range, position + range])
}

fn mesh_bounds(graph: &Graph, mesh: Handle<Node>) -> Bounds {
    let bounds = graph.try_get_node(mesh).ok()?.world_bounding_box();
    Some([bounds.min.to_glam(), bounds.max.to_glam()])
}
