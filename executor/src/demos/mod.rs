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
use duskline::play::Play;
use fyrox::scene::Scene;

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
