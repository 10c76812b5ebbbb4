//! Entering three initials, by typing them or by rolling each letter.

use glam::{Vec2, vec2};
use halation_beam::{Align, Scene};

use super::action::Action;
use super::press::Press;
use super::style::{BODY, CHOSEN, cycle};

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-";
const BLANK: char = '-';
const COUNT: usize = 3;

const LETTER_HEIGHT: f32 = 64.0;
const SLOT_WIDTH: f32 = 64.0;
const SLOT_STEP: f32 = 88.0;
const UNDERLINE_DROP: f32 = 18.0;

pub(super) struct Initials {
    letters: [char; COUNT],
    /// Where the next typed letter goes. It is past the last once all three have been typed.
    cursor: usize,
}

impl Initials {
    /// Starts from the initials that the player entered last.
    pub fn new(last: &str) -> Self {
        let mut last = last.chars();
        Self { letters: std::array::from_fn(|_| last.next().unwrap_or(BLANK)), cursor: 0 }
    }

    pub fn text(&self) -> String {
        String::from_iter(self.letters)
    }

    /// Returns whether the press meant anything.
    pub fn press(&mut self, press: &Press) -> bool {
        let slot = self.cursor.min(COUNT - 1);
        match *press {
            Press::Letter(letter) => return self.type_letter(letter.to_ascii_uppercase()),
            Press::Erase => {
                self.cursor = self.cursor.saturating_sub(1);
                self.letters[self.cursor] = BLANK;
            }
            Press::Action(Action::Up) => self.roll(slot, 1),
            Press::Action(Action::Down) => self.roll(slot, -1),
            Press::Action(Action::Left) => self.cursor = slot.saturating_sub(1),
            Press::Action(Action::Right) => self.cursor = (slot + 1).min(COUNT - 1),
            _ => return false,
        }
        true
    }

    fn type_letter(&mut self, letter: char) -> bool {
        if !ALPHABET.contains(letter) || self.cursor == COUNT {
            return false;
        }
        // Typing replaces the last player's initials, however few letters are typed.
        self.letters[self.cursor..].fill(BLANK);
        self.letters[self.cursor] = letter;
        self.cursor += 1;
        true
    }

    fn roll(&mut self, slot: usize, steps: isize) {
        let index = ALPHABET.find(self.letters[slot]).unwrap_or(0);
        self.letters[slot] = ALPHABET.as_bytes()[cycle(index, steps, ALPHABET.len())].into();
    }

    /// Moves the cursor to the letter that is at `point`, if they are drawn from `origin`.
    pub fn point(&mut self, origin: Vec2, point: Vec2) -> bool {
        let offset = (point - origin) / vec2(SLOT_STEP, LETTER_HEIGHT);
        let is_inside = (0.0..COUNT as f32).contains(&offset.x) && (0.0..1.0).contains(&offset.y);
        if is_inside {
            self.cursor = offset.x as usize;
        }
        is_inside
    }

    pub fn draw(&self, scene: &mut Scene, origin: Vec2) {
        for (n, letter) in self.letters.into_iter().enumerate() {
            let style = if n == self.cursor { CHOSEN } else { BODY.times(1.6) };
            let left = origin + vec2(SLOT_STEP * n as f32, -UNDERLINE_DROP);
            style.line(scene, left, left + vec2(SLOT_WIDTH, 0.0));
            let style = style.sized(LETTER_HEIGHT).aligned(Align::Centre);
            style.write(scene, letter, left.x + SLOT_WIDTH / 2.0, origin.y);
        }
    }
}
