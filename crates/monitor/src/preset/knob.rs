//! Parameters as sliders.

use super::{PARAMETERS, Parameter, Preset, Value};

/// Clicks from one end of a slider to the other.
const CLICKS: f32 = 50.0;

/// One slider: a number, a switch, or one part of a colour.
#[derive(Clone, Copy, Debug)]
pub struct Knob {
    pub parameter: &'static Parameter,
    part: Option<usize>,
}

impl Knob {
    /// Every slider, in the table's order.
    pub fn all() -> Vec<Self> {
        let parts = |parameter: &Parameter| match (parameter.get)(&Preset::zeroed()) {
            Value::Number(_) | Value::Switch(_) => vec![None],
            Value::Color(_) => vec![Some(0), Some(1), Some(2)],
            Value::Text(_) => vec![],
        };
        let knobs =
            |parameter| parts(parameter).into_iter().map(move |part| Self { parameter, part });
        PARAMETERS.iter().flat_map(knobs).collect()
    }

    pub fn label(&self) -> String {
        let part = self.part.map_or("", |part| [" R", " G", " B"][part]);
        self.parameter.name.replace('_', " ") + part
    }

    /// The value with its unit.
    pub fn reading(&self, preset: &Preset) -> String {
        match (self.parameter.get)(preset) {
            Value::Switch(on) => if on { "on" } else { "off" }.into(),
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
        let mut value = (self.parameter.get)(preset);
        match &mut value {
            Value::Number(number) => *number = level,
            Value::Color(color) => color[self.part.unwrap_or(0)] = level,
            Value::Switch(on) => *on = clicks > 0,
            Value::Text(_) => {}
        }
        (self.parameter.put)(preset, value);
    }

    fn level(&self, preset: &Preset) -> f32 {
        match (self.parameter.get)(preset) {
            Value::Number(number) => number,
            Value::Color(color) => color[self.part.unwrap_or(0)],
            Value::Switch(on) => f32::from(on),
            Value::Text(_) => 0.0,
        }
    }
}

/// To four significant digits: short to read, and finer than any click.
fn rounded(level: f32) -> f32 {
    format!("{level:.3e}").parse().unwrap_or(level)
}
