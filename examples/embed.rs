//! The monitor over a host's own scene, with the host's window, device and encoder.
//!
//! Only `beam` and `monitor` are used.

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use halation::beam::{DisplayList, FIELD, Stroke};
use halation::glam::{uvec2, vec2};
use halation::monitor::{Monitor, Preset, Viewport, WANTED_FEATURES};
use halation::wgpu::{self, CurrentSurfaceTexture};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

const SKY: wgpu::Color = wgpu::Color { r: 0.004, g: 0.006, b: 0.03, a: 1.0 };
const STROKES: u32 = 400;

struct Host {
    monitor: Monitor,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    window: Arc<Window>,
    started: Instant,
    /// When the last frame was drawn, in seconds since the start.
    last_frame: f64,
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
            last_frame: 0.0,
        })
    }

    fn draw(&mut self) {
        let CurrentSurfaceTexture::Success(frame) = self.surface.get_current_texture() else {
            let size = self.window.inner_size();
            self.config.width = size.width.max(1);
            self.config.height = size.height.max(1);
            self.surface.configure(&self.device, &self.config);
            return;
        };
        let now = self.started.elapsed().as_secs_f64();
        let elapsed = now - self.last_frame;
        self.last_frame = now;

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let target = frame.texture.create_view(&Default::default());
        draw_scene(&mut encoder, &target);
        // `Monitor::draw` would fill the whole target instead.
        let size = uvec2(self.config.width, self.config.height);
        let viewport = Viewport::transparent(size / 10, size * 8 / 10);
        self.monitor.draw_in(&mut encoder, &lissajous(now), elapsed, &target, viewport);
        self.queue.submit([encoder.finish()]);
        self.queue.present(frame);
    }
}

/// Stands in for the host's own rendering.
fn draw_scene(encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView) {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("scene"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(SKY), store: wgpu::StoreOp::Store },
        })],
        ..Default::default()
    });
}

fn lissajous(seconds: f64) -> DisplayList {
    let point = |n: u32| {
        let angle = f64::from(n) / f64::from(STROKES) * std::f64::consts::TAU;
        let x = (3.0 * angle + seconds).sin();
        let y = (2.0 * angle).sin();
        FIELD / 2.0 + 300.0 * vec2(x as f32, y as f32)
    };
    let strokes = (0..STROKES).map(|n| Stroke::line(point(n), point(n + 1))).collect();
    DisplayList { strokes, ..Default::default() }
}

#[derive(Default)]
struct App {
    host: Option<Host>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.host = Some(pollster::block_on(Host::new(event_loop)).expect("a window and a device"));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.host) {
            (WindowEvent::RedrawRequested, Some(host)) => {
                host.draw();
                host.window.request_redraw();
            }
            (WindowEvent::CloseRequested, _) => {
                self.host = None;
                event_loop.exit();
            }
            _ => {}
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    Ok(EventLoop::new()?.run_app(&mut App::default())?)
}
