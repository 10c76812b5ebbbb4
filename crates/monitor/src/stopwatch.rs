//! Timing the monitor's passes, and the least that any pass could take.

use std::time::{Duration, Instant};

use glam::UVec2;
use halation_beam::DisplayList;
use wgpu::{BufferUsages, TextureFormat};

use crate::context::{Context, PipelineSpec, begin_pass, eight_bit_format};
use crate::error::GpuError;
use crate::gpu::{Gpu, TIMING_FEATURES};
use crate::monitor::Monitor;
use crate::resources::{buffer, command_encoder, render_texture};

/// The monitor's passes, in the order that it records them.
const PASSES: [&str; 4] = ["beam", "bloom", "glow", "composite"];
/// There is a timestamp before the first pass, and one after each.
const STAMPS: u32 = PASSES.len() as u32 + 1;
const STAMP_BYTES: usize = STAMPS as usize * size_of::<u64>();
/// The floor is always drawn in this format, so that it means the same on every adapter.
const FLOOR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// How long one pass took on the device.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PassTime {
    /// The pass's name, such as `composite`.
    pub name: &'static str,
    /// The time that it took.
    pub duration: Duration,
}

/// Times frames of one size.
pub struct Stopwatch {
    gpu: Gpu,
    frame_target: wgpu::TextureView,
    floor_target: wgpu::TextureView,
    floor_pipeline: wgpu::RenderPipeline,
    floor_inputs: wgpu::BindGroup,
}

impl Stopwatch {
    /// Makes a stopwatch for pictures of `size` pixels.
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        let device = &gpu.device;
        let context = Context::new(device, &gpu.queue);
        let shader = context.shader("floor", &[include_str!("../shaders/floor.wgsl")]);
        let spec = PipelineSpec::new(&shader, "cover_picture", "gradient", &[FLOOR_FORMAT]);
        Self {
            gpu: gpu.clone(),
            frame_target: render_texture(device, "timed frame", size, eight_bit_format(device)),
            floor_target: render_texture(device, "floor", size, FLOOR_FORMAT),
            floor_pipeline: context.pipeline(spec),
            floor_inputs: context.bind("floor", &[]),
        }
    }

    /// Times the floor: one pass that clears the picture and covers it with a gradient.
    ///
    /// # Errors
    ///
    /// Returns [`GpuError::Lost`] if the device has stopped working.
    pub fn floor(&self) -> Result<Duration, GpuError> {
        let started = Instant::now();
        let mut encoder = command_encoder(&self.gpu.device, "floor");
        let clear = wgpu::LoadOp::Clear(wgpu::Color::BLACK);
        let mut pass = begin_pass(&mut encoder, "floor", &[&self.floor_target], clear);
        pass.set_pipeline(&self.floor_pipeline);
        pass.set_bind_group(0, &self.floor_inputs, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.wait()?;
        Ok(started.elapsed())
    }

    /// Draws a frame, and returns each pass's time. It returns none if the device has no
    /// timestamps.
    ///
    /// The monitor must belong to an [`Offscreen`](crate::Offscreen) with sRGB encoding.
    ///
    /// # Errors
    ///
    /// Returns [`GpuError::Lost`] if the device has stopped working.
    pub fn passes(
        &self,
        monitor: &mut Monitor,
        list: &DisplayList,
        elapsed: f64,
    ) -> Result<Vec<PassTime>, GpuError> {
        let Gpu { device, queue, .. } = &self.gpu;
        if !device.features().contains(TIMING_FEATURES) {
            return Ok(Vec::new());
        }
        let stamps = device.create_query_set(&wgpu::QuerySetDescriptor {
            label: Some("timestamps"),
            ty: wgpu::QueryType::Timestamp,
            count: STAMPS,
        });
        let usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
        let resolved = buffer(device, "resolved timestamps", STAMP_BYTES, usage);
        let readable = buffer(device, "readable timestamps", STAMP_BYTES, BufferUsages::MAP_READ);

        let mut encoder = command_encoder(device, "timed frame");
        let mut next_stamp = 0;
        monitor.draw_timed(&mut encoder, list, elapsed, &self.frame_target, &mut |encoder| {
            encoder.write_timestamp(&stamps, next_stamp);
            next_stamp += 1;
        });
        encoder.resolve_query_set(&stamps, 0..STAMPS, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, STAMP_BYTES as u64);
        encoder.map_buffer_on_submit(&readable, wgpu::MapMode::Read, .., drop);
        queue.submit([encoder.finish()]);
        self.gpu.wait()?;

        let bytes = readable.get_mapped_range(..).map_err(GpuError::lost)?;
        let ticks: Vec<u64> = bytemuck::pod_collect_to_vec(&bytes);
        let times = PASSES.into_iter().zip(ticks.windows(2)).map(|(name, ends)| {
            let nanos = ends[1].saturating_sub(ends[0]) as f32 * queue.get_timestamp_period();
            PassTime { name, duration: Duration::from_nanos(nanos as u64) }
        });
        Ok(times.collect())
    }
}
