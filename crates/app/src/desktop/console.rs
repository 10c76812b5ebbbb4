//! The terminal that the program was started from: messages to it, and Ctrl-C from it.

use std::fmt::Display;
use std::io::Write;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

static INTERRUPTS: AtomicU32 = AtomicU32::new(0);

/// From now on Ctrl-C and SIGTERM are only counted, so that work can end whole.
pub(super) fn catch_interrupts() {
    // A host program that has its own handler keeps it.
    ctrlc::set_handler(|| _ = INTERRUPTS.fetch_add(1, Relaxed)).ok();
}

pub(super) fn interrupts() -> u32 {
    INTERRUPTS.load(Relaxed)
}

/// Says something on standard error, as one line. A closed terminal is no reason to stop.
pub fn report(message: impl Display) {
    let line = message.to_string().replace(char::is_control, " ");
    writeln!(std::io::stderr(), "halation: {line}").ok();
}
