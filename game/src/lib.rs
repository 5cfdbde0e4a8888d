//! Line of sight, baked light and screen effects for the Fyrox game engine.
