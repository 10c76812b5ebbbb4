//! A monitor on a window's surface.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use glam::{UVec2, uvec2};
use wgpu::{
    CurrentSurfaceTexture as Acquired, SurfaceColorSpace, SurfaceColorSpaces, TextureFormat,
};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::{Fullscreen, Window};

use crate::beam::DisplayList;
use crate::monitor::{Encoding, Face, Gpu, Monitor};

/// The brightness that 1.0 has in scRGB, where the system gives white in nits.
const SCRGB_NITS: f32 = 80.0;

pub struct Screen {
    pub monitor: Monitor,
    pub gpu: Gpu,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface must be configured before the next frame.
    stale: bool,
    instance: wgpu::Instance,
    window: Arc<Window>,
}

impl Screen {
    pub(super) fn new(window: Window, display: OwnedDisplayHandle, vsync: bool) -> Result<Self> {
        let window = Arc::new(window);
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display)),
        );
        let surface = instance
            .create_surface(window.clone())
            .map_err(|_| crate::monitor::GpuError::NoAdapter)?;
        let gpu = Gpu::open(&instance, Some(&surface))?;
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
        let monitor = Monitor::new(&gpu.device, &gpu.queue, config.format, encoding);
        Ok(Self { monitor, gpu, surface, config, stale: true, instance, window })
    }

    /// The picture's size, which is zero while the window is minimised.
    pub fn size(&self) -> UVec2 {
        let size = self.window.inner_size();
        uvec2(size.width, size.height).min(UVec2::splat(self.gpu.size_limit()))
    }

    pub fn face(&self, list: &DisplayList) -> Face {
        Face::new(self.size(), list.field, self.monitor.rotation)
    }

    /// The display's refresh period, if it tells.
    pub(super) fn period(&self) -> Option<Duration> {
        let millihertz =
            self.window.current_monitor()?.refresh_rate_millihertz().filter(|&rate| rate > 0)?;
        Some(Duration::from_secs(1000) / millihertz)
    }

    pub(super) fn toggle_fullscreen(&self) {
        let fullscreen = self.window.fullscreen().is_none();
        self.window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        self.window.set_cursor_visible(!fullscreen);
    }

    pub(super) fn request_redraw(&self) {
        self.window.request_redraw();
    }

    /// Draws and presents one frame, unless the window cannot take it just now.
    pub fn show(&mut self, list: &DisplayList, elapsed: f64) -> Result<()> {
        let size = self.size();
        if size.min_element() == 0 {
            return Ok(());
        }
        if std::mem::take(&mut self.stale) || size != uvec2(self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size.into();
            self.surface.configure(&self.gpu.device, &self.config);
        }
        self.gpu.check()?;
        let acquired = self.surface.get_current_texture();
        self.stale =
            matches!(acquired, Acquired::Suboptimal(_) | Acquired::Outdated | Acquired::Lost);
        match acquired {
            Acquired::Success(frame) | Acquired::Suboptimal(frame) => {
                let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
                self.monitor.draw(
                    &mut encoder,
                    list,
                    elapsed,
                    &frame.texture.create_view(&Default::default()),
                );
                self.gpu.queue.submit([encoder.finish()]);
                self.gpu.queue.present(frame);
            }
            Acquired::Lost => self.surface = self.instance.create_surface(self.window.clone())?,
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
