//! The play-mode API, the starter kit and the station level.

mod flat;
mod harness;
mod harness_pictures;
mod starter;
mod station;
