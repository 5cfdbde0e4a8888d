//! The baker through its public interface, against answers that are known exactly.

mod atlas;
mod bad_input;
mod gltf;
mod leaks;
mod light;
mod probes;
mod progress;
mod stage;
mod surfaces;
