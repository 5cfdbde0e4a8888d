//! Play-mode, pixel and editor tests.
