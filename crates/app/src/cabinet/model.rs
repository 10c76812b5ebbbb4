//! The data that every screen shows and changes.

use std::path::PathBuf;

use halation_games::{Listing, Mode, Modifier, Variant};

use super::action::{Action, Device};
use super::key_labels::KeyLabels;
use super::records::{Board, Records};
use super::request::Request;
use super::settings::Settings;

/// A tape that the menus offer.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub path: PathBuf,
    /// Its game, or the name that its owner gave it.
    pub title: String,
    /// When it was made, as in 2027-01-31 18:05.
    pub time: String,
    /// Its length, which is 0 if it cannot be played.
    pub ticks: u32,
}

impl Replay {
    /// The name by which a score refers to it.
    pub fn file_name(&self) -> &str {
        self.path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
    }
}

/// The games, the player's settings and records, and what the desktop has said of itself.
pub struct Model {
    /// The name that the attract mode shows in place of Halation's logo.
    pub title: Option<&'static str>,
    pub games: &'static [Listing],
    pub settings: Settings,
    pub records: Records,
    pub labels: KeyLabels,
    /// The names of the displays.
    pub displays: Vec<String>,
    /// The newest first.
    pub replays: Vec<Replay>,
    pub is_making_video: bool,
    /// The UTC date as a number, such as 20270131.
    pub daily_seed: u64,
    /// The seed of the next game that is not a daily one.
    pub next_seed: u64,
    /// The last initials that player 2 entered.
    pub(super) rival_initials: String,
    /// The mode and modifiers that each game had when another was chosen.
    last_variants: Vec<Variant>,
    pub(super) requests: Vec<Request>,
}

impl Model {
    /// If the settings name a game or a mode that is not among `games`, the first is chosen.
    pub fn new(games: &'static [Listing], mut settings: Settings, next_seed: u64) -> Self {
        let chosen = &settings.variant;
        let listing = games.iter().find(|listing| listing.name == chosen.game);
        let variant = listing.and_then(|listing| listing.variant(&chosen.mode, &chosen.with).ok());
        settings.variant = variant.unwrap_or_else(|| listing.unwrap_or(&games[0]).standard());
        Self {
            title: None,
            games,
            settings,
            records: Records::default(),
            labels: KeyLabels::default(),
            displays: Vec::new(),
            replays: Vec::new(),
            is_making_video: false,
            daily_seed: 0,
            next_seed,
            rival_initials: "P2-".into(),
            last_variants: games.iter().map(Listing::standard).collect(),
            requests: Vec::new(),
        }
    }

    /// The chosen game's position among the games.
    pub(super) fn game_index(&self) -> usize {
        let name = &self.settings.variant.game;
        self.games.iter().position(|listing| listing.name == name).unwrap_or(0)
    }

    /// The chosen game.
    pub fn listing(&self) -> &'static Listing {
        &self.games[self.game_index()]
    }

    pub(super) fn mode(&self) -> Mode {
        self.listing().mode_of(&self.settings.variant)
    }

    /// The leaderboard of the chosen game, mode and modifiers, as of today.
    pub(super) fn board(&self) -> Board {
        Board::new(self.listing(), &self.settings.variant, self.daily_seed)
    }

    /// Chooses a game, with the mode and modifiers that it had last.
    pub(super) fn choose_game(&mut self, index: usize) {
        let leaving = self.game_index();
        self.last_variants[leaving] = self.settings.variant.clone();
        self.settings.variant = self.last_variants[index].clone();
    }

    /// Chooses a mode, and turns off the modifiers that it excludes.
    pub(super) fn choose_mode(&mut self, mode: Mode) {
        let variant = &mut self.settings.variant;
        variant.mode = mode.name.into();
        variant.with.retain(|name| mode.excludes.iter().all(|excluded| excluded.name != name));
    }

    pub(super) fn toggle_modifier(&mut self, modifier: Modifier) {
        let names = &mut self.settings.variant.with;
        match names.binary_search_by(|name| name.as_str().cmp(modifier.name)) {
            Ok(index) => drop(names.remove(index)),
            Err(index) => names.insert(index, modifier.name.into()),
        }
    }

    /// Forgets a tape and any score that it is behind, and asks for them to be deleted.
    pub(super) fn delete_tape(&mut self, tape: PathBuf) {
        let has_score = self.records.score_on(&tape).is_some();
        self.records.remove(&tape);
        self.replays.retain(|replay| replay.path != tape);
        self.requests.push(Request::Delete { tape, has_score });
    }

    /// The name of an action's first key or button, on the device that was used last.
    pub fn key(&self, action: Action) -> &str {
        self.labels.first(&self.settings.bindings, action)
    }

    /// The first keys of some actions together, then their second keys, and so on, as in `A/D`
    /// and `Left/Right`.
    pub fn key_groups(&self, actions: &[Action], device: Device) -> Vec<String> {
        let names = |&action: &Action| self.labels.all(&self.settings.bindings, action, device);
        let names: Vec<_> = actions.iter().map(names).collect();
        let group = |n: usize| names.iter().map(|names| names.get(n).copied()).collect();
        (0..).map_while(group).map(|group: Vec<&str>| group.join("/")).collect()
    }

    /// What each of the chosen game's controls does, with the actions that work it.
    pub fn verbs(&self) -> Vec<(&'static str, &'static [Action])> {
        let verbs = self.listing().verbs;
        let all: [(_, &[Action]); 6] = [
            (verbs.steer, &[Action::Left, Action::Right]),
            (verbs.thrust, &[Action::Up]),
            (verbs.down, &[Action::Down]),
            (verbs.fire, &[Action::Fire]),
            (verbs.dash, &[Action::Dash]),
            (verbs.special, &[Action::Special]),
        ];
        all.into_iter().filter(|(verb, _)| !verb.is_empty()).collect()
    }
}
