use std::any::TypeId;

use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};

use crate::layers::{LayerId, OnLayer};

/// Which nodes carry which scripts, and whether the shape of the graph has changed. The engine
/// tells of neither, so one pass over the nodes finds out for all the features.
#[derive(Default)]
pub struct Census {
    /// By the index of the handle.
    entries: Vec<Entry>,
    count: usize,
    revision: u64,
    arrivals: Vec<Handle<Node>>,
    holders: FxHashMap<TypeId, Vec<Handle<Node>>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Entry {
    handle: Handle<Node>,
    parent: Handle<Node>,
    is_enabled: bool,
    is_visible: bool,
    layer: Option<LayerId>,
    /// A hash of the scripts' types.
    scripts: u64,
}

impl Entry {
    fn of(handle: Handle<Node>, node: &Node) -> Self {
        let base: &fyrox::scene::base::Base = node;
        let (mut layer, mut scripts) = (None, 0);
        for script in base.scripts().map(|script| script.as_any_ref()) {
            match script.downcast_ref::<OnLayer>() {
                Some(script) => layer = layer.or(Some(*script.layer)),
                None => scripts = fyrox::fxhash::hash64(&(scripts, script.type_id())),
            }
        }
        Self {
            handle,
            parent: base.parent(),
            is_enabled: base.is_globally_enabled(),
            is_visible: base.global_visibility(),
            layer,
            scripts,
        }
    }
}

impl Census {
    /// The nodes with a script of type `S`, disabled ones too, in the order of their handles.
    pub fn holders<S: ScriptTrait>(&self) -> &[Handle<Node>] {
        self.holders
            .get(&TypeId::of::<S>())
            .map_or(&[], Vec::as_slice)
    }

    /// Changes when a node comes, goes, is linked elsewhere, is hidden or disabled, or gets another
    /// script or layer.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub(super) fn has_script(&self, script: TypeId) -> bool {
        self.holders
            .get(&script)
            .is_some_and(|holders| !holders.is_empty())
    }

    pub(super) fn take(&mut self, graph: &mut Graph) {
        self.entries.resize(
            (graph.capacity() as usize).max(self.entries.len()),
            Entry::default(),
        );
        self.arrivals.clear();
        let (mut count, mut has_changed) = (0, false);
        for (handle, node) in graph.pair_iter() {
            let (known, entry) = (
                &mut self.entries[handle.index() as usize],
                Entry::of(handle, node),
            );
            if *known != entry {
                self.arrivals
                    .extend((known.handle != handle).then_some(handle));
                (*known, has_changed) = (entry, true);
            }
            count += 1;
        }
        if std::mem::replace(&mut self.count, count) != count || has_changed {
            self.revision += 1;
            self.place_arrivals(graph);
            self.list_holders(graph);
        }
    }

    /// A new node would stand at the world's origin until the graph's next update.
    fn place_arrivals(&self, graph: &mut Graph) {
        for &handle in &self.arrivals {
            let parent = graph[handle].parent();
            if parent.is_none()
                || self
                    .arrivals
                    .binary_search_by_key(&parent.index(), |it| it.index())
                    .is_err()
            {
                graph.update_hierarchical_data_for_descendants(handle);
            }
        }
    }

    fn list_holders(&mut self, graph: &Graph) {
        self.holders.values_mut().for_each(Vec::clear);
        for entry in &mut self.entries {
            if !graph.is_valid_handle(entry.handle) {
                // Undo in the editor brings a node back under its old handle.
                *entry = Entry::default();
            } else if entry.scripts != 0 || entry.layer.is_some() {
                for script in graph[entry.handle].scripts() {
                    let holders = self
                        .holders
                        .entry(script.as_any_ref().type_id())
                        .or_default();
                    if holders.last() != Some(&entry.handle) {
                        holders.push(entry.handle);
                    }
                }
            }
        }
    }
}
