//! A monitor on a window's surface.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use glam::{UVec2, uvec2};
use wgpu::util::{TextureBlitter, TextureBlitterBuilder};
use wgpu::{
    CurrentSurfaceTexture as Acquired, SurfaceColorSpace, SurfaceColorSpaces, TextureFormat,
};
use winit::event_loop::OwnedDisplayHandle;
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window};

use halation_beam::DisplayList;
use halation_monitor::{Encoding, Face, Gpu, GpuError, Monitor, Readback, render_texture};

/// The brightness that 1.0 has in scRGB, where the system gives white in nits.
const SCRGB_NITS: f32 = 80.0;
/// Below this many pixels on the short side, lettering would blur.
const FEWEST_LINES: f32 = 640.0;
/// A device that fails this many times with no frame between is not rebuilt again.
const TRIES: u32 = 3;

pub struct WindowSurface {
    /// The share of the window's width that is drawn, and then scaled up.
    pub(super) scale: f32,
    canvas: Canvas,
    failures: u32,
    vsync: bool,
    instance: wgpu::Instance,
    window: Arc<Window>,
}

/// All that is lost with the device.
struct Canvas {
    monitor: Monitor,
    /// `None` once it has been lost, because a window can have only one at a time.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface must be configured before the next frame.
    stale: bool,
    /// The smaller picture, while there is one, and what scales it up.
    small: Option<wgpu::TextureView>,
    enlarger: TextureBlitter,
    gpu: Gpu,
}

impl Canvas {
    fn new(instance: &wgpu::Instance, window: &Arc<Window>, vsync: bool) -> Result<Self> {
        let surface = instance.create_surface(window.clone()).map_err(|_| GpuError::NoAdapter)?;
        let gpu = Gpu::open(instance, Some(&surface))?;
        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .context("the adapter cannot draw to this window; update its driver")?;
        let offered = surface.get_capabilities(&gpu.adapter);
        let encoding;
        (config.format, config.color_space, encoding) =
            choose(&offered, &surface.display_hdr_info(&gpu.adapter));
        config.present_mode =
            if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        config.desired_maximum_frame_latency = 1;
        let monitor = Monitor::with_encoding(&gpu.device, &gpu.queue, config.format, encoding);
        let enlarger = TextureBlitterBuilder::new(&gpu.device, config.format)
            .sample_type(wgpu::FilterMode::Linear)
            .build();
        Ok(Self {
            monitor,
            surface: Some(surface),
            config,
            stale: true,
            small: None,
            enlarger,
            gpu,
        })
    }

    fn draw(&mut self, list: &DisplayList, elapsed: f64, size: UVec2, frame: &wgpu::Texture) {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let target = frame.create_view(&Default::default());
        let size_of = |texture: &wgpu::Texture| uvec2(texture.width(), texture.height());
        self.small.take_if(|small| size_of(small.texture()) != size);
        if size == size_of(frame) {
            self.monitor.draw(&mut encoder, list, elapsed, &target);
        } else {
            let small = self.small.get_or_insert_with(|| {
                render_texture(&self.gpu.device, "small picture", size, self.config.format)
            });
            self.monitor.draw(&mut encoder, list, elapsed, small);
            self.enlarger.copy(&self.gpu.device, &mut encoder, small, &target);
        }
        self.gpu.queue.submit([encoder.finish()]);
    }
}

/// Fullscreen on the monitor of that name, or else wherever the window is.
pub(super) fn filling(mut monitors: impl Iterator<Item = MonitorHandle>, name: &str) -> Fullscreen {
    Fullscreen::Borderless(
        monitors.find(|monitor| monitor.name().is_some_and(|own| own.eq_ignore_ascii_case(name))),
    )
}

impl WindowSurface {
    pub(super) fn new(window: Window, display: OwnedDisplayHandle, vsync: bool) -> Result<Self> {
        let window = Arc::new(window);
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display)),
        );
        Ok(Self {
            scale: 1.0,
            canvas: Canvas::new(&instance, &window, vsync)?,
            failures: 0,
            vsync,
            instance,
            window,
        })
    }

    pub fn monitor(&mut self) -> &mut Monitor {
        &mut self.canvas.monitor
    }

    pub fn gpu(&self) -> &Gpu {
        &self.canvas.gpu
    }

    /// The window's size, which may be zero while it is minimised.
    pub fn size(&self) -> UVec2 {
        let size = self.window.inner_size();
        uvec2(size.width, size.height).min(UVec2::splat(self.gpu().size_limit()))
    }

    pub(super) fn drawn_size(&self) -> UVec2 {
        let size = self.size().as_vec2();
        (size * self.scale.max(FEWEST_LINES / size.min_element()).min(1.0)).ceil().as_uvec2()
    }

    pub(super) fn is_minimised(&self) -> bool {
        self.window.is_minimized() == Some(true) || self.size().min_element() == 0
    }

    pub fn face(&self, list: &DisplayList) -> Face {
        Face::new(self.drawn_size(), list.field, self.canvas.monitor.rotation)
    }

    /// The display's refresh period, if it tells.
    pub(super) fn period(&self) -> Option<Duration> {
        let millihertz =
            self.window.current_monitor()?.refresh_rate_millihertz().filter(|&rate| rate > 0)?;
        Some(Duration::from_secs(1000) / millihertz)
    }

    pub(super) fn monitor_names(&self) -> Vec<String> {
        self.window.available_monitors().filter_map(|monitor| monitor.name()).collect()
    }

    pub(super) fn set_fullscreen(&self, fullscreen: bool, monitor: &str) {
        self.window
            .set_fullscreen(fullscreen.then(|| filling(self.window.available_monitors(), monitor)));
        self.window.set_cursor_visible(!fullscreen);
    }

    pub(super) fn request_redraw(&self) {
        self.window.request_redraw();
    }

    /// The last frame again, in sRGB.
    pub(super) fn snapshot(&mut self) -> Option<Readback> {
        self.canvas.monitor.snapshot()
    }

    /// Draws and presents one frame, unless the window cannot take it just now.
    ///
    /// If the device has failed this builds another, with no overlay, and returns false.
    pub fn show(&mut self, list: &DisplayList, elapsed: f64) -> Result<bool> {
        let Err(error) = self.present(list, elapsed) else { return Ok(true) };
        self.failures += 1;
        if self.failures == TRIES {
            return Err(error);
        }
        super::report(format_args!("{error:#}; starting it again"));
        self.canvas.surface = None;
        let fresh = Canvas::new(&self.instance, &self.window, self.vsync)?;
        let old = std::mem::replace(&mut self.canvas, fresh).monitor;
        (self.canvas.monitor.preset, self.canvas.monitor.rotation) = (old.preset, old.rotation);
        Ok(false)
    }

    fn present(&mut self, list: &DisplayList, elapsed: f64) -> Result<()> {
        let (size, drawn, canvas) = (self.size(), self.drawn_size(), &mut self.canvas);
        if size.min_element() == 0 {
            return Ok(());
        }
        canvas.gpu.check()?;
        let surface = match &canvas.surface {
            Some(surface) => surface,
            None => canvas.surface.insert(self.instance.create_surface(self.window.clone())?),
        };
        if std::mem::take(&mut canvas.stale)
            || size != uvec2(canvas.config.width, canvas.config.height)
        {
            (canvas.config.width, canvas.config.height) = size.into();
            surface.configure(&canvas.gpu.device, &canvas.config);
            canvas.gpu.check()?;
        }
        let acquired = surface.get_current_texture();
        canvas.stale =
            matches!(acquired, Acquired::Suboptimal(_) | Acquired::Outdated | Acquired::Lost);
        match acquired {
            Acquired::Success(frame) | Acquired::Suboptimal(frame) => {
                canvas.draw(list, elapsed, drawn, &frame.texture);
                canvas.gpu.queue.present(frame);
                canvas.gpu.check()?;
                self.failures = 0;
            }
            Acquired::Lost => canvas.surface = None,
            Acquired::Timeout | Acquired::Occluded | Acquired::Outdated => {}
            Acquired::Validation => {
                bail!("the window's surface was refused; update the graphics driver")
            }
        }
        Ok(())
    }
}

/// HDR where the display has headroom; otherwise plain 8-bit, which the shader encodes itself.
fn choose(
    offered: &wgpu::SurfaceCapabilities,
    display: &wgpu::DisplayHdrInfo,
) -> (TextureFormat, SurfaceColorSpace, Encoding) {
    let float = TextureFormat::Rgba16Float;
    let headroom = display.tone_map_headroom().unwrap_or(1.0);
    let sdr = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
    let plain = offered.formats.iter().find(|format| sdr.contains(format));
    let format = *plain.unwrap_or(&offered.formats[0]);
    let has_hdr = offered.color_spaces(float).contains(SurfaceColorSpaces::EXTENDED_SRGB_LINEAR);
    if has_hdr && (headroom > 1.0 || format == float) {
        let nits = display.luminance.and_then(|luminance| luminance.sdr_white_nits);
        let white = nits.map_or(1.0, |nits| nits / SCRGB_NITS);
        return (float, SurfaceColorSpace::ExtendedSrgbLinear, Encoding::Hdr { white, headroom });
    }
    (format, SurfaceColorSpace::Auto, Encoding::Srgb)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hdr_needs_both_a_float_surface_and_a_display_with_headroom() {
        let formats = vec![TextureFormat::Bgra8UnormSrgb, TextureFormat::Bgra8Unorm];
        let plain = wgpu::SurfaceCapabilities { formats, ..Default::default() };
        let mut float =
            wgpu::SurfaceCapabilities { formats: plain.formats.clone(), ..Default::default() };
        float.format_capabilities.push(wgpu::SurfaceFormatCapabilities {
            format: TextureFormat::Rgba16Float,
            color_spaces: SurfaceColorSpaces::EXTENDED_SRGB_LINEAR,
        });
        let luminance = wgpu::DisplayLuminance {
            max_nits: Some(1000.0),
            sdr_white_nits: Some(200.0),
            ..Default::default()
        };
        let bright = wgpu::DisplayHdrInfo { luminance: Some(luminance), ..Default::default() };

        let sdr = (TextureFormat::Bgra8Unorm, SurfaceColorSpace::Auto, Encoding::Srgb);
        assert_eq!(choose(&plain, &bright), sdr);
        assert_eq!(choose(&float, &Default::default()), sdr);
        assert_eq!(choose(&float, &bright).2, Encoding::Hdr { white: 2.5, headroom: 5.0 });
    }
}
