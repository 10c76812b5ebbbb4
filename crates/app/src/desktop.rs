//! The window, keys, pads, speaker and the user's files.

mod awake;
mod clock;
mod darkroom;
pub mod files;
mod governor;
pub mod input;
mod launch;
mod looks;
mod memory;
mod overhead;
mod pace;
mod person;
mod recorder;
mod screen;
mod session;
mod speaker;
mod transport;
mod window;

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::Sender;

pub use launch::{Launch, Show};
pub use recorder::Recorder;
pub use screen::WindowSurface;
pub use session::Session;
pub use speaker::describe_speaker;
pub use window::{Next, WindowApp, WindowOptions, connect, run};

use crate::cabinet::{Records, Replay};

static INTERRUPTS: AtomicU32 = AtomicU32::new(0);

/// From now on Ctrl-C and SIGTERM are only counted, so that work can end whole.
pub fn catch_interrupts() {
    // A host program that has its own handler keeps it.
    ctrlc::set_handler(|| _ = INTERRUPTS.fetch_add(1, Relaxed)).ok();
}

pub fn interrupts() -> u32 {
    INTERRUPTS.load(Relaxed)
}

/// The seed of today's daily games: the UTC date as a number, such as 20270131.
pub fn daily_seed() -> u64 {
    let today = jiff::tz::TimeZone::UTC.to_datetime(jiff::Timestamp::now()).date();
    today.year() as u64 * 10_000 + today.month() as u64 * 100 + today.day() as u64
}

/// Says something on standard error, as one line. A closed terminal is no reason to stop.
pub fn report(message: impl std::fmt::Display) {
    use std::io::Write;
    writeln!(std::io::stderr(), "halation: {}", message.to_string().replace(char::is_control, " "))
        .ok();
}

/// What the other threads tell the frame's.
pub enum WorkerEvent {
    Tell(String),
    /// Shown, and said on standard error too.
    Trouble(String),
    /// The scores as they now stand on disk.
    Records(Records),
    RecordingFailed,
    Replays(Vec<Replay>),
    /// How much of a video is made, in percent.
    Progress(Option<u64>),
}

/// The way to the frame's thread.
#[derive(Clone)]
pub struct EventSender(pub Sender<WorkerEvent>);

impl EventSender {
    fn send(&self, word: WorkerEvent) {
        // With the window gone, nobody is left to tell.
        self.0.send(word).ok();
    }

    /// Tells of a file that was made.
    fn saved(&self, path: &std::path::Path) {
        let message = format!("Saved {}", path.display());
        report(&message);
        self.send(WorkerEvent::Tell(message));
    }

    fn trouble(&self, message: String) {
        report(&message);
        self.send(WorkerEvent::Trouble(message));
    }
}
