//! The window and its event loop.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use glam::{UVec2, Vec2, vec2};
use halation_monitor::Rotation;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use super::surface::{WindowSurface, filling};

/// The window's size in logical pixels, and the most of a display that it may take.
const DEFAULT_SIZE: Vec2 = vec2(1280.0, 720.0);
const LARGEST_SHARE: f32 = 0.85;
/// Wayland never says that a window is hidden, but it stops the redraws. This much of a wait for
/// one is taken to mean that.
const REDRAW_PATIENCE: Duration = Duration::from_millis(400);

pub struct WindowOptions {
    pub title: String,
    /// The name of the display to fill, or `None` for a window. With an unknown name, any will do.
    pub fullscreen: Option<String>,
    /// In pixels, when it is not fullscreen.
    pub size: Option<UVec2>,
    pub vsync: bool,
    pub rotation: Rotation,
}

/// When an app wants its next frame.
pub enum Next {
    At(Instant),
    Quit,
}

/// Whether a frame may be presented.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Visibility {
    Visible,
    /// Presenting might block until the window is shown again.
    Hidden,
}

/// What runs in the window.
pub trait WindowApp {
    fn frame(&mut self, surface: &mut WindowSurface, visibility: Visibility) -> Result<Next>;

    fn event(&mut self, _event: &WindowEvent, _surface: &mut WindowSurface) {}

    /// Ends the app's work, once the window has closed. It may be called more than once.
    fn finish(&mut self) {}
}

/// Connects to the display, which a program can do once.
pub fn connect() -> Result<EventLoop<()>> {
    EventLoop::new().map_err(|error| match error {
        winit::error::EventLoopError::Os(_) => anyhow!(
            "cannot open a display; run this on a desktop, or use `halation render` to make a file"
        ),
        other => anyhow!("cannot open a window: {other}"),
    })
}

/// Runs an app until it quits or its window is closed.
pub fn run(
    event_loop: EventLoop<()>,
    options: WindowOptions,
    app: &mut dyn WindowApp,
) -> Result<()> {
    let mut handler =
        Handler { options, app, surface: None, redraw: Redraw::Done, outcome: Ok(()) };
    event_loop.run_app(&mut handler)?;
    handler.outcome
}

#[derive(Clone, Copy, PartialEq)]
enum Redraw {
    Done,
    /// It has been asked for, and has not come.
    Awaited,
}

struct Handler<'a> {
    options: WindowOptions,
    app: &'a mut dyn WindowApp,
    surface: Option<WindowSurface>,
    redraw: Redraw,
    outcome: Result<()>,
}

/// The default size, shrunk to fit a display whose size in logical pixels is known.
fn size_within(display: Option<Vec2>) -> Vec2 {
    let share = display.map_or(1.0, |size| (LARGEST_SHARE * size / DEFAULT_SIZE).min_element());
    (DEFAULT_SIZE * share.min(1.0)).round()
}

impl Handler<'_> {
    fn size(&self, event_loop: &ActiveEventLoop) -> Size {
        if let Some(size) = self.options.size {
            return PhysicalSize::new(size.x, size.y).into();
        }
        let display = event_loop.primary_monitor().or(event_loop.available_monitors().next());
        let room = display.map(|display| display.size().to_logical(display.scale_factor()));
        let room = room.map(|size: LogicalSize<f32>| vec2(size.width, size.height));
        let size = size_within(room.filter(|room| room.min_element() > 0.0));
        LogicalSize::new(size.x, size.y).into()
    }

    fn open(&self, event_loop: &ActiveEventLoop) -> Result<WindowSurface> {
        let options = &self.options;
        let fullscreen = options.fullscreen.as_deref();
        let attributes = Window::default_attributes()
            .with_title(&options.title)
            .with_inner_size(self.size(event_loop))
            .with_fullscreen(fullscreen.map(|name| filling(event_loop.available_monitors(), name)));
        // The desktop entry of this name gives the window its icon, on X11 and Wayland alike.
        #[cfg(target_os = "linux")]
        let attributes = {
            let name = options.title.to_lowercase();
            winit::platform::x11::WindowAttributesExtX11::with_name(attributes, &name, &name)
        };
        let window = event_loop.create_window(attributes)?;
        let mut surface =
            WindowSurface::new(window, event_loop.owned_display_handle(), options.vsync)?;
        surface.monitor().rotation = options.rotation;
        Ok(surface)
    }

    fn request_redraw(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(surface) = &self.surface {
            surface.window().request_redraw();
            self.redraw = Redraw::Awaited;
            event_loop.set_control_flow(ControlFlow::wait_duration(REDRAW_PATIENCE));
        }
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop, visibility: Visibility) {
        let Some(surface) = &mut self.surface else { return };
        match self.app.frame(surface, visibility) {
            Ok(Next::At(time)) => event_loop.set_control_flow(ControlFlow::WaitUntil(time)),
            Ok(Next::Quit) => event_loop.exit(),
            Err(error) => self.fail(event_loop, error),
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) {
        self.outcome = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler for Handler<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.surface.is_none() {
            match self.open(event_loop) {
                Ok(surface) => self.surface = Some(surface),
                Err(error) => self.fail(event_loop, error),
            }
            self.request_redraw(event_loop);
        }
    }

    /// Events that were waiting, a redraw among them, have been handled by now.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let ControlFlow::WaitUntil(time) = event_loop.control_flow() else { return };
        if self.redraw == Redraw::Awaited && time <= Instant::now() && !event_loop.exiting() {
            self.frame(event_loop, Visibility::Hidden);
        }
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if matches!(cause, StartCause::ResumeTimeReached { .. }) && self.redraw == Redraw::Done {
            self.request_redraw(event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(surface) = self.surface.as_mut().filter(|_| !event_loop.exiting()) else { return };
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                self.redraw = Redraw::Done;
                self.frame(event_loop, Visibility::Visible);
            }
            event => self.app.event(&event, surface),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the display's connection is still open.
        self.surface = None;
        // After Cmd+Q or the Dock's Quit, AppKit ends the process as soon as this returns.
        if cfg!(target_os = "macos") {
            self.app.finish();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_fits_a_1080p_display_at_150_percent() {
        assert_eq!(size_within(Some(vec2(1920.0, 1080.0) / 1.5)), vec2(1088.0, 612.0));
        assert_eq!(size_within(Some(vec2(1920.0, 1080.0))), DEFAULT_SIZE);
    }
}
