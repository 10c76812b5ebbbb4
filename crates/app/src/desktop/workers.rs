//! The threads that do a session's slow work.

use super::file_worker::FileWorker;
use super::preset_worker::PresetWorker;
use super::recorder::Recorder;
use super::video_worker::VideoWorker;
use crate::session::FileJob;

pub(super) struct Workers {
    pub files: FileWorker,
    pub presets: PresetWorker,
    pub recorder: Recorder,
    pub videos: VideoWorker,
}

impl Workers {
    /// Waits for all their work, the quickest first. Returns whether every recording was made.
    ///
    /// `last_job` is asked for once every preset has been saved.
    pub fn finish(self, last_job: impl FnOnce() -> Option<FileJob>) -> bool {
        let are_tapes_whole = self.recorder.finish();
        self.presets.finish();
        if let Some(job) = last_job() {
            self.files.send(job);
        }
        self.files.finish();
        let are_videos_made = self.videos.finish();
        are_tapes_whole && are_videos_made
    }
}
