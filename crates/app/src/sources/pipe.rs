//! Beam text as it comes from another program.

use std::io::{BufRead, BufReader, Read};
use std::ops::Range;
use std::sync::mpsc::{Receiver, sync_channel};

use anyhow::{Result, anyhow, ensure};

use super::{Flicks, Host, Source, flicks};
use crate::files::decoded;
use halation_beam::DisplayList;
use halation_beam::text::{Frame, Mistake, Reader};

const LONGEST_LINE: u64 = 1 << 16;

/// Hands `take` each frame or mistake, until the input ends or `take` says to stop.
pub(super) fn read_frames(
    input: impl Read,
    mut take: impl FnMut(Result<Frame, Mistake>) -> Result<bool>,
) -> Result<()> {
    let (mut input, mut reader) = (BufReader::new(decoded(input)), Reader::default());
    let mut line = Vec::new();
    loop {
        line.clear();
        let length = (&mut input).take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64;
        ensure!(
            length < LONGEST_LINE,
            "a line is over {LONGEST_LINE} bytes long; this takes beam text"
        );
        if length == 0 {
            return reader.finish().map_or(Ok(()), |frame| take(Ok(frame)).map(drop));
        }
        for line in String::from_utf8_lossy(line.trim_ascii_end()).split('\r') {
            if let Some(frame) = reader.read_line(line).transpose()
                && !take(frame)?
            {
                return Ok(());
            }
        }
    }
}

/// Shows each frame for its period. A fast writer waits, and a slow one leaves its last frame lit.
pub struct Pipe {
    frames: Receiver<Result<Frame>>,
    shown: DisplayList,
    /// When the frame on show has had its time.
    until: Flicks,
}

impl Pipe {
    pub fn new(input: impl Read + Send + 'static) -> Self {
        // Room for one frame's worth at several times the display's rate.
        let (sender, frames) = sync_channel(8);
        std::thread::spawn(move || {
            let mut has_erred = false;
            let pass_on = |frame: Result<Frame, Mistake>| {
                let is_old_news = frame.is_err() && std::mem::replace(&mut has_erred, true);
                let frame = frame.map_err(|mistake| anyhow!("{mistake}. Such lines are skipped"));
                Ok(is_old_news || sender.send(frame).is_ok())
            };
            if let Err(error) = read_frames(input, pass_on) {
                sender.send(Err(anyhow!("{error}. No more is read"))).ok();
            }
        });
        Self { frames, shown: DisplayList::default(), until: 0 }
    }
}

impl Source for Pipe {
    fn advance(&mut self, span: Range<Flicks>, player: &mut dyn Host, list: &mut DisplayList) {
        list.reset(self.shown.field, self.shown.period);
        let mut now = span.start;
        while now < span.end {
            if self.until <= now {
                self.until = span.end;
                match self.frames.try_recv() {
                    Ok(Ok(frame)) => {
                        (self.shown, self.until) = (frame.list, now + flicks(frame.rate.recip()))
                    }
                    Ok(Err(error)) => player.warn(format!("standard input: {error}")),
                    Err(_) => {}
                }
            }
            let end = self.until.min(span.end);
            list.mix(&self.shown, (end - now) as f32 / (span.end - span.start) as f32);
            now = end;
        }
    }
}
