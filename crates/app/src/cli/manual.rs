//! `halation completions` and `halation man`

use std::io::{Write, stdout};

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

pub fn completions(shell: Shell, mut command: Command) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "halation", &mut script);
    Ok(stdout().write_all(&script)?)
}

/// One page, with a section for each command.
pub fn man(command: Command) -> Result<()> {
    let mut command = command.disable_help_subcommand(true);
    let out = &mut stdout().lock();
    command.build();
    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_extra_section(out)?;
    for inner in command.get_subcommands() {
        let page = Man::new(inner.clone());
        let mut text = Vec::new();
        page.render_synopsis_section(&mut text)?;
        page.render_description_section(&mut text)?;
        page.render_options_section(&mut text)?;
        writeln!(
            out,
            ".SH {}\n{}",
            inner.get_name().to_uppercase(),
            String::from_utf8(text)?.replace(".SH ", ".SS ")
        )?;
    }
    Ok(())
}
