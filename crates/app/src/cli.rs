//! The command line: one file a command.

mod arguments;
mod bench;
mod doctor;
mod interrupt;
mod mame;
mod manual;
mod play;
mod presets;
mod render;
mod run;
mod source;
mod usage;
mod values;
mod verify;

use std::io::ErrorKind::BrokenPipe;
use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};

use crate::desktop::{VIDEO_COMMAND, serve_video_job};
use crate::presets::UnknownPreset;
use usage::UsageError;

/// A vector monitor in software, with an arcade cabinet around it.
///
/// With no command, it is the cabinet: games, with menus, scores and settings.
#[derive(Parser)]
#[command(name = "halation", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  halation
  halation play starshell --windowed
  halation render mothwatch --seconds 10 --preset neon -o demo.mp4")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Show a source in a window
    Play(play::Play),
    /// Start a program, send it the keys, and show the beam text that it prints
    Run(run::Run),
    /// Play a vector machine that runs in your own MAME
    Mame(mame::Mame),
    /// Write a source to a video, pictures, sound, a tape or beam text
    Render(render::Render),
    /// List the presets, or print one as commented TOML
    Presets(presets::Presets),
    /// Time whole frames of a source
    Bench(bench::Bench),
    /// Play a tape's controls again, and check that they give what it shows
    Verify(verify::Verify),
    /// Check the adapter, display, sound, pads, ffmpeg and folders
    Doctor,
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

/// Runs the command line. `show_error` is given the one message that says why it failed.
pub fn main(show_error: fn(&str)) -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    // The reader has all that it wants, as with `| head`.
    if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    show_error(&format!("{error:#}"));
    ExitCode::from(if error.is::<UsageError>() || error.is::<UnknownPreset>() { 2 } else { 1 })
}

fn run() -> anyhow::Result<()> {
    // This command is for the window's own use, and clap's completions list even hidden ones.
    if std::env::args_os().nth(1).is_some_and(|word| word == VIDEO_COMMAND) {
        return serve_video_job();
    }
    let cli = Cli::try_parse().map_err(|error| match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => error.exit(),
        _ => UsageError(one_line(&error)),
    })?;
    match cli.command {
        None => cli.play.run(None),
        Some(Command::Play(play)) => play.run(),
        Some(Command::Run(program)) => program.run(),
        Some(Command::Mame(mame)) => mame.run(),
        Some(Command::Render(render)) => render.run(),
        Some(Command::Presets(presets)) => presets.run(),
        Some(Command::Bench(bench)) => bench.run(),
        Some(Command::Verify(verify)) => verify.run(),
        Some(Command::Doctor) => doctor::run(),
        Some(Command::Completions { shell }) => manual::completions(shell, Cli::command()),
        Some(Command::Man) => manual::man(Cli::command()),
    }
}

/// clap's cause and tips, without its usage.
fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let parts = text.trim_start_matches("error: ").split("\n\n");
    let parts =
        parts.take_while(|part| !part.starts_with("Usage:") && !part.starts_with("For more"));
    let parts: Vec<_> =
        parts.map(|part| part.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let word = error.get(ContextKind::InvalidSubcommand).map(ToString::to_string);
    match word {
        Some(word) if source::Kind::of(word.as_ref()).is_ok() => {
            format!("`{word}` is a source, not a command; put `play` before it")
        }
        Some(word) if Cli::command().find_subcommand(&word).is_some() => {
            format!("`{word}` is a command; put it before any option")
        }
        _ => parts.join("; ") + "; see --help",
    }
}
