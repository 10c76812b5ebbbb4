//! The synthesizer and recorded sound, on the default sound device.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, FromSample, SampleFormat, SizedSample, StreamConfig};
use rtrb::{Consumer, Producer, RingBuffer};

use crate::sources::{Flicks, SECOND, Signal};
use halation_games::sound::{Cues, Synth};

/// Samples a callback. PulseAudio runs two seconds ahead unless it is given a size.
const BUFFER: u32 = 512;
/// Ticks of cues that may wait for the callback.
const QUEUE: usize = 16;
/// A stream that asks for nothing in this long is dead.
const WATCHDOG: Duration = Duration::from_secs(1);
const LONGEST_RETRY: Duration = Duration::from_secs(8);

/// Seconds of recorded sound to keep ahead of the device, which rides out a late frame.
const LEAD: f64 = 0.04;
/// The most that recorded sound is sped up or slowed to keep that lead: about 17 cents.
const PULL: f64 = 0.01;

/// The way to one stream's callback.
struct Line {
    cues: Producer<Cues>,
    samples: Producer<[f32; 2]>,
    rate: f64,
    /// The time of the next sample of recorded sound, in flicks.
    next: f64,
    /// The mean seconds of it that wait.
    lead: f64,
}

/// The callback's end of a [`Line`].
struct Mixer {
    cues: Consumer<Cues>,
    samples: Consumer<[f32; 2]>,
    synth: Synth,
}

fn line(rate: u32) -> (Line, Mixer) {
    let ((cues, waiting), (samples, recorded)) =
        (RingBuffer::new(QUEUE), RingBuffer::new(rate as usize / 4));
    (
        Line { cues, samples, rate: rate.into(), next: 0.0, lead: LEAD },
        Mixer { cues: waiting, samples: recorded, synth: Synth::new(rate) },
    )
}

impl Line {
    /// The device has its own clock, so the wave is sampled a little faster or slower to match.
    fn stream(&mut self, span: Range<Flicks>, wave: Signal) {
        let waiting = (self.samples.buffer().capacity() - self.samples.slots()) as f64 / self.rate;
        if waiting == 0.0 {
            (0..(LEAD * self.rate) as u32).for_each(|_| _ = self.samples.push([0.0; 2]));
        }
        self.lead += 0.05 * (waiting - self.lead);
        let period = SECOND as f64 / self.rate
            * (1.0 + PULL * (2.0 * (self.lead / LEAD - 1.0)).clamp(-1.0, 1.0));
        self.next = self.next.clamp(span.start as f64, span.start as f64 + period);
        while self.next < span.end as f64 {
            self.samples.push(wave(self.next, period)).ok();
            self.next += period;
        }
    }
}

impl Mixer {
    /// Mono gets both sides; channels past the second are silent.
    fn fill<T: SizedSample + FromSample<f32>>(&mut self, samples: &mut [T], channels: usize) {
        while let Ok(cues) = self.cues.pop() {
            self.synth.cue(&cues);
        }
        for frame in samples.chunks_mut(channels) {
            let [left, right] = self
                .samples
                .pop()
                .unwrap_or_else(|_| self.synth.sample())
                .map(|side| side.clamp(-1.0, 0.9999));
            let sides = if channels == 1 { [left.midpoint(right), 0.0] } else { [left, right] };
            for (sample, side) in
                frame.iter_mut().zip(sides.into_iter().chain(std::iter::repeat(0.0)))
            {
                *sample = T::from_sample(side);
            }
        }
    }
}

/// Plays sound if there is a device, and keeps looking for one if there is not.
pub(super) struct Speaker {
    lines: Receiver<Line>,
    line: Option<Line>,
}

impl Speaker {
    pub fn start() -> Self {
        let (opened, lines) = channel();
        std::thread::spawn(move || keep_open(&opened));
        Self { lines, line: None }
    }

    fn line(&mut self) -> Option<&mut Line> {
        self.line = self.lines.try_iter().last().or(self.line.take());
        self.line.as_mut()
    }

    pub fn play(&mut self, cues: &Cues) {
        if let Some(line) = self.line() {
            line.cues.push(cues.clone()).ok();
        }
    }

    pub fn stream(&mut self, span: Range<Flicks>, wave: Signal) {
        if let Some(line) = self.line() {
            line.stream(span, wave);
        }
    }
}

/// The default device, once a stream has opened on it.
pub fn describe_speaker() -> Result<String> {
    open(&Arc::default()).map(|(.., name)| name)
}

fn keep_open(opened: &Sender<Line>) {
    let (mut warned, mut retry) = (false, WATCHDOG);
    loop {
        let alive = Arc::new(AtomicBool::new(true));
        match open(&alive) {
            Ok((_stream, line, _)) => {
                if opened.send(line).is_err() {
                    return;
                }
                while alive.swap(false, Relaxed) {
                    std::thread::sleep(WATCHDOG);
                }
                retry = WATCHDOG;
            }
            Err(error) => {
                if !std::mem::replace(&mut warned, true) {
                    super::report(format_args!(
                        "no sound device, so play is silent until one is connected: {error:#}"
                    ));
                }
                std::thread::sleep(retry);
                retry = LONGEST_RETRY.min(2 * retry);
            }
        }
    }
}

fn open(alive: &Arc<AtomicBool>) -> Result<(cpal::Stream, Line, String)> {
    // ALSA would otherwise print a screenful about each card that is not there.
    #[cfg(target_os = "linux")]
    let _chatter = alsa::Output::local_error_handler();
    let device = cpal::default_host().default_output_device().context("there is no output")?;
    let usual = device.default_output_config()?;
    let build = match usual.sample_format() {
        SampleFormat::U8 => build::<u8>,
        SampleFormat::I8 => build::<i8>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::I16 => build::<i16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::U32 => build::<u32>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::F32 => build::<f32>,
        SampleFormat::F64 => build::<f64>,
        other => bail!("its samples are {other}"),
    };
    let small = StreamConfig { buffer_size: BufferSize::Fixed(BUFFER), ..usual.config() };
    let (stream, line) = build(&device, small, alive.clone())
        .or_else(|_| build(&device, usual.config(), alive.clone()))?;
    stream.play()?;
    let name = device.description().map_or("unnamed".into(), |about| about.name().to_owned());
    Ok((stream, line, format!("{name}, {} Hz, {} channels", usual.sample_rate(), usual.channels())))
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    alive: Arc<AtomicBool>,
) -> Result<(cpal::Stream, Line)> {
    let ((line, mut mixer), channels) = (line(config.sample_rate), usize::from(config.channels));
    let callback = move |samples: &mut [T], _: &cpal::OutputCallbackInfo| {
        alive.store(true, Relaxed);
        mixer.fill(samples, channels);
    };
    // An error that matters stops the callbacks, which the watchdog sees.
    Ok((device.build_output_stream(config, callback, drop, Some(WATCHDOG))?, line))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played<T: SizedSample + FromSample<f32>>(channels: usize) -> Vec<T> {
        let ((mut line, mut mixer), mut cues) = (line(48_000), Cues::default());
        cues.play(halation_games::mothwatch::sounds::STRIKE.cue());
        line.cues.push(cues).unwrap();
        let mut samples = vec![T::EQUILIBRIUM; 500 * channels];
        mixer.fill(&mut samples, channels);
        samples
    }

    #[test]
    fn any_format_and_channel_count_plays_the_same_sound() {
        let (mono, surround) = (played::<f32>(1), played::<u8>(6));
        assert!(mono.iter().any(|sample| sample.abs() > 0.2));
        for (mono, frame) in mono.iter().zip(surround.chunks(6)) {
            assert!((f32::from(frame[1]) - 128.0 - 128.0 * mono).abs() <= 1.0);
            assert_eq!(frame[2..], [128; 4]);
        }
    }

    #[test]
    fn recorded_sound_has_no_gap_and_little_delay_on_a_device_whose_clock_is_off() {
        for drift in [0.995, 1.005] {
            let ((mut line, mut mixer), mut taken) = (line(8000), 0);
            for frame in 0..36_000 {
                line.stream(frame * SECOND / 60..(frame + 1) * SECOND / 60, &|_, _| [0.5; 2]);
                let due = (frame as f64 * 8000.0 / 60.0 * drift) as usize / 85 * 85;
                let mut block = vec![0.0_f32; due - std::mem::replace(&mut taken, due)];
                mixer.fill(&mut block, 1);
                assert!(frame < 10 || !block.contains(&0.0), "a gap at {frame}");
                assert!(mixer.samples.slots() < 800);
            }
        }
    }
}
