//! Sources that show another program as it runs: the pipe, a child program and MAME.
//!
//! A thread reads the program's frames into a bounded queue, so the window never waits on a read.

mod display;
mod feed;
mod keys;
mod mame;
mod pipe;
mod process;
mod program;
mod queue;

pub use mame::Mame;
pub use pipe::Pipe;
pub use program::ChildProgram;
