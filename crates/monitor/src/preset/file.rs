//! Reading and writing preset files, which are TOML.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use toml::Spanned;

use super::spelling::normalize_key;
use super::table::{PARAMETERS, Parameter, Preset, Value};
use super::text::PresetError;

/// The version of the file format that this code reads and writes.
const FORMAT: i64 = 1;

/// A preset file: the preset that it starts from, and its differences.
#[derive(Debug, Default)]
pub struct PresetFile {
    /// The name of the preset that it starts from, if it gives one.
    pub base: Option<String>,
    changes: Vec<Change>,
}

#[derive(Debug)]
struct Change {
    parameter: &'static Parameter,
    value: Value,
}

impl PresetFile {
    /// Parses a preset file's text.
    ///
    /// # Errors
    ///
    /// Returns the first mistake and its line: bad TOML, a newer format, an unknown or repeated
    /// key, or a value that is out of range.
    pub fn parse(text: &str) -> Result<Self, PresetError> {
        let error_at = |offset: usize, cause| PresetError {
            line: Some(1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()),
            cause,
        };
        let table: BTreeMap<Spanned<String>, toml::Value> =
            toml::from_str(text).map_err(|error| {
                let offset = error.span().map_or(0, |span| span.start);
                error_at(offset, error.message().replace('\n', "; "))
            })?;
        // The format goes first, because a newer one explains every other mistake.
        let mut entries: Vec<_> = table.iter().collect();
        entries
            .sort_by_key(|(key, _)| (normalize_key(key.get_ref()) != "format", key.span().start));

        let mut file = Self::default();
        let mut seen = BTreeSet::new();
        for (key, value) in entries {
            let offset = key.span().start;
            let key = normalize_key(key.get_ref());
            if !seen.insert(key.clone()) {
                return Err(error_at(offset, format!("`{key}` is set twice; remove one")));
            }
            file.add_entry(&key, value).map_err(|cause| error_at(offset, cause))?;
        }
        Ok(file)
    }

    fn add_entry(&mut self, key: &str, value: &toml::Value) -> Result<(), String> {
        match (key, value) {
            ("format", toml::Value::Integer(FORMAT)) => {}
            ("format", toml::Value::Integer(newer)) if *newer > FORMAT => {
                return Err(format!("this Halation reads format {FORMAT}, not {newer}; update it"));
            }
            ("format", _) => return Err(format!("write `format = {FORMAT}`, without quotes")),
            ("base", toml::Value::String(name)) => self.base = Some(name.trim().into()),
            ("base", _) => return Err("`base` takes a preset's name, in quotes".into()),
            _ => {
                let parameter = Parameter::named(key, &["base", "format"])?;
                self.changes.push(Change { parameter, value: parameter.parse(value)? });
            }
        }
        Ok(())
    }

    /// Returns `base` with this file's differences.
    pub fn over(self, mut base: Preset) -> Preset {
        for Change { parameter, value } in self.changes {
            (parameter.put)(&mut base, value);
        }
        base
    }
}

/// Writes a commented preset file that lists every parameter.
impl Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "format = {FORMAT}")?;
        for parameter in PARAMETERS {
            writeln!(f, "\n# {}. Takes {}.", parameter.help, parameter.takes())?;
            writeln!(f, "{} = {}", parameter.name, parameter.value(self))?;
        }
        Ok(())
    }
}
