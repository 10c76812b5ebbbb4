//! Beam text as it comes from standard input.

use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use halation_beam::DisplayList;

use super::display::LiveDisplay;
use super::feed;
use super::queue::FrameQueue;
use crate::sources::host::Host;
use crate::sources::source::Source;
use crate::sources::time::Flicks;

/// Shows each frame when it is due. A fast writer waits, and a slow one leaves its last frame lit.
pub struct Pipe {
    queue: Arc<FrameQueue>,
    display: LiveDisplay,
}

impl Pipe {
    pub fn new(input: impl Read + Send + 'static) -> Self {
        Self { queue: feed::start(input), display: LiveDisplay::new() }
    }
}

impl Source for Pipe {
    fn advance(&mut self, span: Range<Flicks>, host: &mut dyn Host, list: &mut DisplayList) {
        if let Some(warning) = self.queue.take_warning() {
            host.warn(format!("standard input: {warning}"));
        }
        self.display.take_frames(&span, &self.queue, 0);
        self.display.show(&span, host, list);
    }
}
