//! `halation run`

use std::ffi::OsString;
use std::process::Command;

use anyhow::Result;
use clap::Args;

use super::play::WindowArguments;
use crate::desktop::Show;
use crate::sources::ChildProgram;

#[derive(Args)]
#[command(after_help = "Before each frame, the program is sent a line such as `keys left fire`.

Examples:
  halation run python3 examples/meteors.py
  halation run --preset scope --record game.mp4 ./game --level 2")]
pub struct Run {
    #[command(flatten)]
    window: WindowArguments,
    /// The program and its arguments. No shell is used
    #[arg(value_name = "PROGRAM", required = true, trailing_var_arg = true, help_heading = None)]
    command: Vec<OsString>,
}

impl Run {
    pub fn run(self) -> Result<()> {
        let program = ChildProgram::start(Command::new(&self.command[0]).args(&self.command[1..]))?;
        self.window.launch(Show::Source { source: Box::new(program), title: "run".into() }, None)
    }
}
