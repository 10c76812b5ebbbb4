//! Reading the files that people give us.

use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub fn read_bytes(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let (file, limit) = (fs_err::File::open(path)?, megabytes << 20);
    let mut bytes = Vec::new();
    // A pipe or a device has no length to check first.
    let fits = file.metadata()?.len() <= limit
        && file.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit;
    ensure!(fits, "{} is over the limit of {megabytes} MB; use a smaller file", path.display());
    Ok(bytes)
}

/// UTF-8, from UTF-8 or whatever a byte order mark says.
pub fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes)
}

/// A file's text, with `\n` line ends.
pub fn read_text(path: &Path, megabytes: u64) -> Result<String> {
    let mut text = Vec::new();
    decoded(&read_bytes(path, megabytes)?[..]).read_to_end(&mut text)?;
    Ok(String::from_utf8_lossy(&text).replace("\r\n", "\n").replace('\r', "\n"))
}
