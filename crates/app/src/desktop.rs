//! The window, the keyboard, pads, the speaker and the worker threads, around a session.

mod app;
mod awake;
mod canvas;
mod clock;
mod color_space;
mod console;
mod file_worker;
mod governor;
mod hud_pass;
mod keys;
mod launch;
mod memory;
mod mouse;
mod pacer;
mod pads;
mod preset_stage;
mod preset_worker;
mod recorder;
mod sender;
mod speaker;
mod surface;
mod video;
mod video_worker;
mod window;
mod workers;

pub use app::SessionApp;
pub use console::report;
pub use launch::{Launch, Show};
pub use memory::return_large_blocks;
pub use pads::Pads;
pub use recorder::Recorder;
pub use speaker::describe_speaker;
pub use surface::{Shown, WindowSurface};
pub use video::{VIDEO_COMMAND, VideoMaker, serve_video_job};
pub use window::{Next, Visibility, WindowApp, WindowOptions, connect, run};
