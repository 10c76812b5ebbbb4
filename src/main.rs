fn main() -> std::process::ExitCode {
    // Mesa's device-ordering layer prints errors where there is no session, as in a container.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has started.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    #[cfg(windows)]
    close_own_console();
    halation_app::cli::main()
}

/// A console that holds no other process was opened just for this one, by a double click.
#[cfg(windows)]
fn close_own_console() {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
    // SAFETY: the list has room for the one id that is asked for.
    unsafe {
        if GetConsoleProcessList([0].as_mut_ptr(), 1) == 1 {
            FreeConsole();
        }
    }
}
