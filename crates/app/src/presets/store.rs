//! The presets that there are: built in, in the user's folder, or named by path.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use halation_monitor::Preset;
use halation_monitor::preset::{BUILT_IN, PresetFile, suggest};

use super::artwork::Artwork;
use super::loaded::LoadedPreset;
use crate::files::{Draft, read_text};

const MAX_MEGABYTES: u64 = 1;
const MAX_BASES: usize = 16;

#[derive(Debug, thiserror::Error)]
#[error("no preset is called `{name}`; {hint}")]
pub struct UnknownPreset {
    name: String,
    hint: String,
}

/// A preset's name or path, and values to set on top of it.
#[derive(Clone, Debug)]
pub struct PresetSpec {
    pub name: String,
    pub settings: Vec<(String, String)>,
}

/// A file in the user's folder of presets.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UserPreset {
    /// The file's name in lower case, without its extension.
    pub name: String,
    pub path: PathBuf,
}

#[derive(Clone, Debug)]
pub struct PresetStore {
    /// Where the user's presets are.
    pub folder: PathBuf,
}

impl PresetStore {
    /// The user's presets, in order of name.
    pub fn user_presets(&self) -> Vec<UserPreset> {
        let paths =
            self.folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let named = |path: PathBuf| {
            Some(UserPreset { name: path.file_stem()?.to_str()?.to_lowercase(), path })
        };
        let mut presets: Vec<_> = paths.filter(|path| is_toml(path)).filter_map(named).collect();
        // Editors keep hidden files beside the one being edited.
        presets.retain(|preset| !preset.name.starts_with('.'));
        presets.sort();
        presets
    }

    /// Every name, in the order of the cycle.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = BUILT_IN.iter().map(|preset| preset.name.into()).collect();
        for UserPreset { name, .. } in self.user_presets() {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// Loads a preset. Each file that could change the result is added to `files`, even on failure.
    pub fn open(&self, spec: &PresetSpec, files: &mut Vec<PathBuf>) -> Result<LoadedPreset> {
        let mut preset = self.read(&spec.name, &[], files)?;
        for (key, value) in &spec.settings {
            preset.set(key, value)?;
        }
        anchor_overlay(&mut preset, Path::new("."))?;
        files.extend(preset.overlay().filter(|name| Artwork::is_file(name)).map(PathBuf::from));
        LoadedPreset::new(preset)
    }

    /// Reads a preset. `derived` lists the files whose `base` led here, with the nearest last.
    fn read(&self, name: &str, derived: &[&Path], files: &mut Vec<PathBuf>) -> Result<Preset> {
        let path = if is_toml(Path::new(name)) {
            derived.last().map_or(name.into(), |file| file.with_file_name("").join(name))
        } else {
            let name = name.to_lowercase();
            let found = self.user_presets().into_iter().find(|preset| preset.name == name);
            found.map_or_else(|| self.path(&name), |preset| preset.path)
        };
        files.push(path.clone());
        let identity = path.canonicalize().ok();
        let circular = derived.iter().any(|file| file.canonicalize().ok() == identity);
        // A user's file hides the built-in preset of its name, except from its own `base`.
        match Preset::built_in(name) {
            Some(preset) if circular || identity.is_none() => return Ok(preset),
            None if identity.is_none() && !is_toml(Path::new(name)) => bail!(self.unknown(name)),
            _ => ensure!(!circular, "`{name}` is its own base; break the circle"),
        }
        ensure!(derived.len() <= MAX_BASES, "a preset may have at most {MAX_BASES} bases");
        let location = || path.display().to_string();
        let file = PresetFile::parse(&read_text(&path, MAX_MEGABYTES)?).with_context(location)?;
        let base = match &file.base {
            // A bad base is the file's mistake and not the caller's, so it loses its type.
            Some(base) => self
                .read(base, &[derived, &[&path]].concat(), files)
                .map_err(|error| anyhow!("{}: {error:#}", location()))?,
            None => Preset::default(),
        };
        let mut preset = file.over(base);
        anchor_overlay(&mut preset, &path.with_file_name("."))?;
        Ok(preset)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.toml"))
    }

    fn unknown(&self, name: &str) -> UnknownPreset {
        let names = self.names();
        let hint = suggest(name, names.iter().map(String::as_str));
        let hint =
            hint.unwrap_or_else(|| format!("use a .toml file or one of {}", names.join(", ")));
        UnknownPreset { name: name.into(), hint }
    }

    /// Whether a preset's file holds only values, so that writing it again loses no comment or base.
    fn is_plain(&self, name: &str) -> bool {
        read_text(&self.path(name), MAX_MEGABYTES)
            .is_ok_and(|text| text.parse::<Preset>().is_ok_and(|preset| preset.to_string() == text))
    }

    /// Saves a preset that was tuned from `origin`, and returns its path. The only file that it
    /// may replace is that of `origin`, and only if no comment or base would be lost.
    pub fn save(&self, name: &str, origin: &str, preset: &Preset) -> Result<PathBuf> {
        let replaces = name == origin && self.is_plain(name);
        ensure!(
            replaces || !self.names().iter().any(|taken| taken == name),
            "`{name}` is taken; choose another name"
        );
        fs_err::create_dir_all(&self.folder)?;
        let path = self.path(name);
        let mut preset = preset.clone();
        // An overlay in the folder is named from there, so that the two can be shared together.
        if let Some(Ok(near)) = preset
            .overlay()
            .map(|name| Path::new(name).strip_prefix(&self.folder).map(Path::to_owned))
        {
            preset.set("overlay", &near.to_string_lossy())?;
        }
        let draft = Draft::new(&path, replaces)?;
        fs_err::write(draft.path(), preset.to_string())?;
        draft.publish()?;
        Ok(path)
    }
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// Makes an overlay's path absolute, taking it from `folder`.
fn anchor_overlay(preset: &mut Preset, folder: &Path) -> Result<()> {
    if let Some(name) = preset.overlay().filter(|name| Artwork::is_file(name)) {
        let path = std::path::absolute(folder.join(name))?;
        preset.set("overlay", &path.to_string_lossy())?;
    }
    Ok(())
}
