//! One stream on the default sound device.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig};

use super::mixer::{Mixer, MixerInput};

/// The length of one callback. PulseAudio runs two seconds ahead unless it is given one.
const BUFFER_SECONDS: f64 = 512.0 / 48_000.0;
/// How long the sound server may take to open a stream.
const OPEN_TIMEOUT: Duration = Duration::from_secs(1);

/// What a stream's callbacks report about it.
#[derive(Default)]
pub(super) struct Health {
    was_called: AtomicBool,
    is_invalid: AtomicBool,
}

impl Health {
    /// When the default device changes, Windows keeps the callbacks going on the old one, so an
    /// error is the only sign.
    pub fn note_error(&self, error: ErrorKind) {
        if matches!(error, ErrorKind::StreamInvalidated | ErrorKind::DeviceNotAvailable) {
            self.is_invalid.store(true, Relaxed);
        }
    }

    pub fn note_callback(&self) {
        self.was_called.store(true, Relaxed);
    }

    /// Whether the stream is valid, and has asked for samples since the last check.
    pub fn check(&self) -> bool {
        self.was_called.swap(false, Relaxed) && !self.is_invalid.load(Relaxed)
    }
}

/// A stream, which plays until it is dropped.
pub(super) struct Output<S = cpal::Stream> {
    pub stream: S,
    pub input: MixerInput,
    pub health: Arc<Health>,
}

/// The default device's name and format, once a stream has opened on it.
pub fn describe_speaker() -> Result<String> {
    with_default_device(|device| {
        open_on(device)?;
        let config = device.default_output_config()?;
        let name = device.description().map_or("unnamed".into(), |about| about.name().to_owned());
        Ok(format!("{name}, {} Hz, {} channels", config.sample_rate(), config.channels()))
    })
}

pub(super) fn open_default() -> Result<Output> {
    with_default_device(open_on)
}

fn with_default_device<T>(work: impl FnOnce(&cpal::Device) -> Result<T>) -> Result<T> {
    // ALSA would otherwise print a screenful about each card that is not there.
    #[cfg(target_os = "linux")]
    let _captured = alsa::Output::local_error_handler();
    work(&cpal::default_host().default_output_device().context("there is no output")?)
}

fn open_on(device: &cpal::Device) -> Result<Output> {
    let default = device.default_output_config()?;
    let build = match default.sample_format() {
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
    let buffer = (BUFFER_SECONDS * f64::from(default.sample_rate())).round() as u32;
    let short = StreamConfig { buffer_size: BufferSize::Fixed(buffer), ..default.config() };
    let output = build(device, short).or_else(|_| build(device, default.config()))?;
    output.stream.play()?;
    Ok(output)
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
) -> Result<Output> {
    let (mut mixer, input) = Mixer::new(config.sample_rate);
    let channels = usize::from(config.channels);
    let health = Arc::new(Health::default());
    let on_data = {
        let health = health.clone();
        move |samples: &mut [T], _: &cpal::OutputCallbackInfo| {
            health.note_callback();
            mixer.fill(samples, channels);
        }
    };
    let on_error = {
        let health = health.clone();
        move |error: cpal::Error| health.note_error(error.kind())
    };
    let stream = device.build_output_stream(config, on_data, on_error, Some(OPEN_TIMEOUT))?;
    Ok(Output { stream, input, health })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_fails_its_check_when_it_falls_silent_or_its_device_is_replaced() {
        let health = Health::default();
        health.note_callback();
        health.note_error(ErrorKind::Xrun);
        assert!(health.check());
        assert!(!health.check(), "there was no callback");
        health.note_error(ErrorKind::StreamInvalidated);
        health.note_callback();
        assert!(!health.check());
    }
}
