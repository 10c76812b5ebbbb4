//! The window and its event loop.

use std::time::Instant;

use anyhow::{Result, anyhow};
use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use super::WindowSurface;
use super::screen::filling;
use halation_monitor::Rotation;

pub struct WindowOptions {
    pub fullscreen: bool,
    /// The name of the monitor to fill. With one that is not there, any will do.
    pub monitor: String,
    /// In pixels, when it is not fullscreen.
    pub size: Option<UVec2>,
    pub vsync: bool,
    pub rotation: Rotation,
}

/// When a tenant wants its next frame.
pub enum Next {
    At(Instant),
    Quit,
}

/// What runs in the window.
pub trait WindowApp {
    fn frame(&mut self, screen: &mut WindowSurface) -> Result<Next>;

    fn event(&mut self, _event: &WindowEvent, _screen: &mut WindowSurface) {}
}

/// Connects to the display, which a program can do once.
pub fn connect() -> Result<EventLoop<()>> {
    EventLoop::new().map_err(|error| match error {
        winit::error::EventLoopError::Os(_) => {
            anyhow!("cannot open a display; run this on a desktop, or use `halation render` to make a file")
        }
        other => anyhow!("cannot open a window: {other}"),
    })
}

/// Runs a tenant until it quits or its window is closed.
pub fn run(
    event_loop: EventLoop<()>,
    options: WindowOptions,
    tenant: &mut dyn WindowApp,
) -> Result<()> {
    let mut app = App { options, tenant, screen: None, outcome: Ok(()) };
    event_loop.run_app(&mut app)?;
    app.outcome
}

struct App<'a> {
    options: WindowOptions,
    tenant: &'a mut dyn WindowApp,
    screen: Option<WindowSurface>,
    outcome: Result<()>,
}

impl App<'_> {
    fn open(&self, event_loop: &ActiveEventLoop) -> Result<WindowSurface> {
        let options = &self.options;
        let size = options.size.map(|size| Size::from(PhysicalSize::new(size.x, size.y)));
        let attributes = Window::default_attributes()
            .with_title("Halation")
            .with_inner_size(size.unwrap_or(LogicalSize::new(1024, 768).into()))
            .with_fullscreen(
                options
                    .fullscreen
                    .then(|| filling(event_loop.available_monitors(), &options.monitor)),
            );
        // The desktop entry of this name gives the window its icon, on X11 and Wayland alike.
        #[cfg(target_os = "linux")]
        let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(
            attributes, "halation", "halation",
        );
        let window = event_loop.create_window(attributes)?;
        window.set_cursor_visible(!options.fullscreen);
        let mut screen =
            WindowSurface::new(window, event_loop.owned_display_handle(), options.vsync)?;
        screen.monitor().rotation = options.rotation;
        screen.request_redraw();
        Ok(screen)
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) {
        self.outcome = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            match self.open(event_loop) {
                Ok(screen) => self.screen = Some(screen),
                Err(error) => self.fail(event_loop, error),
            }
        }
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(screen)) = (cause, &self.screen) {
            event_loop.set_control_flow(ControlFlow::Wait);
            screen.request_redraw();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = self.screen.as_mut().filter(|_| !event_loop.exiting()) else { return };
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::RedrawRequested => match self.tenant.frame(screen) {
                Ok(Next::At(time)) => event_loop.set_control_flow(ControlFlow::WaitUntil(time)),
                Ok(Next::Quit) => event_loop.exit(),
                Err(error) => self.fail(event_loop, error),
            },
            event => self.tenant.event(&event, screen),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the display's connection is still open.
        self.screen = None;
    }
}
