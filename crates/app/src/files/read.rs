//! Reading the files that people give us.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::GzDecoder;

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

/// Unpacks gzip data to at most `megabytes`. Other data is returned as it is.
pub fn gunzip_if_needed(bytes: Vec<u8>, megabytes: u64) -> Result<Vec<u8>> {
    const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
    if !bytes.starts_with(&GZIP_MAGIC) {
        return Ok(bytes);
    }
    let limit = megabytes << 20;
    let mut unpacked = Vec::new();
    let length = GzDecoder::new(&bytes[..]).take(limit + 1).read_to_end(&mut unpacked);
    let length = length.context("it cannot be unpacked")? as u64;
    ensure!(length <= limit, "unpacked, it is over the limit of {megabytes} MB");
    Ok(unpacked)
}

/// A file's text, with `\n` line ends.
pub fn read_text(path: &Path, megabytes: u64) -> Result<String> {
    to_text(&read_bytes(path, megabytes)?)
}

/// Bytes as text, with `\n` line ends.
pub fn to_text(bytes: &[u8]) -> Result<String> {
    let mut text = Vec::new();
    decoded(bytes).read_to_end(&mut text)?;
    Ok(String::from_utf8_lossy(&text).replace("\r\n", "\n").replace('\r', "\n"))
}
