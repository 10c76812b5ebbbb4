//! A child process that does not outlive its owner.

use std::io;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use crate::files::spawn_detached;

/// How long a program has to end after it is sent SIGTERM.
#[cfg(unix)]
const TERMINATE_GRACE: Duration = Duration::from_secs(2);
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// When dropped, it is given time to end by itself, and is then ended. Its owner should close its
/// input first, which is the sign to end.
pub(super) struct Process {
    pub child: Child,
    grace: Duration,
}

impl Process {
    /// Starts a program, with pipes to its standard input and output.
    pub fn start(
        command: &mut Command,
        grace: Duration,
    ) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        let mut child =
            spawn_detached(command.stdin(Stdio::piped()).stdout(Stdio::piped()), false)?;
        let input = child.stdin.take().expect("it was piped");
        let output = child.stdout.take().expect("it was piped");
        Ok((Self { child, grace }, input, output))
    }

    /// How it ended, if it has.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// How it ended, if it does within a time.
    pub fn wait(&mut self, timeout: Duration) -> Option<ExitStatus> {
        let deadline = Instant::now() + timeout;
        while self.status().is_none() && Instant::now() < deadline {
            std::thread::sleep(POLL_INTERVAL);
        }
        self.status()
    }

    /// Ends its whole process group, because a script may have started the real program.
    #[cfg(unix)]
    fn terminate(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group, test_kill_process_group};

        let group = Pid::from_child(&self.child);
        let deadline = Instant::now() + TERMINATE_GRACE;
        // These fail once nothing in the group is left.
        kill_process_group(group, Signal::TERM).ok();
        while self.status().is_none() || test_kill_process_group(group).is_ok() {
            if Instant::now() >= deadline {
                kill_process_group(group, Signal::KILL).ok();
                return;
            }
            std::thread::sleep(POLL_INTERVAL);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.wait(self.grace);
        #[cfg(unix)]
        self.terminate();
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
