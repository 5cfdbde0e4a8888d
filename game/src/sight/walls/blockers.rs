//! The colliders that block sight, kept in step with the scene.

use fyrox::{
    core::{log::Log, pool::Handle},
    scene::{graph::Graph, node::Node},
};
use glam::Vec3;

use super::{colliders::solid_of, solid::Solid, stamp::Stamp};
use crate::{
    layers::{LayerId, LayerMask},
    sight::{Plane, physics::is_solid_collider, region::Region, stir::Stir},
};

/// The physics learns of a new collider up to two frames late, and a frame has up to two rounds.
const ROUNDS_UNTIL_PHYSICS_KNOWS: u64 = 4;

const NOWHERE: [Vec3; 2] = [Vec3::MAX, Vec3::MIN];

/// A collider that blocks somebody's sight.
pub(super) struct Blocker {
    layer: LayerId,
    solid: Option<Solid>,
    is_broken: bool,
}

/// A blocker as it was last read. These lie close together, since every round reads them all.
struct Watch {
    node: Handle<Node>,
    layer: LayerId,
    stamp: Option<Stamp>,
}

/// The scene's sight-blocking colliders, and which of them changed in the last round.
#[derive(Default)]
pub(in crate::sight) struct Blockers {
    /// By the index of the node's handle.
    pub(super) slots: Vec<Option<Blocker>>,
    pub(super) changed: Vec<usize>,
    pub(super) round: u64,
    /// One for each slot.
    bounds: Vec<[Vec3; 2]>,
    /// In the order of their slots.
    watches: Vec<Watch>,
    /// Room for the next list of watches.
    spare: Vec<Watch>,
    /// Slots whose colliders have left the list since the last round.
    leavers: Vec<usize>,
    last_arrival: u64,
}

impl Blockers {
    /// Takes a new list of `colliders`, in the order of their handles.
    pub(in crate::sight) fn list(
        &mut self,
        colliders: impl Iterator<Item = (Handle<Node>, LayerId)>,
    ) {
        std::mem::swap(&mut self.watches, &mut self.spare);
        let mut known = self.spare.drain(..).peekable();
        for (node, layer) in colliders {
            let (mut stamp, mut is_new) = (None, true);
            while let Some(watch) = known.next_if(|it| it.node.index() <= node.index()) {
                if watch.node == node {
                    (stamp, is_new) = (watch.stamp.filter(|_| watch.layer == layer), false);
                } else {
                    self.leavers.push(watch.node.index() as usize);
                }
            }
            if is_new {
                self.last_arrival = self.round + 1;
            }
            self.watches.push(Watch { node, layer, stamp });
        }
        self.leavers
            .extend(known.map(|it| it.node.index() as usize));

        let count = self
            .watches
            .last()
            .map_or(0, |it| it.node.index() as usize + 1)
            .max(self.slots.len());
        self.slots.resize_with(count, || None);
        self.bounds.resize(count, NOWHERE);
    }

    /// Starts a round, and catches up with the listed colliders.
    pub(in crate::sight) fn refresh(&mut self, graph: &Graph, stir: &mut Stir) {
        self.round += 1;
        self.changed.clear();
        for slot in self.leavers.drain(..) {
            self.slots[slot] = None;
            stir.add(std::mem::replace(&mut self.bounds[slot], NOWHERE), NOWHERE);
            self.changed.push(slot);
        }
        for watch in &mut self.watches {
            let (node, slot) = (&graph[watch.node], watch.node.index() as usize);
            if !watch
                .stamp
                .as_ref()
                .is_some_and(|it| it.matches(graph, node))
            {
                watch.stamp = Stamp::of(graph, node);
                let bounds = Blocker::read(&mut self.slots[slot], graph, node, watch.layer);
                stir.add(std::mem::replace(&mut self.bounds[slot], bounds), bounds);
                self.changed.push(slot);
            }
        }
    }

    /// The shape of the collider in a slot, if it blocks and is on one of `layers`.
    pub(super) fn solid_on(&self, slot: usize, layers: LayerMask) -> Option<&Solid> {
        let blocker = self.slots.get(slot)?.as_ref()?;
        blocker
            .solid
            .as_ref()
            .filter(|_| layers.contains(blocker.layer))
    }

    /// What the collider in a slot covers of a plane.
    #[inline]
    pub(super) fn region_of(&self, slot: usize, plane: Plane) -> Region {
        let [min, max] = self.bounds[slot];
        (plane.flatten(min), plane.flatten(max)).into()
    }

    /// Whether a collider blocks those whose walls are on `layers`.
    pub(in crate::sight) fn blocks(&self, collider: Handle<Node>, layers: LayerMask) -> bool {
        self.solid_on(collider.index() as usize, layers).is_some()
    }

    /// Whether there has been no round yet.
    pub(in crate::sight) fn is_new(&self) -> bool {
        self.round == 0
    }

    /// Whether a physics ray cast would meet them all.
    pub(in crate::sight) fn are_known_to_physics(&self) -> bool {
        self.round > self.last_arrival.max(1) + ROUNDS_UNTIL_PHYSICS_KNOWS
    }
}

impl Blocker {
    /// Puts a collider in its slot, and returns its bounds.
    fn read(slot: &mut Option<Self>, graph: &Graph, node: &Node, layer: LayerId) -> [Vec3; 2] {
        let solid = solid_of(graph, node).filter(|_| is_solid_collider(node));
        let bounds = solid.as_ref().map_or(Some(NOWHERE), Solid::bounds);
        let is_broken = bounds.is_none();
        if is_broken && !slot.as_ref().is_some_and(|it| it.is_broken) {
            Log::err(format!(
                "Collider \"{}\" has a position or size that is NaN or infinite, so it does not block sight. Correct its transform and shape.",
                node.name()
            ));
        }
        *slot = Some(Self {
            layer,
            solid: solid.filter(|_| !is_broken),
            is_broken,
        });
        bounds.unwrap_or(NOWHERE)
    }
}
