//! Stopping an export from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A handle that stops one export. Its clones stop the same one.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    is_requested: Arc<AtomicBool>,
    is_cancelled: Arc<AtomicBool>,
}

impl Stop {
    /// Ends the export after this frame. The shorter file is kept, unless it would replace another.
    pub fn finish_early(&self) {
        self.is_requested.store(true, Relaxed);
    }

    /// Ends the export at once, even if ffmpeg has stalled, and keeps nothing.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
        self.finish_early();
    }

    /// Whether the export has been told to stop, in either way.
    pub fn is_requested(&self) -> bool {
        self.is_requested.load(Relaxed)
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}
