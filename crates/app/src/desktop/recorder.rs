//! Tapes everything that is shown, away from the frame's thread.

use std::collections::VecDeque;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::JoinHandle;

use anyhow::Result;

use super::darkroom::{Darkroom, Film};
use super::{EventSender, WorkerEvent};
use crate::tape::{Reader, Writer};
use halation_games::TICK_RATE;
use halation_games::Tick;
use halation_monitor::Preset;

/// Ticks in a clip, and in each of the short tapes that it is cut from.
const CLIP: u32 = 30 * TICK_RATE;
const LOOP: u32 = 10 * TICK_RATE;
/// Ticks that may wait for a slow disk before play does.
const QUEUE: usize = 600;

pub(super) enum Order {
    /// A tick, and whether anything in it moves.
    Tick(Box<Tick>, bool),
    Preset(Box<Preset>),
    /// Starts the tape of a game, or ends it.
    Game(Option<PathBuf>),
    /// Starts a recording, or ends it.
    Record(Option<Film>),
    /// Saves what has just been shown.
    Clip(Film),
}

pub struct Recorder {
    orders: SyncSender<Order>,
    /// Ticks that have been taped, and whose memory can take another.
    spares: Receiver<Box<Tick>>,
    thread: JoinHandle<(Darkroom, bool)>,
}

impl Recorder {
    pub fn start(preset: Preset, post: EventSender) -> Self {
        let ((orders, inbox), (spent, spares)) = (sync_channel(QUEUE), sync_channel(8));
        let thread = std::thread::spawn(move || {
            let darkroom = Darkroom::start(post.clone());
            let mut decks = Decks {
                preset,
                game: None,
                recording: None,
                recent: VecDeque::new(),
                has_failed: false,
                darkroom,
                post,
            };
            for order in inbox.into_iter().chain([Order::Game(None), Order::Record(None)]) {
                if let Some(tick) = decks.obey(order) {
                    spent.try_send(tick).ok();
                }
            }
            (decks.darkroom, decks.has_failed)
        });
        Self { orders, spares, thread }
    }

    pub(super) fn order(&self, order: Order) {
        self.orders.send(order).ok();
    }

    /// Tapes the game that starts with the next tick.
    pub fn tape_game(&self, path: PathBuf) {
        self.order(Order::Game(Some(path)));
    }

    pub fn on_tick(&self, tick: &Tick, is_moving: bool, is_live: bool) {
        let mut copy = self.spares.try_recv().unwrap_or_default();
        copy.copy_from(tick);
        if !is_live {
            (copy.start, copy.input) = (None, None);
        }
        self.order(Order::Tick(copy, is_moving));
    }

    /// Ends every tape and waits for every video. Returns whether all those were made.
    pub fn finish(self) -> bool {
        drop(self.orders);
        self.thread.join().is_ok_and(|(darkroom, has_failed)| darkroom.finish() && !has_failed)
    }
}

/// A tape that grows under its own name.
struct Take {
    writer: Writer<fs_err::File>,
    path: PathBuf,
}

impl Take {
    fn start(path: &Path) -> Result<Self> {
        fs_err::create_dir_all(path.with_file_name(""))?;
        Ok(Self { writer: Writer::new(fs_err::File::create_new(path)?)?, path: path.into() })
    }

    /// Returns whether there was anything on it.
    fn finish(self) -> Result<bool> {
        if self.writer.ticks() == 0 {
            return Ok(fs_err::remove_file(self.path).map(|()| false)?);
        }
        Ok(self.writer.finish()?.sync_all().map(|()| true)?)
    }
}

struct Decks {
    preset: Preset,
    game: Option<Take>,
    recording: Option<(Take, Film)>,
    /// Short tapes in memory that hold at least a clip, the newest last.
    recent: VecDeque<Writer<Vec<u8>>>,
    /// Whether any recording has.
    has_failed: bool,
    darkroom: Darkroom,
    post: EventSender,
}

impl Decks {
    fn obey(&mut self, order: Order) -> Option<Box<Tick>> {
        match order {
            Order::Tick(tick, is_moving) => {
                self.add(&tick, is_moving);
                return Some(tick);
            }
            Order::Preset(preset) => self.preset = *preset,
            Order::Game(path) => {
                let ended = self.game.take().map(Take::finish);
                self.note(ended.transpose());
                self.game = path.and_then(|path| self.note(Take::start(&path)));
            }
            Order::Record(film) => {
                if let Some((take, film)) = self.recording.take() {
                    self.develop(take.finish(), film);
                }
                if let Some(film) = film {
                    match Take::start(&film.tape) {
                        Ok(take) => self.recording = Some((take, film)),
                        Err(error) => self.fail(error),
                    }
                }
            }
            Order::Clip(film) => {
                let cut = self.cut_clip(&film.tape);
                self.develop(cut, film);
            }
        }
        None
    }

    fn note<T, E: Into<anyhow::Error>>(&self, outcome: Result<T, E>) -> Option<T> {
        outcome
            .map_err(|error| self.post.trouble(format!("taping stopped: {:#}", error.into())))
            .ok()
    }

    fn fail(&mut self, error: anyhow::Error) {
        self.has_failed = true;
        self.post.trouble(format!("the recording stopped: {error:#}"));
        if self.recording.is_none() {
            self.post.send(WorkerEvent::RecordingFailed);
        }
    }

    fn develop(&mut self, taped: Result<bool>, film: Film) {
        match taped {
            Ok(true) => self.darkroom.develop(film),
            Ok(false) => {}
            Err(error) => self.fail(error),
        }
    }

    fn add(&mut self, tick: &Tick, is_moving: bool) {
        if let Some(Take { writer, .. }) = &mut self.game {
            // A game's tape leaves its pauses out.
            let written =
                if tick.input.is_some() { writer.push(tick, &self.preset) } else { writer.flush() };
            if self.note(written).is_none() {
                self.game = None;
            }
        }
        if let Some((take, _)) = &mut self.recording
            && let Err(error) = take.writer.push(tick, &self.preset)
        {
            // What is on the tape so far is still worth a video.
            if let Some((_, film)) = self.recording.take() {
                self.darkroom.develop(film);
            }
            self.fail(error.into());
        }
        if is_moving && self.remember(tick).is_err() {
            self.recent.clear();
        }
    }

    fn remember(&mut self, tick: &Tick) -> Result<()> {
        if self.recent.back().is_none_or(|newest| newest.ticks() == LOOP) {
            self.recent.push_back(Writer::new(Vec::new())?);
        }
        if self.recent.len() as u32 > CLIP / LOOP + 1 {
            self.recent.pop_front();
        }
        Ok(self.recent.back_mut().map_or(Ok(()), |newest| newest.push(tick, &self.preset))?)
    }

    fn cut_clip(&mut self, path: &Path) -> Result<bool> {
        let (mut take, mut tick) = (Take::start(path)?, Tick::default());
        let mut surplus = self.recent.iter().map(Writer::ticks).sum::<u32>().saturating_sub(CLIP);
        for short in &mut self.recent {
            short.flush()?;
            let mut short = Reader::new(Cursor::new(short.get_ref()))?;
            for n in std::mem::take(&mut surplus)..short.ticks() {
                short.read(n, &mut tick);
                take.writer.push(&tick, short.preset(n).unwrap_or(&self.preset))?;
            }
        }
        take.finish()
    }
}
