//! Tests of every game and sound, in one binary so that it is linked once.

mod games;
mod references;
mod signal;
mod sound;
