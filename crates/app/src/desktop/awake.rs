//! Holds off the screensaver during play, because a pad's buttons do not count as activity.

use std::sync::mpsc::{Sender, channel};

const REASON: &str = "Playing";

pub(super) struct Awake {
    is_wanted: bool,
    changes: Sender<bool>,
}

impl Awake {
    /// Asking the desktop can be slow, and can fail harmlessly, so it is done on its own thread.
    pub fn start() -> Self {
        let (changes, received) = channel();
        std::thread::spawn(move || {
            let mut _inhibitor = None;
            for is_wanted in received {
                _inhibitor = if is_wanted { inhibit_screensaver().ok() } else { None };
            }
        });
        Self { is_wanted: false, changes }
    }

    /// Says whether the display must stay on.
    pub fn set(&mut self, is_wanted: bool) {
        if is_wanted != self.is_wanted {
            self.is_wanted = is_wanted;
            self.changes.send(is_wanted).ok();
        }
    }
}

/// The desktop ends the request when the connection closes. `keepawake` is not used here, because
/// it panics on release if the screensaver has restarted since the request.
#[cfg(target_os = "linux")]
fn inhibit_screensaver() -> zbus::Result<zbus::blocking::Connection> {
    const SERVICE: Option<&str> = Some("org.freedesktop.ScreenSaver");
    const PATH: &str = "/org/freedesktop/ScreenSaver";
    let bus = zbus::blocking::Connection::session()?;
    bus.call_method(SERVICE, PATH, SERVICE, "Inhibit", &("halation", REASON))?;
    Ok(bus)
}

/// The request ends when the result is dropped.
#[cfg(not(target_os = "linux"))]
fn inhibit_screensaver() -> keepawake::Result<keepawake::KeepAwake> {
    keepawake::Builder::default().display(true).reason(REASON).app_name("Halation").create()
}
