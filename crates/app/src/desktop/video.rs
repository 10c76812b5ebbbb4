//! Making one video of a tape, on this thread or in a child process.

use std::io::{BufRead, BufReader, Write, stdin, stdout};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use serde::{Deserialize, Serialize};

use crate::export::{Export, Format, Stop, working_video_format};
use crate::files::spawn_detached;
use crate::session::VideoJob;
use crate::sources::TapeSource;

/// The hidden command with which the program runs [`serve_video_job`].
pub const VIDEO_COMMAND: &str = "make-video";
/// How often a child that says nothing is checked for having been cancelled.
const POLL: Duration = Duration::from_millis(50);

/// Where videos are made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VideoMaker {
    /// On a thread, which works in any program.
    Thread,
    /// In another run of this program, which must know [`VIDEO_COMMAND`]. The memory that a video
    /// takes is then not play's, and a failing driver cannot take play down with it.
    ChildProcess,
}

/// What a video's maker has to say. A child writes each as a line of JSON.
#[derive(Serialize, Deserialize)]
pub(super) enum Message {
    Percent(u64),
    Warning(String),
    /// The file that was made, or why none was.
    Outcome(Result<PathBuf, String>),
}

impl VideoMaker {
    /// Returns the file that was made.
    pub(super) fn make(
        self,
        job: &VideoJob,
        stop: &Stop,
        tell: &mut dyn FnMut(Message),
    ) -> Result<PathBuf> {
        match self {
            Self::Thread => make_here(job, stop, tell),
            Self::ChildProcess => make_in_child(job, stop, tell),
        }
    }
}

fn make_here(job: &VideoJob, stop: &Stop, tell: &mut dyn FnMut(Message)) -> Result<PathBuf> {
    let mut output = job.output.clone();
    let mut format = Format::of(&output).context("its format is unknown")?;
    if job.may_change_format && format.is_video() {
        format = working_video_format(format)?;
        output.set_extension(format.extension());
    }
    fs_err::create_dir_all(output.with_file_name(""))?;
    let mut source = TapeSource::open(&job.tape, false)?;
    let mut export = Export::new(&mut source, &output, format);
    export.view.size = job.size.into();
    export.fps = job.fps;
    export.is_background = true;
    export.stop = stop.clone();
    for warning in export.run(&mut |progress| tell(Message::Percent(progress.percent())))? {
        tell(Message::Warning(warning));
    }
    Ok(output)
}

fn make_in_child(job: &VideoJob, stop: &Stop, tell: &mut dyn FnMut(Message)) -> Result<PathBuf> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(VIDEO_COMMAND).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = spawn_detached(&mut command, true).context("cannot start making the video")?;
    let output = child.stdout.take().context("the child has no output")?;
    let input = child.stdin.as_mut().context("the child has no input")?;
    writeln!(input, "{}", serde_json::to_string(job)?)?;

    let (sender, messages) = channel();
    std::thread::spawn(move || {
        let lines = BufReader::new(output).lines().map_while(Result::ok);
        lines.filter_map(|line| serde_json::from_str(&line).ok()).try_for_each(|it| sender.send(it))
    });
    let mut outcome = None;
    loop {
        match messages.recv_timeout(POLL) {
            Ok(Message::Outcome(made)) => outcome = Some(made),
            Ok(message) => tell(message),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if stop.is_cancelled() {
            child.stdin = None;
        }
    }
    let status = child.wait()?;
    let Some(outcome) = outcome else { bail!("the video's process ended with {status}") };
    outcome.map_err(|message| anyhow!(message))
}

/// The child's side: makes the video that the first line of standard input describes.
///
/// The end of the input cancels it, so it never outlives its parent.
pub fn serve_video_job() -> Result<()> {
    let mut line = String::new();
    stdin().read_line(&mut line)?;
    let job = serde_json::from_str(&line).context("this command is for Halation's own use")?;
    let stop = Stop::default();
    let canceller = stop.clone();
    std::thread::spawn(move || {
        stdin().read_line(&mut line).ok();
        canceller.cancel();
    });
    let mut tell = |message: Message| {
        // Nobody is listening once the parent has gone.
        writeln!(stdout(), "{}", serde_json::to_string(&message).unwrap_or_default()).ok();
    };
    let outcome = make_here(&job, &stop, &mut tell);
    tell(Message::Outcome(outcome.map_err(|error| format!("{error:#}"))));
    Ok(())
}
