//! The one interface through which the window and every export play anything.

use std::ops::Range;

use anyhow::Result;
use halation_beam::DisplayList;
use halation_games::TICK_RATE;
use halation_monitor::Preset;

use super::framing::Layout;
use super::host::Host;
use super::time::Flicks;

/// A game, a file or a stream, as light and sound over time.
pub trait Source {
    /// Fills `list` with the light of `span`. Any time since the last span ended is skipped.
    fn advance(&mut self, span: Range<Flicks>, host: &mut dyn Host, list: &mut DisplayList);

    /// Whether a span may also start before the last one ended. Every file allows this.
    fn can_seek(&self) -> bool {
        false
    }

    /// Its own ticks or frames a second.
    fn rate(&self) -> f64 {
        TICK_RATE.into()
    }

    /// `None` if it has no end.
    fn length(&self) -> Option<Flicks> {
        None
    }

    /// How its display lists are placed in a picture.
    fn layout(&self) -> Layout {
        Layout::Field
    }

    /// The name of the preset that suits it, for when the user names none.
    fn default_preset(&self) -> Option<&'static str> {
        None
    }

    /// The preset that it was recorded in at that time.
    fn preset(&mut self, _at: Flicks) -> Option<&Preset> {
        None
    }

    /// Whether it is played with the keys and pads.
    fn wants_controls(&self) -> bool {
        false
    }

    /// How the program behind it has ended, once it has. There is then no more to show.
    fn outcome(&mut self) -> Option<Result<()>> {
        None
    }

    /// Whether it is made of ticks, which is what a tape holds.
    fn has_ticks(&self) -> bool {
        false
    }
}
