use std::any::{Any, TypeId};

use fyrox::{
    core::{arrayvec::ArrayVec, pool::Handle},
    fxhash::{FxHashMap, hash64},
    graph::SceneGraph,
    scene::{
        base::Base,
        graph::Graph,
        node::{Node, NodeAsAny, NodeTrait},
    },
    script::ScriptTrait,
};

use crate::layers::{LayerId, OnLayer};

/// Nodes are read in batches, a field at a time, so that their cache misses overlap.
const BATCH: usize = 64;

/// Which nodes are of which type and carry which scripts, and whether the shape of the graph has
/// changed. The engine tells of none of it, so one pass over the nodes finds out for all features.
#[derive(Default)]
pub struct Census {
    /// By the index of the handle.
    entries: Vec<Entry>,
    types: Vec<TypeId>,
    count: usize,
    revision: u64,
    arrivals: Vec<Handle<Node>>,
    /// By the type of a node, or of a script.
    lists: FxHashMap<TypeId, Vec<Handle<Node>>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Entry {
    handle: Handle<Node>,
    parent: Handle<Node>,
    is_enabled: bool,
    is_visible: bool,
    layer: Option<LayerId>,
    /// A hash of the other scripts' types.
    scripts: u64,
}

impl Census {
    /// The nodes with a script of type `S`, disabled ones too, in the order of their handles.
    pub fn holders<S: ScriptTrait>(&self) -> &[Handle<Node>] {
        self.list(TypeId::of::<S>())
    }

    /// The enabled nodes of type `N`.
    pub fn nodes<N: NodeTrait>(&self) -> impl Iterator<Item = Handle<Node>> {
        self.list(TypeId::of::<N>())
            .iter()
            .copied()
            .filter(|node| self.entry(*node).is_enabled)
    }

    /// `node`, then each node above it.
    pub fn lineage(&self, node: Handle<Node>) -> impl Iterator<Item = Handle<Node>> {
        std::iter::successors(Some(node), |it| Some(self.entry(*it).parent))
            .take_while(|it| it.is_some())
    }

    /// The same as [`layer_of`](crate::layers::layer_of), without a look at any node.
    pub fn layer_of(&self, node: Handle<Node>) -> LayerId {
        self.lineage(node)
            .find_map(|it| self.entry(it).layer)
            .unwrap_or_default()
    }

    /// Changes when a node comes, goes, is linked elsewhere, is hidden or disabled, or gets another
    /// script or layer.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub(super) fn list(&self, of: TypeId) -> &[Handle<Node>] {
        self.lists.get(&of).map_or(&[], Vec::as_slice)
    }

    fn entry(&self, node: Handle<Node>) -> Entry {
        let entry = self
            .entries
            .get(node.index() as usize)
            .filter(|it| it.handle == node);
        entry.copied().unwrap_or_default()
    }

    pub(super) fn take(&mut self, graph: &mut Graph) {
        let capacity = (graph.capacity() as usize).max(self.entries.len());
        self.entries.resize(capacity, Entry::default());
        self.types.resize(capacity, TypeId::of::<()>());
        self.arrivals.clear();
        let (count, has_changed) = self.read_nodes(graph);
        if std::mem::replace(&mut self.count, count) != count || has_changed {
            self.revision += 1;
            self.place_arrivals(graph);
            self.make_lists(graph);
        }
    }

    /// Returns the number of nodes, and whether any differs from its entry.
    fn read_nodes(&mut self, graph: &Graph) -> (usize, bool) {
        let (mut count, mut has_changed) = (0, false);
        let mut nodes = graph
            .pair_iter()
            .map(|(handle, node)| (handle, node as &Base));
        loop {
            let batch: ArrayVec<_, BATCH> = nodes.by_ref().take(BATCH).collect();
            let mut entries = ArrayVec::<_, BATCH>::new();
            entries.extend(batch.iter().map(|&(handle, node)| Entry {
                handle,
                parent: node.parent(),
                is_enabled: node.is_globally_enabled(),
                is_visible: node.global_visibility(),
                layer: None,
                scripts: node.script_count() as u64,
            }));
            let firsts: ArrayVec<_, BATCH> = batch
                .iter()
                .map(|(_, node)| node.script(0).map(|it| &**it))
                .collect();
            // Most scripts are layer scripts, and alone on their nodes.
            let layers: ArrayVec<Option<&OnLayer>, BATCH> = firsts
                .iter()
                .map(|first| (*first)?.as_any_ref().downcast_ref())
                .collect();
            for (entry, script) in entries.iter_mut().zip(layers) {
                entry.layer = script.map(|it| *it.layer);
            }
            for ((_, node), entry) in batch.iter().zip(&mut entries) {
                let count = std::mem::take(&mut entry.scripts) as usize;
                for index in usize::from(entry.layer.is_some())..count {
                    node.script(index)
                        .into_iter()
                        .for_each(|it| entry.add_script(it.as_any_ref()));
                }
                let known = &mut self.entries[entry.handle.index() as usize];
                if known != entry {
                    self.arrivals
                        .extend((known.handle != entry.handle).then_some(entry.handle));
                    (*known, has_changed) = (*entry, true);
                }
            }
            count += batch.len();
            if !batch.is_full() {
                return (count, has_changed);
            }
        }
    }

    fn place_arrivals(&mut self, graph: &mut Graph) {
        for &handle in &self.arrivals {
            self.types[handle.index() as usize] = NodeAsAny::as_any(&*graph[handle]).type_id();
            // A new node would stand at the world's origin until the graph's next update.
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
        for &handle in &self.arrivals {
            self.entries[handle.index() as usize].is_enabled = graph[handle].is_globally_enabled();
        }
    }

    fn make_lists(&mut self, graph: &Graph) {
        self.lists.values_mut().for_each(Vec::clear);
        for (entry, node_type) in self.entries.iter_mut().zip(&self.types) {
            let handle = entry.handle;
            if !graph.is_valid_handle(handle) {
                // Undo in the editor brings a node back under its old handle.
                *entry = Entry::default();
                continue;
            }
            let mut add = |of: TypeId| {
                let list = self.lists.entry(of).or_default();
                list.extend((list.last() != Some(&handle)).then_some(handle));
            };
            add(*node_type);
            if entry.scripts != 0 {
                graph[handle]
                    .scripts()
                    .for_each(|script| add(script.as_any_ref().type_id()));
            } else if entry.layer.is_some() {
                add(TypeId::of::<OnLayer>());
            }
        }
    }
}

impl Entry {
    fn add_script(&mut self, script: &dyn Any) {
        match script.downcast_ref::<OnLayer>() {
            Some(script) => self.layer = self.layer.or(Some(*script.layer)),
            None => self.scripts = hash64(&(self.scripts, script.type_id())),
        }
    }
}
