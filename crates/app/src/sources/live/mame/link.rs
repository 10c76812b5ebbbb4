//! The thread that talks with our script in MAME. `assets/mame.lua` describes the messages.

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::tube::Tube;
use crate::sources::live::keys::Keys;
use crate::sources::live::queue::FrameQueue;

/// What tells the script's messages from MAME's own.
const MARK: &str = "@halation ";
/// The tube goes dark once the machine has not started its generator for this many refreshes.
const REFRESHES_BEFORE_DARK: u32 = 6;

/// What the window wants of the machine.
#[derive(Default)]
struct Request {
    /// The machine waits from this time on, which is how it is paused.
    run_until: Option<Instant>,
    held: Keys,
    /// Every key that has been down since the script last asked, so that no tap is lost.
    tapped: Keys,
    is_muted: bool,
    should_quit: bool,
}

#[derive(Default)]
struct Shared {
    request: Mutex<Request>,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Request> {
        self.request.lock().expect("nothing panics while it holds the request")
    }

    /// Waits until the machine may run, and gives the line for the script. `None` means to quit.
    fn next_answer(&self) -> Option<String> {
        let is_paused = |request: &mut Request| {
            !request.should_quit && request.run_until.is_none_or(|until| until < Instant::now())
        };
        let mut request = self.changed.wait_while(self.lock(), is_paused).ok()?;
        if request.should_quit {
            return None;
        }
        let keys = std::mem::take(&mut request.tapped).or(request.held);
        Some(keys.line() + if request.is_muted { " mute\n" } else { "\n" })
    }
}

/// Dropping it asks MAME to leave.
pub(super) struct Link(Arc<Shared>);

impl Link {
    pub fn start(input: ChildStdin, output: ChildStdout, queue: Arc<FrameQueue>) -> Self {
        let shared = Arc::new(Shared::default());
        let link = Self(Arc::clone(&shared));
        std::thread::spawn(move || {
            talk(input, output, &shared, &queue);
            queue.close();
        });
        link
    }

    /// Lets the machine run for a time from now, with these keys down.
    pub fn run_for(&self, time: Duration, keys: Keys, is_muted: bool) {
        let mut request = self.0.lock();
        request.run_until = Some(Instant::now() + time);
        request.held = keys;
        request.tapped = request.tapped.or(keys);
        request.is_muted = is_muted;
        self.0.changed.notify_all();
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.0.lock().should_quit = true;
        self.0.changed.notify_all();
    }
}

/// Reads to the end of MAME's output, because a closed pipe would kill it before it has saved.
fn talk(input: ChildStdin, output: ChildStdout, shared: &Shared, queue: &FrameQueue) {
    let show = |frame| {
        let now = Instant::now();
        queue.push(frame, now, now);
    };
    let mut input = Some(input);
    let mut tube = None;
    let mut idle_refreshes = 0_u32;
    for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        let Some((_, message)) = line.trim_end().split_once(MARK) else { continue };
        match (message.split_once(' ').unwrap_or((message, "")), &mut tube) {
            (("tube", numbers), tube) => {
                *tube = Tube::parse(numbers).inspect(|tube| show(tube.dark_frame()));
            }
            (("page", page), Some(tube)) => _ = tube.load_page(page),
            (("go", _), Some(tube)) => {
                idle_refreshes = 0;
                show(tube.frame());
            }
            (("refresh", _), Some(tube)) => {
                idle_refreshes = idle_refreshes.saturating_add(1);
                if idle_refreshes == REFRESHES_BEFORE_DARK {
                    show(tube.dark_frame());
                }
                match (shared.next_answer(), &mut input) {
                    // A write fails only if MAME has ended, and then its output ends too.
                    (Some(answer), Some(input)) => _ = input.write_all(answer.as_bytes()),
                    _ => input = None,
                }
            }
            _ => {}
        }
    }
}
