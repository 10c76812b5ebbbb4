//! The front's screens as figures.

use std::cmp::Ordering;

use glam::{Vec3, vec2};

use super::front::{Entry, OVER_AT_LEAST, SHOWING, SHOWING_PLAY, Screen};
use super::menu::{COLUMNS, Deed, Menu, Row};
use super::{ART, Action, BRIGHT, Cabinet, Device, LETTERING, PLAIN, lettering};
use halation_beam::{Align, FIELD, Pose, Scene};
use halation_games::kit::{SHAPES, fade};

/// The most rows on screen at once.
const ROWS: usize = 12;
/// The most characters of a row's value.
const LONGEST_VALUE: usize = 24;
/// The middle of each column of bindings.
const COLUMN_PLACES: [f32; COLUMNS.len()] = [400.0, 500.0, 615.0, 790.0, 920.0];
/// How brightly a game shows behind lettering.
const BEHIND: f32 = 0.035;

/// Lettering must not glide from one screen or row to another, so each has its own id.
const HEADING: u32 = LETTERING + 2;
const FOOT: u32 = LETTERING + 10;
const ROW: u32 = LETTERING + 20;

fn heading(scene: &mut Scene, text: &str, y: f32, height: f32) {
    let pose = lettering(512.0, y, height).lit(BRIGHT, 1.4);
    scene.thing(HEADING + text.len() as u32 % 8).write(text.to_uppercase(), Align::Centre, pose);
}

fn foot(scene: &mut Scene, text: &str, y: f32, height: f32, color: Vec3) {
    let pose = lettering(512.0, y, height).lit(color, 0.6);
    scene.thing(FOOT + y as u32 % 10).write(text, Align::Centre, pose);
}

/// A screen between turns.
fn card(scene: &mut Scene, title: &str, detail: &str, prompt: &str) {
    heading(scene, title, 450.0, 48.0);
    foot(scene, detail, 384.0, 20.0, PLAIN);
    foot(scene, prompt, 325.0, 16.0, BRIGHT);
}

/// The end of a text that is too long.
fn tail(text: &str, most: usize) -> String {
    match text.chars().count().checked_sub(most + 1) {
        Some(over) => "..".chars().chain(text.chars().skip(over + 3)).collect(),
        None => text.into(),
    }
}

impl Cabinet {
    fn key(&self, action: Action) -> &str {
        self.legend.name(&self.settings.bindings, action)
    }

    pub(super) fn draw(&self, scene: &mut Scene) {
        let round = self.round.as_ref().unwrap_or(&self.backdrop);
        match (&self.screen, &self.to_beat) {
            _ if self.is_bare => return round.draw_game(scene, 1.0),
            (Screen::Playing, Some(first)) => {
                round.draw(scene, format_args!("PLAYER 2: BEAT {first}"))
            }
            (Screen::Playing, None) if self.takes_turns() => round.draw(scene, "PLAYER 1"),
            (Screen::Playing, None) if self.best.counts() => {
                round.draw(scene, format_args!("BEST {}", self.best))
            }
            (Screen::Playing, None) => round.draw(scene, ""),
            (Screen::Attract, _) => return self.draw_attract(scene),
            _ => {
                round.draw_game(scene, BEHIND);
                scene.set_shake(glam::Vec2::ZERO);
            }
        }
        scene.fitted(FIELD, |scene| self.draw_lettering(scene));
    }

    fn draw_lettering(&self, scene: &mut Scene) {
        let [start, back] = self.legend.yes_and_no(&self.settings.bindings, self.wants());
        match (&self.screen, &self.round) {
            (Screen::Playing, Some(round)) if round.ticks_over >= OVER_AT_LEAST => {
                let next = match self.place() {
                    Some(_) => "signs your score".into(),
                    None if self.takes_turns() => "ends your turn".into(),
                    None => format!("plays again    {back} leaves"),
                };
                foot(scene, &format!("{start} {next}"), 321.0, 16.0, PLAIN);
            }
            (&Screen::Initials { letters, at }, Some(round)) => {
                let title = match self.place().unwrap_or(0) + 1 {
                    1 => "New best".into(),
                    2 => "2nd best".into(),
                    3 => "3rd best".into(),
                    place => format!("{place}th best"),
                };
                heading(scene, &title, 560.0, 48.0);
                scene.write(round.score(), Align::Centre, lettering(512.0, 490.0, 28.0));
                for (n, letter) in letters.into_iter().enumerate() {
                    let (x, light) = (412.0 + 100.0 * n as f32, if n == at { 1.6 } else { 0.6 });
                    let rule = Pose::between(vec2(x - 32.0, 305.0), vec2(x + 32.0, 305.0));
                    scene
                        .thing(ROW + n as u32)
                        .draw(&SHAPES["line"], rule.lit(BRIGHT, light * light));
                    scene.write(letter, Align::Centre, lettering(x, 330.0, 76.0).lit(PLAIN, 1.2));
                }
                foot(
                    scene,
                    "Type your initials, or roll them with up and down",
                    222.0,
                    15.0,
                    PLAIN,
                );
                foot(scene, &format!("{start} keeps them"), 183.0, 15.0, BRIGHT);
            }
            (Screen::Handover, _) => {
                let aim =
                    format!("The score to beat is {}", self.to_beat.clone().unwrap_or_default());
                card(scene, "Player 2", &aim, &format!("{start} starts"));
            }
            (Screen::Outcome([first, second]), _) => {
                let title = match second.rank().cmp(&first.rank()) {
                    Ordering::Greater => "Player 1 wins",
                    Ordering::Less => "Player 2 wins",
                    Ordering::Equal => "A tie",
                };
                let scores = format!("{first} to {second}");
                card(scene, title, &scores, &format!("{start} shows the scores"));
            }
            (Screen::Menus(open), _) => {
                if let Some(&(menu, at)) = open.last() {
                    self.draw_menu(scene, menu, at, [start, back]);
                }
            }
            _ => {}
        }
    }

    fn draw_attract(&self, scene: &mut Scene) {
        let (round, clock) = (&self.backdrop, self.idle % SHOWING);
        let scores = self.score_rows(&round.board());
        let play_until = if scores.is_empty() { SHOWING } else { SHOWING_PLAY };
        let (playing, title) = (fade(clock, 0, play_until, 30.0), fade(clock + 40, 0, 280, 40.0));
        round.draw_game(scene, (playing * (1.0 - 0.85 * title)).max(BEHIND));
        scene.set_shake(glam::Vec2::ZERO);
        scene.fitted(FIELD, |scene| {
            if clock >= play_until {
                heading(scene, round.listing.name, 620.0, 44.0);
                self.draw_rows(scene, &scores, None, 530.0, 36.0, 20.0);
            } else if title > 0.0 {
                let name = if self.idle < SHOWING { "halation" } else { round.listing.name };
                scene.dimmed(title, |scene| heading(scene, name, 400.0, 92.0));
            }
            let pose = lettering(512.0, 130.0, 22.0)
                .lit(BRIGHT, 0.8 + 0.35 * libm::sinf(self.idle as f32 * 0.05));
            let invitation = format!("PRESS {}", self.key(Action::Start).to_uppercase());
            scene.thing(FOOT).write(invitation, Align::Centre, pose);
        });
    }

    fn draw_menu(&self, scene: &mut Scene, menu: Menu, at: usize, [start, back]: [&str; 2]) {
        let (rows, listing) = (self.rows(menu), self.listing());
        match menu {
            Menu::Main => {
                heading(scene, listing.name, 622.0, 66.0);
                for (n, line) in listing.goal.iter().enumerate() {
                    scene.write(
                        line,
                        Align::Centre,
                        lettering(512.0, 574.0 - 26.0 * n as f32, 15.0),
                    );
                }
                foot(scene, &self.verbs(), 506.0, 14.0, BRIGHT);
                self.draw_rows(scene, &rows, Some(at), 440.0, 30.0, 17.0);
            }
            Menu::Pause => {
                heading(scene, "Paused", 540.0, 44.0);
                self.draw_rows(scene, &rows, Some(at), 440.0, 42.0, 20.0);
            }
            _ => {
                heading(scene, &format!("{menu:?}"), 660.0, 40.0);
                let won = rows.iter().filter(|row| matches!(row.deed, Deed::Badge(true))).count();
                let subject = match menu {
                    Menu::Scores if rows.len() == 1 => {
                        format!("{}: none yet", self.board().0)
                    }
                    Menu::Scores => self.board().0,
                    Menu::Badges => format!("{won} of {} won", rows.len()),
                    Menu::Replays if rows.is_empty() => {
                        "Every game that you play is kept here".into()
                    }
                    _ => String::new(),
                };
                foot(scene, &subject, 617.0, 16.0, PLAIN);
                if menu == Menu::Controls {
                    let title = |x| lettering(x, 612.0, 14.0).lit(BRIGHT, 0.7);
                    scene.write("KEYS", Align::Centre, title(COLUMN_PLACES[1]));
                    scene.write("PAD", Align::Centre, title(COLUMN_PLACES[3]));
                }
                let height = if menu == Menu::Controls { 14.0 } else { 17.0 };
                self.draw_rows(scene, &rows, Some(at), 555.0, 37.0, height);
            }
        }
        let about = match &self.entry {
            Some(Entry::Binding(_)) if COLUMNS[self.column].0 == Device::Pad => {
                "Press a button, or a key to go back".into()
            }
            Some(Entry::Binding(_)) => "Press a key, or Esc to go back".into(),
            Some(Entry::Folder(_, text)) => format!("Folder: {}_", tail(text, 56)),
            None => rows.get(at).map_or("", |row| row.about).into(),
        };
        foot(scene, &about, 62.0, 14.0, BRIGHT);
        let [help, look] = [Action::Help, Action::NextPreset].map(|action| self.key(action));
        let keys = format!(
            "{start} chooses    {back} goes back    {help} helps    {look} changes the look"
        );
        foot(scene, &keys, 34.0, 12.0, PLAIN);
    }

    /// The chosen game's controls, by their live names.
    fn verbs(&self) -> String {
        let verbs = self.listing().verbs;
        let keys = |action| {
            self.legend
                .names(&self.settings.bindings, action, self.legend.device)
                .collect::<Vec<_>>()
        };
        let steer = keys(Action::Left).into_iter().zip(keys(Action::Right));
        let steer: Vec<_> = steer.map(|(left, right)| format!("{left}/{right}")).collect();
        if let [first, second, ..] = &steer[..]
            && self.mode().is_versus
            && self.settings.players == 2
        {
            return format!("Player 1, below: {first}    Player 2, above: {second}");
        }
        let steer = steer.join(" or ");
        let controls = [
            (steer.as_str(), verbs.steer),
            (self.key(Action::Up), verbs.thrust),
            (self.key(Action::Down), verbs.down),
            (self.key(Action::Fire), verbs.fire),
            (self.key(Action::Dash), verbs.dash),
            (self.key(Action::Special), verbs.special),
        ];
        let used = controls.into_iter().filter(|(_, verb)| !verb.is_empty());
        used.map(|(keys, verb)| format!("{keys}: {verb}")).collect::<Vec<_>>().join("   ")
    }

    fn draw_rows(
        &self,
        scene: &mut Scene,
        rows: &[Row],
        at: Option<usize>,
        top: f32,
        step: f32,
        height: f32,
    ) {
        let first = at.unwrap_or(0).saturating_sub(ROWS / 2).min(rows.len().saturating_sub(ROWS));
        for (n, row) in rows.iter().enumerate().skip(first).take(ROWS) {
            let y = top - step * (n - first) as f32;
            let (color, light) = match (Some(n) == at, &row.deed) {
                (true, _) => (BRIGHT, 1.4),
                (_, Deed::Badge(false)) => (PLAIN, 0.14),
                _ => (PLAIN, 0.42),
            };
            let text = |x| lettering(x, y, height).lit(color, light);
            let mark = |x| Pose::at(vec2(x, y + height / 2.0)).lit(color, light);
            let width = |text: &str| 0.9 * height * text.chars().count() as f32;
            let (label, value) = (tail(&row.label, 48), tail(&row.value, LONGEST_VALUE));
            scene.thing(ROW + (n % (ROWS + 1)) as u32);
            let left = match row.deed {
                Deed::Bind(action) => {
                    self.draw_binding(
                        scene.write(&label, Align::Left, text(70.0)),
                        action,
                        text,
                        Some(n) == at,
                    );
                    70.0
                }
                _ if value.is_empty() => {
                    scene.write(&label, Align::Centre, text(512.0));
                    512.0 - width(&label) / 2.0
                }
                _ => {
                    scene.write(&label, Align::Right, text(492.0)).write(
                        &value,
                        Align::Left,
                        text(532.0),
                    );
                    492.0 - width(&label)
                }
            };
            match row.deed {
                Deed::Badge(true) => scene.draw(&ART["badge"], mark(left - 20.0).lit(BRIGHT, 1.2)),
                _ if Some(n) != at => continue,
                Deed::Turn(_) | Deed::Modifier(_) => scene
                    .draw(&ART["arrow"], mark(left - 16.0).scaled(-1.0))
                    .draw(&ART["arrow"], mark(548.0 + width(&value))),
                _ => scene.draw(&ART["arrow"], mark(left - 16.0)),
            };
        }
        for (is_more, y, way) in
            [(first > 0, top + 38.0, 1.0), (first + ROWS < rows.len(), top - step * 11.6, -1.0)]
        {
            let pose = Pose::at(vec2(512.0, y)).turned(way * std::f32::consts::FRAC_PI_2);
            scene
                .thing(ROW + 15 + u32::from(way > 0.0))
                .draw(&ART["arrow"], pose.lit(PLAIN, is_more.into()));
        }
    }

    fn draw_binding(
        &self,
        scene: &mut Scene,
        action: Action,
        text: impl Fn(f32) -> Pose,
        is_chosen: bool,
    ) {
        for (column, (device, place)) in COLUMNS.into_iter().enumerate() {
            let name = self
                .legend
                .names(&self.settings.bindings, action, device)
                .nth(place)
                .unwrap_or("-");
            let pose = text(COLUMN_PLACES[column]);
            match is_chosen && column == self.column {
                true if self.entry.is_some() => scene.write("[ ? ]", Align::Centre, pose),
                true => scene.write(format_args!("[{name}]"), Align::Centre, pose),
                false => scene.write(name, Align::Centre, pose.lit(PLAIN, 0.42)),
            };
        }
    }
}
