//! The duskline command: visibility fans and lightmap bakes.
fn main() {}
