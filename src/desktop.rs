//! The window, the keys, the speaker and the user's files.

mod clock;
mod keys;
mod looks;
mod screen;
mod session;
mod shelf;
mod speaker;
mod window;

pub use looks::Looks;
pub use screen::Screen;
pub use session::Session;
pub use shelf::{Choice, Shelf, UnknownPreset};
pub use speaker::Speaker;
pub use window::{Next, Tenant, WindowOptions, run};
