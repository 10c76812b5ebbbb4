//! The menus: their rows, and what each row does.

use std::path::PathBuf;

use super::front::{Entry, Screen};
use super::{Action, Bindings, Board, Cabinet, Device, Records, Request, Score, Settings};
use halation_games::{Badge, Listing, Modifier};

/// The columns of the bindings: three keys and two buttons.
pub(super) const COLUMNS: [(Device, usize); 5] = {
    use Device::{Keyboard, Pad};
    [(Keyboard, 0), (Keyboard, 1), (Keyboard, 2), (Pad, 0), (Pad, 1)]
};

/// A tape that the menu offers.
#[derive(Clone, Debug)]
pub struct Replay {
    pub path: PathBuf,
    /// When it was made, and what of.
    pub time: String,
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Menu {
    Main,
    Pause,
    Scores,
    Badges,
    Replays,
    Settings,
    Controls,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Folder {
    Videos,
    Pictures,
}

impl Folder {
    pub fn of(self, settings: &mut Settings) -> &mut String {
        match self {
            Self::Videos => &mut settings.videos,
            Self::Pictures => &mut settings.pictures,
        }
    }
}

pub(super) enum Deed {
    /// Done when the row is chosen.
    Do(fn(&mut Cabinet)),
    /// Done with −1 or 1 for left or right, and 1 when the row is chosen.
    Turn(fn(&mut Cabinet, isize)),
    Modifier(&'static str),
    Open(Menu),
    Watch(PathBuf),
    Bind(Action),
    Type(Folder),
    /// Only shows a badge, and whether it is won.
    Badge(bool),
}

pub(super) struct Row {
    pub label: String,
    pub value: String,
    pub about: &'static str,
    pub deed: Deed,
}

fn row(label: impl Into<String>, deed: Deed) -> Row {
    Row { label: label.into(), value: String::new(), about: "", deed }
}

impl Row {
    fn value(self, value: impl ToString) -> Self {
        Self { value: value.to_string(), ..self }
    }

    fn switch(self, on: bool) -> Self {
        self.value(if on { "on" } else { "off" })
    }

    fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }
}

fn around(at: usize, by: isize, count: usize) -> usize {
    (at as isize + by).rem_euclid(count as isize) as usize
}

fn slide(percent: &mut u8, by: isize, most: u8) {
    *percent = percent.saturating_add_signed(10 * by as i8).min(most);
}

fn or<'a>(text: &'a str, usual: &'a str) -> &'a str {
    if text.is_empty() { usual } else { text }
}

impl Cabinet {
    pub(super) fn rows(&self, menu: Menu) -> Vec<Row> {
        let open = |label, menu| row(label, Deed::Open(menu));
        let help = row("Help", Deed::Do(|cabinet| cabinet.requests.push(Request::Help)));
        let quit = row("Quit", Deed::Do(|cabinet| cabinet.requests.push(Request::Quit)));
        match menu {
            Menu::Main => {
                let mut rows = self.choices();
                rows.extend([open("Scores", Menu::Scores), open("Badges", Menu::Badges)]);
                rows.extend([
                    open("Replays", Menu::Replays),
                    open("Settings", Menu::Settings),
                    quit,
                ]);
                rows
            }
            Menu::Pause => vec![
                row("Resume", Deed::Do(|cabinet| cabinet.screen = Screen::Playing)),
                row("Start again", Deed::Do(Self::start)),
                row("End the game", Deed::Do(|cabinet| cabinet.finish(false))),
                open("Settings", Menu::Settings),
                help,
                quit,
            ],
            Menu::Scores => {
                let about = "Left and right change the game. Choose a score to watch it";
                let mut rows = vec![row("Play", Deed::Do(Self::start)).about(about)];
                rows.extend(self.score_rows(&self.board()));
                rows
            }
            Menu::Badges => self.badge_rows(),
            Menu::Replays => self.replays.iter().map(|replay| self.replay_row(replay)).collect(),
            Menu::Settings => self.setting_rows(),
            Menu::Controls => {
                let reset = Deed::Do(|cabinet| cabinet.settings.bindings = Bindings::default());
                let bind = |action: Action| {
                    row(action.label(), Deed::Bind(action))
                        .about("In versus, player 2 has the second keys")
                };
                Action::all().map(bind).chain([row("Put all back", reset)]).collect()
            }
        }
    }

    fn choices(&self) -> Vec<Row> {
        let (listing, Settings { variant, players, .. }) = (self.listing(), &self.settings);
        let mode = self.mode();
        let mut rows = vec![
            row("Play", Deed::Do(Self::start)).about("Left and right change the game"),
            row("Game", Deed::Turn(Self::turn_game)).value(listing.name),
            row("Mode", Deed::Turn(Self::turn_mode)).value(&variant.mode).about(mode.about),
        ];
        for &modifier in listing.modifiers.iter().filter(|&&modifier| mode.allows(modifier)) {
            let Modifier { name, about, .. } = modifier;
            rows.push(
                row(format!("+{name}"), Deed::Modifier(name))
                    .switch(variant.has(modifier))
                    .about(about),
            );
        }
        let turn = Deed::Turn(|cabinet, _| cabinet.settings.players = 3 - cabinet.settings.players);
        rows.push(row("Players", turn).value(players).about(match (mode.is_versus, players) {
            (true, 1) => "Against the autopilot, for no score",
            (true, _) => "Each has their own keys or pad",
            (false, _) => "Two take turns at the same game",
        }));
        rows
    }

    pub(super) fn score_rows(&self, board: &Board) -> Vec<Row> {
        let latest = self.latest.as_ref().filter(|latest| latest.0 == *board).map(|it| it.1);
        let rows = self.records.board(board).iter().enumerate().map(|(n, score)| {
            let Score { initials, date, .. } = score;
            let points = score.to_string();
            let date = if latest == Some(n) { "JUST NOW" } else { date };
            let label = format!("{:2}  {initials:3.3} {points:>8}  {date:10.10}", n + 1);
            row(label, Deed::Watch(score.tape.clone().into()))
                .about("Choose a score to watch its game")
        });
        rows.collect()
    }

    fn replay_row(&self, Replay { path, time, name }: &Replay) -> Row {
        let score = self.records.score_on(path);
        let score = score.map(|score| format!(" {} {score}", score.initials));
        row(time, Deed::Watch(path.clone())).value(format!("{name}{}", score.unwrap_or_default()))
    }

    fn badge_rows(&self) -> Vec<Row> {
        let badges =
            self.games.iter().flat_map(|game| game.badges.iter().map(|badge| (game.name, badge)));
        let rows = badges.map(|(game, &Badge { name, about, .. })| {
            let date = self.records.badges.get(&Records::badge_key(game, name));
            let value = format!("{game:10} {}", date.map_or("", String::as_str));
            row(name, Deed::Badge(date.is_some())).value(value).about(about)
        });
        rows.collect()
    }

    fn setting_rows(&self) -> Vec<Row> {
        let now = &self.settings;
        let turn = |label, turn| row(label, Deed::Turn(turn));
        let folder = |label, folder, path| {
            row(label, Deed::Type(folder))
                .value(or(path, "usual"))
                .about("Usually Halation, in your videos or pictures. Choose to type a folder")
        };
        vec![
            turn("Preset", |it, by| it.requests.push(Request::Preset(by))).value(&now.preset),
            turn("Fullscreen", |it, _| it.settings.fullscreen ^= true).switch(now.fullscreen),
            turn("Monitor", Self::turn_monitor).value(or(&now.monitor, "any")),
            turn("Adaptive size", |it, _| it.settings.adaptive_resolution ^= true)
                .switch(now.adaptive_resolution)
                .about("Draws fewer pixels when frames come late"),
            turn("Effects", |it, by| slide(&mut it.settings.effects, by, 100))
                .value(format!("{}%", now.effects)),
            turn("Music", |it, by| slide(&mut it.settings.music, by, 100))
                .value(format!("{}%", now.music)),
            turn("Reduced motion", |it, _| it.settings.reduced_motion ^= true)
                .switch(now.reduced_motion)
                .about("No sway, jitter or flicker in any preset"),
            turn("Dead zone", |it, by| {
                slide(&mut it.settings.dead_zone, by, Settings::WIDEST_DEAD_ZONE)
            })
            .value(format!("{}%", now.dead_zone))
            .about("How far a stick moves before it counts"),
            folder("Videos", Folder::Videos, &now.videos),
            folder("Pictures", Folder::Pictures, &now.pictures),
            row("Controls", Deed::Open(Menu::Controls)),
        ]
    }

    fn turn_game(&mut self, by: isize) {
        self.choose(&self.games[around(self.chosen(), by, self.games.len())]);
    }

    pub(super) fn choose(&mut self, game: &Listing) {
        (self.settings.variant, self.settings.players) = (game.standard(), 1);
    }

    fn turn_mode(&mut self, by: isize) {
        let (listing, variant) = (self.listing(), &mut self.settings.variant);
        let at = listing.modes.iter().position(|&mode| variant.is(mode)).unwrap_or(0);
        let mode = listing.modes[around(at, by, listing.modes.len())];
        variant.mode = mode.name.into();
        variant.with.retain(|name| mode.excludes.iter().all(|excluded| excluded.name != name));
        self.settings.players = 1 + u8::from(mode.is_versus);
    }

    fn turn_monitor(&mut self, by: isize) {
        let any = self.monitors.len();
        let at =
            self.monitors.iter().position(|name| *name == self.settings.monitor).unwrap_or(any);
        self.settings.monitor =
            self.monitors.get(around(at, by, any + 1)).cloned().unwrap_or_default();
    }

    pub(super) fn bind(&mut self, action: Action, device: Device, name: &str) {
        // Esc backs out, and so does a press on the other device.
        let (wanted, place) = COLUMNS[self.column];
        if device != wanted || name == "Esc" && action != Action::Back {
            return;
        }
        let bindings = &mut self.settings.bindings;
        let owner = bindings.find(device, name).map(|found| found.0);
        let news = match (bindings.trade(action, device, place, name), owner) {
            (Err(owner), _) => format!("{name} is all that \"{}\" has", owner.label()),
            (Ok(()), Some(owner)) if owner != action => {
                let names: Vec<_> = self.legend.names(bindings, owner, device).collect();
                format!("\"{}\" is now {}", owner.label(), names.join(" or "))
            }
            _ => return,
        };
        self.requests.push(Request::Tell(news));
    }

    pub(super) fn navigate(&mut self, action: Action) {
        let Screen::Menus(open) = &self.screen else { return };
        let mut open = open.clone();
        let Some(&(menu, at)) = open.last() else { return };
        let mut rows = self.rows(menu);
        let (count, depth) = (rows.len().max(1), open.len() - 1);
        let deed = (at < rows.len()).then(|| rows.swap_remove(at).deed);
        let by = if matches!(action, Action::Left | Action::Up) { -1 } else { 1 };
        let is_sideways = matches!(action, Action::Left | Action::Right);
        let is_choice = matches!(action, Action::Start | Action::Fire);
        match (action, deed) {
            (Action::Up | Action::Down, _) => open[depth].1 = around(at, by, count),
            (Action::Back, _) if depth > 0 => drop(open.pop()),
            (Action::Back | Action::Pause, _) if self.round.is_some() => {
                return self.screen = Screen::Playing;
            }
            // Back from the main menu goes to Quit.
            (Action::Back, _) => open[depth].1 = count - 1,
            (Action::Pause, _) if depth == 0 => return self.start(),
            _ if !is_sideways && !is_choice => {}
            (_, Some(Deed::Turn(turn))) => turn(self, by),
            (_, Some(Deed::Modifier(name))) => {
                let with = &mut self.settings.variant.with;
                match with.binary_search_by(|chosen| chosen.as_str().cmp(name)) {
                    Ok(found) => drop(with.remove(found)),
                    Err(place) => with.insert(place, name.into()),
                }
            }
            (_, Some(Deed::Bind(_))) if is_sideways => {
                self.column = around(self.column, by, COLUMNS.len())
            }
            (_, Some(Deed::Type(folder))) if is_sideways => folder.of(&mut self.settings).clear(),
            _ if is_sideways && matches!(menu, Menu::Main | Menu::Scores) => {
                self.turn_game(by);
                open[depth].1 = 0;
            }
            _ if is_sideways => {}
            (_, Some(Deed::Do(deed))) => return deed(self),
            (_, Some(Deed::Open(inner))) => {
                self.requests.extend((inner == Menu::Replays).then_some(Request::Replays));
                let earlier = self.games[..self.chosen()].iter().map(|game| game.badges.len());
                open.push((inner, if inner == Menu::Badges { earlier.sum() } else { 0 }));
            }
            (_, Some(Deed::Watch(tape))) => self.requests.push(Request::Watch(tape)),
            (_, Some(Deed::Bind(action))) => self.entry = Some(Entry::Binding(action)),
            (_, Some(Deed::Type(folder))) => {
                self.entry = Some(Entry::Folder(folder, folder.of(&mut self.settings).clone()));
            }
            (_, Some(Deed::Badge(_)) | None) => {}
        }
        self.screen = Screen::Menus(open);
        self.show_choice();
    }
}
