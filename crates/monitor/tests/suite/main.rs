//! Tests that draw on a real adapter, in one binary so that it is linked once.

mod laws;
mod library;
mod picture;
mod references;
mod scene;
mod shortcuts;
mod tube;
