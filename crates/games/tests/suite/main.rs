//! Tests of every game and sound, in one binary so that it is linked once.

mod games;
mod references;
mod rubble_sound;
mod signal;
mod sound;
mod variants;
