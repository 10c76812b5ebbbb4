//! The Halation program: the cabinet, tapes, sources, export, the desktop and the command line.
//!
//! This crate is internal. The `halation` crate re-exports the parts that other programs may use.

// Each module uses only those above it.
pub mod files;

pub mod cabinet;

pub mod tape;

pub mod sources;

pub mod presets;

pub mod export;

pub mod storage;

pub mod session;

pub mod desktop;

pub mod cli;
