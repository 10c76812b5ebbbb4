//! Frames from a stream of beam text.

use std::io::{BufRead, BufReader, Read};

use anyhow::Result;
use halation_beam::text::{Frame, Mistake, Reader};

use crate::files::decoded;

const MAX_LINE_BYTES: usize = 1 << 16;

/// Hands `take` each frame or mistake, until the input ends or `take` returns false.
///
/// A line ends at LF, CR or CRLF, and is read as soon as it ends.
pub(super) fn read_frames(
    input: impl Read,
    mut take: impl FnMut(Result<Frame, Mistake>) -> Result<bool>,
) -> Result<()> {
    let mut input = BufReader::new(decoded(input));
    let mut reader = Reader::default();
    let mut line = Vec::new();
    let mut line_number = 1;
    let mut is_too_long = false;
    let mut follows_cr = false;
    loop {
        let buffer = input.fill_buf()?;
        let is_last = buffer.is_empty();
        if std::mem::take(&mut follows_cr) && buffer.starts_with(b"\n") {
            input.consume(1);
            continue;
        }
        let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        if !is_too_long {
            line.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
        }
        follows_cr = end.is_some_and(|end| buffer[end] == b'\r');
        let used = end.map_or(buffer.len(), |end| end + 1);
        input.consume(used);

        let mut found = None;
        if line.len() >= MAX_LINE_BYTES {
            // This is said at once, because such a line may never end.
            is_too_long = true;
            line.clear();
            let cause = format!("a line is over {MAX_LINE_BYTES} bytes long; this takes beam text");
            found = Some(Err(Mistake { line: line_number, cause }));
        }
        if end.is_some() || is_last {
            found = found.or(reader.read_line(&String::from_utf8_lossy(&line)).transpose());
            line.clear();
            line_number += 1;
            is_too_long = false;
        }
        if let Some(found) = found
            && !take(found)?
        {
            return Ok(());
        }
        if is_last {
            if let Some(frame) = reader.finish() {
                take(Ok(frame))?;
            }
            return Ok(());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each frame's number of strokes, or each mistake's line.
    fn read(text: &str) -> Vec<Result<usize, usize>> {
        let mut found = Vec::new();
        let take = |frame: Result<Frame, Mistake>| {
            found.push(frame.map(|frame| frame.list.strokes.len()).map_err(|error| error.line));
            Ok(true)
        };
        read_frames(text.as_bytes(), take).unwrap();
        found
    }

    #[test]
    fn any_line_ends_give_the_same_frames_and_line_numbers_past_64_kb() {
        for end in ["\n", "\r\n", "\r"] {
            let text = format!("{}frame\n\noops\ndot 1 1", "dot 1 1\n".repeat(20_000));
            assert_eq!(read(&text.replace('\n', end)), [Ok(20_000), Err(20_003), Ok(1)], "{end:?}");
        }
    }

    #[test]
    fn a_line_that_is_too_long_is_one_mistake_and_reading_goes_on() {
        let text = format!("dot 1 1\n{}\noops\nframe\n", "x".repeat(3 * MAX_LINE_BYTES));
        assert_eq!(read(&text), [Err(2), Err(3), Ok(1)]);
    }
}
