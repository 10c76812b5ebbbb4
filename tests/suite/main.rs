//! Tests through the library and the program, in one binary so that it is linked once.

mod beam_text;
mod cli;
mod desktop;
mod laws;
mod picture;
mod presets;
mod program;
mod sound;
mod sources;
mod tube;
mod window;
