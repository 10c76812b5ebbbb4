//! A window with a monitor in it, which outlives the failure of a device or an adapter.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use glam::{UVec2, uvec2};
use halation_beam::DisplayList;
use halation_monitor::{Face, Gpu, Monitor};
use winit::event_loop::OwnedDisplayHandle;
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window};

use super::canvas::{Canvas, Frame};
use super::console::report;
use crate::session::HudList;

/// With fewer pixels than this on the short side, lettering would blur.
const FEWEST_LINES: f32 = 640.0;
/// An adapter that fails this many times with no frame between is given up for the next.
const TRIES: u32 = 3;

/// What came of showing a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shown {
    Presented,
    /// The window could not take a frame just now.
    Skipped,
    /// The device failed and there is a new one, whose monitor has no overlay.
    Rebuilt,
}

pub struct WindowSurface {
    canvas: Canvas,
    /// The share of the window's width that is drawn, and then scaled up.
    scale: f32,
    vsync: bool,
    /// The failures of this adapter since its last frame.
    failures: u32,
    failed_adapters: Vec<wgpu::AdapterInfo>,
    instance: wgpu::Instance,
    window: Arc<Window>,
}

/// Fullscreen on the display of that name, or else wherever the window is.
pub(super) fn filling(mut displays: impl Iterator<Item = MonitorHandle>, name: &str) -> Fullscreen {
    let is_named =
        |display: &MonitorHandle| display.name().is_some_and(|own| own.eq_ignore_ascii_case(name));
    Fullscreen::Borderless(displays.find(is_named))
}

impl WindowSurface {
    pub(super) fn new(window: Window, display: OwnedDisplayHandle, vsync: bool) -> Result<Self> {
        let window = Arc::new(window);
        let descriptor =
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display));
        let instance = wgpu::Instance::new(descriptor);
        Ok(Self {
            canvas: Canvas::new(&instance, &window, vsync, &[])?,
            scale: 1.0,
            vsync,
            failures: 0,
            failed_adapters: Vec::new(),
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

    pub(super) fn window(&self) -> &Window {
        &self.window
    }

    /// The window's size in pixels, which may be zero while it is minimised.
    pub fn size(&self) -> UVec2 {
        let size = self.window.inner_size();
        uvec2(size.width, size.height).min(UVec2::splat(self.gpu().size_limit()))
    }

    pub(super) fn set_scale(&mut self, scale: f32) {
        self.scale = scale;
    }

    pub(super) fn drawn_size(&self) -> UVec2 {
        let size = self.size().as_vec2();
        let scale = self.scale.max(FEWEST_LINES / size.min_element()).min(1.0);
        (size * scale).ceil().as_uvec2()
    }

    pub(super) fn is_minimised(&self) -> bool {
        self.window.is_minimized() == Some(true) || self.size().min_element() == 0
    }

    pub fn face(&self, list: &DisplayList) -> Face {
        Face::new(self.drawn_size(), list.field, self.canvas.monitor.rotation)
    }

    /// The display's refresh period, if it tells.
    pub(super) fn period(&self) -> Option<Duration> {
        let millihertz = self.window.current_monitor()?.refresh_rate_millihertz()?;
        Duration::from_secs(1000).checked_div(millihertz)
    }

    pub(super) fn refresh_encoding(&mut self) {
        self.canvas.refresh_encoding();
    }

    pub(super) fn display_names(&self) -> Vec<String> {
        self.window.available_monitors().filter_map(|display| display.name()).collect()
    }

    /// Fills the display of that name, or goes back to a window.
    pub(super) fn set_fullscreen(&self, display: Option<&str>) {
        let displays = self.window.available_monitors();
        self.window.set_fullscreen(display.map(|name| filling(displays, name)));
    }

    /// Draws and presents one frame, `elapsed` seconds after the last.
    pub fn show(&mut self, list: &DisplayList, hud: &HudList, elapsed: f64) -> Result<Shown> {
        let frame = Frame { list, hud, elapsed, size: self.size(), drawn_size: self.drawn_size() };
        if frame.size.min_element() == 0 {
            return Ok(Shown::Skipped);
        }
        match self.canvas.present(&frame) {
            Ok(true) => {
                self.failures = 0;
                Ok(Shown::Presented)
            }
            Ok(false) => Ok(Shown::Skipped),
            Err(error) => self.rebuild(&error).map(|()| Shown::Rebuilt),
        }
    }

    fn rebuild(&mut self, cause: &anyhow::Error) -> Result<()> {
        self.failures += 1;
        if self.failures == TRIES {
            self.failures = 0;
            self.failed_adapters.push(self.gpu().adapter.get_info());
        }
        self.canvas.release_surface();
        let fresh = Canvas::new(&self.instance, &self.window, self.vsync, &self.failed_adapters)
            .map_err(|error| anyhow!("{cause:#}, and no other adapter works: {error:#}"))?;
        report(format_args!("{cause:#}; starting it again on {}", fresh.gpu.name()));
        let old = std::mem::replace(&mut self.canvas, fresh).monitor;
        self.canvas.monitor.preset = old.preset;
        self.canvas.monitor.rotation = old.rotation;
        Ok(())
    }
}
