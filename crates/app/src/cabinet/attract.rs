//! The attract mode: the logo, then each game in turn, on a tour of the presets.

use glam::vec2;
use halation_beam::{Align, Pose, Scene};
use halation_games::kit::{self, sounds};
use halation_games::sound::{Layer, Sound, Wave};
use halation_games::{TICK_RATE, Tick};

use super::action::Action;
use super::logo;
use super::model::Model;
use super::preview::Preview;
use super::records::Board;
use super::style::{AMBER, BODY, CHOSEN, LEFT, PAGE, RIGHT, Rect, SMALL, TITLE, id_of};
use super::viewport::Viewport;

pub(super) const LOGO_TICKS: u32 = 7 * TICK_RATE;
pub(super) const GAME_TICKS: u32 = 12 * TICK_RATE;
/// How long the beam takes to write the logo.
const WRITING_TICKS: u32 = 2 * TICK_RATE;
const FADE_TICKS: f32 = 24.0;

const LOGO_PRESET: &str = "neon";
/// The presets that games are shown in. Seven is prime, so each game meets each in time.
const TOUR: [&str; 7] = ["color", "arcade", "neon", "scope", "console", "radar", "worn"];

/// How loud the attract mode is, as a share of play.
const LOUDNESS: f32 = 0.3;
const CHIME: Sound = Sound::new(&[Layer::new(Wave::GLASS, sounds::D5).gain(0.14).decay(0.5)]);
/// The degrees of the scale that ring while the logo is written.
const CHIME_TUNE: [i32; 8] = [-5, -2, 0, 1, 2, 3, 4, 5];

const PICTURE: Rect = Rect::new(LEFT, 156.0, RIGHT, 736.0);
const NAME_Y: f32 = 92.0;
const CAPTION_Y: f32 = 50.0;
const RIBBON_Y: f32 = 545.0;
const RIBBON_SIZE: [f32; 2] = [400.0, 150.0];
const WORD_Y: f32 = 240.0;
const TAGLINE_Y: f32 = 186.0;

/// What is on show.
#[derive(Clone, Copy)]
struct Slide {
    /// The position of the game among the games, or `None` for the logo.
    game: Option<usize>,
    preset: &'static str,
    /// The ticks since it came up.
    age: u32,
    length: u32,
}

pub(super) struct Attract {
    ticks: u32,
    /// Whether it shows its own presets instead of the player's.
    is_touring: bool,
}

impl Attract {
    pub fn new(is_touring: bool) -> Self {
        Self { ticks: 0, is_touring }
    }

    fn slide(&self, model: &Model) -> Slide {
        let games = model.games.len();
        let lap_ticks = LOGO_TICKS + games as u32 * GAME_TICKS;
        let Some(ticks) = (self.ticks % lap_ticks).checked_sub(LOGO_TICKS) else {
            let age = self.ticks % lap_ticks;
            return Slide { game: None, preset: LOGO_PRESET, age, length: LOGO_TICKS };
        };
        let nth = (ticks / GAME_TICKS) as usize;
        let lap = (self.ticks / lap_ticks) as usize;
        Slide {
            game: Some((model.game_index() + nth) % games),
            preset: TOUR[(lap * games + nth) % TOUR.len()],
            age: ticks % GAME_TICKS,
            length: GAME_TICKS,
        }
    }

    /// The position of the game on show, unless the logo is.
    pub fn game_index(&self, model: &Model) -> Option<usize> {
        self.slide(model).game
    }

    /// The built-in preset to show in place of the player's.
    pub fn preset(&self, model: &Model) -> Option<&'static str> {
        self.is_touring.then(|| self.slide(model).preset)
    }

    pub fn end_tour(&mut self) {
        self.is_touring = false;
    }

    pub fn tick(&mut self, model: &Model, previews: &mut [Preview], tick: &mut Tick) {
        self.ticks += 1;
        let slide = self.slide(model);
        let light = kit::fade(slide.age, 0, slide.length, FADE_TICKS);
        let loudness = if model.settings.attract_sound { LOUDNESS * light } else { 0.0 };
        let scene = &mut tick.scene;
        scene.set_field(PAGE);
        if let Some(index) = slide.game {
            let preview = &mut previews[index];
            preview.advance();
            scene.dimmed(light, |scene| draw_game(scene, model, index, preview));
            for cue in preview.cues().iter().filter(|_| loudness > 0.0) {
                tick.cues.play(cue.level(cue.level * loudness));
            }
        } else {
            previews.iter_mut().for_each(Preview::prepare);
            scene.dimmed(light, |scene| draw_logo(scene, model, slide.age));
            if slide.age < WRITING_TICKS && model.settings.attract_sound {
                let step = WRITING_TICKS / CHIME_TUNE.len() as u32;
                let chime = CHIME.cue().level(LOUDNESS);
                kit::play_tune(&CHIME_TUNE, step, slide.age, chime, &mut tick.cues);
            }
        }
        self.draw_prompts(scene, model, light);
    }

    fn draw_prompts(&self, scene: &mut Scene, model: &Model, light: f32) {
        const PULSE_RATE: f32 = 0.06;
        let pulse = 0.75 + 0.25 * libm::sinf(self.ticks as f32 * PULSE_RATE);
        let prompt = format!("PRESS {}", model.labels.choose().to_uppercase());
        let style = CHOSEN.sized(20.0).times(pulse).aligned(Align::Right);
        style.write(scene, prompt, RIGHT, NAME_Y);

        let preset = self.preset(model).unwrap_or(&model.settings.preset);
        let caption = format!("Preset: {preset}   {}: more", model.key(Action::NextPreset));
        SMALL.times(light).aligned(Align::Right).write(scene, caption, RIGHT, CAPTION_Y);
    }
}

fn draw_logo(scene: &mut Scene, model: &Model, age: u32) {
    let middle = PAGE.centre().x;
    let written = (age as f32 / WRITING_TICKS as f32).min(1.0);
    let [width, height] = RIBBON_SIZE;
    let ribbon = Pose::at(vec2(middle, RIBBON_Y)).stretched(width, height).lit(AMBER, 0.22);
    logo::draw_ribbon(scene, ribbon, written, age as f32 / TICK_RATE as f32);
    if let Some(title) = model.title {
        let title = title.to_uppercase();
        let style = TITLE.sized(logo::SIZE.y).fitting(&title, logo::SIZE.x).times(written);
        style.aligned(Align::Centre).write(scene, title, middle, WORD_Y);
        return;
    }
    logo::draw_word(scene, Pose::at(vec2(middle - logo::SIZE.x / 2.0, WORD_Y)), written);
    let tagline = BODY.times(written * written).aligned(Align::Centre);
    tagline.write(scene, "A   V E C T O R   A R C A D E", middle, TAGLINE_Y);
}

fn draw_game(scene: &mut Scene, model: &Model, index: usize, preview: &Preview) {
    const GAP: f32 = 30.0;
    let listing = &model.games[index];
    let viewport = Viewport { number: index, ..Viewport::fitting(listing.field.size, PICTURE) };
    preview.draw(scene, viewport);
    viewport.area.outline(scene, id_of(("attract", index)), BODY.times(0.15));

    let name = listing.name.to_uppercase();
    TITLE.write(scene, &name, LEFT, NAME_Y);
    let board = Board::new(listing, &listing.standard(), model.daily_seed);
    if let Some(best) = model.records.board(&board).first() {
        let x = LEFT + TITLE.width(&name) + GAP;
        BODY.write(scene, format_args!("Best {best} by {}", best.initials), x, NAME_Y);
    }
    if let Some(goal) = listing.goal.first() {
        const GOAL_WIDTH: f32 = 830.0;
        BODY.fitting(goal, GOAL_WIDTH).write(scene, goal, LEFT, CAPTION_Y);
    }
}
