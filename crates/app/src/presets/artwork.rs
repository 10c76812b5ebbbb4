//! Overlays as they are drawn, in SVG or PNG, and their pixels at any size.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use glam::{Vec2, vec2};
use halation_beam::FIELD;
use halation_monitor::preset::suggest;
use halation_monitor::{Face, Overlay};
use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};
use resvg::usvg;

use crate::files::read_bytes;
use crate::sources::svg::{Document, MAX_MEGABYTES};

/// Each is an SVG with no size of its own, so that it can be laid out for any face.
const BUILT_IN: [(&str, &str); 3] = [
    ("bands", include_str!("../../assets/overlays/bands.svg")),
    ("graticule", include_str!("../../assets/overlays/graticule.svg")),
    ("rings", include_str!("../../assets/overlays/rings.svg")),
];
/// The longest side of a PNG, in pixels.
const MAX_SIDE: u32 = 8192;

/// The drawing of an overlay, which can be rendered for a tube of any size.
///
/// A [`Preset`](halation_monitor::Preset) only names its overlay. To show it, open that name,
/// render it for the monitor's [`Face`], and give the result to
/// [`Monitor::set_overlay`](halation_monitor::Monitor::set_overlay). Render it again when the face
/// changes.
pub struct Artwork(Image);

enum Image {
    BuiltIn(&'static str),
    Svg(Box<Document>),
    Png(Pixmap),
}

/// Why an overlay could not be opened.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
pub struct ArtworkError(anyhow::Error);

impl Artwork {
    /// Opens `bands`, `graticule` or `rings`, or the path of an SVG or PNG file.
    ///
    /// # Errors
    ///
    /// Fails if the name is none of these, or the file is unreadable, invalid or too large.
    pub fn open(name: &str) -> Result<Self, ArtworkError> {
        Image::open(name).map(Self).map_err(ArtworkError)
    }

    /// One line that names the parts of an SVG file which are left out, such as images.
    pub fn omissions(&self) -> Option<String> {
        match &self.0 {
            Image::Svg(document) => document.omissions.summary(),
            Image::BuiltIn(_) | Image::Png(_) => None,
        }
    }

    /// Whether an overlay of this name is a file, and not built in.
    pub(crate) fn is_file(name: &str) -> bool {
        Path::new(name).extension().is_some()
    }

    /// The pixels for a face, turned with it. A file is stretched over the face, but a built-in
    /// overlay keeps its circles round and its squares square.
    pub fn render(&self, face: &Face) -> Overlay {
        let size = face.size();
        let upright = face.rotation.turn(size.as_vec2()).abs();
        let cover_face = |own: Vec2| {
            Transform::from_translate(-own.x / 2.0, -own.y / 2.0)
                .post_scale(upright.x / own.x, upright.y / own.y)
                .post_rotate(face.rotation.degrees().into())
                .post_translate(size.x as f32 / 2.0, size.y as f32 / 2.0)
        };
        let mut sheet = Pixmap::new(size.x, size.y).expect("a face has pixels");
        let mut draw_svg = |tree: &usvg::Tree| {
            let own = vec2(tree.size().width(), tree.size().height());
            resvg::render(tree, cover_face(own), &mut sheet.as_mut());
        };
        match &self.0 {
            Image::BuiltIn(text) => draw_svg(&lay_out(text, upright)),
            Image::Svg(document) => draw_svg(&document.tree),
            Image::Png(image) => {
                let image = shrunk_towards(image.clone(), upright);
                paint(&mut sheet, &image, cover_face(size_of_image(&image)));
            }
        }
        Overlay { size, pixels: bytemuck::cast_slice(sheet.data()).to_vec() }
    }
}

impl Image {
    fn open(name: &str) -> Result<Self> {
        if let Some((_, text)) = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
        {
            return Ok(Self::BuiltIn(text));
        }
        let path = Path::new(name);
        let read = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg" | "svgz") => Document::open(path).map(Box::new).map(Self::Svg),
            Some("png") => Self::png(&read_bytes(path, MAX_MEGABYTES)?).context(name.to_owned()),
            _ => {
                let hint = suggest(name, BUILT_IN.map(|(name, _)| name))
                    .unwrap_or("use none, bands, graticule, rings, or an .svg or .png file".into());
                bail!("no overlay is called `{name}`; {hint}")
            }
        };
        read.context("cannot use the overlay")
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
}

/// Puts a built-in overlay on a page of that shape, whose short side is the standard field's.
fn lay_out(text: &str, shape: Vec2) -> usvg::Tree {
    let Vec2 { x: width, y: height } = shape * FIELD.y / shape.min_element();
    let page = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}'>{text}</svg>"
    );
    Document::parse(&page).expect("the built-in overlays are valid").tree
}

/// Halves an image until it is under twice a size. Filtering reads only neighbouring pixels, so
/// fine lines would vanish in one big step.
fn shrunk_towards(mut image: Pixmap, wanted: Vec2) -> Pixmap {
    loop {
        let size = size_of_image(&image);
        let is_too_large = size.cmpge(2.0 * wanted);
        if !is_too_large.any() {
            return image;
        }
        let next = Vec2::select(is_too_large, size / 2.0, size).as_uvec2();
        let mut half = Pixmap::new(next.x, next.y).expect("it is no smaller than what is wanted");
        let scale = next.as_vec2() / size;
        paint(&mut half, &image, Transform::from_scale(scale.x, scale.y));
        image = half;
    }
}

fn size_of_image(image: &Pixmap) -> Vec2 {
    vec2(image.width() as f32, image.height() as f32)
}

fn paint(sheet: &mut Pixmap, image: &Pixmap, transform: Transform) {
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..Default::default() };
    sheet.draw_pixmap(0, 0, image.as_ref(), &paint, transform, None);
}
