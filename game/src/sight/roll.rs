use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
};

use super::{FollowOwner, LightCaster, SecondCamera, SightView};
use crate::layers::{Layers, OnLayer};

/// The nodes of a scene that carry sight's scripts.
#[derive(Default)]
pub(super) struct Roll {
    /// Disabled ones too.
    pub casters: Vec<Handle<Node>>,
    pub cameras: Vec<Handle<Node>>,
    pub view: Option<Handle<Node>>,
    pub layers: Option<Handle<Node>>,
    pub second_camera: Option<Handle<Node>>,
    /// Each node with a `FollowOwner`, and its owner.
    pub followers: Vec<(Handle<Node>, Handle<Node>)>,
    has_layered_nodes: bool,
    /// The handle last met at each index, to tell new nodes.
    known: Vec<Handle<Node>>,
    arrivals: Vec<Handle<Node>>,
}

impl Roll {
    /// Finds the scripts, and returns whether sight has anything to do.
    pub(super) fn call(&mut self, graph: &mut Graph) -> bool {
        self.casters.clear();
        self.followers.clear();
        for gone in self
            .cameras
            .extract_if(.., |camera| !graph.is_valid_handle(*camera))
        {
            // Undo in the editor brings a node back under its old handle.
            self.known[gone.index() as usize] = Handle::NONE;
        }
        (
            self.view,
            self.layers,
            self.second_camera,
            self.has_layered_nodes,
        ) = (None, None, None, false);
        self.known.resize(graph.capacity() as usize, Handle::NONE);
        self.arrivals.clear();
        for (handle, node) in graph.pair_iter() {
            if std::mem::replace(&mut self.known[handle.index() as usize], handle) != handle {
                self.arrivals.push(handle);
                self.cameras.extend(node.cast::<Camera>().map(|_| handle));
            }
            for script in node.scripts() {
                let script = script.as_any_ref();
                if script.is::<OnLayer>() {
                    self.has_layered_nodes = true;
                } else if script.is::<LightCaster>() && self.casters.last() != Some(&handle) {
                    self.casters.push(handle);
                } else if script.is::<SightView>() {
                    self.view.get_or_insert(handle);
                } else if script.is::<Layers>() {
                    self.layers.get_or_insert(handle);
                } else if script.is::<SecondCamera>() && node.is_globally_enabled() {
                    self.second_camera.get_or_insert(handle);
                } else if let Some(follower) = script.downcast_ref::<FollowOwner>() {
                    self.followers.push((handle, follower.owner_of(node)));
                }
            }
        }

        let is_used = self.has_layered_nodes
            || !self.casters.is_empty()
            || self.view.is_some()
            || !self.followers.is_empty();
        if is_used {
            // A new node stands at the world's origin until the graph's next update.
            for &handle in &self.arrivals {
                let parent = graph[handle].parent().index();
                let is_topmost = handle == graph.get_root()
                    || self
                        .arrivals
                        .binary_search_by_key(&parent, |it| it.index())
                        .is_err();
                if is_topmost {
                    graph.update_hierarchical_data_for_descendants(handle);
                }
            }
        }
        is_used
    }
}
