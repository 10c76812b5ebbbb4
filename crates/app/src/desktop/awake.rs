//! Keeps the screensaver away during play, which a pad's buttons do not.

use std::sync::mpsc::{Sender, channel};

pub(super) struct Awake {
    wanted: bool,
    changes: Sender<bool>,
}

impl Awake {
    /// Asking the desktop can be slow, and can fail harmlessly, so it has its own thread.
    pub fn start() -> Self {
        let (changes, inbox) = channel::<bool>();
        std::thread::spawn(move || {
            let mut _hold = None;
            for wanted in inbox {
                let mut request = keepawake::Builder::default();
                request
                    .display(true)
                    .reason("Playing")
                    .app_name("Halation")
                    .app_reverse_domain("halation");
                _hold = wanted.then(|| request.create().ok());
            }
        });
        Self { wanted: false, changes }
    }

    pub fn set(&mut self, wanted: bool) {
        if std::mem::replace(&mut self.wanted, wanted) != wanted {
            self.changes.send(wanted).ok();
        }
    }
}
