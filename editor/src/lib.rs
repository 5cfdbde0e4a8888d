//! Duskline's tools for the Fyrox editor.
