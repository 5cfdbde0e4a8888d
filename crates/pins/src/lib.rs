//! Pins the engine's dependencies to one feature set.
//!
//! Cargo unifies features per command. The baker turns on features of crates that Fyrox uses too,
//! so without this crate the game and the editor would each build an engine of their own.
//! Only the demo and the tests depend on it: a user's game never compiles it.
