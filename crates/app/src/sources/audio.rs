//! A WAV or FLAC file as a signal in continuous time, decoded as it is needed.

use std::collections::VecDeque;
use std::f64::consts::PI;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

const RATES: std::ops::RangeInclusive<u32> = 1000..=768_000;
/// A repeating file of up to this many samples is decoded once.
const SHORT: u64 = 1 << 18;

/// Samples each side of a point that its value depends on, and table entries a sample.
pub(super) const LOBES: usize = 8;
const FINENESS: usize = 512;

/// Half of a sinc in a Blackman window.
static KERNEL: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let weight = |n: usize| {
        let x = PI * (n as f64 / FINENESS as f64).max(1e-9);
        let turn = x / LOBES as f64;
        (x.sin() / x * (0.42 + 0.5 * turn.cos() + 0.08 * (2.0 * turn).cos())) as f32
    };
    (0..=LOBES * FINENESS).map(weight).collect()
});

struct Stream {
    format: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    interleaved: Vec<f32>,
    /// The number of the next sample, and of the first that was lost.
    next: i64,
    gap: Option<i64>,
}

impl Stream {
    fn open(path: &Path) -> Result<Self> {
        let file = MediaSourceStream::new(
            Box::new(fs_err::File::open(path)?.into_file()),
            Default::default(),
        );
        let unreadable = || {
            format!("{} is not sound that can be read; save it as PCM WAV or FLAC", path.display())
        };
        let probe = symphonia::default::get_probe();
        let format = probe
            .probe(&Default::default(), file, Default::default(), Default::default())
            .with_context(unreadable)?;
        let track = format
            .default_track(TrackType::Audio)
            .and_then(|track| track.codec_params.as_ref()?.audio());
        let codecs = symphonia::default::get_codecs();
        let decoder = codecs
            .make_audio_decoder(track.with_context(unreadable)?, &Default::default())
            .with_context(unreadable)?;
        Ok(Self { format, decoder, interleaved: Vec::new(), next: 0, gap: None })
    }

    /// Adds the next packet's first three channels, and says whether there was one.
    fn read(&mut self, samples: &mut VecDeque<Vec3>) -> Result<bool> {
        let Some(packet) = self.format.next_packet()? else { return Ok(false) };
        // The reader skips a damaged block. Silence takes its place, so that the rest keeps its time.
        let lost = packet.pts.get().saturating_sub(self.next);
        ensure!(lost <= SHORT as i64, "too much is lost");
        if lost > 0 {
            self.gap = self.gap.or(Some(self.next));
            samples.resize(samples.len() + lost as usize, Vec3::ZERO);
        }
        let decoded = self.decoder.decode(&packet)?;
        self.next += lost.max(0) + decoded.frames() as i64;
        decoded.copy_to_vec_interleaved(&mut self.interleaved);
        let tame = |value: f32| if value.is_finite() { value.clamp(-16.0, 16.0) } else { 0.0 };
        let sample =
            |frame: &[f32]| Vec3::from([0, 1, 2].map(|n| tame(frame[n.min(frame.len() - 1)])));
        samples.extend(self.interleaved.chunks(decoded.num_planes().max(1)).map(sample));
        Ok(true)
    }
}

pub(super) struct Audio {
    pub rate: f64,
    pub channels: usize,
    /// In samples.
    pub length: u64,
    /// The first damage, once it has been met.
    pub trouble: Option<String>,
    has_reported: bool,
    path: PathBuf,
    repeats: bool,
    stream: Option<Stream>,
    /// A short file that repeats, whole.
    cycle: Vec<Vec3>,
    /// The samples at hand, and the number of the first.
    window: VecDeque<Vec3>,
    first: i64,
}

impl Audio {
    pub fn open(path: &Path, repeats: bool) -> Result<Self> {
        let (mut stream, name) = (Stream::open(path)?, path.display());
        let about = stream.decoder.codec_params();
        let (rate, channels) =
            (about.sample_rate.unwrap_or(0), about.channels.as_ref().map_or(1, |set| set.count()));
        ensure!(
            RATES.contains(&rate),
            "{name} has {rate} samples a second; use {} to {}",
            RATES.start(),
            RATES.end()
        );
        let stated =
            stream.format.default_track(TrackType::Audio).and_then(|track| track.num_frames);
        // A file that was written to a pipe does not state its length.
        let (mut samples, mut counted) = (VecDeque::new(), 0);
        while (counted <= SHORT || stated.is_none()) && stream.read(&mut samples).unwrap_or(false) {
            counted += samples.len() as u64 - counted.min(SHORT + 1);
            samples.truncate(SHORT as usize + 1);
        }
        ensure!(counted > 0, "{name} holds no sound");
        let is_short = counted <= SHORT;
        Ok(Self {
            rate: rate.into(),
            channels,
            length: stated.filter(|_| !is_short).unwrap_or(counted),
            trouble: None,
            has_reported: false,
            path: path.into(),
            repeats,
            stream: Some(Stream::open(path)?),
            cycle: if is_short && repeats { samples.into() } else { Vec::new() },
            window: VecDeque::new(),
            first: 0,
        })
    }

    /// Whether the signal goes on at that sample.
    pub fn lasts_to(&self, at: f64) -> bool {
        self.repeats || at < self.length as f64
    }

    /// Brings these samples to hand, and forgets earlier ones.
    pub fn hold(&mut self, wanted: Range<i64>) {
        loop {
            let stale = (wanted.start - self.first).clamp(0, (self.window.len() as i64 - 1).max(0));
            self.window.drain(..stale as usize);
            self.first += stale;
            if self.first + self.window.len() as i64 >= wanted.end || !self.read_more() {
                self.window.make_contiguous();
                return;
            }
        }
    }

    fn read_more(&mut self) -> bool {
        if !self.cycle.is_empty() {
            self.window.extend(&self.cycle);
            return true;
        }
        let Some(mut stream) = self.stream.take() else { return false };
        let read = stream.read(&mut self.window);
        let reached = self.first as u64 + self.window.len() as u64;
        if let Some(gap) = stream.gap.take() {
            self.report(gap as u64);
        }
        self.stream = match read {
            Ok(true) => Some(stream),
            _ => {
                if reached < self.length {
                    self.report(reached);
                    self.length = reached;
                }
                self.repeats.then(|| Stream::open(&self.path).ok()).flatten()
            }
        };
        self.stream.is_some()
    }

    fn report(&mut self, sample: u64) {
        if !std::mem::replace(&mut self.has_reported, true) {
            let (name, seconds) = (self.path.display(), sample as f64 / self.rate);
            self.trouble = Some(format!("{name} is damaged or cut short at {seconds:.1} s"));
        }
    }

    /// Past either end of what is at hand, the nearest sample stands in.
    pub fn sample(&self, n: i64) -> Vec3 {
        let samples = self.window.as_slices().0;
        samples
            .get((n - self.first).max(0) as usize)
            .or(samples.last())
            .copied()
            .unwrap_or_default()
    }

    /// The band-limited value between samples. A `width` over 1 lowers the cutoff by that much.
    pub fn at(&self, at: f64, width: f64) -> Vec3 {
        let (reach, fineness) = (LOBES as f64 * width, (FINENESS as f64 / width) as f32);
        let first = (at - reach).ceil();
        let (offset, kernel) = ((first - at) as f32, &KERNEL[..]);
        let (mut sum, mut total) = (Vec3::ZERO, 0.0);
        for n in 0..(2.0 * reach) as i64 {
            let place = (offset + n as f32).abs() * fineness + 0.5;
            let weight = kernel.get(place as usize).copied().unwrap_or(0.0);
            (sum, total) = (sum + weight * self.sample(first as i64 + n), total + weight);
        }
        sum / total
    }
}
