//! Beam text.

use std::io::{BufWriter, Seek, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use halation_beam::{DisplayList, text};

use crate::export::sink::{Needs, Sink};
use crate::sources::Beams;

pub(in crate::export) struct BeamsSink {
    writer: text::Writer<BufWriter<fs_err::File>>,
}

impl BeamsSink {
    pub fn create(path: &Path, rate: f64) -> Result<Self> {
        let file = BufWriter::new(fs_err::File::create(path)?);
        Ok(Self { writer: text::Writer::new(file, rate)? })
    }
}

impl Sink for BeamsSink {
    fn needs(&self) -> Needs {
        Needs { strokes: true, ..Needs::default() }
    }

    /// Refuses to make a file that is too large to be read again.
    fn write_strokes(&mut self, list: &DisplayList) -> Result<()> {
        self.writer.write(list)?;
        let bytes = self.writer.get_mut().stream_position()?;
        let limit = Beams::MAX_MEGABYTES;
        ensure!(bytes <= limit << 20, "beam text is limited to {limit} MB; lower --seconds");
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        Ok(self.writer.get_mut().flush()?)
    }
}
