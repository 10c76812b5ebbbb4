//! Reading the files that people give us.

use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// A whole file, unless it is larger than `megabytes`.
pub fn read_bytes(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let file = fs_err::File::open(path)?;
    let limit = megabytes << 20;
    let mut bytes = Vec::new();
    // A pipe or a device has no length to check first.
    let fits = file.metadata()?.len() <= limit
        && file.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit;
    ensure!(fits, "{} is over the limit of {megabytes} MB; use a smaller file", path.display());
    Ok(bytes)
}

/// Turns text into UTF-8 with no byte order mark. Text that has no mark is passed on unchanged.
pub fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes)
}

/// A file's text, with `\n` line ends.
pub fn read_text(path: &Path, megabytes: u64) -> Result<String> {
    let mut text = Vec::new();
    decoded(&read_bytes(path, megabytes)?[..]).read_to_end(&mut text)?;
    Ok(String::from_utf8_lossy(&text).replace("\r\n", "\n").replace('\r', "\n"))
}
