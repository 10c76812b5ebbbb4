//! Reading the files that people give us, and writing files whole.

mod draft;
mod read;
mod spawn;
mod work_folder;

pub use draft::{Draft, publish};
pub use read::{decoded, gunzip_if_needed, read_bytes, read_text, to_text};
pub use spawn::spawn_detached;
pub use work_folder::WorkFolder;
