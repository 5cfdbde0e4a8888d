//! Keeps the parts that a wall no longer needs, for when an undo brings them back.

use fyrox::{
    core::pool::Handle,
    scene::{
        graph::{Graph, SubGraph},
        node::Node,
    },
};
use std::collections::HashMap;

/// Parts taken out of a graph with their handles reserved. The editor's older commands hold
/// those handles, and panic on a node that was built anew under another.
#[derive(Default)]
pub(super) struct Shelf(HashMap<Handle<Node>, Vec<SubGraph>>);

impl Shelf {
    pub fn stow(&mut self, graph: &mut Graph, part: Handle<Node>) {
        let part = graph.take_reserve_sub_graph(part);
        self.0.entry(part.parent).or_default().push(part);
    }

    /// Puts back the part with this tag that was last taken from `parent`.
    pub fn fetch(
        &mut self,
        graph: &mut Graph,
        parent: Handle<Node>,
        tag: &str,
    ) -> Option<Handle<Node>> {
        let parts = self.0.get_mut(&parent)?;
        let index = parts.iter().rposition(|part| part.root.1.tag() == tag)?;
        Some(graph.put_sub_graph_back(parts.remove(index)))
    }

    pub fn tags(&self, parent: Handle<Node>) -> impl Iterator<Item = &str> {
        self.0
            .get(&parent)
            .into_iter()
            .flatten()
            .map(|part| part.root.1.tag())
    }

    /// Destroys every part and frees its handles.
    pub fn clear(&mut self, graph: &mut Graph) {
        for part in self.0.drain().flat_map(|(_, parts)| parts) {
            graph.forget_sub_graph(part);
        }
    }
}

impl Drop for Shelf {
    fn drop(&mut self) {
        // A pool ticket panics when dropped, and a closed scene is gone before anyone is told.
        for part in self.0.drain().flat_map(|(_, parts)| parts) {
            for (ticket, _) in part.descendants.into_iter().chain([part.root]) {
                std::mem::forget(ticket);
            }
        }
    }
}
