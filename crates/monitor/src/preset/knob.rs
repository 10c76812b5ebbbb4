//! Parameters as sliders.

use super::table::{PARAMETERS, Parameter, Preset, Value};

/// The clicks from one end of a slider to the other.
const CLICKS: f32 = 50.0;

/// One slider: a number, a switch, or one part of a colour.
#[derive(Clone, Copy, Debug)]
pub struct Knob {
    /// The parameter that it changes.
    pub parameter: &'static Parameter,
    /// Which of red, green and blue it changes, if the parameter is a colour.
    part: Option<usize>,
}

impl Knob {
    /// Every slider, in the table's order.
    pub fn all() -> Vec<Self> {
        let parts = |parameter: &Parameter| match parameter.kind() {
            Value::Number(_) | Value::Switch(_) => vec![None],
            Value::Color(_) => vec![Some(0), Some(1), Some(2)],
            Value::Text(_) => vec![],
        };
        let knobs =
            |parameter| parts(parameter).into_iter().map(move |part| Self { parameter, part });
        PARAMETERS.iter().flat_map(knobs).collect()
    }

    /// The parameter's name in words, followed by R, G or B for a part of a colour.
    pub fn label(&self) -> String {
        let part = self.part.map_or("", |part| [" R", " G", " B"][part]);
        self.parameter.name.replace('_', " ") + part
    }

    /// The value with its unit.
    pub fn reading(&self, preset: &Preset) -> String {
        match self.parameter.value(preset) {
            Value::Switch(true) => "on".into(),
            Value::Switch(false) => "off".into(),
            _ => format!("{} {}", rounded(self.level(preset)), self.parameter.unit),
        }
    }

    /// Where the slider stands, from 0 to 1. The scale is finest at the low end.
    pub fn position(&self, preset: &Preset) -> f32 {
        let (least, most) = self.parameter.range.clone().into_inner();
        ((self.level(preset) - least) / (most - least)).sqrt()
    }

    /// Moves the slider up or down by some clicks.
    pub fn turn(&self, preset: &mut Preset, clicks: i32) {
        let (least, most) = self.parameter.range.clone().into_inner();
        let click = ((self.position(preset) * CLICKS).round() + clicks as f32).clamp(0.0, CLICKS);
        let level = rounded(least + (most - least) * (click / CLICKS).powi(2)).clamp(least, most);
        let mut value = self.parameter.value(preset);
        match &mut value {
            Value::Number(number) => *number = level,
            Value::Color(color) => color[self.part.unwrap_or(0)] = level,
            Value::Switch(on) => *on = clicks > 0,
            Value::Text(_) => {}
        }
        (self.parameter.put)(preset, value);
    }

    fn level(&self, preset: &Preset) -> f32 {
        match self.parameter.value(preset) {
            Value::Number(number) => number,
            Value::Color(color) => color[self.part.unwrap_or(0)],
            Value::Switch(true) => 1.0,
            Value::Switch(false) | Value::Text(_) => 0.0,
        }
    }
}

/// Rounds to four significant digits, which is short to read, and finer than any click.
fn rounded(level: f32) -> f32 {
    format!("{level:.3e}").parse().unwrap_or(level)
}
