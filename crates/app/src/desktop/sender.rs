//! The one way back from the worker threads to the session.

use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::console::report;
use crate::presets::LoadedPreset;
use crate::session::WorkerEvent;

#[derive(Clone)]
pub(super) struct EventSender(Sender<WorkerEvent>);

impl EventSender {
    pub fn channel() -> (Self, Receiver<WorkerEvent>) {
        let (sender, events) = channel();
        (Self(sender), events)
    }

    pub fn send(&self, event: WorkerEvent) {
        // With the window gone, nobody is left to tell.
        self.0.send(event).ok();
    }

    /// Says that a file was made, on screen and on standard error.
    pub fn saved(&self, path: &Path) {
        report(format_args!("Saved {}", path.display()));
        self.send(WorkerEvent::Notice(format!("Saved\n{}", path.display())));
    }

    /// Says what a preset's overlay has lost, if anything.
    pub fn warn_of(&self, loaded: &LoadedPreset) {
        if let Some(warning) = loaded.warning.as_deref() {
            self.problem(warning.into());
        }
    }

    /// Says what went wrong, on screen and on standard error.
    pub fn problem(&self, message: String) {
        report(&message);
        self.send(WorkerEvent::Problem(message));
    }
}
