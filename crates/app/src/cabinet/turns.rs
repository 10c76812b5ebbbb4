//! A player's game from its start to its signed score, and two players taking turns.

use std::cmp::Ordering;

use glam::{Vec2, vec2};
use halation_beam::Scene;
use halation_games::kit::sounds;
use halation_games::sound::Cues;
use halation_games::{Badge, Controls, Seeding, Tick};

use super::action::Action;
use super::initials::Initials;
use super::model::Model;
use super::press::{InputMode, Press};
use super::records::{Board, Records, Score};
use super::request::Request;
use super::running::RunningGame;
use super::style::{BODY, CHOSEN, LEFT, PAGE, RIGHT, Rect, SMALL, TITLE, TITLE_Y, id_of};
use super::viewport::Viewport;

/// A player who fires again within this many ticks is still playing, and has not read the screen.
pub(super) const FIRE_PAUSE: u32 = 45;

/// Where a stopped game is shown, beside the words.
const PICTURE: Rect = Rect::new(560.0, 150.0, RIGHT, 620.0);
const SCORE_Y: f32 = 540.0;
const REMARK_Y: f32 = 470.0;
const INITIALS_ORIGIN: Vec2 = vec2(LEFT, 340.0);
const HINT_Y: f32 = 280.0;
const PROMPT_Y: f32 = 190.0;
const LINE_STEP: f32 = 32.0;

enum Phase {
    Playing,
    /// The game is over. There are initials to enter if its score has earned a place.
    Over(Option<Initials>),
    /// The second player is asked to take over.
    Handover,
    /// Both have had their turns, and this was the second one's score.
    Outcome(Score),
}

/// Where the player goes when the turns are over.
pub(super) enum Exit {
    PlayAgain,
    /// To a leaderboard, on which this place was just earned.
    Scores(Board, Option<usize>),
    Menu,
}

pub(super) struct Turns {
    running: RunningGame,
    phase: Phase,
    /// Whether the game has yet to be reported as ended.
    is_open: bool,
    players: u8,
    /// The first player's score, once the second player's turn has come.
    to_beat: Option<Score>,
    /// The leaderboard's best score, or this game's once it is better.
    best: Score,
    latest_place: Option<usize>,
    unearned_badges: Vec<Badge>,
    /// The ticks since the game ended or Fire was pressed, whichever was later.
    quiet_ticks: u32,
}

impl Turns {
    /// Starts the chosen game.
    pub fn start(model: &mut Model) -> Self {
        let mut seed = model.daily_seed;
        if model.mode().seeding != Seeding::Daily {
            seed = model.next_seed;
            model.next_seed = seed.wrapping_add(1);
        }
        let running = RunningGame::new(model.listing(), &model.settings.variant, seed);
        Self::begin_turn(running, None, model)
    }

    fn begin_turn(running: RunningGame, to_beat: Option<Score>, model: &mut Model) -> Self {
        let listing = running.listing();
        let is_unearned = |badge: &Badge| {
            !model.records.badges.contains_key(&Records::badge_key(listing.name, badge.name))
        };
        let turns = Self {
            best: model.records.board(&running.board()).first().cloned().unwrap_or_default(),
            unearned_badges: listing.badges.iter().copied().filter(is_unearned).collect(),
            running,
            phase: Phase::Playing,
            is_open: true,
            players: model.settings.players,
            to_beat,
            latest_place: None,
            quiet_ticks: 0,
        };
        let board = (!turns.is_against_autopilot()).then(|| turns.running.board());
        let initials = turns.initials(model);
        model.requests.push(Request::GameStarted { game: listing.name, board, initials });
        turns
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.phase, Phase::Playing)
    }

    pub fn is_second_turn(&self) -> bool {
        self.to_beat.is_some()
    }

    /// Whether anyone has yet to finish a turn.
    pub fn has_play_left(&self) -> bool {
        match self.phase {
            Phase::Playing | Phase::Handover => true,
            Phase::Over(_) => self.takes_turns() && !self.is_second_turn(),
            Phase::Outcome(_) => false,
        }
    }

    #[cfg(test)]
    pub fn autopilot(&self) -> Controls {
        self.running.game().autopilot()
    }

    fn takes_turns(&self) -> bool {
        self.players == 2 && !self.running.mode().is_versus
    }

    fn is_against_autopilot(&self) -> bool {
        self.players == 1 && self.running.mode().is_versus
    }

    /// The place that the game would take on its leaderboard.
    fn place(&self, model: &Model) -> Option<usize> {
        let place = model.records.place(&self.running.board(), &self.running.score());
        place.filter(|_| !self.is_against_autopilot())
    }

    /// The initials of the player whose turn it is, as they stand.
    fn initials(&self, model: &Model) -> String {
        match &self.phase {
            Phase::Over(Some(initials)) => initials.text(),
            _ if self.is_second_turn() => model.rival_initials.clone(),
            _ => model.settings.initials.clone(),
        }
    }

    pub fn input_mode(&self) -> InputMode {
        match self.phase {
            Phase::Playing => InputMode::Play,
            Phase::Over(Some(_)) => InputMode::Text,
            _ => InputMode::Menu,
        }
    }

    /// Stops the game and shows its result.
    pub fn end(&mut self, model: &Model, cues: &mut Cues) {
        let initials = self.place(model).map(|_| Initials::new(&self.initials(model)));
        if initials.is_some() {
            cues.play(sounds::FANFARE.cue());
        }
        self.phase = Phase::Over(initials);
    }

    /// Reports the game as ended, with its score under the initials as they stand.
    pub fn submit(&mut self, model: &mut Model) {
        if !std::mem::take(&mut self.is_open) {
            return;
        }
        let initials = self.initials(model);
        if self.is_second_turn() {
            model.rival_initials.clone_from(&initials);
        } else {
            model.settings.initials.clone_from(&initials);
        }
        self.latest_place = self.place(model);
        let score = Score { initials, ..self.running.score() };
        let entry = self.latest_place.map(|_| (self.running.board(), score));
        model.requests.push(Request::GameEnded(entry));
    }

    /// Takes a press while no game is being played.
    pub fn press(&mut self, press: &Press, model: &mut Model, cues: &mut Cues) -> Option<Exit> {
        if let Phase::Over(Some(initials)) = &mut self.phase {
            let is_used = match *press {
                Press::Point(point) | Press::Click(point) => initials.point(INITIALS_ORIGIN, point),
                _ => initials.press(press),
            };
            if is_used {
                if !matches!(press, Press::Point(_)) {
                    cues.play(sounds::BLIP.cue());
                }
                return None;
            }
        }
        let is_firing = matches!(press, Press::Action(Action::Fire) | Press::Click(_));
        if is_firing && self.quiet_ticks < FIRE_PAUSE {
            self.quiet_ticks = 0;
            return None;
        }
        // Only the two prompts take a click, so that one which misses a letter signs nothing.
        let prompt_at = |point: Vec2| ((PROMPT_Y - point.y) / LINE_STEP + 0.75).floor() as i32;
        let action = match *press {
            Press::Action(action) => action,
            Press::Click(point) if point.x < PICTURE.min.x && prompt_at(point) == 0 => {
                Action::Start
            }
            Press::Click(point) if point.x < PICTURE.min.x && prompt_at(point) == 1 => Action::Back,
            _ => return None,
        };
        match action {
            Action::Start | Action::Fire | Action::Pause => {
                cues.play(sounds::ACCEPT.cue());
                self.go_on(model)
            }
            Action::Back => Some(Exit::Menu),
            _ => None,
        }
    }

    fn go_on(&mut self, model: &mut Model) -> Option<Exit> {
        self.submit(model);
        let score = self.running.score();
        match self.phase {
            Phase::Playing => {}
            Phase::Over(_) if self.is_second_turn() => self.phase = Phase::Outcome(score),
            Phase::Over(_) if self.takes_turns() => self.phase = Phase::Handover,
            // Both players get the same seed.
            Phase::Handover => *self = Self::begin_turn(self.running.again(0), Some(score), model),
            Phase::Over(None) => return Some(Exit::PlayAgain),
            Phase::Over(Some(_)) | Phase::Outcome(_) => {
                return Some(Exit::Scores(self.running.board(), self.latest_place));
            }
        }
        None
    }

    pub fn tick(&mut self, keys: Controls, model: &mut Model, tick: &mut Tick) {
        if !self.is_playing() {
            self.quiet_ticks += 1;
            return;
        }
        self.running.play(self.controls(keys), tick);
        let score = self.running.score();
        if !self.is_against_autopilot() && score.rank() < self.best.rank() {
            self.best = score;
        }
        let game = self.running.game();
        for badge in self.unearned_badges.extract_if(.., |badge| game.has_earned(*badge)) {
            let key = Records::badge_key(self.running.listing().name, badge.name);
            model.requests.push(Request::Badge { key, name: badge.name });
            tick.cues.play(sounds::FANFARE.cue());
        }
        if self.running.has_settled() {
            self.end(model, &mut tick.cues);
        }
    }

    fn controls(&self, keys: Controls) -> Controls {
        // A player who is alone may use either player's keys.
        let either = keys | keys.rival();
        if self.is_against_autopilot() {
            either.with_rival(self.running.game().autopilot().rival())
        } else if self.running.mode().is_versus {
            keys
        } else {
            either.with_rival(Controls::NONE)
        }
    }

    /// Draws the game alone.
    pub fn draw_bare(&self, scene: &mut Scene) {
        self.running.draw_bare(scene);
    }

    /// Draws the game small, on the right of a page.
    pub fn draw_picture(&self, scene: &mut Scene) {
        let mut game = Scene::default();
        self.running.draw_bare(&mut game);
        let viewport = Viewport::fitting(game.field().size, PICTURE);
        scene.set_field(PAGE);
        viewport.draw(&game, scene);
        viewport.area.outline(scene, id_of("stopped game"), BODY.times(0.25));
    }

    pub fn draw(&self, scene: &mut Scene, model: &Model) {
        match &self.phase {
            Phase::Playing => self.running.draw(scene, self.corner_text()),
            Phase::Over(initials) => self.draw_result(scene, model, initials.as_ref()),
            Phase::Handover => {
                self.draw_page(scene, model, "PLAYER 2", "Start your turn");
                BODY.write(scene, "The score to beat", LEFT, REMARK_Y);
                TITLE.write(scene, self.running.score(), LEFT, SCORE_Y);
            }
            Phase::Outcome(second) => {
                let first = self.to_beat.clone().unwrap_or_default();
                let title = match first.rank().cmp(&second.rank()) {
                    Ordering::Less => "PLAYER 1 WINS",
                    Ordering::Greater => "PLAYER 2 WINS",
                    Ordering::Equal => "A TIE",
                };
                self.draw_page(scene, model, title, "See the scores");
                let style = BODY.sized(24.0).times(1.5);
                style.write(scene, format_args!("Player 1  {first}"), LEFT, SCORE_Y);
                style.write(scene, format_args!("Player 2  {second}"), LEFT, REMARK_Y);
            }
        }
    }

    fn corner_text(&self) -> String {
        match &self.to_beat {
            Some(first) => format!("PLAYER 2: BEAT {first}"),
            None if self.takes_turns() => "PLAYER 1".into(),
            None if self.best.counts() => format!("BEST {}", self.best),
            None => String::new(),
        }
    }

    fn draw_page(&self, scene: &mut Scene, model: &Model, title: &str, next: &str) {
        self.draw_picture(scene);
        TITLE.write(scene, title, LEFT, TITLE_Y);
        let [choose, back] = [model.labels.choose(), model.labels.back()];
        CHOSEN.write(scene, format_args!("{choose:5}  {next}"), LEFT, PROMPT_Y);
        BODY.write(scene, format_args!("{back:5}  Back to the menu"), LEFT, PROMPT_Y - LINE_STEP);
    }

    fn draw_result(&self, scene: &mut Scene, model: &Model, initials: Option<&Initials>) {
        let next = match initials {
            Some(_) => "Sign your score",
            None if self.takes_turns() => "End your turn",
            None => "Play again",
        };
        let game = self.running.game();
        let title = if game.is_over() { game.verdict() } else { "GAME ENDED" };
        self.draw_page(scene, model, title, next);
        if self.running.has_own_score() || initials.is_some() {
            BODY.sized(56.0).times(2.2).write(scene, self.running.score(), LEFT, SCORE_Y);
        }
        let remark = match self.place(model).map(|place| place + 1) {
            Some(1) => "A new best!".into(),
            Some(2) => "2nd best".into(),
            Some(3) => "3rd best".into(),
            Some(place) => format!("{place}th best"),
            None if self.best.counts() => format!("The best is {}", self.best),
            None => String::new(),
        };
        CHOSEN.sized(22.0).write(scene, remark, LEFT, REMARK_Y);
        if let Some(initials) = initials {
            initials.draw(scene, INITIALS_ORIGIN);
            SMALL.write(scene, "Type your initials, or use the arrows", LEFT, HINT_Y);
        }
    }
}
