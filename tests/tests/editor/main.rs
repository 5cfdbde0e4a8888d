//! Drives the real editor with real input events.

mod blender;
mod create;
mod designer;
mod first_level;
mod inspect;
mod layers;
mod level_check;
mod level_files;
mod lightmap;
mod vision;
mod wall_tool;
