//! Starting the programs that read and write files for us, such as ffmpeg.

use std::io;
use std::process::{Child, Command};

/// Starts a program that Ctrl-C does not reach, so that we decide how its work ends.
#[cfg(unix)]
pub fn spawn_detached(command: &mut Command, is_low_priority: bool) -> io::Result<Child> {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Pid, setpriority_pgrp};

    const LOWEST_PRIORITY: i32 = 19;

    let child = command.process_group(0).spawn()?;
    if is_low_priority {
        // This fails only if the program has already ended.
        setpriority_pgrp(Some(Pid::from_child(&child)), LOWEST_PRIORITY).ok();
    }
    Ok(child)
}

/// Starts a program that Ctrl-C does not reach, so that we decide how its work ends.
#[cfg(windows)]
pub fn spawn_detached(command: &mut Command, is_low_priority: bool) -> io::Result<Child> {
    use std::os::windows::process::CommandExt;

    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    const BELOW_NORMAL_PRIORITY_CLASS: u32 = 0x4000;

    let priority = if is_low_priority { BELOW_NORMAL_PRIORITY_CLASS } else { 0 };
    command.creation_flags(CREATE_NO_WINDOW | priority).spawn()
}
