//! Reading the files that people give us, and writing files whole.

mod draft;
mod read;

pub use draft::Draft;
pub use read::{decoded, read_bytes, read_text};
