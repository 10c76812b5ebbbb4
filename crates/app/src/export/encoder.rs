//! The video encoders that we use, as ffmpeg's arguments.

use glam::UVec2;

use super::format::Format;
use super::stop::Stop;

/// ffmpeg assumes BT.601 unless both its input and its output say otherwise.
pub(super) const BT709: &str =
    "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Quality {
    Low,
    #[default]
    Medium,
    High,
    Lossless,
}

impl Quality {
    fn choose<T>(self, [low, medium, high]: [T; 3]) -> T {
        match self {
            Self::Low => low,
            Self::Medium => medium,
            Self::High | Self::Lossless => high,
        }
    }
}

/// All that decides how a video is made.
#[derive(Clone)]
pub(super) struct VideoSettings {
    pub format: Format,
    pub size: UVec2,
    pub fps: f64,
    pub quality: Quality,
    pub is_transparent: bool,
    pub is_background: bool,
    pub stop: Stop,
}

impl VideoSettings {
    /// The encoders that could make it, with the best first.
    pub fn encoders(&self) -> &'static [Encoder] {
        match (self.format, self.quality) {
            (Format::Mov, Quality::Lossless) => &[Encoder::Png],
            (Format::Mov, _) => &[Encoder::ProRes],
            (Format::WebM, Quality::Lossless) => &[Encoder::Vp9Lossless],
            (Format::WebM, _) => &[Encoder::Vp9],
            (_, Quality::Lossless) => &[Encoder::X264Lossless],
            (_, _) => &[Encoder::X264, Encoder::OpenH264],
        }
    }

    /// The arguments for the sound and the container of the finished file.
    pub fn sound_arguments(&self) -> &'static str {
        match (self.format, self.quality) {
            (Format::Mov, _) => "-c:a pcm_s16le",
            (Format::WebM, _) => "-c:a libopus -b:a 160k",
            (_, Quality::Lossless) => "-c:a alac -movflags +faststart",
            (_, _) => "-c:a aac -b:a 192k -movflags +faststart",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Encoder {
    X264,
    /// What builds of ffmpeg without x264 have, as on Fedora.
    OpenH264,
    Vp9,
    ProRes,
    X264Lossless,
    Vp9Lossless,
    Png,
}

impl Encoder {
    /// Its name in ffmpeg.
    pub fn name(self) -> &'static str {
        match self {
            Self::X264 => "libx264",
            Self::OpenH264 => "libopenh264",
            Self::Vp9 | Self::Vp9Lossless => "libvpx-vp9",
            Self::ProRes => "prores_ks",
            Self::X264Lossless => "libx264rgb",
            Self::Png => "png",
        }
    }

    /// Whether it takes 4:2:0 YUV. The others take the pixels as they are.
    pub fn is_subsampled(self) -> bool {
        matches!(self, Self::X264 | Self::OpenH264 | Self::Vp9)
    }

    pub fn arguments(self, settings: &VideoSettings) -> String {
        let VideoSettings { quality, size, fps, is_transparent, .. } = *settings;
        let options = match self {
            // Thin lines on black gain little from a wider search for motion. A lower `subq` dims
            // them.
            Self::X264 => format!(
                "-preset veryfast -bf 0 -partitions none -me_method dia -weightp 0 -aq-mode 3 \
                 -crf {} {BT709}",
                quality.choose([25, 17, 10])
            ),
            // It has no mode of constant quality, so it gets a number of bits for each pixel.
            Self::OpenH264 => {
                let pixel_rate = f64::from(size.element_product()) * fps;
                let bit_rate = (pixel_rate * quality.choose([0.04, 0.12, 0.4])).max(500_000.0);
                format!("-b:v {bit_rate:.0} -g 120 {BT709}")
            }
            Self::Vp9 => format!(
                "-deadline realtime -cpu-used 7 -row-mt 1 -b:v 0 -crf {} {BT709}",
                quality.choose([36, 22, 8])
            ),
            Self::ProRes => format!(
                "-profile:v 4444 -vendor apl0 -alpha_bits {} -qscale:v {} \
                 -vf scale=out_color_matrix=bt709 -pix_fmt {} {BT709}",
                if is_transparent { 8 } else { 0 },
                quality.choose([11, 4, 1]),
                if is_transparent { "yuva444p10le" } else { "yuv444p10le" }
            ),
            Self::X264Lossless => "-preset veryfast -qp 0 -pix_fmt rgb24".into(),
            Self::Vp9Lossless => "-lossless 1 -cpu-used 5 -row-mt 1 -pix_fmt gbrp".into(),
            Self::Png => format!("-pix_fmt {}", if is_transparent { "rgba" } else { "rgb24" }),
        };
        format!("-c:v {} {options}", self.name())
    }
}
