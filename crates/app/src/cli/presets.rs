//! `halation presets`

use std::io::{Write, stdout};

use anyhow::Result;
use clap::Args;

use super::arguments::setting;
use crate::presets::PresetSpec;
use halation_monitor::preset::{BUILT_IN, BuiltInPreset};

#[derive(Args)]
pub struct Presets {
    /// The preset to print: a name or a .toml file
    name: Option<String>,
    /// Change one of its values; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting, requires = "name")]
    set: Vec<(String, String)>,
}

impl Presets {
    pub fn run(self) -> Result<()> {
        let (shelf, mut out) = (super::folders()?.shelf(), stdout().lock());
        if let Some(name) = self.name {
            let look = shelf.open(&PresetSpec { name, settings: self.set }, &mut Vec::new())?;
            return Ok(write!(out, "{}", look.preset)?);
        }
        let own = shelf.own();
        for BuiltInPreset { name, text, .. } in
            BUILT_IN.iter().filter(|preset| own.iter().all(|(own, _)| own != preset.name))
        {
            let about = text.lines().next().unwrap_or_default().trim_start_matches("# ");
            writeln!(out, "{name:<9} {about}")?;
        }
        for (name, path) in own {
            writeln!(out, "{name:<9} {}", path.display())?;
        }
        Ok(writeln!(out, "\nYour own go in {}", shelf.folder.display())?)
    }
}
