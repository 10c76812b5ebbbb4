//! Ctrl-C and SIGTERM during `render`.

use std::time::Duration;

use anyhow::Result;

use crate::export::Stop;

/// How long a cancelled export gets to remove its drafts, before the program exits regardless.
const CLEAN_UP: Duration = Duration::from_secs(1);

/// The first interrupt ends an export early, and the second cancels it and exits.
pub fn stop_on_interrupt(stop: Stop) -> Result<()> {
    Ok(ctrlc::set_handler(move || {
        if stop.is_requested() {
            stop.cancel();
            std::thread::sleep(CLEAN_UP);
            std::process::exit(1);
        }
        stop.finish_early();
    })?)
}
