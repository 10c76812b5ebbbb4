//! The presets that come with Halation.

use std::str::FromStr;

use super::file::PresetFile;
use super::table::Preset;
use super::text::PresetError;

/// A preset that comes with Halation. [`Preset::built_in`] takes its name.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BuiltInPreset {
    /// Its name, in lower case.
    pub name: &'static str,
    /// Its preset file, which opens with a comment that describes it.
    pub text: &'static str,
}

macro_rules! preset_files {
    ($($name:literal),*) => {
        &[$(BuiltInPreset {
            name: $name,
            text: include_str!(concat!("../../presets/", $name, ".toml")),
        }),*]
    };
}

/// The built-in presets, in the order that they are cycled. The first is the default.
pub const BUILT_IN: &[BuiltInPreset] =
    preset_files!["arcade", "color", "console", "scope", "radar", "neon", "worn", "clean"];

impl Preset {
    /// The built-in preset of that name, in any letter case.
    pub fn built_in(name: &str) -> Option<Self> {
        let found = BUILT_IN.iter().find(|preset| preset.name.eq_ignore_ascii_case(name))?;
        let file = PresetFile::parse(found.text).ok()?;
        let base = match &file.base {
            Some(base) => Self::built_in(base)?,
            None => Self::zeroed(),
        };
        Some(file.over(base))
    }
}

impl Default for Preset {
    fn default() -> Self {
        Self::built_in(BUILT_IN[0].name).expect("the default preset is valid")
    }
}

/// Parses a preset file's text. Its `base` must be a built-in preset.
impl FromStr for Preset {
    type Err = PresetError;

    fn from_str(text: &str) -> Result<Self, PresetError> {
        let file = PresetFile::parse(text)?;
        let base = match &file.base {
            Some(base) => Self::built_in(base)
                .ok_or_else(|| PresetError::new("`base` is not a built-in preset"))?,
            None => Self::default(),
        };
        Ok(file.over(base))
    }
}
