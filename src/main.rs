fn main() -> std::process::ExitCode {
    // Mesa's device-ordering layer prints errors where there is no session, as in a container.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has started.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    halation::cli::main()
}
