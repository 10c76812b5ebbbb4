//! A graphics device and all that is lost with it: the swapchain, the monitor and the HUD's pass.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use glam::{UVec2, uvec2};
use halation_beam::DisplayList;
use halation_monitor::{Encoding, Gpu, GpuError, Monitor, render_texture};
use wgpu::CurrentSurfaceTexture as Acquired;
use wgpu::util::{TextureBlitter, TextureBlitterBuilder};
use winit::window::Window;

use super::color_space;
use super::hud_pass::{HudPass, HudTarget};
use crate::session::HudList;

/// The frames that may wait for the display. Metal stalls in fullscreen if it is given only one.
const FRAME_LATENCY: u32 = if cfg!(target_os = "macos") { 2 } else { 1 };

/// What one frame shows.
pub(super) struct Frame<'a> {
    pub list: &'a DisplayList,
    pub hud: &'a HudList,
    /// The seconds since the frame before.
    pub elapsed: f64,
    /// The window's size in pixels.
    pub size: UVec2,
    /// The size at which the tube is drawn, before it is scaled up to the window's.
    pub drawn_size: UVec2,
}

pub(super) struct Canvas {
    /// The image for the next frame. It must be dropped before the surface.
    next_image: Option<wgpu::SurfaceTexture>,
    /// `None` once it has been lost, because a window can have only one at a time.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface must be configured before the next frame.
    is_stale: bool,
    pub monitor: Monitor,
    encoding: Encoding,
    hud: HudPass,
    /// The tube's picture, while that is smaller than the window.
    small_picture: Option<wgpu::TextureView>,
    enlarger: TextureBlitter,
    pub gpu: Gpu,
    instance: wgpu::Instance,
    window: Arc<Window>,
}

impl Canvas {
    /// Opens the best adapter that is not among those that have `failed`.
    pub fn new(
        instance: &wgpu::Instance,
        window: &Arc<Window>,
        vsync: bool,
        failed: &[wgpu::AdapterInfo],
    ) -> Result<Self> {
        let surface = instance.create_surface(window.clone()).map_err(|_| GpuError::NoAdapter)?;
        let gpu = Gpu::open_except(instance, Some(&surface), failed)?;
        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .context("the adapter cannot draw to this window; update its driver")?;
        let display = surface.display_hdr_info(&gpu.adapter);
        (config.format, config.color_space) =
            color_space::choose(&surface.get_capabilities(&gpu.adapter), &display);
        // `AutoVsync` would prefer `FifoRelaxed`, which tears on every late frame.
        config.present_mode =
            if vsync { wgpu::PresentMode::Fifo } else { wgpu::PresentMode::AutoNoVsync };
        config.desired_maximum_frame_latency = FRAME_LATENCY;
        let encoding = color_space::encoding(config.color_space, &display);
        Ok(Self {
            next_image: None,
            surface: Some(surface),
            is_stale: true,
            monitor: Monitor::with_encoding(&gpu.device, &gpu.queue, config.format, encoding),
            encoding,
            hud: HudPass::new(&gpu, config.format),
            small_picture: None,
            enlarger: TextureBlitterBuilder::new(&gpu.device, config.format)
                .sample_type(wgpu::FilterMode::Linear)
                .build(),
            config,
            gpu,
            instance: instance.clone(),
            window: window.clone(),
        })
    }

    /// Lets go of the window, so that another surface can be made for it.
    pub fn release_surface(&mut self) {
        self.next_image = None;
        self.surface = None;
        self.is_stale = true;
    }

    /// Follows the display's white and headroom, which change with its brightness and from one
    /// display to another.
    pub fn refresh_encoding(&mut self) {
        if let (Some(surface), Encoding::Hdr { .. }) = (&self.surface, self.encoding) {
            let display = surface.display_hdr_info(&self.gpu.adapter);
            self.encoding = color_space::encoding(self.config.color_space, &display);
            self.monitor.set_encoding(self.encoding);
        }
    }

    /// Draws and presents a frame. Returns whether the window could take it.
    pub fn present(&mut self, frame: &Frame) -> Result<bool> {
        self.gpu.check()?;
        if self.is_stale || frame.size != uvec2(self.config.width, self.config.height) {
            self.configure(frame.size)?;
        }
        if self.next_image.is_none() {
            self.acquire()?;
        }
        let Some(image) = self.next_image.take() else { return Ok(false) };
        self.draw(frame, &image.texture);
        // On Wayland this holds back redraws while the window is hidden, when presenting would block.
        self.window.pre_present_notify();
        self.gpu.queue.present(image);
        self.gpu.check()?;
        // This is where vsync blocks. Waiting now lets the next frame read its input afterwards.
        if !self.is_stale {
            self.acquire()?;
        }
        Ok(true)
    }

    fn configure(&mut self, size: UVec2) -> Result<()> {
        self.next_image = None;
        let surface = match &self.surface {
            Some(surface) => surface,
            None => self.surface.insert(self.instance.create_surface(self.window.clone())?),
        };
        self.config.width = size.x;
        self.config.height = size.y;
        surface.configure(&self.gpu.device, &self.config);
        self.is_stale = false;
        // A lost device leaves the surface unconfigured, and says so only once it is polled.
        Ok(self.gpu.wait()?)
    }

    fn acquire(&mut self) -> Result<()> {
        let Some(surface) = &self.surface else { return Ok(()) };
        match surface.get_current_texture() {
            Acquired::Success(image) => self.next_image = Some(image),
            Acquired::Suboptimal(image) => {
                self.next_image = Some(image);
                self.is_stale = true;
            }
            Acquired::Outdated => self.is_stale = true,
            Acquired::Lost => self.release_surface(),
            Acquired::Timeout | Acquired::Occluded => {}
            Acquired::Validation => {
                bail!("the window's surface was refused; update the graphics driver")
            }
        }
        Ok(())
    }

    fn draw(&mut self, frame: &Frame, image: &wgpu::Texture) {
        let device = &self.gpu.device;
        let mut encoder =
            device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("frame") });
        let view = &image.create_view(&Default::default());
        self.small_picture.take_if(|small| {
            uvec2(small.texture().width(), small.texture().height()) != frame.drawn_size
        });
        if frame.drawn_size == frame.size {
            self.monitor.draw(&mut encoder, frame.list, frame.elapsed, view);
        } else {
            let small = self.small_picture.get_or_insert_with(|| {
                render_texture(device, "small picture", frame.drawn_size, self.config.format)
            });
            self.monitor.draw(&mut encoder, frame.list, frame.elapsed, small);
            self.enlarger.copy(device, &mut encoder, small, view);
        }
        let target = HudTarget { view, encoding: self.encoding, rotation: self.monitor.rotation };
        self.hud.draw(&mut encoder, frame.hud, &target);
        self.gpu.queue.submit([encoder.finish()]);
    }
}
