//! Parameters as sliders.

use super::table::{PARAMETERS, Parameter, Preset, Value};

/// A slider stops at round numbers. In units of its finest step, these are the step up to each limit.
const STEPS: [(u16, u16); 6] = [(1, 20), (2, 40), (5, 100), (10, 200), (20, 400), (50, 1000)];
/// A slider's range is at least this many of its finest steps, and less than ten times as many.
const FEWEST_STEPS: f32 = 50.0;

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
        let now = self.level(preset);
        let mut stops = self.stops();
        if clicks < 0 {
            stops.reverse();
        }
        let ahead = stops.into_iter().filter(|&stop| (stop - now) * clicks as f32 > 0.0);
        if let Some(level) = ahead.take(clicks.unsigned_abs() as usize).last() {
            self.set_level(preset, level);
        }
    }

    /// Moves the slider to the stop that is nearest a [`position`](Self::position).
    pub fn set_position(&self, preset: &mut Preset, position: f32) {
        let (least, most) = self.parameter.range.clone().into_inner();
        let wanted = least + (most - least) * position.max(0.0).powi(2);
        let by_distance = |a: &f32, b: &f32| (a - wanted).abs().total_cmp(&(b - wanted).abs());
        self.set_level(preset, self.stops().into_iter().min_by(by_distance).unwrap_or(least));
    }

    /// The levels that the slider stops at, from the least.
    fn stops(&self) -> Vec<f32> {
        let (least, most) = self.parameter.range.clone().into_inner();
        let mut stops = vec![least];
        if !matches!(self.parameter.kind(), Value::Switch(_)) {
            let finest = libm::exp10f(libm::log10f((most - least) / FEWEST_STEPS).floor());
            let mut units = 0;
            for (step, limit) in STEPS {
                while units < limit {
                    units += step;
                    stops.push(rounded(finest * f32::from(units)));
                }
            }
            stops.retain(|stop| (least..most).contains(stop));
            stops.dedup();
        }
        stops.push(most);
        stops
    }

    fn set_level(&self, preset: &mut Preset, level: f32) {
        let mut value = self.parameter.value(preset);
        match &mut value {
            Value::Number(number) => *number = level,
            Value::Color(color) => color[self.part.unwrap_or(0)] = level,
            Value::Switch(on) => *on = level > 0.0,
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
