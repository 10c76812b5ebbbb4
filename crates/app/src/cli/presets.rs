//! `halation presets`

use std::io::{Write, stdout};

use anyhow::Result;
use clap::Args;
use halation_monitor::preset::BUILT_IN;

use super::values::setting;
use crate::presets::{PresetSpec, PresetStore};
use crate::storage::Folders;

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
        let store = Folders::halation()?.presets();
        let Some(name) = self.name else { return list(&store) };
        let loaded = store.open(&PresetSpec { name, settings: self.set }, &mut Vec::new())?;
        Ok(write!(stdout(), "{}", loaded.preset)?)
    }
}

fn list(store: &PresetStore) -> Result<()> {
    let mut out = stdout().lock();
    let user_presets = store.user_presets();
    let is_hidden = |name| user_presets.iter().any(|preset| preset.name == name);
    for preset in BUILT_IN.iter().filter(|preset| !is_hidden(preset.name)) {
        let about = preset.text.lines().next().unwrap_or_default().trim_start_matches("# ");
        writeln!(out, "{:<9} {about}", preset.name)?;
    }
    for preset in &user_presets {
        writeln!(out, "{:<9} {}", preset.name, preset.path.display())?;
    }
    Ok(writeln!(out, "\nYour own go in {}", store.folder.display())?)
}
