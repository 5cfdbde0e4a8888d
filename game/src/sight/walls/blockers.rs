use fyrox::{
    core::{log::Log, pool::Handle},
    scene::{graph::Graph, node::Node},
};

use super::{
    colliders::{Stamp, solid_of},
    solid::Solid,
};
use crate::{
    layers::{LayerId, LayerMask},
    sight::physics::is_solid_collider,
};

/// The physics learns of a new collider up to two frames late, and a frame has up to two rounds.
const ROUNDS_UNTIL_PHYSICS_KNOWS: u64 = 4;

/// A collider that blocks somebody's sight.
pub(super) struct Blocker {
    pub node: Handle<Node>,
    pub layer: LayerId,
    pub solid: Option<Solid>,
    stamp: Stamp,
    met: u64,
    is_broken: bool,
}

/// The scene's sight-blocking colliders, and which of them changed in the last round.
#[derive(Default)]
pub(in crate::sight) struct Blockers {
    /// By the index of the node's handle.
    pub(super) slots: Vec<Option<Blocker>>,
    pub(super) changed: Vec<usize>,
    pub(super) round: u64,
    count: usize,
    last_arrival: u64,
}

impl Blockers {
    /// Catches up with the scene's `colliders` that are on one of `layers`.
    pub(in crate::sight) fn refresh(
        &mut self,
        graph: &Graph,
        colliders: &[(Handle<Node>, LayerId)],
        layers: LayerMask,
    ) {
        self.round += 1;
        self.changed.clear();
        let mut met = 0;
        for &(handle, layer) in colliders
            .iter()
            .filter(|(_, layer)| layers.contains(*layer))
        {
            met += usize::from(self.meet(graph, handle, layer));
        }
        if met < self.count {
            for (index, slot) in self.slots.iter_mut().enumerate() {
                if slot.take_if(|blocker| blocker.met != self.round).is_some() {
                    self.changed.push(index);
                }
            }
            self.count = met;
        }
    }

    fn meet(&mut self, graph: &Graph, handle: Handle<Node>, layer: LayerId) -> bool {
        let (node, index) = (&graph[handle], handle.index() as usize);
        if self.slots.len() <= index {
            self.slots.resize_with(index + 1, || None);
        }
        let slot = &mut self.slots[index];
        let known = slot.as_mut().filter(|blocker| blocker.node == handle);
        let was_broken = known.as_ref().is_some_and(|blocker| blocker.is_broken);
        match known {
            Some(blocker) if blocker.layer == layer && blocker.stamp.matches(graph, node) => {
                blocker.met = self.round;
                return true;
            }
            Some(_) => {}
            None => self.last_arrival = self.round,
        }

        let Some(stamp) = Stamp::of(graph, node) else {
            return false;
        };
        let solid = solid_of(graph, node).filter(|_| is_solid_collider(node));
        let mut is_broken = false;
        if let Some(solid) = &solid {
            solid.for_each_point(|point| is_broken |= !point.is_finite());
        }
        if is_broken && !was_broken {
            Log::err(format!(
                "Collider \"{}\" has a position or size that is NaN or infinite, so it does not block sight. Correct its transform and shape.",
                node.name()
            ));
        }
        self.count += usize::from(slot.is_none());
        *slot = Some(Blocker {
            node: handle,
            layer,
            solid: solid.filter(|_| !is_broken),
            stamp,
            met: self.round,
            is_broken,
        });
        self.changed.push(index);
        true
    }

    /// Whether there has been no round yet.
    pub(in crate::sight) fn is_new(&self) -> bool {
        self.round == 0
    }

    /// Whether any moved, came or went in the last round.
    pub(in crate::sight) fn any_changed(&self) -> bool {
        !self.changed.is_empty()
    }

    /// Whether a physics ray cast would meet them all.
    pub(in crate::sight) fn are_known_to_physics(&self) -> bool {
        self.round > self.last_arrival.max(1) + ROUNDS_UNTIL_PHYSICS_KNOWS
    }
}
