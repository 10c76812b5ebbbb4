//! The synthesizer on the default sound device.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, FromSample, SampleFormat, SizedSample, StreamConfig};
use rtrb::{Producer, RingBuffer};

use crate::sound::{Cues, Synth};

/// Samples a callback. PulseAudio runs two seconds ahead unless it is given a size.
const BUFFER: u32 = 512;
/// Ticks of cues that may wait for the callback.
const QUEUE: usize = 16;
/// A stream that asks for nothing in this long is dead.
const WATCHDOG: Duration = Duration::from_secs(1);
const LONGEST_RETRY: Duration = Duration::from_secs(8);

/// Plays cues if there is a device, and keeps looking for one if there is not.
pub struct Speaker {
    /// The way to each new stream's callback.
    streams: Receiver<Producer<Cues>>,
    queue: Option<Producer<Cues>>,
}

impl Speaker {
    pub fn start() -> Self {
        let (opened, streams) = channel();
        std::thread::spawn(move || keep_open(&opened));
        Self { streams, queue: None }
    }

    pub fn play(&mut self, cues: &Cues) {
        self.queue = self.streams.try_iter().last().or(self.queue.take());
        if let Some(queue) = &mut self.queue {
            queue.push(cues.clone()).ok();
        }
    }
}

fn keep_open(opened: &Sender<Producer<Cues>>) {
    let (mut warned, mut retry) = (false, WATCHDOG);
    loop {
        // ALSA would otherwise print a screenful about each card that is not there.
        #[cfg(target_os = "linux")]
        let _chatter = alsa::Output::local_error_handler();
        let alive = Arc::new(AtomicBool::new(true));
        match open(&alive) {
            Ok((_stream, queue)) => {
                if opened.send(queue).is_err() {
                    return;
                }
                while alive.swap(false, Relaxed) {
                    std::thread::sleep(WATCHDOG);
                }
                retry = WATCHDOG;
            }
            Err(error) => {
                if !std::mem::replace(&mut warned, true) {
                    eprintln!(
                        "halation: no sound device, so play is silent until one is connected: {error:#}"
                    );
                }
                std::thread::sleep(retry);
                retry = LONGEST_RETRY.min(2 * retry);
            }
        }
    }
}

fn open(alive: &Arc<AtomicBool>) -> Result<(cpal::Stream, Producer<Cues>)> {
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
    let (stream, queue) = build(&device, small, alive.clone())
        .or_else(|_| build(&device, usual.config(), alive.clone()))?;
    stream.play()?;
    Ok((stream, queue))
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    alive: Arc<AtomicBool>,
) -> Result<(cpal::Stream, Producer<Cues>)> {
    let (queue, mut waiting) = RingBuffer::new(QUEUE);
    let (mut synth, channels) = (Synth::new(config.sample_rate), usize::from(config.channels));
    let callback = move |samples: &mut [T], _: &cpal::OutputCallbackInfo| {
        alive.store(true, Relaxed);
        while let Ok(cues) = waiting.pop() {
            synth.cue(&cues);
        }
        fill(samples, channels, &mut synth);
    };
    // An error that matters stops the callbacks, which the watchdog sees.
    Ok((device.build_output_stream(config, callback, drop, Some(WATCHDOG))?, queue))
}

/// Mono gets both sides; channels past the second are silent.
fn fill<T: SizedSample + FromSample<f32>>(samples: &mut [T], channels: usize, synth: &mut Synth) {
    for frame in samples.chunks_mut(channels) {
        let [left, right] = synth.sample();
        let sides = if channels == 1 { [left.midpoint(right), 0.0] } else { [left, right] };
        for (sample, side) in frame.iter_mut().zip(sides.into_iter().chain(std::iter::repeat(0.0)))
        {
            *sample = T::from_sample(side);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sound::Sound;

    fn played<T: SizedSample + FromSample<f32>>(channels: usize) -> Vec<T> {
        let (mut synth, mut cues) = (Synth::new(48_000), Cues::default());
        cues.play(Sound::Strike.cue());
        synth.cue(&cues);
        let mut samples = vec![T::EQUILIBRIUM; 500 * channels];
        fill(&mut samples, channels, &mut synth);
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
}
