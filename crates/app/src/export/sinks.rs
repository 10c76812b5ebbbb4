//! One sink for each kind of file.

mod beams;
mod gif;
mod still;
mod tape;
mod video;
mod wav;

pub(super) use beams::BeamsSink;
pub(super) use gif::GifSink;
pub use still::write_png;
pub(super) use still::{ExrSink, PngSink};
pub(super) use tape::TapeSink;
pub(super) use video::VideoSink;
pub use video::{working_encoder, working_video_format};
pub(super) use wav::WavSink;
