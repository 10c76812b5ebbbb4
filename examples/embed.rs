//! The monitor in a host's own window, device and encoder. Only `beam` and `monitor` are used.

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use halation::beam::{DisplayList, FIELD, Stroke};
use halation::glam::vec2;
use halation::monitor::{Monitor, Preset, WANTED_FEATURES};
use halation::wgpu::{self, CurrentSurfaceTexture};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

struct Host {
    monitor: Monitor,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    window: Arc<Window>,
    started: Instant,
    last: f64,
}

impl Host {
    async fn new(event_loop: &ActiveEventLoop) -> Result<Self, Box<dyn Error>> {
        let window = Arc::new(event_loop.create_window(Window::default_attributes())?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let surface = instance.create_surface(window.clone())?;
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await?;
        let required_features = adapter.features() & WANTED_FEATURES;
        let (device, queue) = adapter
            .request_device(&wgpu::DeviceDescriptor { required_features, ..Default::default() })
            .await?;
        let size = window.inner_size();
        let config =
            surface.get_default_config(&adapter, size.width, size.height).ok_or("no surface")?;
        surface.configure(&device, &config);

        let mut monitor = Monitor::new(&device, &queue, config.format);
        monitor.preset = Preset::built_in("neon").ok_or("no such preset")?;
        Ok(Self {
            monitor,
            surface,
            config,
            device,
            queue,
            window,
            started: Instant::now(),
            last: 0.0,
        })
    }

    fn draw(&mut self) {
        let CurrentSurfaceTexture::Success(frame) = self.surface.get_current_texture() else {
            let size = self.window.inner_size();
            (self.config.width, self.config.height) = (size.width.max(1), size.height.max(1));
            return self.surface.configure(&self.device, &self.config);
        };
        let now = self.started.elapsed().as_secs_f64();
        let point = |n: u32| {
            let turn = f64::from(n) / 400.0 * std::f64::consts::TAU;
            FIELD / 2.0 + 300.0 * vec2((3.0 * turn + now).sin() as f32, (2.0 * turn).sin() as f32)
        };
        let strokes = (0..400).map(|n| Stroke::line(point(n), point(n + 1))).collect();
        let list = DisplayList { strokes, ..Default::default() };

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let target = frame.texture.create_view(&Default::default());
        self.monitor.draw(&mut encoder, &list, now - self.last, &target);
        self.queue.submit([encoder.finish()]);
        self.queue.present(frame);
        self.last = now;
    }
}

struct App(Option<Host>);

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0 = Some(pollster::block_on(Host::new(event_loop)).expect("a window and a device"));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.0) {
            (WindowEvent::RedrawRequested, Some(host)) => {
                host.draw();
                host.window.request_redraw();
            }
            (WindowEvent::CloseRequested, _) => {
                self.0 = None;
                event_loop.exit();
            }
            _ => {}
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    Ok(EventLoop::new()?.run_app(&mut App(None))?)
}
