//! Games and their sounds. Nothing here touches a device, a file or a clock.

mod games;
pub mod sound;

pub use games::*;
