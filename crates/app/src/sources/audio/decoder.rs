//! Reading a sound file through ffprobe and ffmpeg.

use std::ffi::OsString;
use std::io::{Read, Seek};
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, sync_channel};

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::Vec3;

use super::riff::Riff;
use crate::files::spawn_detached;

/// The samples in a block. Only a file's last block has fewer.
pub(super) const BLOCK: usize = 1 << 14;
/// How many blocks are decoded before they are wanted.
const READ_AHEAD: usize = 8;
const RATES: RangeInclusive<u32> = 1000..=768_000;
/// X, Y and brightness.
const MAX_CHANNELS: usize = 3;
/// A float sample may be this many times full scale.
const MAX_LEVEL: f32 = 16.0;

/// None of these containers can refer to another file, as a playlist with a sound's name could.
const INPUT_OPTIONS: &str =
    "-loglevel error -protocol_whitelist file -format_whitelist wav,w64,aiff,flac,mp3,ogg,mov";

/// Each of a sample's first three channels. A channel that the file lacks repeats its last.
pub(super) type Block = Vec<Vec3>;

/// A file's first sound track.
pub(super) struct Track {
    /// The file, as an argument that cannot be read as an option or another protocol.
    input: OsString,
    pub codec: String,
    pub rate: u32,
    /// At most three.
    pub channels: usize,
    /// The length that a lossless file states. Others may only be guessed at.
    pub stated_seconds: Option<f64>,
    /// Whether it is a WAV file that is smaller than it says. ffmpeg reads those without a word.
    pub is_cut_wav: bool,
}

#[derive(serde::Deserialize)]
struct Probe {
    streams: Vec<ProbedStream>,
}

#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct ProbedStream {
    codec_name: String,
    sample_rate: String,
    channels: usize,
    duration: String,
}

impl Track {
    pub fn probe(path: &Path) -> Result<Self> {
        let name = path.display();
        let is_special = path.exists() && !path.is_file();
        ensure!(!is_special, "{name} is not a regular file; save the sound in one first");
        let riff = Riff::read(path)?;
        let mut input = OsString::from("file:");
        input.push(std::path::absolute(path)?);
        let options = "-select_streams a:0 -of json -show_entries \
                       stream=codec_name,sample_rate,channels,duration";
        let output = start("ffprobe", "", &input, options, Stdio::piped())?.wait_with_output()?;
        if !output.status.success() {
            let log = String::from_utf8_lossy(&output.stderr);
            let log = log.replace(&format!("{}: ", input.display()), "");
            bail!("{name} is not sound that can be read: {}", first_reason(&log));
        }
        let probe: Probe = serde_json::from_slice(&output.stdout)?;
        let stream = probe.streams.into_iter().find(|stream| stream.channels > 0);
        let stream =
            stream.with_context(|| format!("{name} is not sound, or has no sound track"))?;
        let rate = stream.sample_rate.parse().unwrap_or(0);
        let (lowest, highest) = RATES.into_inner();
        ensure!(
            RATES.contains(&rate),
            "{name} has {rate} samples a second; use {lowest} to {highest}"
        );
        // ffmpeg takes such a header for one old editor's floats, which gives noise from any other.
        ensure!(
            stream.codec_name != "pcm_f24le",
            "{name} has 24-bit samples in 32-bit slots, and its header does not say how they are \
             laid out; save it as plain 24-bit or 32-bit WAV"
        );
        let is_lossless = stream.codec_name == "flac" || stream.codec_name.starts_with("pcm_");
        Ok(Self {
            input,
            rate,
            channels: stream.channels.min(MAX_CHANNELS),
            stated_seconds: stream.duration.parse().ok().filter(|_| is_lossless),
            is_cut_wav: riff.is_cut_short,
            codec: riff.true_codec(stream.codec_name),
        })
    }

    /// Starts to decode from the start of a block.
    pub fn decode(&self, first_block: u64) -> Result<Decoder> {
        let mut before_input = String::from("-nostdin");
        if first_block > 0 {
            let seconds = (first_block * BLOCK as u64) as f64 / f64::from(self.rate);
            before_input += &format!(" -ss {seconds:.6}");
        }
        // Naming each channel keeps ffmpeg from mixing them.
        let mut filters = format!("pan={}c", self.channels);
        filters.extend((0..self.channels).map(|channel| format!("|c{channel}=c{channel}")));
        if self.codec.starts_with("pcm_") {
            before_input += &format!(" -c:a {}", self.codec);
        }
        if self.codec == "flac" {
            // FLAC's blocks have checksums and exact times, so silence can stand for a damaged one.
            before_input += " -err_detect crccheck+explode";
            filters += ",aresample=async=1:min_hard_comp=0.001";
        }
        let options = format!("-map 0:a:0 -af {filters} -ar {} -f f32le pipe:1", self.rate);
        let log = tempfile::tempfile()?;
        let mut child =
            start("ffmpeg", &before_input, &self.input, &options, log.try_clone()?.into())?;
        let mut output = child.stdout.take().expect("it was piped");
        let (sender, blocks) = sync_channel(READ_AHEAD);
        let channels = self.channels;
        std::thread::spawn(move || {
            while let Some(block) = read_block(&mut output, channels)
                && sender.send(block).is_ok()
            {}
        });
        Ok(Decoder { child, blocks, log, next_block: first_block })
    }
}

/// A running ffmpeg. Dropping it ends the process.
pub(super) struct Decoder {
    child: Child,
    blocks: Receiver<Block>,
    log: std::fs::File,
    /// The number of the block that `read` returns next.
    pub next_block: u64,
}

impl Decoder {
    /// The next block, or `None` after the last.
    pub fn read(&mut self) -> Option<Block> {
        self.next_block += 1;
        self.blocks.recv().ok()
    }

    /// After the last block: what went wrong first, if anything did.
    pub fn first_error(mut self) -> Result<Option<String>> {
        let status = self.child.wait()?;
        let mut log = Vec::new();
        self.log.rewind()?;
        self.log.read_to_end(&mut log)?;
        let has_failed = !status.success() || !log.is_empty();
        Ok(has_failed.then(|| first_reason(&String::from_utf8_lossy(&log)).into()))
    }
}

impl Drop for Decoder {
    fn drop(&mut self) {
        // Both do nothing once it has ended.
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Runs a program on one input, with options before and after it that are split at spaces.
fn start(program: &str, before: &str, input: &OsString, after: &str, log: Stdio) -> Result<Child> {
    let mut command = Command::new(program);
    command.args(INPUT_OPTIONS.split_whitespace()).args(before.split_whitespace());
    command.arg("-i").arg(input).args(after.split_whitespace());
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(log);
    spawn_detached(&mut command, false).map_err(|error| {
        anyhow!("cannot run {program} ({error}); install ffmpeg, which reads sound files")
    })
}

/// The first line of ffmpeg's log, without the tag of the part that wrote it.
fn first_reason(log: &str) -> &str {
    let line = log.lines().next().unwrap_or("ffmpeg gave no reason");
    line.rsplit_once("] ").map_or(line, |(_, reason)| reason)
}

fn read_block(output: &mut impl Read, channels: usize) -> Option<Block> {
    let length = BLOCK * channels * size_of::<f32>();
    let mut bytes = Vec::with_capacity(length);
    output.take(length as u64).read_to_end(&mut bytes).ok()?;
    let level = |bytes: [u8; 4]| match f32::from_le_bytes(bytes) {
        level if level.is_finite() => level.clamp(-MAX_LEVEL, MAX_LEVEL),
        _ => 0.0,
    };
    let sample = |values: &[[u8; 4]]| {
        Vec3::from([0, 1, 2].map(|channel| level(values[channel.min(channels - 1)])))
    };
    let block: Block = bytes.as_chunks().0.chunks_exact(channels).map(sample).collect();
    (!block.is_empty()).then_some(block)
}
