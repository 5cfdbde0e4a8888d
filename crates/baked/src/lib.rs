//! Lightmap and light probe data: its file format, and sampling it.
