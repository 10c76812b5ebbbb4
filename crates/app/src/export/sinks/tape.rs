//! A tape.

use std::path::Path;

use anyhow::Result;
use halation_games::Tick;
use halation_monitor::Preset;

use crate::export::sink::{Needs, Sink};
use crate::tape::Writer;

pub(in crate::export) struct TapeSink {
    writer: Writer<fs_err::File>,
}

impl TapeSink {
    pub fn create(path: &Path) -> Result<Self> {
        Ok(Self { writer: Writer::new(fs_err::File::create(path)?)? })
    }
}

impl Sink for TapeSink {
    fn needs(&self) -> Needs {
        Needs { ticks: true, ..Needs::default() }
    }

    fn write_tick(&mut self, tick: &Tick, preset: &Preset) -> Result<()> {
        Ok(self.writer.push(tick, preset)?)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        self.writer.finish()?;
        Ok(())
    }
}
