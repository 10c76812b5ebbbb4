//! Reads beam text on a thread, and gives each frame the time that it is due.

use std::io::Read;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::queue::FrameQueue;
use crate::sources::lines::read_frames;

/// How long before it is due a frame is read, so that the window always has the next in hand.
const READ_AHEAD: Duration = Duration::from_millis(50);
/// The most time that a writer may make up after a stall. It bounds what is skipped when a writer
/// that was idle starts to write without pausing.
const MAX_LATENESS: Duration = Duration::from_secs(5);

/// Starts reading. The thread stops at the end of the input, or once the queue is dropped.
pub(super) fn start(input: impl Read + Send + 'static) -> Arc<FrameQueue> {
    let queue = Arc::new(FrameQueue::default());
    let shared = Arc::clone(&queue);
    std::thread::spawn(move || feed(input, &shared));
    queue
}

fn feed(input: impl Read, queue: &Arc<FrameQueue>) {
    let mut schedule = Schedule::default();
    let mut has_warned = false;
    let outcome = read_frames(input, |found| {
        match found {
            Ok(frame) => {
                let now = Instant::now();
                let due = schedule.next(frame.rate, now);
                queue.push(frame, due, now);
                // The pipe fills while this waits, which is what holds a fast writer to its rate.
                queue.wait_until_wanted(due.saturating_duration_since(now + READ_AHEAD));
            }
            Err(mistake) if !has_warned => {
                has_warned = true;
                queue.warn(format!("{mistake}. Such lines are skipped"));
            }
            Err(_) => {}
        }
        Ok(Arc::strong_count(queue) > 1)
    });
    if let Err(error) = outcome {
        queue.warn(format!("{error}. No more is read"));
    }
    queue.close();
}

/// Each frame is due one period after the one before, whenever it arrives.
#[derive(Default)]
struct Schedule {
    next_due: Option<Instant>,
}

impl Schedule {
    /// When a frame that arrives `now` is due.
    fn next(&mut self, rate: f64, now: Instant) -> Instant {
        let due = self.next_due.unwrap_or(now);
        let due = due + now.saturating_duration_since(due + MAX_LATENESS);
        self.next_due = Some(due + Duration::from_secs_f64(rate.recip()));
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// When frames at 100 a second are due, given when they arrive. All are in milliseconds.
    fn due_times(arrivals: impl Iterator<Item = u64>) -> Vec<u64> {
        let start = Instant::now();
        let mut schedule = Schedule::default();
        let due = |arrival| schedule.next(100.0, start + Duration::from_millis(arrival)) - start;
        arrivals.map(due).map(|due| due.as_millis() as u64).collect()
    }

    #[test]
    fn a_fast_writer_is_held_to_its_rate() {
        assert_eq!(due_times([0; 4].into_iter()), [0, 10, 20, 30]);
    }

    #[test]
    fn a_frame_that_is_wanted_is_read_before_it_is_due() {
        // By its schedule, the last of these is two minutes away.
        let queue = start(std::io::Cursor::new(format!("rate 1\n{}", "frame\n".repeat(120))));
        queue.want(120);
        queue.wait_for(120, Duration::from_secs(30));
        assert_eq!(queue.progress().added, 120);
    }

    #[test]
    fn after_a_stall_no_frame_waits() {
        // The frames of the second second all come at its end.
        let arrival = |n: u64| if (100..200).contains(&n) { 2000 } else { 10 * n };
        let due = due_times((0..300).map(arrival));
        assert!((0..300).all(|n| due[n as usize] <= arrival(n)));
        assert_eq!(due[299], arrival(299));
    }

    #[test]
    fn a_long_silence_is_not_all_made_up() {
        assert_eq!(due_times([0, 60_000, 60_000].into_iter()), [0, 55_000, 55_010]);
    }
}
