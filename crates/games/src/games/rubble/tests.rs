//! Rubble's physics, rules and difficulty.

mod difficulty;
mod modes;
mod physics;
mod play;
mod stage;
