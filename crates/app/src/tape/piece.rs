//! The checksummed, compressed pieces that a tape is made of.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The most bytes in a piece, packed or not.
const MAX_BYTES: u32 = 12 << 20;
const HEADER: usize = 10;

pub(super) const OUTLINES: u8 = b'O';
pub(super) const PRESET: u8 = b'P';
pub(super) const TICKS: u8 = b'T';
pub(super) const END: u8 = b'E';

/// A stroke of an outline: its ends, then its time.
pub(super) type Line = [f32; 5];

pub(super) fn write(
    out: &mut impl Write,
    kind: u8,
    ticks: u8,
    content: &impl Serialize,
) -> io::Result<()> {
    let mut packer = DeflateEncoder::new(vec![0; HEADER], Compression::default());
    packer.write_all(&postcard::to_stdvec(content).map_err(io::Error::other)?)?;
    let mut bytes = packer.finish()?;
    let length = (bytes.len() - HEADER) as u32;
    bytes[4..6].copy_from_slice(&[kind, ticks]);
    bytes[6..HEADER].copy_from_slice(&length.to_le_bytes());
    let checksum = crc32fast::hash(&bytes[4..]);
    bytes[..4].copy_from_slice(&checksum.to_le_bytes());
    out.write_all(&bytes)
}

pub(super) struct Piece {
    pub kind: u8,
    pub ticks: u8,
    bytes: Vec<u8>,
}

impl Piece {
    /// The next piece, unless it is cut short or damaged.
    pub fn read(input: &mut impl Read) -> Option<Self> {
        let mut header = [0; HEADER];
        input.read_exact(&mut header).ok()?;
        let [a, b, c, d, kind, ticks, length @ ..] = header;
        let mut bytes = header.to_vec();
        input
            .take(u32::from_le_bytes(length).min(MAX_BYTES).into())
            .read_to_end(&mut bytes)
            .ok()?;
        (crc32fast::hash(&bytes[4..]).to_le_bytes() == [a, b, c, d]).then_some(Self {
            kind,
            ticks,
            bytes,
        })
    }

    pub fn size(&self) -> u64 {
        self.bytes.len() as u64
    }

    pub fn content<T: DeserializeOwned>(&self) -> Option<T> {
        let mut unpacked = Vec::new();
        DeflateDecoder::new(&self.bytes[HEADER..])
            .take(MAX_BYTES.into())
            .read_to_end(&mut unpacked)
            .ok()?;
        let (content, rest) = postcard::take_from_bytes(&unpacked).ok()?;
        rest.is_empty().then_some(content)
    }
}
