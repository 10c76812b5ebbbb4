//! A machine's vector memory, as frames on its tube.

use glam::{Vec2, vec2};
use halation_beam::text::Frame;
use halation_beam::{DisplayList, FIELD, dvg};

/// The script sends memory in pages of this many words.
const PAGE_WORDS: usize = 128;
/// The hexadecimal digits of one word.
const WORD_DIGITS: usize = 4;

pub(super) struct Tube {
    /// Refreshes a second.
    rate: f64,
    /// The part of the generator's square that fills the 4:3 tube.
    bottom_left: Vec2,
    size: Vec2,
    memory: Vec<u16>,
}

impl Tube {
    /// Reads the rate, then the left, bottom, width and height of the visible part.
    pub fn parse(text: &str) -> Option<Self> {
        let numbers: Vec<f32> =
            text.split(' ').map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let [rate, left, bottom, width, height] = numbers[..] else { return None };
        Some(Self {
            rate: rate.into(),
            bottom_left: vec2(left, bottom),
            size: vec2(width, height),
            memory: vec![0; dvg::WORDS],
        })
    }

    /// Reads a page's number, and then its bytes in hexadecimal. `None` if they are not valid.
    pub fn load_page(&mut self, text: &str) -> Option<()> {
        let (number, digits) = text.split_once(' ')?;
        let page = self.memory.chunks_mut(PAGE_WORDS).nth(number.parse().ok()?)?;
        for (n, word) in page.iter_mut().enumerate() {
            let digits = digits.get(n * WORD_DIGITS..(n + 1) * WORD_DIGITS)?;
            // The low byte comes first.
            *word = u16::from_str_radix(digits, 16).ok()?.swap_bytes();
        }
        Some(())
    }

    pub fn dark_frame(&self) -> Frame {
        let list = DisplayList { period: self.rate.recip() as f32, ..DisplayList::default() };
        Frame { rate: self.rate, list, ..Frame::default() }
    }

    /// Runs the generator. Each stroke keeps the time that it took on the machine.
    pub fn frame(&self) -> Frame {
        let mut frame = self.dark_frame();
        let refresh = frame.list.period;
        dvg::run(&self.memory, &mut frame.list);
        frame.list.period = frame.list.period.max(refresh);
        frame.list.field = FIELD;
        let place = |point: Vec2| (point - self.bottom_left) / self.size * FIELD;
        for stroke in &mut frame.list.strokes {
            stroke.from = place(stroke.from);
            stroke.to = place(stroke.to);
        }
        frame
    }
}
