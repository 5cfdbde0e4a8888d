//! The bakes that light a scene at this moment. Drawing and gameplay queries both read this.

use std::{
    cell::{Cell, OnceCell},
    sync::Arc,
};

use duskline_baked::{Baked, Probe};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashSet,
    scene::{graph::Graph, node::Node},
};
use glam::Vec3;

use super::{Bake, Lightmaps, View, landmarks::Landmarks};
use crate::nodes::lineage;

/// One of the bakes that are shown.
pub(super) struct Share<'a> {
    pub bake: &'a Bake,
    /// `None` until it is baked and loaded.
    pub baked: Option<Arc<Baked>>,
    pub weight: f32,
    off: Listed<'a>,
    baked_lights: Listed<'a>,
}

impl Share<'_> {
    /// The light at a point: from the probes, or else the whole sky's.
    pub fn probe(&self, point: Vec3, sky: Vec3) -> Probe {
        let sampled = self.baked.as_ref().and_then(|b| b.probes.sample(point));
        sampled.unwrap_or(Probe {
            faces: [sky * self.bake.sky; 6],
        })
    }

    fn switches_off(&self, graph: &Graph, node: Handle<Node>) -> bool {
        !self.bake.off.is_empty() && lineage(graph, node).any(|it| self.off.contains(it))
    }
}

pub(super) struct Mix<'a> {
    graph: &'a Graph,
    /// At most two. Empty in a scene without bakes.
    pub shares: Vec<Share<'a>>,
    pub view: View,
}

impl<'a> Mix<'a> {
    pub fn of(graph: &'a Graph, landmarks: &Landmarks) -> Self {
        let preview = landmarks.preview(graph);
        let shown: Vec<_> = match preview.and_then(|preview| preview.bake.as_ref()) {
            Some(bake) => vec![(bake, 1.0)],
            None => landmarks
                .lightmaps(graph)
                .into_iter()
                .flat_map(Lightmaps::shown)
                .collect(),
        };
        let share = |(bake, weight): (&'a Bake, f32)| Share {
            bake,
            baked: bake.baked(),
            weight,
            off: Listed::new(&bake.off),
            baked_lights: Listed::new(&bake.baked_lights),
        };
        Self {
            graph,
            shares: shown.into_iter().map(share).collect(),
            view: preview.map_or(View::Lit, |preview| preview.view),
        }
    }

    pub fn is_baked(&self) -> bool {
        self.shares.iter().any(|share| share.baked.is_some())
    }

    /// How much of a light is left to draw in real time. The bake decides and not the light's
    /// mode, so that a light counts exactly once between a change of mode and the next bake.
    pub fn real_time_share(&self, light: Handle<Node>) -> f32 {
        self.weigh(|share| {
            let held = share.baked.is_some() && share.baked_lights.contains(light);
            (!held && !share.switches_off(self.graph, light)).into()
        })
    }

    /// How much of a mesh's own glow is switched on.
    pub fn glow(&self, mesh: Handle<Node>) -> f32 {
        self.weigh(|share| (!share.switches_off(self.graph, mesh)).into())
    }

    /// The multiplier of the sky's light.
    pub fn sky(&self) -> f32 {
        self.weigh(|share| share.bake.sky)
    }

    fn weigh(&self, value: impl Fn(&Share) -> f32) -> f32 {
        match self.shares.is_empty() {
            true => 1.0,
            false => self.shares.iter().map(|s| s.weight * value(s)).sum(),
        }
    }
}

/// A list of nodes that is searched for a query's few lookups, and hashed for a drawing's many.
struct Listed<'a> {
    nodes: &'a [Handle<Node>],
    searches_left: Cell<u8>,
    hashed: OnceCell<FxHashSet<Handle<Node>>>,
}

impl<'a> Listed<'a> {
    fn new(nodes: &'a [Handle<Node>]) -> Self {
        Self {
            nodes,
            searches_left: Cell::new(64),
            hashed: OnceCell::new(),
        }
    }

    fn contains(&self, node: Handle<Node>) -> bool {
        if let Some(left) = self.searches_left.get().checked_sub(1) {
            self.searches_left.set(left);
            return self.nodes.contains(&node);
        }
        let hash = || self.nodes.iter().copied().collect();
        self.hashed.get_or_init(hash).contains(&node)
    }
}
