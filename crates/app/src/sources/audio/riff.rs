//! The two things in a WAV file's first eight bytes that ffmpeg does not act on.

use std::io::Read;
use std::path::Path;

use anyhow::Result;

/// A writer that cannot go back to fill in the file's size states at least this.
const UNKNOWN_SIZE: u64 = 0x7FFF_0000;

/// Both are false for any other kind of file.
pub(super) struct Riff {
    /// Whether the file is smaller than it says.
    pub is_cut_short: bool,
    is_big_endian: bool,
}

impl Riff {
    pub fn read(path: &Path) -> Result<Self> {
        let file = fs_err::File::open(path)?;
        let length = file.metadata()?.len();
        let mut header = Vec::new();
        file.take(8).read_to_end(&mut header)?;
        let stated = header.strip_prefix(b"RIFF").and_then(|size| size.try_into().ok());
        let stated = u64::from(stated.map_or(0, u32::from_le_bytes));
        Ok(Self {
            // The size should leave out the header, but some writers count it.
            is_cut_short: stated < UNKNOWN_SIZE && length < stated,
            is_big_endian: header.starts_with(b"RIFX"),
        })
    }

    /// Corrects the name of a codec, since ffmpeg takes every WAV file for little-endian.
    pub fn true_codec(&self, probed: String) -> String {
        match probed.strip_suffix("le") {
            Some(stem) if self.is_big_endian => format!("{stem}be"),
            _ => probed,
        }
    }
}
