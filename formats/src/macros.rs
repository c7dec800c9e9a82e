//! Macro files.
