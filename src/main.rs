fn main() -> std::process::ExitCode {
    // Mesa's device-ordering layer prints errors where there is no session, as in a container.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has started.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    return_large_blocks();
    #[cfg(windows)]
    close_own_console();
    halation::cli::main()
}

/// Once it has freed a picture, glibc would keep blocks of that size for good, in each thread's heap.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn return_large_blocks() {
    // SAFETY: both only set numbers, before any other thread has started.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 8 << 20);
    }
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
