//! Running ffmpeg to write a file.
//!
//! It runs in a work folder and sees only our own file names, so nothing that a user typed can be
//! read as an option or a protocol.

use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Result, bail};

use super::stop::Stop;
use crate::files::spawn_detached;

const LOG: &str = "ffmpeg.log";
/// How often ffmpeg is checked for having ended or been cancelled.
const POLL: Duration = Duration::from_millis(5);

#[derive(Debug, thiserror::Error)]
#[error("cannot run ffmpeg ({0}); install it, or write .gif or .png, which do not need it")]
pub(super) struct NoFfmpeg(std::io::Error);

/// A running ffmpeg. Dropping it ends the process.
pub(super) struct Ffmpeg {
    /// Owns the process, so that it can be killed while another thread is blocked on its input.
    watcher: Option<JoinHandle<std::io::Result<ExitStatus>>>,
    dropped: Stop,
    log: PathBuf,
}

impl Ffmpeg {
    /// Starts it with `arguments`, which are split at spaces. Returns it with its standard input.
    pub fn start(
        folder: &Path,
        arguments: &str,
        is_background: bool,
        stop: &Stop,
    ) -> Result<(Self, ChildStdin)> {
        let log = folder.join(LOG);
        let mut command = Command::new("ffmpeg");
        command.args(["-y", "-nostdin", "-loglevel", "error"]).args(arguments.split_whitespace());
        command.current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::null());
        command.stderr(fs_err::File::create(&log)?.into_file());
        let mut child = spawn_detached(&mut command, is_background).map_err(NoFfmpeg)?;
        let input = child.stdin.take().expect("it was piped");
        let dropped = Stop::default();
        let stops = [stop.clone(), dropped.clone()];
        let watcher = std::thread::spawn(move || watch(child, &stops));
        Ok((Self { watcher: Some(watcher), dropped, log }, input))
    }

    /// Waits for it to end. If it failed, the error has its reason.
    pub fn wait(&mut self) -> Result<()> {
        let Some(watcher) = self.watcher.take() else { return Ok(()) };
        let status = watcher.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        if !status.success() {
            let log = fs_err::read(&self.log)?;
            let log = String::from_utf8_lossy(&log);
            bail!("ffmpeg failed ({status}): {}", log.lines().next().unwrap_or("no reason given"));
        }
        Ok(())
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        self.dropped.cancel();
        self.wait().ok();
    }
}

fn watch(mut child: Child, stops: &[Stop]) -> std::io::Result<ExitStatus> {
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        if stops.iter().any(Stop::is_cancelled) {
            child.kill()?;
        }
        std::thread::sleep(POLL);
    }
}
