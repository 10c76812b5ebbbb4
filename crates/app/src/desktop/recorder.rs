//! Tapes everything that is shown, away from the frame's thread.

use std::collections::VecDeque;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::JoinHandle;

use anyhow::Result;
use halation_games::{TICK_RATE, Tick};
use halation_monitor::Preset;

use super::sender::EventSender;
use super::video_worker::{DueVideo, VideoQueue};
use crate::session::{RecorderCommand, VideoJob, WorkerEvent};
use crate::tape::{Reader, Writer};

/// The ticks in a clip, and in each of the short tapes in memory that it is cut from.
const CLIP_TICKS: u32 = 30 * TICK_RATE;
const SHORT_TAPE_TICKS: u32 = 10 * TICK_RATE;
/// The commands that may wait for a slow disk before play does. A tick can take 2 MB.
const QUEUE: usize = 180;

pub struct Recorder {
    commands: SyncSender<RecorderCommand>,
    /// It returns whether every recording is whole.
    thread: JoinHandle<bool>,
}

impl Recorder {
    /// A recorder that only tapes, and makes no videos.
    pub fn without_videos() -> Self {
        Self::start(None, EventSender::channel().0)
    }

    pub(super) fn start(videos: Option<VideoQueue>, events: EventSender) -> Self {
        let (commands, inbox) = sync_channel(QUEUE);
        let thread = std::thread::spawn(move || {
            let mut tapes = OpenTapes {
                preset: Preset::default(),
                game: None,
                recording: None,
                recent: VecDeque::new(),
                is_whole: true,
                videos,
                events,
            };
            let closing = [RecorderCommand::EndGame, RecorderCommand::StopRecording];
            for command in inbox.into_iter().chain(closing) {
                tapes.run(command);
            }
            tapes.is_whole
        });
        Self { commands, thread }
    }

    pub fn send(&self, command: RecorderCommand) {
        self.commands.send(command).ok();
    }

    /// Ends every tape, and returns whether every recording is whole.
    pub fn finish(self) -> bool {
        drop(self.commands);
        self.thread.join().unwrap_or(false)
    }
}

/// A tape that grows under its own name.
struct TapeFile {
    writer: Writer<fs_err::File>,
    path: PathBuf,
}

impl TapeFile {
    fn create(path: &Path) -> Result<Self> {
        fs_err::create_dir_all(path.with_file_name(""))?;
        Ok(Self { writer: Writer::new(fs_err::File::create_new(path)?)?, path: path.into() })
    }

    /// Returns whether there was anything on it. An empty one is removed.
    fn finish(self) -> Result<bool> {
        if self.writer.ticks() == 0 {
            fs_err::remove_file(self.path)?;
            return Ok(false);
        }
        self.writer.finish()?.sync_all()?;
        Ok(true)
    }
}

struct Recording {
    tape: TapeFile,
    video: Option<DueVideo>,
}

struct OpenTapes {
    preset: Preset,
    game: Option<TapeFile>,
    recording: Option<Recording>,
    /// Short tapes in memory that together hold at least a clip, the newest last.
    recent: VecDeque<Writer<Vec<u8>>>,
    /// Whether no recording has failed.
    is_whole: bool,
    videos: Option<VideoQueue>,
    events: EventSender,
}

impl OpenTapes {
    fn run(&mut self, command: RecorderCommand) {
        match command {
            RecorderCommand::Tick { tick, is_pause } => {
                self.on_game_tape(|tapes| tapes.add_to_game(&tick));
                self.on_recording(|tapes| tapes.add_to_recording(&tick));
                if !is_pause && self.remember(&tick).is_err() {
                    self.recent.clear();
                }
            }
            RecorderCommand::Preset(preset) => self.preset = *preset,
            RecorderCommand::StartGame(path) => self.on_game_tape(|tapes| {
                tapes.game = Some(TapeFile::create(&path)?);
                Ok(())
            }),
            RecorderCommand::EndGame => self.on_game_tape(|tapes| {
                tapes.game.take().map(TapeFile::finish).transpose().map(drop)
            }),
            RecorderCommand::StartRecording(job) => self.on_recording(|tapes| {
                tapes.recording = Some(tapes.open(job)?);
                Ok(())
            }),
            RecorderCommand::StopRecording => self.on_recording(|tapes| {
                tapes.recording.take().map_or(Ok(()), |recording| tapes.close(recording))
            }),
            RecorderCommand::SaveClip(job) => {
                if let Err(error) = self.save_clip(job) {
                    self.events.problem(format!("the clip is not saved: {error:#}"));
                }
            }
        }
    }

    /// Does some work, whose failure ends the game's tape.
    fn on_game_tape(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = work(self) {
            self.game = None;
            self.events.problem(format!("taping stopped: {error:#}"));
        }
    }

    /// Does some work, whose failure ends the recording.
    fn on_recording(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) {
        let Err(error) = work(self) else { return };
        self.is_whole = false;
        self.events.problem(format!("the recording stopped: {error:#}"));
        self.events.send(WorkerEvent::RecordingFailed);
        // What is on the tape so far is still worth a video.
        if let Some(recording) = self.recording.take() {
            self.queue(recording.video);
        }
    }

    fn open(&self, job: VideoJob) -> Result<Recording> {
        let tape = TapeFile::create(&job.tape)?;
        Ok(Recording { tape, video: self.videos.as_ref().map(|videos| videos.promise(job)) })
    }

    fn close(&self, recording: Recording) -> Result<()> {
        if recording.tape.finish()? {
            self.queue(recording.video);
        }
        Ok(())
    }

    fn queue(&self, video: Option<DueVideo>) {
        if let Some((videos, video)) = self.videos.as_ref().zip(video) {
            videos.push(video);
        }
    }

    fn add_to_game(&mut self, tick: &Tick) -> Result<()> {
        let Some(TapeFile { writer, .. }) = &mut self.game else { return Ok(()) };
        // A game's tape leaves its pauses out.
        Ok(if tick.input.is_some() { writer.push(tick, &self.preset) } else { writer.flush() }?)
    }

    fn add_to_recording(&mut self, tick: &Tick) -> Result<()> {
        let Some(recording) = &mut self.recording else { return Ok(()) };
        Ok(recording.tape.writer.push(tick, &self.preset)?)
    }

    fn remember(&mut self, tick: &Tick) -> Result<()> {
        if self.recent.back().is_none_or(|newest| newest.ticks() == SHORT_TAPE_TICKS) {
            self.recent.push_back(Writer::new(Vec::new())?);
        }
        if self.recent.len() as u32 > CLIP_TICKS / SHORT_TAPE_TICKS + 1 {
            self.recent.pop_front();
        }
        Ok(self.recent.back_mut().map_or(Ok(()), |newest| newest.push(tick, &self.preset))?)
    }

    fn save_clip(&mut self, job: VideoJob) -> Result<()> {
        let mut clip = self.open(job)?;
        let mut tick = Tick::default();
        let remembered: u32 = self.recent.iter().map(Writer::ticks).sum();
        let mut too_old = remembered.saturating_sub(CLIP_TICKS);
        for short in &mut self.recent {
            short.flush()?;
            let mut short = Reader::new(Cursor::new(short.get_ref()))?;
            for n in std::mem::take(&mut too_old)..short.ticks() {
                short.read(n, &mut tick);
                clip.tape.writer.push(&tick, short.preset(n).unwrap_or(&self.preset))?;
            }
        }
        self.close(clip)
    }
}
