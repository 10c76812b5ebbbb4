//! What the frame loop gives to a file format.

use anyhow::Result;
use halation_beam::DisplayList;
use halation_games::Tick;
use halation_monitor::{Picture, Preset};

use super::mixer::Sample;

/// How a sink wants its pictures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pixels {
    /// 8-bit sRGB codes.
    Rgba,
    /// The same, in the order that the monitor draws fastest.
    Bgra,
    /// Floats of linear light, before tone mapping.
    Light,
}

/// The parts of each frame that a sink takes. The loop makes no others.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Needs {
    pub pixels: Option<Pixels>,
    pub sound: bool,
    pub ticks: bool,
    pub strokes: bool,
}

/// Writes one format. It runs on its own thread, while the next frame is drawn.
pub(super) trait Sink: Send {
    fn needs(&self) -> Needs;

    /// Takes the picture of a frame, counted from 0. The sink may change the pixels.
    fn write_picture(&mut self, _frame: u64, _picture: &mut Picture) -> Result<()> {
        Ok(())
    }

    fn write_sound(&mut self, _samples: &[Sample]) -> Result<()> {
        Ok(())
    }

    fn write_tick(&mut self, _tick: &Tick, _preset: &Preset) -> Result<()> {
        Ok(())
    }

    fn write_strokes(&mut self, _list: &DisplayList) -> Result<()> {
        Ok(())
    }

    /// Completes the file.
    fn finish(self: Box<Self>) -> Result<()> {
        Ok(())
    }
}
