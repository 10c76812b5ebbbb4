//! MP4 and WebM, through the ffmpeg program.
//!
//! ffmpeg runs in a working folder and sees only our own file names, so nothing that a user typed
//! can be read as an option or a protocol.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};

use anyhow::{Result, anyhow, bail};
use glam::UVec2;
use yuv::{
    YuvChromaSubsampling, YuvConversionMode, YuvPlanarImageMut, YuvRange, YuvStandardMatrix,
};

use super::soundtrack::Soundtrack;
use crate::sources::SECOND;
use halation_monitor::Picture;

/// The working file that holds the sound.
pub(super) const SOUND: &str = "sound.wav";
const LOG: &str = "ffmpeg.log";
/// ffmpeg assumes BT.601 unless both its input and its output say otherwise.
const BT709: &str = "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709";

/// A kind of video file, as ffmpeg's arguments.
#[derive(Debug, PartialEq)]
pub struct Codecs {
    container: &'static str,
    picture: &'static str,
    sound: &'static str,
}

pub const MP4: Codecs = Codecs {
    container: "mp4",
    // Thin lines on black gain little from a wider search for motion. A lower `subq` dims them.
    picture: "libx264 -preset veryfast -bf 0 -partitions none -me_method dia -weightp 0 \
              -crf 17 -aq-mode 3",
    sound: "aac -b:a 192k -movflags +faststart",
};

pub const WEBM: Codecs = Codecs {
    container: "webm",
    picture: "libvpx-vp9 -deadline realtime -cpu-used 7 -row-mt 1 -b:v 0 -crf 22",
    sound: "libopus -b:a 160k",
};

impl Codecs {
    /// Makes a tiny video in a working folder, so that a missing encoder shows before long work.
    pub fn try_out(&'static self, folder: &Path) -> Result<()> {
        let (size, format) = (UVec2::splat(16), wgpu::TextureFormat::Rgba8Unorm);
        let mut soundtrack = Soundtrack::create(&folder.join(SOUND), 0)?;
        soundtrack.fill(SECOND / 20)?;
        soundtrack.finish()?;
        let mut video = Video::start(self, folder, size, 20.0)?;
        video.add(&Picture { size, format, bytes: vec![0; 4 * 16 * 16] })?;
        video.finish(&folder.join("trial"))
    }
}

pub(super) struct Video {
    codecs: &'static Codecs,
    encoder: Ffmpeg,
    pipe: ChildStdin,
    planes: YuvPlanarImageMut<'static, u8>,
    padded: Vec<u8>,
}

impl Video {
    pub fn start(codecs: &'static Codecs, folder: &Path, size: UVec2, fps: f64) -> Result<Self> {
        // 4:2:0 needs even sides, so an odd one gains a black line.
        let (width, height) = size.map(|side| side.next_multiple_of(2)).into();
        let Codecs { container, picture, .. } = codecs;
        let mut encoder = Ffmpeg::start(
            folder,
            &format!(
                "-f rawvideo -pix_fmt yuv420p -video_size {width}x{height} -framerate {fps} {BT709} \
                 -i pipe:0 -c:v {picture} {BT709} -f {container} picture"
            ),
        )?;
        let pipe = encoder.child.stdin.take().expect("it was piped");
        let planes = YuvPlanarImageMut::alloc(width, height, YuvChromaSubsampling::Yuv420);
        Ok(Self { codecs, encoder, pipe, planes, padded: Vec::new() })
    }

    pub fn add(&mut self, Picture { size, bytes, .. }: &Picture) -> Result<()> {
        let (stride, mut rgba) = (4 * self.planes.width as usize, bytes);
        if size % 2 != UVec2::ZERO {
            self.padded.resize(stride * self.planes.height as usize, 0);
            for (row, padded) in
                bytes.chunks(4 * size.x as usize).zip(self.padded.chunks_mut(stride))
            {
                padded[..row.len()].copy_from_slice(row);
            }
            rgba = &self.padded;
        }
        let (range, matrix) = (YuvRange::Limited, YuvStandardMatrix::Bt709);
        yuv::rgba_to_yuv420(
            &mut self.planes,
            rgba,
            stride as u32,
            range,
            matrix,
            YuvConversionMode::Balanced,
        )?;
        let planes = [&self.planes.y_plane, &self.planes.u_plane, &self.planes.v_plane];
        if planes.into_iter().try_for_each(|plane| self.pipe.write_all(plane.borrow())).is_err() {
            self.encoder.wait()?;
            bail!("ffmpeg stopped reading frames; check that `ffmpeg -version` works");
        }
        Ok(())
    }

    /// Joins the picture to the sound in [`SOUND`], as `output`.
    pub fn finish(mut self, output: &Path) -> Result<()> {
        drop(self.pipe);
        self.encoder.wait()?;
        let (Codecs { container, sound, .. }, folder) = (self.codecs, &self.encoder.folder);
        let join = format!("-i picture -i {SOUND} -c:v copy -c:a {sound} -f {container} whole");
        Ffmpeg::start(folder, &join)?.wait()?;
        fs_err::rename(folder.join("whole"), output)
            .map_err(|_| anyhow!("ffmpeg wrote nothing; check that `ffmpeg -version` works"))
    }
}

struct Ffmpeg {
    child: Child,
    folder: PathBuf,
}

impl Ffmpeg {
    fn start(folder: &Path, arguments: &str) -> Result<Self> {
        let mut command = Command::new("ffmpeg");
        command
            .args(["-y", "-nostdin", "-loglevel", "error"])
            .args(arguments.split(' '))
            .current_dir(folder);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(fs_err::File::create(folder.join(LOG))?.into_file());
        // Ctrl-C must reach only us, so that the shorter video can still be finished.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        // CREATE_NO_WINDOW
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
        let child = command.spawn().map_err(|error| {
            anyhow!("cannot run ffmpeg ({error}); install it, or write .gif or .png, which do not need it")
        })?;
        Ok(Self { child, folder: folder.into() })
    }

    fn wait(&mut self) -> Result<()> {
        let status = self.child.wait()?;
        if !status.success() {
            let log = fs_err::read(self.folder.join(LOG))?;
            let log = String::from_utf8_lossy(&log);
            let reason = log.lines().next().unwrap_or("it gave no reason");
            bail!(
                "ffmpeg failed ({status}): {reason}; it needs room on the disk, and libx264 for MP4 or libvpx and libopus for WebM"
            );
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
