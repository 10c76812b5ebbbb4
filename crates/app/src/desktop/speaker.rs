//! Plays cues and recorded sound on the default sound device, and follows it when it changes.

mod mixer;
mod output;

use std::convert::Infallible;
use std::ops::Range;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use anyhow::Result;

pub use output::describe_speaker;

use crate::sources::{Flicks, Signal};
use halation_games::sound::Cues;
use mixer::MixerInput;
use output::Output;

/// How often a stream's health is checked, and the first wait before trying a device again.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
const MAX_RETRY_INTERVAL: Duration = Duration::from_secs(8);

/// Plays sound if there is a device, and keeps looking for one if there is not. Dropping it closes
/// the device.
pub(super) struct Speaker {
    /// The input of each stream that is opened.
    opened: Receiver<MixerInput>,
    input: Option<MixerInput>,
    /// The thread stops when this is dropped.
    _stop: Sender<Infallible>,
}

impl Speaker {
    pub fn start() -> Self {
        Self::start_with(output::open_default)
    }

    fn start_with<S>(open: impl Fn() -> Result<Output<S>> + Send + 'static) -> Self {
        let (inputs, opened) = channel();
        let (stop, stopped) = channel();
        std::thread::spawn(move || keep_open(open, &inputs, &stopped));
        Self { opened, input: None, _stop: stop }
    }

    /// Plays one tick's cues.
    pub fn play(&mut self, cues: &Cues) {
        if let Some(input) = self.newest_input() {
            input.play(cues);
        }
    }

    /// Plays a span of recorded sound.
    pub fn stream(&mut self, span: Range<Flicks>, signal: Signal) {
        if let Some(input) = self.newest_input() {
            input.stream(span, signal);
        }
    }

    fn newest_input(&mut self) -> Option<&mut MixerInput> {
        if let Some(newest) = self.opened.try_iter().last() {
            self.input = Some(newest);
        }
        self.input.as_mut()
    }
}

/// Opens a stream, and a new one whenever it fails, until the speaker is dropped.
fn keep_open<S>(
    open: impl Fn() -> Result<Output<S>>,
    inputs: &Sender<MixerInput>,
    stopped: &Receiver<Infallible>,
) {
    let stops_within = |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Disconnected);
    let mut has_warned = false;
    let mut retry_interval = CHECK_INTERVAL;
    while !stops_within(Duration::ZERO) {
        match open() {
            Ok(Output { stream: _stream, input, health }) => {
                inputs.send(input).ok();
                while !stops_within(CHECK_INTERVAL) && health.check() {}
                retry_interval = CHECK_INTERVAL;
            }
            Err(error) => {
                if !has_warned {
                    has_warned = true;
                    super::console::report(format_args!(
                        "no sound device, so play is silent until one is connected: {error:#}"
                    ));
                }
                if stops_within(retry_interval) {
                    return;
                }
                retry_interval = MAX_RETRY_INTERVAL.min(2 * retry_interval);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dropping_the_speaker_closes_its_stream_and_ends_its_thread() {
        // The thread holds every sender, one of them as its stream.
        let (sender, events) = channel();
        let speaker = Speaker::start_with(move || {
            sender.send("opened")?;
            let (_, input) = mixer::Mixer::new(8000);
            Ok(Output { stream: sender.clone(), input, health: Default::default() })
        });
        assert_eq!(events.recv(), Ok("opened"));
        drop(speaker);
        let next = events.recv_timeout(Duration::from_secs(60));
        assert_eq!(next, Err(RecvTimeoutError::Disconnected));
    }
}
