//! The kinds of file that can be written.

use std::path::Path;

use glam::{UVec2, uvec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Mp4,
    WebM,
    Mov,
    Gif,
    Png,
    Exr,
    Wav,
    Tape,
    Beams,
}

impl Format {
    pub const ALL: [Self; 9] = [
        Self::Mp4,
        Self::WebM,
        Self::Mov,
        Self::Gif,
        Self::Png,
        Self::Exr,
        Self::Wav,
        Self::Tape,
        Self::Beams,
    ];

    /// The format that a path's extension names, in any letter case.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Mp4 => "mp4",
            Self::WebM => "webm",
            Self::Mov => "mov",
            Self::Gif => "gif",
            Self::Png => "png",
            Self::Exr => "exr",
            Self::Wav => "wav",
            Self::Tape => "tape",
            Self::Beams => "beams",
        }
    }

    /// Whether ffmpeg makes it.
    pub fn is_video(self) -> bool {
        matches!(self, Self::Mp4 | Self::WebM | Self::Mov)
    }

    /// Whether a file holds one picture.
    pub fn is_still(self) -> bool {
        matches!(self, Self::Png | Self::Exr)
    }

    pub fn can_be_transparent(self) -> bool {
        matches!(self, Self::Png | Self::Exr | Self::WebM | Self::Mov)
    }

    pub fn default_size(self) -> UVec2 {
        if self == Self::Gif { uvec2(640, 480) } else { uvec2(1920, 1080) }
    }

    pub fn default_fps(self) -> f64 {
        if self == Self::Gif { 25.0 } else { 60.0 }
    }

    /// Viewers slow down a GIF that goes faster than 50 frames a second.
    pub fn max_fps(self) -> f64 {
        if self == Self::Gif { 50.0 } else { 240.0 }
    }
}
