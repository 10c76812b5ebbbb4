//! H.264 and AAC in MP4, through the ffmpeg program.
//!
//! ffmpeg runs in a working folder and sees only our own file names, so nothing that a user typed
//! can be read as an option or a protocol.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow, bail};
use glam::UVec2;
use yuv::{
    YuvChromaSubsampling, YuvConversionMode, YuvPlanarImageMut, YuvRange, YuvStandardMatrix,
};

use crate::monitor::Offscreen;

/// The working file that holds the sound.
pub(super) const SOUND: &str = "sound.wav";
const LOG: &str = "ffmpeg.log";
/// ffmpeg assumes BT.601 unless both its input and its output say otherwise.
const BT709: &str = "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709";

pub(super) struct Video {
    encoder: Ffmpeg,
    frames: SyncSender<Vec<u8>>,
    /// Converts and pipes one frame while the next is drawn.
    feeder: JoinHandle<io::Result<()>>,
}

impl Video {
    pub fn start(folder: &Path, size: UVec2, fps: f64) -> Result<Self> {
        // 4:2:0 needs even sides, so an odd one gains a black line.
        let even = size.map(|side| side.next_multiple_of(2));
        let mut encoder = Ffmpeg::start(
            folder,
            &format!(
                "-f rawvideo -pix_fmt yuv420p -video_size {}x{} -framerate {fps} {BT709} -i pipe:0 \
                 -c:v libx264 -preset veryfast -crf 17 -aq-mode 3 {BT709} picture.mp4",
                even.x, even.y
            ),
        )?;
        let pipe = encoder.child.stdin.take().expect("it was piped");
        let (frames, queue) = sync_channel(2);
        Ok(Self { encoder, frames, feeder: thread::spawn(move || feed(queue, pipe, size, even)) })
    }

    pub fn add(&mut self, picture: &mut Offscreen) -> Result<()> {
        let mut rgba = Vec::new();
        picture.read(&mut rgba)?;
        if self.frames.send(rgba).is_err() {
            self.encoder.wait()?;
            bail!("ffmpeg stopped reading frames; check that `ffmpeg -version` works");
        }
        Ok(())
    }

    /// Joins the picture to the sound in [`SOUND`], as `output`.
    pub fn finish(mut self, output: &Path) -> Result<()> {
        drop(self.frames);
        let fed = self.feeder.join().expect("the feeder does not panic");
        self.encoder.wait()?;
        fed.map_err(|error| anyhow!("ffmpeg did not take every frame: {error}"))?;
        let join = format!(
            "-i picture.mp4 -i {SOUND} -c:v copy -c:a aac -b:a 192k -movflags +faststart whole.mp4"
        );
        Ffmpeg::start(&self.encoder.folder, &join)?.wait()?;
        Ok(fs_err::rename(self.encoder.folder.join("whole.mp4"), output)?)
    }
}

fn feed(
    frames: Receiver<Vec<u8>>,
    mut pipe: ChildStdin,
    size: UVec2,
    even: UVec2,
) -> io::Result<()> {
    let mut planes = YuvPlanarImageMut::alloc(even.x, even.y, YuvChromaSubsampling::Yuv420);
    let mut padded = vec![0; 4 * even.element_product() as usize];
    for rgba in frames {
        for (row, padded) in
            rgba.chunks(4 * size.x as usize).zip(padded.chunks_mut(4 * even.x as usize))
        {
            padded[..row.len()].copy_from_slice(row);
        }
        let (range, matrix) = (YuvRange::Limited, YuvStandardMatrix::Bt709);
        yuv::rgba_to_yuv420(
            &mut planes,
            &padded,
            4 * even.x,
            range,
            matrix,
            YuvConversionMode::Balanced,
        )
        .map_err(io::Error::other)?;
        for plane in [&planes.y_plane, &planes.u_plane, &planes.v_plane] {
            pipe.write_all(plane.borrow())?;
        }
    }
    Ok(())
}

struct Ffmpeg {
    child: Child,
    folder: PathBuf,
}

impl Ffmpeg {
    fn start(folder: &Path, arguments: &str) -> Result<Self> {
        let mut command = Command::new("ffmpeg");
        command
            .args(["-nostdin", "-loglevel", "error"])
            .args(arguments.split(' '))
            .current_dir(folder);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(fs_err::File::create(folder.join(LOG))?.into_file());
        // Ctrl-C must reach only us, so that the shorter video can still be finished.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = command.spawn().map_err(|error| {
            anyhow!("cannot run ffmpeg ({error}); install it, or write .png or .wav, which do not need it")
        })?;
        Ok(Self { child, folder: folder.into() })
    }

    fn wait(&mut self) -> Result<()> {
        let status = self.child.wait()?;
        if !status.success() {
            let log = fs_err::read(self.folder.join(LOG))?;
            let log = String::from_utf8_lossy(&log);
            let reason = log.lines().next().unwrap_or("it gave no reason");
            bail!("ffmpeg failed ({status}): {reason}; it needs libx264, and room on the disk");
        }
        Ok(())
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        // Both do nothing once it has ended.
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
