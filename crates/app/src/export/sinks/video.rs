//! MP4, WebM and QuickTime, through ffmpeg.
//!
//! Pictures go down a pipe and the sound into a WAV file. A second run of ffmpeg joins the two.

mod raw;

use std::path::{Path, PathBuf};
use std::process::ChildStdin;

use anyhow::{Context, Result, anyhow, bail};
use glam::UVec2;
use halation_monitor::Picture;

use super::wav::WavSink;
use crate::export::alpha::{make_transparent, make_transparent_smoothly};
use crate::export::encoder::{Encoder, Quality, VideoSettings};
use crate::export::ffmpeg::{Ffmpeg, NoFfmpeg};
use crate::export::format::Format;
use crate::export::mixer::{RATE, Sample};
use crate::export::sink::{Needs, Pixels, Sink};
use crate::export::stop::Stop;
use raw::RawVideo;

// Working files, beside the video's draft.
const SILENT: &str = "picture";
const SOUND: &str = "sound.wav";
const JOINED: &str = "joined";

/// The trial video is one small frame.
const TRIAL_SIDE: u32 = 32;
const TRIAL_FPS: u32 = 20;

pub(in crate::export) struct VideoSink {
    path: PathBuf,
    settings: VideoSettings,
    ffmpeg: Ffmpeg,
    pipe: ChildStdin,
    raw: RawVideo,
    sound: Box<WavSink>,
}

impl VideoSink {
    /// Starts a video at a path in a work folder, with the best encoder that works.
    pub fn create(path: &Path, settings: VideoSettings) -> Result<Self> {
        let encoder = find_encoder(&path.with_file_name("trial"), &settings)?;
        Self::start(path, settings, encoder)
    }

    fn start(path: &Path, settings: VideoSettings, encoder: Encoder) -> Result<Self> {
        let raw = RawVideo::new(&settings, encoder);
        let arguments = format!(
            "{} -framerate {} -i pipe:0 {} -f {} {SILENT}",
            raw.arguments(),
            settings.fps,
            encoder.arguments(&settings),
            settings.format.extension()
        );
        let (ffmpeg, pipe) = start_ffmpeg(path, &arguments, &settings)?;
        let sound = Box::new(WavSink::create(&path.with_file_name(SOUND))?);
        Ok(Self { path: path.into(), settings, ffmpeg, pipe, raw, sound })
    }
}

impl Sink for VideoSink {
    fn needs(&self) -> Needs {
        Needs { pixels: Some(Pixels::Bgra), sound: true, ..Needs::default() }
    }

    fn write_picture(&mut self, _: u64, picture: &mut Picture) -> Result<()> {
        if self.settings.is_transparent && self.settings.quality == Quality::Lossless {
            make_transparent(&mut picture.bytes);
        } else if self.settings.is_transparent {
            make_transparent_smoothly(&mut picture.bytes, picture.size.x as usize);
        }
        if self.raw.write(&picture.bytes, &mut self.pipe).is_err() {
            self.ffmpeg.wait()?;
            bail!("ffmpeg stopped reading frames; check that `ffmpeg -version` works");
        }
        Ok(())
    }

    fn write_sound(&mut self, samples: &[Sample]) -> Result<()> {
        self.sound.write_sound(samples)
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        drop(self.pipe);
        self.sound.finish()?;
        self.ffmpeg.wait()?;
        let arguments = format!(
            "-i {SILENT} -i {SOUND} -c:v copy {} -f {} {JOINED}",
            self.settings.sound_arguments(),
            self.settings.format.extension()
        );
        let (mut joiner, _) = start_ffmpeg(&self.path, &arguments, &self.settings)?;
        joiner.wait()?;
        fs_err::rename(self.path.with_file_name(JOINED), &self.path)
            .map_err(|_| anyhow!("ffmpeg wrote nothing; check that `ffmpeg -version` works"))
    }
}

fn start_ffmpeg(
    video: &Path,
    arguments: &str,
    settings: &VideoSettings,
) -> Result<(Ffmpeg, ChildStdin)> {
    let folder = video.parent().context("a video is made in a folder")?;
    Ffmpeg::start(folder, arguments, settings.is_background, &settings.stop)
}

/// Makes a tiny video with each encoder until one works. ffmpeg's own list would not do, since some
/// systems ship an encoder that is only a stub.
fn find_encoder(trial: &Path, settings: &VideoSettings) -> Result<Encoder> {
    let mut reason = String::new();
    for &encoder in settings.encoders() {
        match make_trial(trial, settings, encoder) {
            Ok(()) => return Ok(encoder),
            Err(error) if error.is::<NoFfmpeg>() => return Err(error),
            Err(error) => reason = format!("{error:#}"),
        }
    }
    let names: Vec<_> = settings.encoders().iter().map(|encoder| encoder.name()).collect();
    bail!(
        "cannot make this .{}, which needs an ffmpeg with {}; install one, or choose another \
         format. {reason}",
        settings.format.extension(),
        names.join(" or ")
    )
}

fn make_trial(path: &Path, settings: &VideoSettings, encoder: Encoder) -> Result<()> {
    let size = UVec2::splat(TRIAL_SIDE);
    let settings = VideoSettings { size, fps: TRIAL_FPS.into(), ..settings.clone() };
    let mut video = Box::new(VideoSink::start(path, settings, encoder)?);
    let bytes = vec![0; 4 * size.element_product() as usize];
    video
        .write_picture(0, &mut Picture { size, format: wgpu::TextureFormat::Bgra8Unorm, bytes })?;
    video.write_sound(&[[0; 2]; (RATE / TRIAL_FPS) as usize])?;
    video.finish()
}

/// The name of the encoder with which this machine's ffmpeg makes a format of video.
pub fn working_encoder(format: Format) -> Result<&'static str> {
    let settings = VideoSettings {
        format,
        size: format.default_size(),
        fps: format.default_fps(),
        quality: Quality::default(),
        is_transparent: false,
        is_background: false,
        stop: Stop::default(),
    };
    let folder = tempfile::tempdir()?;
    Ok(find_encoder(&folder.path().join("trial"), &settings)?.name())
}

/// `preferred` if this machine can make it, or else whichever of MP4 and WebM it can.
pub fn working_video_format(preferred: Format) -> Result<Format> {
    if !preferred.is_video() {
        return Ok(preferred);
    }
    let Err(error) = working_encoder(preferred) else { return Ok(preferred) };
    let mut others = [Format::Mp4, Format::WebM].into_iter().filter(|&other| other != preferred);
    others.find(|&other| working_encoder(other).is_ok()).ok_or(error)
}
