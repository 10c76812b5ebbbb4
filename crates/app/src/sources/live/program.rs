//! A program that is sent the keys, and prints beam text.

use std::io::{ErrorKind, Write};
use std::ops::Range;
use std::process::{ChildStdin, Command};
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use halation_beam::DisplayList;

use super::display::LiveDisplay;
use super::feed;
use super::keys::Keys;
use super::process::Process;
use super::queue::FrameQueue;
use crate::sources::host::Host;
use crate::sources::source::Source;
use crate::sources::time::{Flicks, SECOND, seconds};

/// The share of a frame's time that the window waits for an answer, so as to show it in that frame.
const WAIT_SHARE: f64 = 0.3;
const MAX_WAIT: Duration = Duration::from_millis(5);
/// How long a program has to end after its input closes.
const EXIT_GRACE: Duration = Duration::from_millis(500);
/// When a program that has drawn nothing is reported.
const FIRST_FRAME_BY: Flicks = 5 * SECOND;
/// The frames owed at the start. Half of one keeps jitter from moving a line to another refresh.
const STARTING_PHASE: f64 = 0.5;

/// A line of keys is sent for each frame that comes due, but only once the earlier lines have been
/// answered with frames. So keys never queue up behind a slow program.
pub struct ChildProgram {
    name: String,
    // The fields drop in this order: the input closes, the program ends, and then reading stops.
    input: SyncSender<String>,
    process: Process,
    queue: Arc<FrameQueue>,
    display: LiveDisplay,
    /// The frames that have come due and have not been asked for.
    frames_owed: f64,
    /// How many frames there will have been once the last line is answered.
    frames_asked: u64,
    asked_at: Instant,
    has_warned_of_silence: bool,
}

impl ChildProgram {
    /// Starts a program. Its standard error stays ours.
    pub fn start(command: &mut Command) -> Result<Self> {
        let name = command.get_program().display().to_string();
        let (process, input, output) = Process::start(command, EXIT_GRACE).map_err(|error| {
            let hint = match error.kind() {
                ErrorKind::NotFound => "give its path, such as ./game, or put it on the PATH",
                _ => "make it executable, or name its interpreter first, as in `python3 game.py`",
            };
            anyhow!("cannot start {name}: {error}; {hint}")
        })?;
        Ok(Self {
            name,
            input: start_writing(input),
            process,
            queue: feed::start(output),
            display: LiveDisplay::new(),
            frames_owed: STARTING_PHASE,
            frames_asked: 0,
            asked_at: Instant::now(),
            has_warned_of_silence: false,
        })
    }

    /// Sends the lines for a span of this many seconds, and gives a quick program time to answer.
    fn ask_for_frames(&mut self, seconds: f64, host: &mut dyn Host) {
        self.frames_owed += seconds * self.display.rate();
        let progress = self.queue.progress();
        if progress.added < self.frames_asked {
            // A stall is not made up for.
            self.frames_owed = self.frames_owed.min(1.0 + STARTING_PHASE);
            return;
        }
        let count = self.frames_owed as u64;
        if count == 0 {
            return;
        }
        self.frames_owed = self.frames_owed.fract();
        // A late answer may still be in the queue, and does not count for the new lines.
        self.frames_asked = self.frames_asked.max(progress.removed) + count;
        self.queue.want(self.frames_asked);

        let wait = Duration::from_secs_f64(WAIT_SHARE * seconds).min(MAX_WAIT);
        let was_quick = progress.last_added_at.is_none_or(|at| at < self.asked_at + wait);
        self.asked_at = Instant::now();
        // This fails if the program does not read, which it need not.
        self.input.try_send((0..count).map(|_| Keys::read(host).line() + "\n").collect()).ok();
        if was_quick {
            self.queue.wait_for(self.frames_asked, wait);
        }
    }

    fn warn(&mut self, now: Flicks, host: &mut dyn Host) {
        if let Some(warning) = self.queue.take_warning() {
            host.warn(format!("{}: {warning}", self.name));
        }
        if now > FIRST_FRAME_BY && !self.has_warned_of_silence && self.queue.progress().added == 0 {
            self.has_warned_of_silence = true;
            host.warn(format!(
                "{} has drawn nothing yet; it must print `frame` and flush",
                self.name
            ));
        }
    }
}

/// Writes on a thread, because a write blocks once a program has left its input to fill.
fn start_writing(mut input: ChildStdin) -> SyncSender<String> {
    let (sender, texts) = sync_channel::<String>(1);
    std::thread::spawn(move || texts.iter().try_for_each(|text| input.write_all(text.as_bytes())));
    sender
}

impl Source for ChildProgram {
    fn advance(&mut self, span: Range<Flicks>, host: &mut dyn Host, list: &mut DisplayList) {
        if !span.is_empty() {
            self.ask_for_frames(seconds(&span), host);
        }
        self.display.take_frames(&span, &self.queue, self.frames_asked);
        self.display.show(&span, host, list);
        self.warn(span.end, host);
    }

    fn wants_controls(&self) -> bool {
        true
    }

    /// A program that ends well has all its frames shown first.
    fn outcome(&mut self) -> Option<Result<()>> {
        let status = self.process.status()?;
        let progress = self.queue.progress();
        if !status.success() {
            Some(Err(anyhow!("{} failed ({status})", self.name)))
        } else if !progress.is_closed || progress.removed < progress.added {
            None
        } else if progress.added == 0 {
            Some(Err(anyhow!("{} ended without printing a frame of beam text", self.name)))
        } else {
            Some(Ok(()))
        }
    }
}
