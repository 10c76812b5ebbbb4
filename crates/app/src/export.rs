//! A source to a file, through the same monitor and synthesizer as the window.
//!
//! One frame loop plays the source, and hands what each frame holds to a sink for the format.

mod alpha;
mod controls;
mod encoder;
mod exposures;
mod ffmpeg;
mod format;
mod frame_loop;
mod host;
mod job;
mod mixer;
mod output;
mod renderer;
mod sink;
mod sinks;
mod stop;
mod timeline;
mod view;

pub use encoder::Quality;
pub use format::Format;
pub use frame_loop::Progress;
pub use job::Export;
pub use renderer::{FrameRenderer, MonitorSetup};
pub use sinks::{working_encoder, working_video_format, write_png};
pub use stop::Stop;
pub use view::View;
