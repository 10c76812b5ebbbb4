//! What happens to a session.

use std::path::PathBuf;

use glam::Vec2;
use halation_monitor::{Overlay, Preset};

use crate::cabinet::{Records, Replay};
use crate::sources::TapeSource;

pub enum Event {
    Key(Key),
    Pad(PadEvent),
    PointerMoved(Pointer),
    /// The mouse's main button went down or up.
    Click {
        at: Pointer,
        is_down: bool,
    },
    RightClick,
    Wheel {
        is_up: bool,
    },
    Focus(bool),
    /// The player cannot see the window or cannot play in it, so a game must pause.
    Interrupted,
    /// The window is or is not fullscreen now, whoever asked for that.
    Fullscreen(bool),
    /// The names of the displays.
    Displays(Vec<String>),
    Worker(WorkerEvent),
}

/// A key going down or up.
#[derive(Clone, Debug, Default)]
pub struct Key {
    pub is_down: bool,
    pub is_repeat: bool,
    /// The name of the key in this place on a US keyboard, or nothing if it has none.
    pub place: String,
    /// The name on this key. With no Latin letter on it, that is its place's.
    pub letter: String,
    /// The other sign that Shift, AltGr or a Mac's Option key makes of it, if any.
    pub sign: Option<String>,
    pub typed: Option<char>,
    /// What goes before its name in a binding, such as `Ctrl+`.
    pub modifiers: &'static str,
}

impl Key {
    /// The modifier for the Windows or Command key, whose shortcuts belong to the desktop.
    pub const SUPER: &str = "Super+";

    /// A key of a US keyboard, with no modifier.
    pub fn named(name: &str, is_down: bool) -> Self {
        Self { is_down, place: name.into(), letter: name.into(), ..Self::default() }
    }
}

/// A change on the pad that has this number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    Down(usize, &'static str),
    Up(usize, &'static str),
    Gone(usize),
}

/// Where the mouse points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pointer {
    /// In the field of the picture.
    pub field: Vec2,
    /// In the units of the [`HudList`](super::HudList).
    pub hud: Vec2,
}

/// What the worker threads send back, all on one channel.
pub enum WorkerEvent {
    Notice(String),
    /// Something went wrong. It is shown after the notices before it.
    Problem(String),
    /// Records to add to those that are known.
    Records(Records),
    Replays(Vec<Replay>),
    TapeOpened {
        tape: Box<TapeSource>,
        title: String,
    },
    RecordingFailed,
    /// How much of a video is made, in percent, or `None` once it is over.
    VideoProgress(Option<u64>),
    Preset(PresetEvent),
    /// An overlay's pixels, or `None` if it cannot be read. This is for the window itself.
    Overlay {
        name: String,
        overlay: Option<Overlay>,
    },
}

pub enum PresetEvent {
    /// The player stepped to a preset, or its file changed.
    Loaded {
        name: String,
        preset: Box<Preset>,
        /// Its place in the cycle and a few words about it.
        caption: String,
        is_reload: bool,
    },
    Saved {
        name: String,
        preset: Box<Preset>,
        path: PathBuf,
    },
    /// The preset's file has an error, so the last good one stays.
    Broken(String),
}
