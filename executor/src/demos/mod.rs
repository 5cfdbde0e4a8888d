//! The demo levels: the code that first wrote each one, its own keys, and its part of the tour.

mod cellar;
mod floors;
mod grounding;
mod scanline;
mod searchlight;
mod staging;
mod station;
mod teams;
mod two_worlds;

use crate::{Result, assets::Assets, game::Game, overlay::Readout, tour::Album};
use duskline::play::{Play, Setup};
use fyrox::{
    core::pool::Handle,
    engine::input::InputState,
    graph::SceneGraph,
    scene::{Scene, graph::Graph, node::Node},
};

/// In the order of the tour and the N key.
#[rustfmt::skip]
pub const ALL: &[Demo] = &[
    station::DEMO,
    teams::DEMO,
    floors::DEMO,
    cellar::DEMO,
    two_worlds::DEMO,
    scanline::DEMO,
    searchlight::DEMO,
    grounding::DEMO,
];

type Update = fn(&mut Graph, &InputState, &mut Readout) -> Result<()>;

#[derive(Clone, Copy)]
pub struct Demo {
    pub name: &'static str,
    pub build: fn(&Assets) -> Result<Scene>,
    /// A frame of whatever it does beyond the kit. This is no script, because an editor that
    /// lacked the script would drop it from the level.
    pub update: Option<Update>,
    pub tour: fn(&mut Play, &mut Album) -> Result<()>,
}

impl Demo {
    pub fn path(&self) -> String {
        format!("data/{}.rgs", self.name)
    }

    /// Starts the demo game on this level, to be played by script.
    pub fn play(&self, setup: Setup) -> Play {
        let level = self.path();
        setup
            .plugin(move || Game::starting_at(Some(level)))
            .load(self.path())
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

/// A node that a demo's keys work on.
fn find(graph: &Graph, name: &str) -> Result<Handle<Node>> {
    let found = graph.find_by_name_from_root(name);
    Ok(found
        .ok_or_else(|| format!("This demo needs a node called \"{name}\"."))?
        .0)
}
