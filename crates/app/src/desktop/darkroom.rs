//! Makes videos of tapes in the background, at low priority.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::Result;
use thread_priority::ThreadPriority;

use super::{EventSender, WorkerEvent, interrupts, report};
use crate::export::{Export, Format};
use crate::sources::TapeSource;

/// A tape to keep, and perhaps a video to make of it.
#[derive(Clone, Debug)]
pub(super) struct Film {
    pub tape: PathBuf,
    pub video: Option<(PathBuf, Format)>,
}

impl Film {
    /// The tape lies beside the video, under the same name.
    pub fn new(path: &Path, format: Format) -> Self {
        match format {
            Format::Tape => Self { tape: path.into(), video: None },
            _ => Self { tape: path.with_extension("tape"), video: Some((path.into(), format)) },
        }
    }
}

/// What the darkroom's thread and its owner share.
struct Shared {
    /// Films that are not yet done, and how much of the first is, in percent.
    waiting: AtomicU32,
    percent: AtomicU32,
    /// A video ends early once there have been more interrupts than this.
    patience: AtomicU32,
}

pub(super) struct Darkroom {
    films: Sender<Film>,
    shared: Arc<Shared>,
    thread: JoinHandle<bool>,
}

impl Darkroom {
    pub fn start(post: EventSender) -> Self {
        let (films, inbox) = channel::<Film>();
        let shared =
            Arc::new(Shared { waiting: 0.into(), percent: 0.into(), patience: u32::MAX.into() });
        let state = shared.clone();
        let thread = std::thread::spawn(move || {
            // On Linux ffmpeg and a software renderer's threads inherit this.
            ThreadPriority::Min.set_for_current().ok();
            let develop = |Film { tape, video }: Film| {
                let made = video
                    .as_ref()
                    .map_or(Ok(()), |(path, format)| expose(&tape, path, *format, &state, &post));
                let path = video.as_ref().map_or(&tape, |(path, _)| path);
                match &made {
                    Ok(()) => post.saved(path),
                    Err(error) => post.trouble(format!(
                        "{error:#}. The tape is kept; to finish, run: halation render {} -o {}{}",
                        quoted(&tape),
                        quoted(path),
                        if path.exists() { " --force" } else { "" }
                    )),
                }
                post.send(WorkerEvent::Progress(None));
                state.waiting.fetch_sub(1, Relaxed);
                made.is_ok()
            };
            inbox.into_iter().map(develop).filter(|made| !made).count() == 0
        });
        Self { films, shared, thread }
    }

    pub fn develop(&self, film: Film) {
        self.shared.waiting.fetch_add(1, Relaxed);
        self.films.send(film).ok();
    }

    /// Waits for every video, and returns whether all were made.
    pub fn finish(self) -> bool {
        drop(self.films);
        self.shared.patience.store(interrupts(), Relaxed);
        let (bar, mut waited) = (indicatif::ProgressBar::new(100), 0);
        while self.shared.waiting.load(Relaxed) > 0 && !self.thread.is_finished() {
            std::thread::sleep(Duration::from_millis(20));
            waited += 1;
            if waited == 10 {
                report("finishing a video; Ctrl-C cuts it short");
            } else if waited > 10 && std::io::stderr().is_terminal() {
                bar.set_position(self.shared.percent.load(Relaxed).into());
            }
        }
        bar.finish_and_clear();
        self.thread.join().unwrap_or(false)
    }
}

/// A path as one word for the platform's shell.
fn quoted(path: &Path) -> String {
    match path.display().to_string() {
        path if cfg!(windows) => format!("\"{path}\""),
        path => format!("'{}'", path.replace('\'', r"'\''")),
    }
}

fn expose(
    tape: &Path,
    video: &Path,
    format: Format,
    shared: &Shared,
    post: &EventSender,
) -> Result<()> {
    let mut source = TapeSource::open(tape, false)?;
    let mut export = Export::new(&mut source, video, format);
    export.is_background = true;
    let stop = export.stop.clone();
    let warnings = export.run(&mut |progress| {
        shared.percent.store(progress.percent() as u32, Relaxed);
        post.send(WorkerEvent::Progress(Some(progress.percent())));
        if interrupts() > shared.patience.load(Relaxed) {
            stop.finish_early();
        }
    })?;
    warnings.into_iter().for_each(|warning| post.trouble(warning));
    Ok(())
}
