//! One parameter's value as text, and the mistakes made in it.

use std::fmt::{self, Display};

use glam::Vec3;

use super::spelling::{normalize_key, suggest};
use super::table::{PARAMETERS, Parameter, Preset, Value};

/// What is wrong with a preset, and on which line of its file.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{}{cause}", line.map_or(String::new(), |line| format!("line {line}: ")))]
#[non_exhaustive]
pub struct PresetError {
    /// The line, counted from 1, if the mistake is on one line of a file.
    pub line: Option<usize>,
    /// The mistake, and how to fix it.
    pub cause: String,
}

impl PresetError {
    pub(super) fn new(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }
}

impl Preset {
    /// Reads the parameter called `key`, or returns `None` if there is none.
    pub fn get(&self, key: &str) -> Option<Value> {
        let parameter = Parameter::named(&normalize_key(key), &[]).ok()?;
        Some(parameter.value(self))
    }

    /// Sets one parameter from text such as `2.5`, `on`, `#40ff80` or `0.1,1,0.3`.
    ///
    /// # Errors
    ///
    /// Fails, and changes nothing, if no parameter is called `key` or it does not take that value.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), PresetError> {
        let parameter = Parameter::named(&normalize_key(key), &[]).map_err(PresetError::new)?;
        let value = parameter.parse(&value.into()).map_err(PresetError::new)?;
        (parameter.put)(self, value);
        Ok(())
    }
}

/// Writes the value as it stands in a preset file.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Color(color) => color.fmt(f),
            Self::Switch(on) => on.fmt(f),
            Self::Text(text) => toml::Value::from(text.as_str()).fmt(f),
        }
    }
}

impl Parameter {
    /// Finds a parameter, or suggests the closest name among the parameters and `other_keys`.
    pub(super) fn named(key: &str, other_keys: &[&'static str]) -> Result<&'static Self, String> {
        PARAMETERS.iter().find(|parameter| parameter.name == key).ok_or_else(|| {
            let names = PARAMETERS.iter().map(|parameter| parameter.name);
            let hint = suggest(key, names.chain(other_keys.iter().copied()));
            let hint = hint.unwrap_or("`halation presets arcade` lists them all".into());
            format!("no parameter is called `{}`; {hint}", key.escape_debug())
        })
    }

    /// The values that this parameter accepts, in words.
    pub fn takes(&self) -> String {
        let range = format!("{} to {}", self.range.start(), self.range.end());
        match self.kind() {
            Value::Number(_) => format!("{range} {}", self.unit).trim_end().into(),
            Value::Color(_) => format!("[R, G, B] from {range}, or \"#RRGGBB\""),
            Value::Switch(_) => "true or false".into(),
            Value::Text(_) => "a name or path in quotes".into(),
        }
    }

    pub(super) fn parse(&self, value: &toml::Value) -> Result<Value, String> {
        let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into());
        let parsed = match self.kind() {
            Value::Number(_) => self.number(text.trim_end_matches(self.unit)).map(Value::Number),
            Value::Color(_) => hex_color(&text).or_else(|| self.color(&text)).map(Value::Color),
            Value::Switch(_) => switch(&text).map(Value::Switch),
            Value::Text(_) => value.is_str().then(|| Value::Text(text.clone())),
        };
        parsed.ok_or_else(|| {
            format!("`{}` takes {}, not `{}`", self.name, self.takes(), text.escape_debug())
        })
    }

    fn number(&self, text: &str) -> Option<f32> {
        text.trim().parse().ok().filter(|number| self.range.contains(number))
    }

    /// Parses three numbers with commas between them, in brackets or not.
    fn color(&self, text: &str) -> Option<Vec3> {
        let parts = text.trim_matches(['[', ']']).split(',').map(|part| self.number(part));
        let parts: Vec<f32> = parts.collect::<Option<_>>()?;
        parts.try_into().ok().map(Vec3::from_array)
    }
}

fn switch(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Some(true),
        "false" | "off" | "no" | "0" => Some(false),
        _ => None,
    }
}

/// Parses `#RRGGBB` in sRGB, as linear light.
fn hex_color(text: &str) -> Option<Vec3> {
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6)?;
    let [_, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(Vec3::from_array([r, g, b].map(srgb_to_linear)))
}

/// Converts an 8-bit sRGB code to linear light, from 0 to 1.
pub fn srgb_to_linear(code: u8) -> f32 {
    match f32::from(code) / 255.0 {
        level @ ..=0.04045 => level / 12.92,
        level => libm::powf((level + 0.055) / 1.055, 2.4).min(1.0),
    }
}
