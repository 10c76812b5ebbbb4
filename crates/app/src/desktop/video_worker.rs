//! Makes videos one after another in the background, including any that an earlier run left undone.

use std::io::IsTerminal;
use std::path::Path;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use thread_priority::ThreadPriority;

use super::console::{interrupts, report};
use super::sender::EventSender;
use super::video::{Message, VideoMaker};
use crate::export::Stop;
use crate::session::{VideoJob, WorkerEvent};
use crate::storage::{Journal, JournalEntry};

const POLL: Duration = Duration::from_millis(20);
/// A video that is done this soon after quitting needs no word about waiting for it.
const QUIET_WAIT: Duration = Duration::from_millis(200);
/// How long a cancelled video is given to clear up after itself.
const CANCEL_WAIT: Duration = Duration::from_secs(2);

/// A video that has been asked for. If it is dropped, a later run makes it.
pub(super) struct DueVideo {
    job: VideoJob,
    entry: Option<JournalEntry>,
}

#[derive(Clone)]
pub(super) struct VideoQueue {
    videos: Sender<DueVideo>,
    journal: Journal,
}

impl VideoQueue {
    /// Notes that a video is due, even though its tape may not be finished.
    pub fn promise(&self, job: VideoJob) -> DueVideo {
        // A journal that cannot be written is no reason to go without the video.
        DueVideo { entry: self.journal.add(&job).ok(), job }
    }

    pub fn push(&self, video: DueVideo) {
        self.videos.send(video).ok();
    }
}

/// What the worker's thread shares with its owner.
#[derive(Default)]
struct Status {
    /// Stops the video that is being made.
    stop: Stop,
    percent: u64,
    /// Whether to start no more videos, and leave them to a later run.
    is_abandoned: bool,
}

#[derive(Clone, Default)]
struct SharedStatus(Arc<Mutex<Status>>);

impl SharedStatus {
    fn lock(&self) -> MutexGuard<'_, Status> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct VideoWorker {
    queue: VideoQueue,
    status: SharedStatus,
    /// It returns whether every video was made.
    thread: JoinHandle<bool>,
}

impl VideoWorker {
    pub fn start(maker: VideoMaker, journal: Journal, events: EventSender) -> Self {
        let (videos, inbox) = channel();
        let status = SharedStatus::default();
        let queue = VideoQueue { videos, journal: journal.clone() };
        let worker = Worker { maker, status: status.clone(), events };
        let thread = std::thread::spawn(move || {
            // On Linux a software renderer's threads inherit this.
            ThreadPriority::Min.set_for_current().ok();
            worker.make_abandoned(&journal);
            let mut are_all_made = true;
            for video in inbox {
                are_all_made &= worker.make(video);
            }
            are_all_made
        });
        Self { queue, status, thread }
    }

    pub fn queue(&self) -> &VideoQueue {
        &self.queue
    }

    /// Cancels the video that is being made, if there is one.
    pub fn cancel(&self) {
        self.status.lock().stop.cancel();
    }

    /// Waits for every video, unless Ctrl-C comes first. Returns whether all were made.
    pub fn finish(self) -> bool {
        let Self { queue, status, thread } = self;
        drop(queue);
        let earlier_interrupts = interrupts();
        wait_until(|| thread.is_finished(), QUIET_WAIT);
        if !thread.is_finished() {
            report("finishing a video; Ctrl-C cancels it, and keeps its tape");
            let bar = indicatif::ProgressBar::new(100);
            let is_over = || {
                if std::io::stderr().is_terminal() {
                    bar.set_position(status.lock().percent);
                }
                thread.is_finished() || interrupts() > earlier_interrupts
            };
            wait_until(is_over, Duration::MAX);
            bar.finish_and_clear();
            status.lock().is_abandoned = true;
            status.lock().stop.cancel();
            wait_until(|| thread.is_finished(), CANCEL_WAIT);
        }
        thread.is_finished() && thread.join().unwrap_or(false)
    }
}

fn wait_until(is_done: impl Fn() -> bool, limit: Duration) {
    let start = Instant::now();
    while !is_done() && start.elapsed() < limit {
        std::thread::sleep(POLL);
    }
}

struct Worker {
    maker: VideoMaker,
    status: SharedStatus,
    events: EventSender,
}

impl Worker {
    fn make_abandoned(&self, journal: &Journal) {
        for (entry, job) in journal.take_abandoned::<VideoJob>() {
            if job.tape.exists() && !job.output.exists() {
                self.events.send(WorkerEvent::Notice("Making a video that was left undone".into()));
                self.make(DueVideo { job, entry: Some(entry) });
            } else {
                entry.finish();
            }
        }
    }

    /// Returns whether the video was made.
    fn make(&self, DueVideo { job, entry }: DueVideo) -> bool {
        if self.status.lock().is_abandoned {
            return false;
        }
        let stop = Stop::default();
        self.status.lock().stop = stop.clone();
        let made = if job.output == job.tape {
            Ok(job.tape.clone())
        } else {
            self.events.send(WorkerEvent::VideoProgress(Some(0)));
            self.maker.make(&job, &stop, &mut |message| self.pass_on(message))
        };
        match &made {
            Ok(path) => self.events.saved(path),
            Err(_) if stop.is_cancelled() => {
                report(format_args!("the video is cancelled. {}", how_to_finish(&job)));
                let notice = "Video cancelled\nIts tape is kept under Replays";
                self.events.send(WorkerEvent::Notice(notice.into()));
            }
            Err(error) => self.events.problem(format!("{error:#}. {}", how_to_finish(&job))),
        }
        self.events.send(WorkerEvent::VideoProgress(None));
        if let Some(entry) = entry {
            entry.finish();
        }
        made.is_ok()
    }

    fn pass_on(&self, message: Message) {
        match message {
            Message::Percent(percent) => {
                if std::mem::replace(&mut self.status.lock().percent, percent) != percent {
                    self.events.send(WorkerEvent::VideoProgress(Some(percent)));
                }
            }
            Message::Warning(warning) => self.events.problem(warning),
            Message::Outcome(_) => {}
        }
    }
}

fn how_to_finish(job: &VideoJob) -> String {
    let [tape, output] = [&job.tape, &job.output].map(|path| quoted(path));
    let [width, height] = job.size;
    format!(
        "The tape is kept; to finish, run: halation render {tape} -o {output} --size \
         {width}x{height} --fps {}",
        job.fps
    )
}

/// A path as one word for the platform's shell.
fn quoted(path: &Path) -> String {
    let path = path.display().to_string();
    if cfg!(windows) { format!("\"{path}\"") } else { format!("'{}'", path.replace('\'', r"'\''")) }
}
