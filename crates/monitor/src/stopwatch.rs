//! Timing the monitor's passes, and the least that any pass could take.

use std::time::{Duration, Instant};

use glam::UVec2;
use wgpu::{BufferUsages, TextureFormat};

use super::passes::{Passes, Stage, begin, buffer, surface};
use super::{Gpu, GpuError, Monitor};
use halation_beam::DisplayList;

pub(crate) const FEATURES: wgpu::Features =
    wgpu::Features::TIMESTAMP_QUERY.union(wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS);

const PASSES: [&str; 4] = ["beam", "bloom", "glow", "composite"];
const BYTES: u64 = 8 * (PASSES.len() as u64 + 1);
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

const TRIVIAL: &str =
    "@fragment fn trivial(at: Cover) -> @location(0) vec4f { return vec4f(at.uv, 0.0, 1.0); }";

pub struct Stopwatch {
    gpu: Gpu,
    picture: wgpu::TextureView,
    trivial: (wgpu::RenderPipeline, wgpu::BindGroup),
}

impl Stopwatch {
    /// For 8-bit pictures of that size.
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        let passes = Passes::new(&gpu.device, &gpu.queue);
        let pipeline = passes
            .pipeline(Stage { format: FORMAT, ..passes.cover(&passes.shader(TRIVIAL), "trivial") });
        Self {
            gpu: gpu.clone(),
            picture: surface(&gpu.device, size, FORMAT),
            trivial: (pipeline, passes.bind(&[])),
        }
    }

    /// Clears the picture and covers it with a gradient, and waits.
    pub fn floor(&self) -> Result<Duration, GpuError> {
        let started = Instant::now();
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = begin(
            &mut encoder,
            &self.picture,
            wgpu::LoadOp::Clear(wgpu::Color::BLACK),
            &self.trivial.1,
        );
        pass.set_pipeline(&self.trivial.0);
        pass.draw(0..3, 0..1);
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.wait().map(|()| started.elapsed())
    }

    /// Draws a frame, and returns each pass's time on the device, if that has timestamps.
    pub fn passes(
        &self,
        monitor: &mut Monitor,
        list: &DisplayList,
        elapsed: f64,
    ) -> Result<Vec<(&'static str, Duration)>, GpuError> {
        let Gpu { device, queue, .. } = &self.gpu;
        if !device.features().contains(FEATURES) {
            return Ok(Vec::new());
        }
        let count = PASSES.len() as u32 + 1;
        let stamps = device.create_query_set(&wgpu::QuerySetDescriptor {
            label: None,
            ty: wgpu::QueryType::Timestamp,
            count,
        });
        let [resolved, read] =
            [BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC, BufferUsages::MAP_READ]
                .map(|usage| buffer(device, BYTES as usize, usage));
        let (mut encoder, mut next) = (device.create_command_encoder(&Default::default()), 0..);
        monitor.draw_marked(&mut encoder, list, elapsed, &self.picture, &mut |encoder| {
            encoder.write_timestamp(&stamps, next.next().unwrap_or(0));
        });
        encoder.resolve_query_set(&stamps, 0..count, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &read, 0, BYTES);
        encoder.map_buffer_on_submit(&read, wgpu::MapMode::Read, .., drop);
        queue.submit([encoder.finish()]);
        self.gpu.wait()?;
        let bytes = read.get_mapped_range(..).map_err(|error| GpuError::Lost(error.to_string()))?;
        let ticks: Vec<u64> = bytemuck::pod_collect_to_vec(&bytes);
        let time = |pair: &[u64]| {
            Duration::from_nanos(
                (pair[1].saturating_sub(pair[0]) as f32 * queue.get_timestamp_period()) as u64,
            )
        };
        Ok(PASSES.into_iter().zip(ticks.windows(2).map(time)).collect())
    }
}
