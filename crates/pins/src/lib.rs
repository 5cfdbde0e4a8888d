//! Pins the features of the crates that Duskline shares with Fyrox. It has no code.
//!
//! Cargo unifies features per command, and the baker turns on features of crates that the engine
//! uses too. The plugin depends on this crate so that a game, which has no baker, turns on the same
//! ones. Otherwise the game and its editor would each build an engine of their own, and a
//! hot-reloaded library could fit only one of them.
