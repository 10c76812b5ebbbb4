//! The frames on their way from a reading thread to the window.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use halation_beam::text::{Frame, MAX_STROKES};

/// A frame is dropped unseen once a later one has been due for this long.
const STALE_AFTER: Duration = Duration::from_millis(250);

/// Holds little however long nobody takes from it, as in a pause.
#[derive(Default)]
pub(super) struct FrameQueue {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// Each frame, after the time that it is due.
    frames: VecDeque<(Instant, Frame)>,
    /// The strokes in those frames.
    strokes: usize,
    progress: Progress,
    /// How many frames the window has asked for in all.
    wanted: u64,
    warning: Option<String>,
}

/// How far a queue has got.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// How many frames have been added.
    pub added: u64,
    /// How many have been taken or dropped.
    pub removed: u64,
    /// When the newest was added.
    pub last_added_at: Option<Instant>,
    /// Whether the input has ended.
    pub is_closed: bool,
}

impl State {
    fn pop(&mut self) -> Option<Frame> {
        let (_, frame) = self.frames.pop_front()?;
        self.strokes -= frame.list.strokes.len();
        self.progress.removed += 1;
        Some(frame)
    }
}

impl FrameQueue {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics while it holds the queue")
    }

    /// Adds a frame that has arrived `now`. One that is overdue counts as due now.
    pub fn push(&self, frame: Frame, due: Instant, now: Instant) {
        let mut state = self.lock();
        state.strokes += frame.list.strokes.len();
        state.frames.push_back((due.max(now), frame));
        state.progress.added += 1;
        state.progress.last_added_at = Some(now);
        while let Some(&(next_due, _)) = state.frames.get(1)
            && next_due <= now
            && (now - next_due > STALE_AFTER || state.strokes > MAX_STROKES)
        {
            state.pop();
        }
        self.changed.notify_all();
    }

    /// Takes the frames that are due by a time. It takes more, if they are there, until `at_least`
    /// have been removed in all.
    pub fn take(&self, due_by: Instant, at_least: u64) -> Vec<Frame> {
        let mut state = self.lock();
        let mut taken = Vec::new();
        while let Some(&(due, _)) = state.frames.front()
            && (due <= due_by || state.progress.removed < at_least)
        {
            taken.extend(state.pop());
        }
        taken
    }

    /// Waits until `count` frames have been added in all, the input ends, or the time is up.
    pub fn wait_for(&self, count: u64, timeout: Duration) {
        let is_short =
            |state: &mut State| state.progress.added < count && !state.progress.is_closed;
        drop(self.changed.wait_timeout_while(self.lock(), timeout, is_short));
    }

    /// Says that the window needs `count` frames in all, however early they are.
    pub fn want(&self, count: u64) {
        self.lock().wanted = count;
        self.changed.notify_all();
    }

    /// Waits until the window needs a frame that has not been added, or the time is up.
    pub fn wait_until_wanted(&self, timeout: Duration) {
        let has_enough = |state: &mut State| state.wanted <= state.progress.added;
        drop(self.changed.wait_timeout_while(self.lock(), timeout, has_enough));
    }

    pub fn progress(&self) -> Progress {
        self.lock().progress
    }

    pub fn close(&self) {
        self.lock().progress.is_closed = true;
        self.changed.notify_all();
    }

    pub fn warn(&self, warning: String) {
        self.lock().warning = Some(warning);
    }

    pub fn take_warning(&self) -> Option<String> {
        self.lock().warning.take()
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
    use halation_beam::Stroke;

    use super::*;

    const PERIOD: Duration = Duration::from_millis(10);

    #[test]
    fn an_hour_with_nobody_taking_leaves_only_the_newest_frames() {
        let queue = FrameQueue::default();
        let start = Instant::now();
        for n in 0..360_000 {
            let now = start + n * PERIOD;
            queue.push(Frame { rate: n.into(), ..Frame::default() }, now, now);
        }
        let taken = queue.take(start + 360_000 * PERIOD, 0);
        assert!(taken.len() < 30);
        assert_eq!(taken.last().unwrap().rate, 359_999.0);
    }

    #[test]
    fn huge_frames_do_not_pile_up() {
        let queue = FrameQueue::default();
        let now = Instant::now();
        let mut frame = Frame::default();
        frame.list.strokes = vec![Stroke::dot(Vec2::ZERO); MAX_STROKES / 3];
        for _ in 0..5 {
            queue.push(frame.clone(), now, now);
        }
        assert_eq!(queue.take(now, 0).len(), 3);
    }

    #[test]
    fn an_early_frame_waits_unless_it_was_asked_for() {
        let queue = FrameQueue::default();
        let now = Instant::now();
        for n in 0..3 {
            queue.push(Frame::default(), now + n * PERIOD, now);
        }
        assert_eq!(queue.take(now, 0).len(), 1);
        assert_eq!(queue.take(now, 2).len(), 1);
        assert_eq!(queue.take(now, 2).len(), 0);
    }
}
