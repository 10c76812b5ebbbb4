//! The tuning screen: a preset's parameters as sliders over the running picture.

use glam::{Vec2, vec2};

use super::{ART, Action, BRIGHT, PLAIN, Press, Wants, lettering};
use halation_beam::{Align, DisplayList, Pose, Scene};
use halation_games::kit::SHAPES;
use halation_monitor::Preset;
use halation_monitor::preset::Knob;

/// Sliders on one page.
const PAGE: usize = 7;
/// The corners of the area that the sliders cover.
const PANEL: [Vec2; 2] = [vec2(130.0, 145.0), vec2(900.0, 485.0)];
const LONGEST_NAME: usize = 24;

/// What the tuner asks of its owner.
#[derive(Debug, PartialEq)]
pub enum TunerRequest {
    Close,
    /// With no name, the owner picks one.
    SaveAs(String),
}

#[derive(Debug)]
pub struct Tuner {
    knobs: Vec<Knob>,
    chosen: usize,
    /// The name being typed, while saving.
    name: Option<String>,
}

impl Default for Tuner {
    fn default() -> Self {
        Self { knobs: Knob::all(), chosen: 0, name: None }
    }
}

impl Tuner {
    pub fn wants(&self) -> Wants {
        if self.name.is_some() { Wants::Letters } else { Wants::Actions }
    }

    pub fn press(&mut self, key: Press, preset: &mut Preset) -> Option<TunerRequest> {
        let count = self.knobs.len();
        match (&mut self.name, key) {
            (None, Press::Action(Action::Up)) => self.chosen = (self.chosen + count - 1) % count,
            (None, Press::Action(Action::Down)) => self.chosen = (self.chosen + 1) % count,
            (None, Press::Action(Action::Left)) => self.knobs[self.chosen].turn(preset, -1),
            (None, Press::Action(Action::Right)) => self.knobs[self.chosen].turn(preset, 1),
            (None, Press::Action(Action::Start | Action::Fire)) => self.name = Some(String::new()),
            (None, Press::Action(Action::Back)) => return Some(TunerRequest::Close),
            (Some(name), Press::Action(Action::Start | Action::Fire)) => {
                return Some(TunerRequest::SaveAs(name.clone()));
            }
            (Some(_), Press::Action(Action::Back)) => self.name = None,
            (Some(name), Press::Erase) => drop(name.pop()),
            // The name becomes a file's, so it keeps to characters that are safe everywhere.
            (Some(name), Press::Letter(letter)) if name.len() < LONGEST_NAME => match letter {
                'a'..='z' | 'A'..='Z' | '0'..='9' => name.push(letter.to_ascii_lowercase()),
                ' ' | '-' | '_' if !name.is_empty() => name.push('-'),
                _ => {}
            },
            _ => {}
        }
        None
    }

    /// Dims the part of a picture that the sliders cover, so that they can be read.
    pub fn shade(picture: &mut DisplayList) {
        super::panels::shade(picture, PANEL, 1.0);
    }

    pub fn draw(&self, scene: &mut Scene, preset: &Preset, [yes, no]: [&str; 2]) {
        let (page, pages) = (self.chosen / PAGE, self.knobs.len().div_ceil(PAGE));
        scene.write(
            format_args!("TUNE {}/{pages}", page + 1),
            Align::Left,
            lettering(150.0, 450.0, 18.0).lit(BRIGHT, 1.0),
        );
        for (n, knob) in self.knobs.iter().enumerate().skip(page * PAGE).take(PAGE) {
            let y = 410.0 - 30.0 * (n % PAGE) as f32;
            let (color, light) = if n == self.chosen { (BRIGHT, 1.2) } else { (PLAIN, 0.45) };
            let (left, right) = (vec2(400.0, y + 7.0), vec2(720.0, y + 7.0));
            scene
                .write(knob.label(), Align::Left, lettering(150.0, y, 14.0).lit(color, light))
                .write(
                    knob.reading(preset),
                    Align::Left,
                    lettering(750.0, y, 14.0).lit(color, light),
                )
                .draw(&SHAPES["line"], Pose::between(left, right).lit(color, 0.35 * light))
                .draw(
                    &ART["thumb"],
                    Pose::at(left.lerp(right, knob.position(preset))).lit(color, light),
                );
        }
        let (upper, lower) =
            (lettering(150.0, 190.0, 12.0).lit(BRIGHT, 0.8), lettering(150.0, 164.0, 12.0));
        match &self.name {
            Some(name) => scene
                .write(format_args!("Save as: {name}_"), Align::Left, upper.scaled(1.3))
                .write(format_args!("{yes} saves   {no} goes back"), Align::Left, lower),
            None => scene.write(self.knobs[self.chosen].parameter.help, Align::Left, upper).write(
                format_args!("Directions choose and turn   {yes} saves as   {no} closes"),
                Align::Left,
                lower,
            ),
        };
    }
}
