//! Exact 2D visibility: walls in, fans out.
