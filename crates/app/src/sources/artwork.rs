//! Overlays as they are drawn, in SVG or PNG, and their pixels at any size.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use glam::{Vec2, vec2};
use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};
use resvg::usvg;

use super::svg::{self, MAX_MEGABYTES};
use crate::files::{read_bytes, read_text};
use halation_monitor::preset::suggest;
use halation_monitor::{Face, Overlay};

const BUILT_IN: [(&str, &str); 3] = [
    ("bands", include_str!("../../assets/overlays/bands.svg")),
    ("graticule", include_str!("../../assets/overlays/graticule.svg")),
    ("rings", include_str!("../../assets/overlays/rings.svg")),
];
const MAX_SIDE: u32 = 8192;

pub enum Artwork {
    Svg(Box<usvg::Tree>),
    Png(Pixmap),
}

impl Artwork {
    /// Whether an overlay of this name is a file, and not built in.
    pub fn is_file(name: &str) -> bool {
        Path::new(name).extension().is_some()
    }

    /// A built-in overlay, or a file.
    pub fn open(name: &str) -> Result<Self> {
        if let Some((_, text)) = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
        {
            return Self::svg(text);
        }
        let path = Path::new(name);
        let read = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Self::svg(&read_text(path, MAX_MEGABYTES)?),
            Some("png") => Self::png(&read_bytes(path, MAX_MEGABYTES)?),
            _ => {
                let hint = suggest(name, BUILT_IN.map(|(name, _)| name));
                let hint = hint
                    .unwrap_or("use none, bands, graticule, rings, or an .svg or .png file".into());
                bail!("no overlay is called `{name}`; {hint}")
            }
        };
        read.with_context(|| format!("cannot use the overlay {name}"))
    }

    fn svg(text: &str) -> Result<Self> {
        Ok(Self::Svg(Box::new(svg::parse(text)?.0)))
    }

    fn png(bytes: &[u8]) -> Result<Self> {
        let (width, height) =
            png::Decoder::new(std::io::Cursor::new(bytes)).read_header_info()?.size();
        ensure!(
            width.max(height) <= MAX_SIDE,
            "it is over {MAX_SIDE} pixels a side; scale it down"
        );
        Ok(Self::Png(Pixmap::decode_png(bytes)?))
    }

    /// The artwork stretched over a face, and turned with it.
    pub fn print(&self, face: &Face) -> Overlay {
        let size = face.size();
        let upright = face.rotation.turn(size.as_vec2()).abs();
        let fit = |own: Vec2| {
            Transform::from_translate(-own.x / 2.0, -own.y / 2.0)
                .post_scale(upright.x / own.x, upright.y / own.y)
                .post_rotate(face.rotation.degrees().into())
                .post_translate(size.x as f32 / 2.0, size.y as f32 / 2.0)
        };
        let mut sheet = Pixmap::new(size.x, size.y).expect("a face has pixels");
        match self {
            Self::Svg(tree) => {
                resvg::render(
                    tree,
                    fit(vec2(tree.size().width(), tree.size().height())),
                    &mut sheet.as_mut(),
                );
            }
            Self::Png(image) => {
                // Filtering reads only neighbours, so fine lines would vanish in one big step.
                let mut image = image.clone();
                while size_of_image(&image).cmpge(2.0 * upright).any() {
                    let own = size_of_image(&image);
                    let next = Vec2::select(own.cmpge(2.0 * upright), own / 2.0, own).as_uvec2();
                    let mut half = Pixmap::new(next.x, next.y).expect("it is large");
                    let scale = size_of_image(&half) / size_of_image(&image);
                    paint(&mut half, &image, Transform::from_scale(scale.x, scale.y));
                    image = half;
                }
                paint(&mut sheet, &image, fit(size_of_image(&image)));
            }
        }
        Overlay { size, pixels: bytemuck::cast_slice(sheet.data()).to_vec() }
    }
}

fn size_of_image(image: &Pixmap) -> Vec2 {
    vec2(image.width() as f32, image.height() as f32)
}

fn paint(sheet: &mut Pixmap, image: &Pixmap, transform: Transform) {
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..Default::default() };
    sheet.draw_pixmap(0, 0, image.as_ref(), &paint, transform, None);
}
