//! The front of the cabinet: which screen is up, and how one leads to the next.

use std::path::PathBuf;

use super::menu::{Folder, Menu, Replay};
use super::round::Round;
use super::{Action, Board, Legend, Press, Records, Score, Settings, Wants};
use halation_games::kit::sounds;
use halation_games::sound::Cues;
use halation_games::{Badge, Controls, Listing, Mode, Seeding, TICK_RATE, Variant};
use halation_games::{Program, Tick};

/// Idle ticks at the main menu before the attract mode starts.
const IDLE: u32 = 40 * TICK_RATE;
/// Ticks that the attract mode gives to each game, and how many of them show play.
pub(super) const SHOWING: u32 = 18 * TICK_RATE;
pub(super) const SHOWING_PLAY: u32 = 13 * TICK_RATE;
/// Ticks after a game's end before a press counts, so that a late one does not skip the screen.
pub(super) const OVER_AT_LEAST: u32 = 45;
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-";
const LONGEST_PATH: usize = 1024;

/// What the cabinet asks of the desktop.
#[derive(Debug, PartialEq)]
pub enum Request {
    /// A new score for the last game. Its date and tape are for the desktop to fill in.
    Score(Board, Score),
    Badge {
        key: String,
        name: &'static str,
    },
    /// Moves this far along the presets.
    Preset(isize),
    /// Fills [`Cabinet::replays`].
    Replays,
    /// A tape's path, from the folder of recent ones.
    Watch(PathBuf),
    Help,
    Tell(String),
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Screen {
    Attract,
    /// The menus that are open, the innermost last, each with its chosen row.
    Menus(Vec<(Menu, usize)>),
    Playing,
    Initials {
        letters: [char; 3],
        at: usize,
    },
    /// The second player is asked to take over.
    Handover,
    /// Both have had their turns, with these scores.
    Outcome([Score; 2]),
}

/// Something being entered on top of a menu.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Entry {
    Binding(Action),
    Folder(Folder, String),
}

pub struct Cabinet {
    pub settings: Settings,
    pub records: Records,
    pub legend: Legend,
    /// The names of the monitors that there are.
    pub monitors: Vec<String>,
    /// Tapes to offer, the newest first.
    pub replays: Vec<Replay>,
    /// Whether the picture is being tuned, so that the game must show without a menu over it.
    pub is_bare: bool,
    /// The UTC date as a number, such as 20270131.
    pub daily_seed: u64,
    pub requests: Vec<Request>,
    pub(super) games: &'static [Listing],
    pub(super) screen: Screen,
    pub(super) entry: Option<Entry>,
    /// The column chosen among the bindings.
    pub(super) column: usize,
    /// Ticks since anything was pressed.
    pub(super) idle: u32,
    /// The autopilot's game behind the menus.
    pub(super) backdrop: Round,
    /// A person's game, until its score has been dealt with.
    pub(super) round: Option<Round>,
    pub(super) best: Score,
    /// The first player's score, while the second takes a turn.
    pub(super) to_beat: Option<Score>,
    /// The second player's. The first's are among the settings.
    rival_initials: String,
    /// The leaderboard and place of the last score to be entered.
    pub(super) latest: Option<(Board, usize)>,
    /// The badges of the game in play that are still to be won.
    wanted: Vec<Badge>,
    /// Whether the last press was Fire.
    was_firing: bool,
    seed: u64,
    cues: Cues,
}

impl Cabinet {
    /// Starts in the attract mode. Each game takes the next seed.
    pub fn new(games: &'static [Listing], mut settings: Settings, seed: u64) -> Self {
        let Variant { game, mode, with } = &settings.variant;
        let listing = games.iter().find(|listing| listing.name == game).unwrap_or(&games[0]);
        settings.variant = listing.variant(mode, with).unwrap_or_else(|_| listing.standard());
        Self {
            backdrop: Round::under_way(listing, &settings.variant, !seed),
            settings,
            records: Records::default(),
            legend: Legend::default(),
            monitors: Vec::new(),
            replays: Vec::new(),
            is_bare: false,
            requests: Vec::new(),
            games,
            screen: Screen::Attract,
            entry: None,
            column: 0,
            idle: 0,
            round: None,
            best: Score::default(),
            daily_seed: 0,
            to_beat: None,
            rival_initials: "P2-".into(),
            latest: None,
            wanted: Vec::new(),
            was_firing: false,
            seed,
            cues: Cues::default(),
        }
    }

    /// The chosen game's place in the list.
    pub(super) fn chosen(&self) -> usize {
        self.games
            .iter()
            .position(|listing| listing.name == self.settings.variant.game)
            .unwrap_or(0)
    }

    pub fn listing(&self) -> &'static Listing {
        &self.games[self.chosen()]
    }

    pub(super) fn mode(&self) -> Mode {
        self.listing().mode_of(&self.settings.variant)
    }

    /// The chosen variant's leaderboard, as of today.
    pub(super) fn board(&self) -> Board {
        Board::new(self.listing(), &self.settings.variant, self.daily_seed)
    }

    /// Goes to the main menu.
    pub fn open_menu(&mut self) {
        (self.screen, self.to_beat) = (Screen::Menus(vec![(Menu::Main, 0)]), None);
        self.show_choice();
    }

    fn open_scores(&mut self) {
        self.screen = Screen::Menus(vec![(Menu::Main, 0), (Menu::Scores, 0)]);
    }

    pub(super) fn show_choice(&mut self) {
        if self.backdrop.opening.variant != self.settings.variant {
            self.backdrop = Round::under_way(self.listing(), &self.settings.variant, !self.seed);
        }
    }

    /// Whether a person's game is running.
    pub fn is_playing(&self) -> bool {
        self.screen == Screen::Playing
            && self.round.as_ref().is_some_and(|round| !round.has_settled())
    }

    /// Whether there is a person's game, running or not.
    pub fn is_in_game(&self) -> bool {
        self.round.is_some()
    }

    pub fn takes_clicks(&self) -> bool {
        self.screen == Screen::Playing
            || matches!(self.screen, Screen::Initials { .. })
            || self.entry.is_some()
    }

    /// Whether nothing moves until something is pressed.
    pub fn is_still(&self) -> bool {
        self.is_in_game() && !self.is_playing()
    }

    pub fn pause(&mut self) {
        if self.screen == Screen::Playing
            && self.round.as_ref().is_some_and(|round| round.ticks_over == 0)
        {
            self.screen = Screen::Menus(vec![(Menu::Pause, 0)]);
        }
    }

    /// Ends any game now, and keeps its score under the initials as they stand.
    pub fn close(&mut self) {
        if let Screen::Initials { letters, .. } = self.screen {
            *self.initials() = String::from_iter(letters);
        }
        let place = self.place();
        if let (Some(round), Some(place)) = (self.round.take(), place) {
            let score = Score { initials: self.initials().clone(), ..round.score() };
            self.latest = Some((round.board(), place));
            self.requests.push(Request::Score(round.board(), score));
        }
    }

    /// Those last entered by the player whose turn it is.
    fn initials(&mut self) -> &mut String {
        if self.to_beat.is_some() { &mut self.rival_initials } else { &mut self.settings.initials }
    }

    pub(super) fn takes_turns(&self) -> bool {
        self.settings.players == 2 && !self.mode().is_versus
    }

    /// The place that the game in play would take on its leaderboard.
    pub(super) fn place(&self) -> Option<usize> {
        let round = self.round.as_ref().filter(|_| !self.is_against_autopilot())?;
        self.records.place(&round.board(), &round.score())
    }

    fn is_against_autopilot(&self) -> bool {
        self.mode().is_versus && self.settings.players == 1
    }

    pub(super) fn start(&mut self) {
        self.close();
        let (listing, variant) = (self.listing(), &self.settings.variant);
        // Two who take turns get the same game.
        let seed = self.seed.wrapping_sub(self.to_beat.is_some().into());
        self.seed = seed.wrapping_add(1);
        let seed = if self.mode().seeding == Seeding::Daily { self.daily_seed } else { seed };
        self.round = Some(Round::new(listing, variant, seed));
        self.best = self.records.board(&self.board()).first().cloned().unwrap_or_default();
        let is_won = |badge: &Badge| {
            self.records.badges.contains_key(&Records::badge_key(listing.name, badge.name))
        };
        self.wanted = listing.badges.iter().copied().filter(|badge| !is_won(badge)).collect();
        self.screen = Screen::Playing;
    }

    /// Leaves a game by way of the initials, if it has earned them.
    pub(super) fn finish(&mut self, again: bool) {
        if self.place().is_some() && !matches!(self.screen, Screen::Initials { .. }) {
            let mut last = self.initials().chars();
            self.screen =
                Screen::Initials { letters: [(); 3].map(|()| last.next().unwrap_or('-')), at: 0 };
            return self.cues.play(sounds::FANFARE.cue());
        }
        let (placed, score) = (self.place().is_some(), self.round.as_ref().map(Round::score));
        self.close();
        if let Some(scores) = self.to_beat.take().zip(score.clone()) {
            self.screen = Screen::Outcome(scores.into());
        } else if self.takes_turns() {
            (self.screen, self.to_beat) = (Screen::Handover, score);
        } else if placed {
            self.open_scores();
        } else if again {
            self.start();
        } else {
            self.open_menu();
        }
    }

    pub fn wants(&self) -> Wants {
        match (&self.entry, &self.screen) {
            (Some(Entry::Binding(action)), _) => {
                Wants::Binding { by_place: action.goes_by_place() }
            }
            (Some(Entry::Folder(..)), _) | (_, Screen::Initials { .. }) => Wants::Letters,
            _ => Wants::Actions,
        }
    }

    pub fn press(&mut self, press: Press) {
        use Action::*;
        let was_firing = std::mem::replace(&mut self.was_firing, press == Press::Action(Fire));
        let is_still_firing = std::mem::take(&mut self.idle) < OVER_AT_LEAST && was_firing;
        if let Some(entry) = self.entry.take() {
            return self.enter(entry, press);
        }
        let has_ended = self.round.as_ref().is_some_and(|round| round.ticks_over >= OVER_AT_LEAST);
        match (&self.screen, &press) {
            (Screen::Attract, _) => {
                self.cues.play(sounds::ACCEPT.cue());
                if self.backdrop.listing.name != self.listing().name {
                    self.choose(self.backdrop.listing);
                }
                self.open_menu();
            }
            (Screen::Playing, Press::Action(Start | Fire | Pause)) if has_ended => {
                self.finish(true)
            }
            (Screen::Playing, Press::Action(Back)) if has_ended => self.finish(false),
            (Screen::Playing, Press::Action(Back | Pause)) => self.pause(),
            // A player who is still firing has not yet seen the screen.
            (
                Screen::Initials { .. } | Screen::Handover | Screen::Outcome(_),
                Press::Action(Fire),
            ) if is_still_firing => {}
            (Screen::Initials { .. }, Press::Action(Start | Fire | Pause)) => self.finish(true),
            (Screen::Initials { .. }, Press::Action(Back)) => self.finish(false),
            (Screen::Initials { .. }, _) => self.spell(press),
            (Screen::Handover, Press::Action(Start | Fire | Pause)) => self.start(),
            (Screen::Outcome(_), Press::Action(Start | Fire | Pause)) => self.open_scores(),
            (Screen::Handover | Screen::Outcome(_), Press::Action(Back)) => self.open_menu(),
            (Screen::Menus(_), &Press::Action(action)) => {
                let sound = if action.is_direction() { sounds::BLIP } else { sounds::ACCEPT };
                self.cues.play(sound.cue());
                self.navigate(action);
            }
            _ => {}
        }
    }

    fn spell(&mut self, press: Press) {
        let Screen::Initials { letters, at } = &mut self.screen else { return };
        let chosen = (*at).min(2);
        let roll = |by: usize| {
            let now = LETTERS.find(letters[chosen]).unwrap_or(0);
            char::from(LETTERS.as_bytes()[(now + by) % LETTERS.len()])
        };
        match press {
            Press::Letter(letter) if LETTERS.contains(letter.to_ascii_uppercase()) && *at < 3 => {
                // Typing replaces the last player's initials, however few letters are typed.
                letters[chosen..].fill('-');
                (letters[chosen], *at) = (letter.to_ascii_uppercase(), *at + 1);
            }
            Press::Erase => {
                *at = at.saturating_sub(1);
                letters[*at] = '-';
            }
            Press::Action(Action::Up) => letters[chosen] = roll(1),
            Press::Action(Action::Down) => letters[chosen] = roll(LETTERS.len() - 1),
            Press::Action(Action::Left) => *at = chosen.saturating_sub(1),
            Press::Action(Action::Right) => *at = (chosen + 1).min(2),
            _ => return,
        }
        self.cues.play(sounds::BLIP.cue());
    }

    fn enter(&mut self, entry: Entry, press: Press) {
        match (entry, press) {
            (Entry::Binding(action), Press::Binding(device, name)) => {
                self.bind(action, device, &name)
            }
            (Entry::Binding(_), _) | (_, Press::Action(Action::Back)) => {}
            (Entry::Folder(folder, text), Press::Action(Action::Start | Action::Fire)) => {
                *folder.of(&mut self.settings) = text.trim().into();
            }
            (Entry::Folder(folder, mut text), press) => {
                match press {
                    Press::Letter(letter) if text.len() < LONGEST_PATH => text.push(letter),
                    Press::Erase => drop(text.pop()),
                    _ => {}
                }
                self.entry = Some(Entry::Folder(folder, text));
            }
        }
    }

    fn play(&mut self, keys: Controls, tick: &mut Tick) {
        let (versus, against_autopilot) = (self.mode().is_versus, self.is_against_autopilot());
        let Some(round) = &mut self.round else { return };
        let rival = if against_autopilot { round.game.autopilot().rival() } else { Controls::NONE };
        // Two at once share the keyboard, and otherwise either half of it is the one player's.
        let alone = (keys | keys.rival()).with_rival(rival);
        round.play(if versus && !against_autopilot { keys } else { alone }, tick);
        if !against_autopilot && round.score().rank() < self.best.rank() {
            self.best = round.score();
        }
        for badge in self.wanted.extract_if(.., |badge| round.game.has_earned(*badge)) {
            let name = badge.name;
            self.requests
                .push(Request::Badge { key: Records::badge_key(round.listing.name, name), name });
            tick.cues.play(sounds::FANFARE.cue());
        }
    }

    fn attract(&mut self) {
        if self.screen == Screen::Attract && self.idle.is_multiple_of(SHOWING) {
            let listing =
                &self.games[(self.chosen() + (self.idle / SHOWING) as usize) % self.games.len()];
            self.backdrop =
                Round::under_way(listing, &listing.standard(), self.seed ^ u64::from(self.idle));
        } else if self.idle > IDLE && matches!(&self.screen, Screen::Menus(open) if open.len() == 1)
        {
            (self.screen, self.idle) = (Screen::Attract, 0);
        }
        self.backdrop.rehearse();
    }
}

impl Program for Cabinet {
    fn tick(&mut self, controls: Controls, tick: &mut Tick) {
        self.idle = self.idle.wrapping_add(1);
        tick.cues = std::mem::take(&mut self.cues);
        if self.is_playing() {
            self.play(controls, tick);
        } else if self.round.is_none() {
            self.attract();
        }
        self.draw(&mut tick.scene);
    }
}
