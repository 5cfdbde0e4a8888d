//! The demo levels: the code that first wrote each one, and its part of the tour.

mod cellar;
mod grounding;
mod scanline;
mod searchlight;
mod staging;
mod station;
mod teams;
mod two_worlds;

use crate::{Result, assets::Assets, tour::Album};
use duskline::{kit::Hud, play::Play};
use fyrox::{
    core::pool::Handle,
    scene::{Scene, graph::Graph, node::Node},
};

/// In the order of the tour and the N key.
#[rustfmt::skip]
pub const ALL: &[Demo] = &[
    station::DEMO,
    teams::DEMO,
    cellar::DEMO,
    two_worlds::DEMO,
    scanline::DEMO,
    searchlight::DEMO,
    grounding::DEMO,
];

#[derive(Clone, Copy)]
pub struct Demo {
    pub name: &'static str,
    pub build: fn(&Assets) -> Result<Scene>,
    pub tour: fn(&mut Play, &mut Album) -> Result<()>,
}

impl Demo {
    pub fn path(&self) -> String {
        format!("data/{}.rgs", self.name)
    }
}

pub fn named(name: &str) -> Result<&'static Demo> {
    ALL.iter().find(|demo| demo.name == name).ok_or_else(|| {
        let names: Vec<_> = ALL.iter().map(|demo| demo.name).collect();
        format!(
            "No demo is called \"{name}\". There are: {}.",
            names.join(", ")
        )
        .into()
    })
}

/// Changes the line of text that the kit's player shows.
fn set_objective(graph: &mut Graph, player: Handle<Node>, text: &str) {
    if let Some(hud) = graph[player].try_get_script_mut::<Hud>() {
        *hud.objective = text.to_owned();
    }
}
