//! Reading the numbers and names in a command. Each error is a message for the writer.

use std::ops::RangeInclusive;

/// How far from the origin a point may be.
pub(super) const MAX_COORDINATE: f64 = 1e7;

pub(super) const COORDINATE: Quantity =
    Quantity::new("a coordinate", -MAX_COORDINATE..=MAX_COORDINATE);
pub(super) const SIDE: Quantity = Quantity::new("a field's side", 0.001..=1e6);
pub(super) const RATE: Quantity = Quantity::new("the rate", 0.01..=10_000.0);
pub(super) const INTENSITY: Quantity = Quantity::new("the intensity", 0.0..=1e9);
pub(super) const COLOR: Quantity = Quantity::new("a colour", 0.0..=1.0);
pub(super) const MICROS: Quantity = Quantity::new("a time in microseconds", 0.0..=1e9);
pub(super) const HEIGHT: Quantity = Quantity::new("a text's height", 0.0..=MAX_COORDINATE);
pub(super) const LEVEL: Quantity = Quantity::new("a sound's level", 0.0..=1.0);
pub(super) const PAN: Quantity = Quantity::new("a sound's pan", -1.0..=1.0);
pub(super) const PITCH: Quantity = Quantity::new("a sound's pitch", -24.0..=24.0);

/// The most characters of a word that a message repeats.
const MAX_QUOTED: usize = 24;

/// A kind of number in beam text, and the values that it may take.
pub(super) struct Quantity {
    name: &'static str,
    range: RangeInclusive<f64>,
}

impl Quantity {
    const fn new(name: &'static str, range: RangeInclusive<f64>) -> Self {
        Self { name, range }
    }

    pub fn read_f64(&self, word: &str) -> Result<f64, String> {
        let Self { name, range } = self;
        match word.parse() {
            Ok(value) if range.contains(&value) => Ok(value),
            Ok(_) => {
                let (least, most) = range.clone().into_inner();
                Err(format!("{name} must be from {least} to {most}, not {}", quoted(word)))
            }
            Err(_) => Err(format!("{} is not a number like 12 or 0.5", quoted(word))),
        }
    }

    pub fn read(&self, word: &str) -> Result<f32, String> {
        self.read_f64(word).map(|value| value as f32)
    }

    /// Reads a number that may be left out.
    pub fn read_or(&self, word: Option<&&str>, default: f32) -> Result<f32, String> {
        word.map_or(Ok(default), |word| self.read(word))
    }
}

/// The value that a word names, in any letter case. `kind` is what they all are, such as "a sound".
pub(super) fn choose<T: Copy>(word: &str, kind: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    chosen.map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        format!("{} is not {kind}; use {}", quoted(word), names.join(", "))
    })
}

/// The rest of a line after its first `count` words.
pub(super) fn after_words(line: &str, count: usize) -> &str {
    let mut rest = line.trim();
    for _ in 0..count {
        rest = rest.trim_start_matches(|letter: char| !letter.is_whitespace()).trim_start();
    }
    rest
}

pub(super) fn quoted(word: &str) -> String {
    let shown: String = word.chars().take(MAX_QUOTED).flat_map(char::escape_debug).collect();
    format!("`{shown}`")
}
