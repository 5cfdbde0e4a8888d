//! Drives the real editor with real input events.

mod blender;
mod create;
mod first_level;
mod layers;
mod level_check;
mod level_files;
mod lightmap;
mod probes;
mod vision;
mod wall_tool;
