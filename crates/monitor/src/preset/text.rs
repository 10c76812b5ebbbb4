//! Presets as text: TOML files, `KEY=VALUE` settings, and the mistakes made in them.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::str::FromStr;

use glam::Vec3;
use toml::Spanned;

use super::{PARAMETERS, Parameter, Preset, Value};

/// The version of the file format that this code reads and writes.
const FORMAT: i64 = 1;

/// What is wrong with a preset, and on which line of its file.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{}{cause}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct PresetError {
    pub line: Option<usize>,
    pub cause: String,
}

/// A preset file: the preset that it starts from, and its differences.
#[derive(Debug, Default)]
pub struct PresetFile {
    pub base: Option<String>,
    values: Vec<(&'static Parameter, Value)>,
}

impl PresetFile {
    pub fn parse(text: &str) -> Result<Self, PresetError> {
        let mistake = |at: usize, cause| PresetError {
            line: Some(1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count()),
            cause,
        };
        let table: BTreeMap<Spanned<String>, toml::Value> =
            toml::from_str(text).map_err(|error| {
                mistake(
                    error.span().map_or(0, |span| span.start),
                    error.message().replace('\n', "; "),
                )
            })?;
        // The format goes first, because a newer one explains every other mistake.
        let mut entries: Vec<_> = table
            .iter()
            .map(|(key, value)| (tidy(key.get_ref()), key.span().start, value))
            .collect();
        entries.sort_by_key(|(key, at, _)| (key != "format", *at));
        let mut file = Self::default();
        for (n, (key, at, value)) in entries.iter().enumerate() {
            if entries[..n].iter().any(|(earlier, ..)| earlier == key) {
                return Err(mistake(*at, format!("`{key}` is set twice; remove one")));
            }
            file.take(key, value).map_err(|cause| mistake(*at, cause))?;
        }
        Ok(file)
    }

    fn take(&mut self, key: &str, value: &toml::Value) -> Result<(), String> {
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
                self.values.push((parameter, parameter.read(value)?));
            }
        }
        Ok(())
    }

    /// The base with this file's differences.
    pub fn over(self, mut base: Preset) -> Preset {
        for (parameter, value) in self.values {
            (parameter.put)(&mut base, value);
        }
        base
    }
}

impl Preset {
    /// Sets one parameter from text such as `2.5`, `on`, `#40ff80` or `0.1,1,0.3`.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), PresetError> {
        let mistake = |cause| PresetError { line: None, cause };
        let parameter = Parameter::named(&tidy(key), &[]).map_err(mistake)?;
        let value = parameter.read(&value.into()).map_err(mistake)?;
        (parameter.put)(self, value);
        Ok(())
    }
}

/// A preset file's text. Its `base` must be a built-in preset.
impl FromStr for Preset {
    type Err = PresetError;

    fn from_str(text: &str) -> Result<Self, PresetError> {
        let file = PresetFile::parse(text)?;
        let base = file.base.as_deref().map_or_else(|| Some(Self::default()), Self::built_in);
        let cause = "`base` is not a built-in preset".into();
        Ok(file.over(base.ok_or(PresetError { line: None, cause })?))
    }
}

/// Commented TOML that lists every parameter.
impl Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "format = {FORMAT}")?;
        for parameter in PARAMETERS {
            let Parameter { name, help, .. } = parameter;
            write!(f, "\n# {help}. Takes {}.\n{name} = ", parameter.takes())?;
            match (parameter.get)(self) {
                Value::Number(number) => writeln!(f, "{number}"),
                Value::Color(color) => writeln!(f, "{color}"),
                Value::Switch(on) => writeln!(f, "{on}"),
                Value::Text(text) => writeln!(f, "{}", toml::Value::from(text)),
            }?;
        }
        Ok(())
    }
}

impl Parameter {
    fn named(key: &str, other_keys: &[&'static str]) -> Result<&'static Self, String> {
        PARAMETERS.iter().find(|parameter| parameter.name == key).ok_or_else(|| {
            let names = PARAMETERS.iter().map(|parameter| parameter.name);
            let hint = suggest(key, names.chain(other_keys.iter().copied()));
            let hint = hint.unwrap_or("`halation presets arcade` lists them all".into());
            format!("no parameter is called `{}`; {hint}", key.escape_debug())
        })
    }

    /// The values that this parameter accepts, in words.
    pub fn takes(&self) -> String {
        let (least, most) = (self.range.start(), self.range.end());
        match (self.get)(&Preset::zeroed()) {
            Value::Number(_) => format!("{least} to {most} {}", self.unit).trim_end().into(),
            Value::Color(_) => format!("[R, G, B] from {least} to {most}, or \"#RRGGBB\""),
            Value::Switch(_) => "true or false".into(),
            Value::Text(_) => "a name or path in quotes".into(),
        }
    }

    fn read(&self, value: &toml::Value) -> Result<Value, String> {
        let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into());
        let number = |text: &str| text.trim().parse().ok().filter(|n| self.range.contains(n));
        let read = match (self.get)(&Preset::zeroed()) {
            Value::Number(_) => number(text.trim_end_matches(self.unit)).map(Value::Number),
            Value::Color(_) => hex_color(&text)
                .or_else(|| {
                    let parts = text.trim_matches(['[', ']']).split(',').map(number);
                    parts.collect::<Option<Vec<f32>>>()?.try_into().ok()
                })
                .map(|parts| Value::Color(Vec3::from_array(parts))),
            Value::Switch(_) => match text.to_ascii_lowercase().as_str() {
                "true" | "on" | "yes" | "1" => Some(Value::Switch(true)),
                "false" | "off" | "no" | "0" => Some(Value::Switch(false)),
                _ => None,
            },
            Value::Text(_) => value.is_str().then(|| Value::Text(text.clone())),
        };
        read.ok_or_else(|| {
            format!("`{}` takes {}, not `{}`", self.name, self.takes(), text.escape_debug())
        })
    }
}

/// `#RRGGBB` in sRGB, as linear light.
fn hex_color(text: &str) -> Option<[f32; 3]> {
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6)?;
    let [_, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([r, g, b].map(linear))
}

/// An 8-bit sRGB code, as linear light.
pub fn linear(code: u8) -> f32 {
    match f32::from(code) / 255.0 {
        level @ ..=0.04045 => level / 12.92,
        level => libm::powf((level + 0.055) / 1.055, 2.4).min(1.0),
    }
}

pub fn tidy(key: &str) -> String {
    key.trim().to_lowercase().replace('-', "_")
}

/// "did you mean …?", if one of `names` is close to `word`.
pub fn suggest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let word: String = word.to_lowercase().chars().take(64).collect();
    let scored = names.into_iter().map(|name| (strsim::jaro_winkler(&word, name), name));
    let (likeness, name) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (likeness > 0.78).then(|| format!("did you mean `{name}`?"))
}
