//! The Duskline demo game.
fn main() {}
