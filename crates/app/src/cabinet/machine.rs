//! Which screen is up, and how one leads to the next.

use halation_games::kit::sounds;
use halation_games::sound::Cues;
use halation_games::{Controls, Program, TICK_RATE, Tick};

use super::action::Action;
use super::attract::Attract;
use super::menu::{Choice, Menu, Page};
use super::model::Model;
use super::press::{InputMode, Press};
use super::preview::Preview;
use super::request::Request;
use super::turns::{Exit, Turns};

/// How long a menu or a finished game waits for a press before the attract mode starts.
pub(super) const IDLE_TICKS: u32 = 40 * TICK_RATE;

enum Screen {
    Attract(Attract),
    Menu(Menu),
    Game { turns: Box<Turns>, pause: Option<Menu> },
}

/// The attract mode, the menus and the games, as one program.
pub struct Cabinet {
    model: Model,
    screen: Screen,
    /// One for each game.
    previews: Vec<Preview>,
    /// Whether the attract mode may show other presets than the player's.
    tours_presets: bool,
    /// Whether the game is shown with no menu or words, so that the picture can be tuned.
    is_bare: bool,
    idle_ticks: u32,
    /// The sounds of presses, which wait for the next tick.
    cues: Cues,
}

impl Cabinet {
    /// Starts in the attract mode.
    pub fn new(model: Model, tours_presets: bool) -> Self {
        // The previews must not give away the games that the player is about to get.
        let seed = !model.next_seed;
        Self {
            previews: model.games.iter().map(|listing| Preview::new(listing, seed)).collect(),
            model,
            screen: Screen::Attract(Attract::new(tours_presets)),
            tours_presets,
            is_bare: false,
            idle_ticks: 0,
            cues: Cues::default(),
        }
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Changes the model, and shows the change in any open menu.
    pub fn update(&mut self, change: impl FnOnce(&mut Model)) {
        change(&mut self.model);
        if let Screen::Menu(menu) | Screen::Game { pause: Some(menu), .. } = &mut self.screen {
            menu.refresh(&self.model);
        }
    }

    /// Takes all that the cabinet has asked for since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.model.requests)
    }

    fn menu(&self) -> Option<&Menu> {
        match &self.screen {
            Screen::Attract(_) => None,
            Screen::Menu(menu) => Some(menu),
            Screen::Game { pause, .. } => pause.as_ref(),
        }
    }

    /// The label of the row under the cursor, if a menu is open.
    pub fn cursor_label(&self) -> Option<&str> {
        self.menu().map(Menu::cursor_label)
    }

    /// What the autopilot would press in the player's game.
    #[cfg(test)]
    pub fn autopilot(&self) -> Controls {
        match &self.screen {
            Screen::Game { turns, .. } => turns.autopilot(),
            _ => Controls::NONE,
        }
    }

    /// Whether a player's game is running.
    pub fn is_playing(&self) -> bool {
        matches!(&self.screen, Screen::Game { turns, pause: None } if turns.is_playing())
    }

    /// Whether there is a player's game, running or not.
    pub fn is_in_game(&self) -> bool {
        matches!(self.screen, Screen::Game { .. })
    }

    /// Whether the screen is a page of words.
    pub fn shows_page(&self) -> bool {
        !self.is_bare && !self.is_playing() && !matches!(self.screen, Screen::Attract(_))
    }

    /// Whether nothing moves until something is pressed.
    pub fn is_still(&self) -> bool {
        match &self.screen {
            Screen::Attract(_) => false,
            Screen::Menu(menu) => !self.is_bare && *menu.page() != Page::Games,
            Screen::Game { .. } => !self.is_playing(),
        }
    }

    /// The built-in preset that the attract mode is showing in place of the player's.
    pub fn toured_preset(&self) -> Option<&'static str> {
        match &self.screen {
            Screen::Attract(attract) => attract.preset(&self.model),
            _ => None,
        }
    }

    pub fn input_mode(&self) -> InputMode {
        match &self.screen {
            Screen::Attract(_) => InputMode::Menu,
            Screen::Menu(menu) | Screen::Game { pause: Some(menu), .. } => menu.input_mode(),
            Screen::Game { turns, pause: None } => turns.input_mode(),
        }
    }

    /// Shows the game alone, or puts the screen back.
    pub fn set_bare(&mut self, is_bare: bool) {
        self.is_bare = is_bare;
    }

    /// Notes that someone is there, which ends the tour of presets and puts off the attract mode.
    pub fn wake(&mut self) {
        self.idle_ticks = 0;
        if let Screen::Attract(attract) = &mut self.screen {
            attract.end_tour();
        }
    }

    pub fn pause(&mut self) {
        if let Screen::Game { turns, pause: pause @ None } = &mut self.screen
            && turns.is_playing()
        {
            // Player 2 has one try at the seed, as player 1 had.
            let can_restart = !turns.is_second_turn();
            *pause = Some(Menu::new(Page::Pause { can_restart }, &self.model));
        }
    }

    /// Ends any game, keeping its score under the initials as they stand.
    pub fn submit_score(&mut self) {
        if let Screen::Game { turns, .. } = &mut self.screen {
            turns.submit(&mut self.model);
        }
    }

    /// Goes to the picker.
    pub fn open_menu(&mut self) {
        self.submit_score();
        self.screen = Screen::Menu(Menu::new(Page::Games, &self.model));
    }

    fn start_game(&mut self) {
        self.submit_score();
        self.screen = Screen::Game { turns: Box::new(Turns::start(&mut self.model)), pause: None };
    }

    pub fn press(&mut self, press: Press) {
        match &mut self.screen {
            Screen::Attract(_) if matches!(press, Press::Point(_)) => return,
            Screen::Attract(attract) => {
                if let Some(index) = attract.game_index(&self.model) {
                    self.model.choose_game(index);
                }
                self.cues.play(sounds::ACCEPT.cue());
                self.open_menu();
            }
            Screen::Menu(menu) | Screen::Game { pause: Some(menu), .. } => {
                if let Some(choice) = menu.press(press, &mut self.model, &mut self.cues) {
                    self.follow_choice(choice);
                }
            }
            Screen::Game { turns, .. } if turns.is_playing() => {
                if matches!(press, Press::Action(Action::Back | Action::Pause)) {
                    self.pause();
                }
            }
            Screen::Game { turns, .. } => {
                if let Some(exit) = turns.press(&press, &mut self.model, &mut self.cues) {
                    self.leave_game(exit);
                }
            }
        }
        self.idle_ticks = 0;
    }

    fn follow_choice(&mut self, choice: Choice) {
        if choice == Choice::Play {
            self.start_game();
        } else if let Screen::Game { turns, pause } = &mut self.screen {
            *pause = None;
            if choice == Choice::EndGame {
                turns.end(&self.model, &mut self.cues);
            }
        }
    }

    fn leave_game(&mut self, exit: Exit) {
        match exit {
            Exit::PlayAgain => self.start_game(),
            Exit::Menu => self.open_menu(),
            Exit::Scores(board, latest) => {
                let mut menu = Menu::new(Page::Games, &self.model);
                menu.open(Page::Scores { board, latest }, &mut self.model);
                self.screen = Screen::Menu(menu);
            }
        }
    }

    /// Whether the attract mode would interrupt nothing.
    fn can_attract(&self) -> bool {
        match &self.screen {
            Screen::Attract(_) => false,
            Screen::Menu(menu) => menu.input_mode() == InputMode::Menu,
            Screen::Game { turns, .. } => !turns.has_play_left(),
        }
    }

    fn tick_bare(&mut self, tick: &mut Tick) {
        if let Screen::Game { turns, .. } = &self.screen {
            turns.draw_bare(&mut tick.scene);
        } else {
            let preview = &mut self.previews[self.model.game_index()];
            preview.advance();
            preview.draw_bare(&mut tick.scene);
        }
    }
}

impl Program for Cabinet {
    fn tick(&mut self, controls: Controls, tick: &mut Tick) {
        tick.cues = std::mem::take(&mut self.cues);
        if self.is_bare {
            return self.tick_bare(tick);
        }
        self.idle_ticks = if self.can_attract() { self.idle_ticks + 1 } else { 0 };
        if self.idle_ticks > IDLE_TICKS {
            self.submit_score();
            self.screen = Screen::Attract(Attract::new(self.tours_presets));
        }
        match &mut self.screen {
            Screen::Attract(attract) => attract.tick(&self.model, &mut self.previews, tick),
            Screen::Menu(menu) => menu.tick(&self.model, &mut self.previews, &mut tick.scene),
            Screen::Game { turns, pause: Some(menu) } => {
                if matches!(menu.page(), Page::Pause { .. }) {
                    turns.draw_picture(&mut tick.scene);
                }
                menu.tick(&self.model, &mut self.previews, &mut tick.scene);
            }
            Screen::Game { turns, pause: None } => {
                turns.tick(controls, &mut self.model, tick);
                turns.draw(&mut tick.scene, &self.model);
            }
        }
    }
}
