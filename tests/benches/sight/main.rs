//! Sight through the script, and the frame time of its picture. An argument, `logic` or `picture`,
//! runs one half.

mod logic;
mod picture;

use std::time::Duration;

use fyrox::core::log::Log;

fn main() {
    Log::set_log_info(false);
    let wants = |half: &str| {
        std::env::args().all(|it| it == half || !["logic", "picture"].contains(&it.as_str()))
    };
    if wants("logic") {
        logic::run();
    }
    if wants("picture") {
        picture::run();
    }
}

/// In microseconds.
fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e6
}
