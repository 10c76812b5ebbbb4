//! The contract between a game and the cabinet, a kit for writing games, and Halation's own.
//!
//! A game is a pure state machine: a seed and one [`Controls`] a tick go in, and figures and cues
//! come out. Nothing here touches a device, a file or a clock.

#![warn(missing_docs, clippy::missing_errors_doc, clippy::missing_panics_doc)]

// Each module uses only those above it.
pub mod sound;

mod game;

pub mod kit;

mod games;

pub use game::*;
pub use games::*;
pub use kit::Chance;
