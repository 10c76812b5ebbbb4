//! What is kept of play: the tapes and scores of games, recordings and screenshots.

use std::path::{Path, PathBuf};

use super::effect::{Effect, FileJob, RecorderCommand, VideoJob};
use crate::cabinet::{Board, Score, Settings, VideoFormat};
use crate::sources::Flicks;
use crate::storage::{Folders, tapes};

/// The seed of today's daily games: the UTC date as a number, such as 20270131.
pub fn daily_seed() -> u64 {
    let today = jiff::tz::TimeZone::UTC.to_datetime(jiff::Timestamp::now()).date();
    today.year() as u64 * 10_000 + today.month() as u64 * 100 + today.day() as u64
}

/// The local date, as records hold it.
pub(super) fn today() -> String {
    jiff::ZonedDateTime::now().date().to_string()
}

pub(super) struct Captures {
    folders: Folders,
    /// The name of the latest game's tape.
    game_tape: String,
    /// How long the recording has been going on, if there is one.
    recording_length: Option<Flicks>,
}

impl Captures {
    pub fn new(folders: Folders) -> Self {
        Self { folders, game_tape: String::new(), recording_length: None }
    }

    pub fn recording_length(&self) -> Option<Flicks> {
        self.recording_length
    }

    pub fn advance(&mut self, length: Flicks) {
        if let Some(recorded) = &mut self.recording_length {
            *recorded += length;
        }
    }

    /// Adds today's date and the latest game's tape to a score.
    pub fn dated(&self, score: Score) -> Score {
        Score { date: today(), tape: self.game_tape.clone(), ..score }
    }

    pub fn start_game(
        &mut self,
        game: &str,
        board: Option<Board>,
        initials: String,
    ) -> Vec<Effect> {
        self.game_tape = tapes::stamped(game, "tape");
        let path = self.folders.tapes.join(&self.game_tape);
        let mut effects = vec![Effect::Recorder(RecorderCommand::StartGame(path))];
        if let Some(board) = board {
            let score = self.dated(Score { initials, ..Score::default() });
            effects.push(Effect::File(FileJob::BeginGame(board, score)));
        }
        effects
    }

    pub fn end_game(&self, placed: Option<(Board, Score)>) -> [Effect; 2] {
        let job = FileJob::EndGame { tape: self.game_tape.clone(), placed };
        [Effect::Recorder(RecorderCommand::EndGame), Effect::File(job)]
    }

    /// The path of a tape that the cabinet may know only by name.
    pub fn tape_path(&self, tape: &Path) -> PathBuf {
        self.folders.tapes.join(tape)
    }

    pub fn list_replays(&self, settings: &Settings) -> Effect {
        Effect::File(FileJob::ListReplays(self.folders.videos(settings)))
    }

    /// A new recording, named after what it shows.
    pub fn new_job(&self, subject: &str, settings: &Settings) -> VideoJob {
        let name = tapes::stamped(subject, settings.video_format.extension());
        VideoJob::new(&self.folders.videos(settings).join(name), settings)
    }

    pub fn start_recording(&mut self, job: VideoJob) -> Effect {
        self.recording_length = Some(0);
        Effect::Recorder(RecorderCommand::StartRecording(job))
    }

    pub fn stop_recording(&mut self) -> Effect {
        self.recording_length = None;
        Effect::Recorder(RecorderCommand::StopRecording)
    }

    /// A video of a tape that is already there.
    pub fn video_of(&self, tape: &Path, settings: &Settings) -> VideoJob {
        let mut job = self.new_job(&tapes::title(tape), settings);
        if settings.video_format == VideoFormat::TapeOnly {
            job.output.set_extension(VideoFormat::Mp4.extension());
        }
        VideoJob { tape: self.tape_path(tape), ..job }
    }

    pub fn screenshot(&self, subject: &str, settings: &Settings) -> Effect {
        Effect::Screenshot(self.folders.pictures(settings).join(tapes::stamped(subject, "png")))
    }
}
