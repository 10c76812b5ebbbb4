//! 16-bit stereo WAV.

use std::io::BufWriter;
use std::path::Path;

use anyhow::Result;

use crate::export::mixer::{RATE, Sample};
use crate::export::sink::{Needs, Sink};

pub(in crate::export) struct WavSink {
    writer: hound::WavWriter<BufWriter<fs_err::File>>,
}

impl WavSink {
    pub fn create(path: &Path) -> Result<Self> {
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let file = BufWriter::new(fs_err::File::create(path)?);
        Ok(Self { writer: hound::WavWriter::new(file, spec)? })
    }
}

impl Sink for WavSink {
    fn needs(&self) -> Needs {
        Needs { sound: true, ..Needs::default() }
    }

    fn write_sound(&mut self, samples: &[Sample]) -> Result<()> {
        for &value in samples.as_flattened() {
            self.writer.write_sample(value)?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<()> {
        Ok(self.writer.finalize()?)
    }
}
