//! The bakes that light a scene at this moment. Drawing and gameplay queries both read this.

use std::sync::Arc;

use duskline_baked::{Baked, Probe};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use glam::Vec3;

use super::{Bake, Lightmaps, Preview, View};

/// One of the bakes that are shown.
pub(super) struct Share<'a> {
    pub bake: &'a Bake,
    /// `None` until it is baked and loaded.
    pub baked: Option<Arc<Baked>>,
    pub weight: f32,
}

impl Share<'_> {
    /// The light at a point: from the probes, or else the whole sky's.
    pub fn probe(&self, point: Vec3, sky: Vec3) -> Probe {
        let sampled = self.baked.as_ref().and_then(|b| b.probes.sample(point));
        sampled.unwrap_or(Probe {
            faces: [sky * self.bake.sky; 6],
        })
    }
}

pub(super) struct Mix<'a> {
    graph: &'a Graph,
    /// At most two. Empty in a scene without bakes.
    pub shares: Vec<Share<'a>>,
    pub view: View,
}

impl<'a> Mix<'a> {
    pub fn of(graph: &'a Graph) -> Self {
        let mut nodes = graph.linear_iter();
        let preview = nodes.find_map(|node| node.try_get_script::<Preview>());
        let shown: Vec<_> = match preview.and_then(|preview| preview.bake.as_ref()) {
            Some(bake) => vec![(bake, 1.0)],
            None => Lightmaps::find(graph)
                .into_iter()
                .flat_map(|(_, lightmaps)| lightmaps.shown())
                .collect(),
        };
        let share = |(bake, weight): (&'a Bake, f32)| Share {
            bake,
            baked: bake.baked(),
            weight,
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
            let held = share.baked.is_some() && share.bake.baked_lights.contains(&light);
            (!held && !share.bake.switches_off(self.graph, light)).into()
        })
    }

    /// How much of a mesh's own glow is switched on.
    pub fn glow(&self, mesh: Handle<Node>) -> f32 {
        self.weigh(|share| (!share.bake.switches_off(self.graph, mesh)).into())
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
