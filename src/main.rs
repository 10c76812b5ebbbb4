use std::process::ExitCode;

fn main() -> ExitCode {
    // Mesa's device-ordering layer prints errors where there is no session, as in a container.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has started.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    #[cfg(windows)]
    if windows::close_own_console() {
        return halation_app::cli::main(windows::show_error);
    }
    halation_app::cli::main(|error| halation_app::desktop::report(error))
}

#[cfg(windows)]
mod windows {
    use halation_app::desktop::VIDEO_COMMAND;
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};
    use windows_sys::w;

    /// Closes a console that was opened just for this process, by a double click, and returns
    /// whether there was one.
    pub fn close_own_console() -> bool {
        // The process that makes videos has a hidden console of its own, and nobody watches it.
        if std::env::args_os().nth(1).is_some_and(|command| command == VIDEO_COMMAND) {
            return false;
        }
        // SAFETY: the list has room for the one id that is asked for.
        unsafe { GetConsoleProcessList([0].as_mut_ptr(), 1) == 1 && FreeConsole() != 0 }
    }

    pub fn show_error(error: &str) {
        let text: Vec<u16> = error.encode_utf16().chain([0]).collect();
        // SAFETY: both strings end with a zero, and outlive the call.
        unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), w!("Halation"), MB_ICONERROR) };
    }
}
