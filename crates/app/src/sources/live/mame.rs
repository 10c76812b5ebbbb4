//! A vector machine that runs in the user's own MAME.
//!
//! `assets/mame.lua` runs inside MAME. It prints vector memory whenever the machine starts its
//! Digital Vector Generator, and asks for the keys once a refresh. MAME keeps its own time, so that
//! its sound stays whole.

mod install;
mod link;
mod tube;

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Write};
use std::ops::Range;
use std::path::Path;
use std::process::{ChildStderr, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Error, Result, anyhow, bail};
use halation_beam::DisplayList;
use tempfile::TempPath;

use super::display::LiveDisplay;
use super::keys::Keys;
use super::process::Process;
use super::queue::FrameQueue;
use crate::sources::host::Host;
use crate::sources::source::Source;
use crate::sources::time::{Flicks, seconds};
use link::Link;

const SCRIPT: &str = include_str!("../../../assets/mame.lua");
/// MAME has no window and reads no devices, because ours does both.
const OPTIONS: &str = "-video none -nojoystick -nomouse -skip_gameinfo -autoboot_delay 0";
/// MAME's exit status when a machine's ROMs are missing.
const MISSING_FILES: i32 = 2;
const START_TIMEOUT: Duration = Duration::from_secs(60);
/// How long MAME has to save its scores and settings.
const EXIT_GRACE: Duration = Duration::from_secs(10);
/// MAME pauses once the window has missed this many frames, and this much time.
const FRAMES_BEFORE_PAUSE: f64 = 3.0;
const MIN_TIME_BEFORE_PAUSE: Duration = Duration::from_millis(50);

pub struct Mame {
    machine: String,
    // The fields drop in this order: MAME is asked to leave, does so, and loses its script.
    link: Link,
    process: Process,
    _script: TempPath,
    /// Gives the last line of MAME's standard error, once it has ended.
    last_error: Option<JoinHandle<String>>,
    queue: Arc<FrameQueue>,
    display: LiveDisplay,
}

impl Mame {
    /// Starts a machine, and waits until it runs. `options` are passed on to MAME.
    pub fn start(program: Option<&Path>, machine: &str, options: &[OsString]) -> Result<Self> {
        let program = install::find_with_dvg(program, machine)?;
        let mut script = tempfile::Builder::new().prefix("halation-").suffix(".lua").tempfile()?;
        script.write_all(SCRIPT.as_bytes())?;
        let script = script.into_temp_path();

        let mut command = Command::new(program);
        command.arg(machine).args(OPTIONS.split(' ')).args(options);
        command.arg("-autoboot_script").arg(&script).stderr(Stdio::piped());
        // With `-video none`, SDL would still open a window, which would take the keyboard.
        command.env("SDL_VIDEODRIVER", "dummy");
        let (mut process, input, output) = Process::start(&mut command, EXIT_GRACE)?;

        let queue = Arc::new(FrameQueue::default());
        let mut mame = Self {
            machine: machine.into(),
            link: Link::start(input, output, Arc::clone(&queue)),
            last_error: process.child.stderr.take().map(keep_last_line),
            process,
            _script: script,
            queue,
            display: LiveDisplay::new(),
        };
        // The link queues one dark frame as soon as the script has started.
        mame.queue.wait_for(1, START_TIMEOUT);
        if mame.queue.progress().added > 0 {
            return Ok(mame);
        }
        match mame.process.wait(EXIT_GRACE) {
            Some(status) => Err(mame.failure(status)),
            None => bail!("MAME did not start {machine}; check that `mame {machine}` runs"),
        }
    }

    /// Why MAME has ended.
    fn failure(&mut self, status: ExitStatus) -> Error {
        let machine = &self.machine;
        if status.code() == Some(MISSING_FILES) {
            return anyhow!(
                "MAME has no complete ROM set for {machine}; add `-- -rompath FOLDER` if yours is \
                 elsewhere. Halation has no ROMs and fetches none"
            );
        }
        // What MAME said before a signal ended it is no cause.
        let said = self.last_error.take().filter(|_| status.code().is_some());
        match said.and_then(|thread| thread.join().ok()).filter(|line| !line.is_empty()) {
            Some(line) => anyhow!("MAME stopped running {machine} ({status}): {line}"),
            None => anyhow!("MAME stopped running {machine} ({status})"),
        }
    }
}

fn keep_last_line(errors: ChildStderr) -> JoinHandle<String> {
    std::thread::spawn(move || {
        let lines = BufReader::new(errors).split(b'\n').map_while(Result::ok);
        let last = lines.filter(|line| !line.trim_ascii().is_empty()).last();
        String::from_utf8_lossy(last.unwrap_or_default().trim_ascii()).into()
    })
}

impl Source for Mame {
    fn advance(&mut self, span: Range<Flicks>, host: &mut dyn Host, list: &mut DisplayList) {
        if !span.is_empty() {
            let time = Duration::from_secs_f64(FRAMES_BEFORE_PAUSE * seconds(&span));
            self.link.run_for(time.max(MIN_TIME_BEFORE_PAUSE), Keys::read(host), host.is_muted());
        }
        self.display.take_frames(&span, &self.queue, 0);
        self.display.show(&span, host, list);
    }

    fn wants_controls(&self) -> bool {
        true
    }

    fn outcome(&mut self) -> Option<Result<()>> {
        let status = self.process.status()?;
        Some(if status.success() { Ok(()) } else { Err(self.failure(status)) })
    }
}
