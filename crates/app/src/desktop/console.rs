//! The terminal that the program was started from: messages to it, and Ctrl-C from it.

use std::fmt::Display;
use std::io::Write;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

static INTERRUPTS: AtomicU32 = AtomicU32::new(0);

/// From now on Ctrl-C and SIGTERM are only counted, so that work can end whole.
pub(super) fn catch_interrupts() {
    // A host program that has its own handler keeps it.
    if ctrlc::set_handler(|| _ = INTERRUPTS.fetch_add(1, Relaxed)).is_ok() {
        #[cfg(windows)]
        catch_console_closing();
    }
}

/// When its console is closed, Windows ends a process as soon as the handler returns, which ctrlc's
/// does at once. This one is called first, and never returns, so work has a few seconds to end.
#[cfg(windows)]
#[allow(unsafe_code)]
fn catch_console_closing() {
    use windows_sys::Win32::Foundation::{FALSE, TRUE};
    use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};

    extern "system" fn on_event(event: u32) -> windows_sys::core::BOOL {
        if event != CTRL_CLOSE_EVENT {
            return FALSE;
        }
        INTERRUPTS.fetch_add(1, Relaxed);
        loop {
            std::thread::park();
        }
    }
    // SAFETY: the handler is a plain function that touches only an atomic.
    unsafe { SetConsoleCtrlHandler(Some(on_event), TRUE) };
}

pub(super) fn interrupts() -> u32 {
    INTERRUPTS.load(Relaxed)
}

/// Says something on standard error, as one line. A closed terminal is no reason to stop.
pub fn report(message: impl Display) {
    let line = message.to_string().replace(char::is_control, " ");
    writeln!(std::io::stderr(), "halation: {line}").ok();
}
