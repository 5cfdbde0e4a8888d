//! Turns what casters see into `Seen` and `Lost` messages.

use fyrox::{
    core::pool::Handle, fxhash::FxHashMap, scene::node::Node, script::ScriptMessageSender,
};

use super::{Lost, Seen, sighting::Sighting};

#[derive(Default)]
pub(super) struct Reports {
    /// What scripts have been told that each caster sees.
    reported: FxHashMap<Handle<Node>, Vec<Handle<Node>>>,
}

impl Reports {
    /// Tells scripts how each caster's sight differs from what they were last told.
    pub(super) fn send(&mut self, sightings: &[Box<Sighting>], messages: &ScriptMessageSender) {
        let has = |nodes: &[Handle<Node>], node: Handle<Node>| {
            nodes
                .binary_search_by_key(&node.index(), |it| it.index())
                .is_ok_and(|at| nodes[at] == node)
        };
        for sighting in sightings {
            let (caster, reported) = (
                sighting.node,
                self.reported.entry(sighting.node).or_default(),
            );
            if *reported != sighting.seen {
                for &node in reported.iter().filter(|node| !has(&sighting.seen, **node)) {
                    messages.send_global(Lost { caster, node });
                }
                for &node in sighting.seen.iter().filter(|node| !has(reported, **node)) {
                    messages.send_global(Seen { caster, node });
                }
                reported.clone_from(&sighting.seen);
            }
        }
        if self.reported.len() > sightings.len() {
            let is_here = |caster: Handle<Node>| {
                let found = sightings.binary_search_by_key(&caster.index(), |it| it.node.index());
                found.is_ok_and(|at| sightings[at].node == caster)
            };
            for (caster, nodes) in self.reported.extract_if(|caster, _| !is_here(*caster)) {
                nodes
                    .into_iter()
                    .for_each(|node| messages.send_global(Lost { caster, node }));
            }
        }
    }
}
