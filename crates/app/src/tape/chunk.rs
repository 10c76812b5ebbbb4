//! The checksummed, compressed chunks that a tape is made of.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The most bytes in a chunk, compressed or not.
const MAX_BYTES: u32 = 12 << 20;
/// A larger chunk is compressed less, so that taping a dense picture keeps up with play.
const LARGE_BYTES: usize = 1 << 19;
/// A header is a checksum of all that follows it, a kind, a count of ticks and a length.
const CHECKSUM_BYTES: usize = 4;
const HEADER_BYTES: usize = 10;

pub(super) const OUTLINES: u8 = b'O';
pub(super) const SOUNDS: u8 = b'S';
pub(super) const PRESET: u8 = b'P';
pub(super) const TICKS: u8 = b'T';
pub(super) const END: u8 = b'E';

/// Writes a chunk in one call, so that a reader of a growing tape seldom meets half of one.
pub(super) fn write(
    out: &mut impl Write,
    kind: u8,
    ticks: u8,
    content: &impl Serialize,
) -> io::Result<()> {
    let bytes = postcard::to_stdvec(content).map_err(io::Error::other)?;
    let is_large = bytes.len() > LARGE_BYTES;
    let level = if is_large { Compression::fast() } else { Compression::default() };
    let mut encoder = DeflateEncoder::new(Vec::new(), level);
    encoder.write_all(&bytes)?;
    let compressed = encoder.finish()?;
    let length = (compressed.len() as u32).to_le_bytes();
    let checked = [&[kind, ticks][..], &length, &compressed].concat();
    out.write_all(&[&crc32fast::hash(&checked).to_le_bytes()[..], &checked].concat())
}

pub(super) struct Chunk {
    pub kind: u8,
    pub ticks: u8,
    compressed: Vec<u8>,
}

impl Chunk {
    /// The next chunk, unless it is cut short or damaged.
    pub fn read(input: &mut impl Read) -> Option<Self> {
        let mut header = [0; HEADER_BYTES];
        input.read_exact(&mut header).ok()?;
        let [_, _, _, _, kind, ticks, length @ ..] = header;
        let length = u32::from_le_bytes(length).min(MAX_BYTES);
        let mut compressed = Vec::new();
        input.take(length.into()).read_to_end(&mut compressed).ok()?;

        let mut checksum = crc32fast::Hasher::new();
        checksum.update(&header[CHECKSUM_BYTES..]);
        checksum.update(&compressed);
        let is_intact = header.starts_with(&checksum.finalize().to_le_bytes());
        is_intact.then_some(Self { kind, ticks, compressed })
    }

    /// Its size on the tape, in bytes.
    pub fn size(&self) -> u64 {
        (HEADER_BYTES + self.compressed.len()) as u64
    }

    /// `None` unless the chunk holds exactly one `T`.
    pub fn content<T: DeserializeOwned>(&self) -> Option<T> {
        let mut bytes = Vec::new();
        let decoder = DeflateDecoder::new(&self.compressed[..]);
        decoder.take(MAX_BYTES.into()).read_to_end(&mut bytes).ok()?;
        let (content, rest) = postcard::take_from_bytes(&bytes).ok()?;
        rest.is_empty().then_some(content)
    }
}
