//! The monitor: a display list in, a picture of the tube out. See `docs/monitor.md`.

mod beam;
mod composite;
mod deflection;
mod face;
mod glow;
mod gpu;
mod offscreen;
mod passes;
mod phosphor;
#[doc(hidden)]
pub mod preset;
mod readback;
mod stopwatch;
mod tiles;
mod trace;
mod tube;

use glam::{UVec2, Vec4};
use wgpu::{CommandEncoder, TextureFormat, TextureView};

pub use composite::Encoding;
pub use face::{Face, Rotation};
pub use gpu::{Gpu, GpuError};
pub use offscreen::Offscreen;
pub use passes::WANTED_FEATURES;
pub use passes::surface;
#[doc(inline)]
pub use preset::{Preset, PresetError};
pub use readback::{Picture, Readback};
#[doc(hidden)]
pub use stopwatch::Stopwatch;

use composite::Composite;
use deflection::{Deflection, Exposure};
use glow::{Glow, Pyramid};
use halation_beam::DisplayList;
use passes::{Passes, size_of_view};
use phosphor::{Channels, Coating, Phosphor};
use tube::Tube;

/// Tiles along the face. More would skip more darkness, but each run of them has its own cost.
const TILES: u32 = 90;

/// How far joining strokes may move the spot and its bloom, in sigmas. The first keeps the picture
/// within 1% of its peak.
const SPOT_TOLERANCE: f32 = 0.012;
const BLOOM_TOLERANCE: f32 = 0.1;

/// Called before each pass, and after the last.
type Mark<'a> = &'a mut dyn FnMut(&mut CommandEncoder);

/// A sheet of film or a graticule in front of the tube.
#[derive(Clone, Debug)]
pub struct Overlay {
    /// It is stretched over the face, and is sharpest at [`Face::size`].
    pub size: UVec2,
    /// sRGB with premultiplied alpha, row by row from the top.
    pub pixels: Vec<[u8; 4]>,
}

/// An XY tube on the GPU.
pub struct Monitor {
    pub preset: Preset,
    pub rotation: Rotation,
    passes: Passes,
    phosphor: Phosphor,
    glow: Glow,
    composite: Composite,
    format: TextureFormat,
    encoding: Encoding,
    overlay: Option<TextureView>,
    screen: Option<Screen>,
    /// Seconds shown so far, which drive hum, jitter and the strobe.
    clock: f64,
}

/// All that depends on the face.
struct Screen {
    face: Face,
    /// The channels mean something else on a three-gun tube.
    three_guns: bool,
    sharp: Coating,
    soft: Coating,
    pyramid: Pyramid,
    inputs: Option<wgpu::BindGroup>,
}

impl Monitor {
    /// A monitor with the default preset, for targets of one format.
    ///
    /// A float format gets tone mapped linear light, and any other sRGB. Ask the adapter for the
    /// [`WANTED_FEATURES`] that it has when you make the device.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: TextureFormat) -> Self {
        use TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        let encoding = match format {
            Rgba16Float | Rgba32Float | Rg11b10Ufloat => {
                Encoding::Hdr { white: 1.0, headroom: 1.0 }
            }
            _ => Encoding::Srgb,
        };
        Self::with_encoding(device, queue, format, encoding)
    }

    /// The same, for an HDR display or for light with no tone mapping.
    pub fn with_encoding(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: TextureFormat,
        encoding: Encoding,
    ) -> Self {
        let passes = Passes::new(device, queue);
        Self {
            preset: Preset::default(),
            rotation: Rotation::None,
            phosphor: Phosphor::new(&passes),
            glow: Glow::new(&passes),
            composite: Composite::new(&passes, format, encoding),
            passes,
            format,
            encoding,
            overlay: None,
            screen: None,
            clock: 0.0,
        }
    }

    /// Puts a sheet in front of the tube. A preset only names its overlay; this shows one.
    pub fn set_overlay(&mut self, overlay: Option<&Overlay>) {
        let Passes { device, queue, .. } = &self.passes;
        self.overlay = overlay.map(|Overlay { size, pixels }| {
            let view = surface(device, *size, TextureFormat::Rgba8Unorm);
            let layout = wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(4 * size.x),
                ..Default::default()
            };
            let texture = view.texture();
            queue.write_texture(
                texture.as_image_copy(),
                pixels.as_flattened(),
                layout,
                texture.size(),
            );
            view
        });
        if let Some(screen) = &mut self.screen {
            screen.inputs = None;
        }
    }

    /// Records one frame into `target`: `list`, shown for the `elapsed` seconds since the last.
    ///
    /// Submit the encoder before the next call, which reuses the same buffers.
    pub fn draw(
        &mut self,
        encoder: &mut CommandEncoder,
        list: &DisplayList,
        elapsed: f64,
        target: &TextureView,
    ) {
        self.draw_marked(encoder, list, elapsed, target, &mut |_| ());
    }

    fn draw_marked(
        &mut self,
        encoder: &mut CommandEncoder,
        list: &DisplayList,
        elapsed: f64,
        target: &TextureView,
        mark: Mark,
    ) {
        self.expose(encoder, list, elapsed, size_of_view(target), mark);
        let Some(screen) = &mut self.screen else { return };
        let overlay = self.overlay.as_ref();
        let inputs = screen.inputs.get_or_insert_with(|| {
            let light = [&screen.sharp.view, &screen.pyramid.color];
            self.passes.bind(&light.into_iter().chain(overlay).collect::<Vec<_>>())
        });
        mark(encoder);
        screen.pyramid.spread(encoder);
        mark(encoder);
        self.composite.draw(
            encoder,
            target,
            &screen.face,
            &screen.sharp,
            inputs,
            overlay.is_some(),
        );
        mark(encoder);
    }

    /// The last frame again, in 8-bit sRGB, if there has been one.
    pub fn snapshot(&mut self, gpu: &Gpu) -> Option<Readback> {
        let Screen { face, sharp, inputs: Some(inputs), .. } = self.screen.as_ref()? else {
            return None;
        };
        let is_plain = self.encoding == Encoding::Srgb
            && self.format.block_copy_size(None) == Some(4)
            && self.format != TextureFormat::Rgb10a2Unorm;
        let format = if is_plain { self.format } else { TextureFormat::Rgba8Unorm };
        let mut plain = (!is_plain).then(|| Composite::new(&self.passes, format, Encoding::Srgb));
        let (target, mut encoder) = (
            surface(&gpu.device, face.picture, format),
            gpu.device.create_command_encoder(&Default::default()),
        );
        plain.as_mut().unwrap_or(&mut self.composite).draw(
            &mut encoder,
            &target,
            face,
            sharp,
            inputs,
            self.overlay.is_some(),
        );
        Some(Readback::start(gpu, encoder, target.texture(), &Default::default()))
    }

    /// Like [`draw`](Self::draw), but only the phosphor sees it.
    fn expose(
        &mut self,
        encoder: &mut CommandEncoder,
        list: &DisplayList,
        elapsed: f64,
        picture: UVec2,
        mark: Mark,
    ) {
        let elapsed = if elapsed > 0.0 { elapsed.min(1e9) } else { 0.0 };
        let exposure = Exposure { start: self.clock, length: elapsed };
        self.clock += elapsed;

        let face = Face::new(picture, list.field, self.rotation);
        let kept = self.screen.take().filter(|screen| screen.face.looks_like(&face));
        let mut screen = kept.unwrap_or_else(|| self.new_screen(face));
        let mut channels = Channels::new(&self.preset, elapsed as f32);
        if std::mem::replace(&mut screen.three_guns, self.preset.three_guns)
            != self.preset.three_guns
        {
            channels.kept = Vec4::ZERO;
        }
        let tube = self.tube(&face, &channels);
        self.passes.queue.write_buffer(&self.passes.tube, 0, bytemuck::bytes_of(&tube));

        let Screen { sharp, soft, .. } = &mut screen;
        sharp.trace.begin(face.size(), face.pixels_per_unit, SPOT_TOLERANCE);
        soft.trace.begin(glow::grid(&face), glow::CELL.recip(), BLOOM_TOLERANCE);
        Deflection::new(&self.preset, &face, exposure, [&mut sharp.trace, &mut soft.trace])
            .run(list);
        for coating in [sharp, soft] {
            mark(encoder);
            self.phosphor.expose(&self.passes, encoder, coating, &channels);
        }
        self.screen = Some(screen);
    }

    fn new_screen(&self, face: Face) -> Screen {
        let soft = Coating::new(&self.passes, glow::grid(&face), 1);
        Screen {
            face,
            three_guns: self.preset.three_guns,
            sharp: Coating::new(&self.passes, face.size(), TILES),
            pyramid: self.glow.pyramid(&self.passes, &soft.view),
            soft,
            inputs: None,
        }
    }

    fn tube(&self, face: &Face, channels: &Channels) -> Tube {
        let preset = &self.preset;
        let glow_size = glow::grid(face).as_vec2() * glow::CELL;
        let face_units = face.size().as_vec2() / face.pixels_per_unit;
        let room = if self.encoding == Encoding::Light { 0.0 } else { 0.01 };
        let (white, headroom) = self.encoding.range();
        Tube {
            deposit: channels.deposit,
            emit: channels.emit,
            glow_shares: glow::shares(preset),
            face_pixels: face.size().as_vec2(),
            face_units,
            face_in_glow: face_units / glow_size,
            ring: preset.units(1.75 * preset.glass) / glow_size,
            core: 1.0 - (preset.bloom + preset.glow + preset.halation + preset.glare) / 100.0,
            halation: preset.halation / 100.0,
            glare: preset.glare / 100.0,
            corner_radius: preset.units(preset.corner_radius).min(face.half.min_element()),
            room_light: preset.room_light * room,
            overlay_light: preset.overlay_light * room,
            white,
            headroom,
        }
    }
}
