//! The threads that do a session's slow work.

use super::file_worker::FileWorker;
use super::preset_worker::PresetWorker;
use super::recorder::Recorder;
use super::video_worker::VideoWorker;

pub(super) struct Workers {
    pub files: FileWorker,
    pub presets: PresetWorker,
    pub recorder: Recorder,
    pub videos: VideoWorker,
}

impl Workers {
    /// Waits for all their work, the quickest first. Returns whether every recording was made.
    pub fn finish(self) -> bool {
        let are_tapes_whole = self.recorder.finish();
        self.files.finish();
        self.presets.finish();
        let are_videos_made = self.videos.finish();
        are_tapes_whole && are_videos_made
    }
}
