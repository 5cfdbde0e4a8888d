//! Duskline's shaders, embedded under fixed UUIDs.
