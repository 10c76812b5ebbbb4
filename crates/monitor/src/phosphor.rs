//! The phosphor: four channels of light, each fading with its own time constant.
//!
//! Each frame a channel becomes `kept · old + (1 − kept) · beam`, with `kept = exp(−elapsed/τ)`.
//! That conserves light at any frame rate.

use glam::{Mat4, UVec2, Vec2, Vec4, vec4};
use wgpu::{BlendComponent, BlendFactor, BlendOperation, RenderPipeline, TextureFormat};

use super::Preset;
use super::beam::{self, Quads};
use super::passes::{Passes, Stage, begin, buffer, instances, surface};
use super::tiles::Tiles;
use super::trace::Trace;

pub(crate) const RUNS: &[Option<wgpu::VertexBufferLayout>] =
    &[instances::<[Vec2; 2]>(&wgpu::vertex_attr_array![0 => Float32x4])];

/// How the channels behave over one frame.
pub(crate) struct Channels {
    pub kept: Vec4,
    pub deposit: Mat4,
    pub emit: Mat4,
}

impl Channels {
    pub fn new(preset: &Preset, elapsed: f32) -> Self {
        let share = preset.tail / 100.0;
        let flash = (preset.phosphor * (1.0 - share)).extend(0.0);
        let tail = (preset.tail_color * share).extend(0.0);
        let (fast, slow) = (preset.flash_decay, preset.tail_decay);
        let (decays, guns, emit) = if preset.three_guns {
            // A flash for each gun, and one tail that they share.
            let guns = [Vec4::X, Vec4::Y, Vec4::Z].map(|gun| gun + Vec4::W / 3.0);
            (
                vec4(fast, fast, fast, slow),
                guns,
                [flash * Vec4::X, flash * Vec4::Y, flash * Vec4::Z, tail],
            )
        } else {
            // One flash, and three tails whose sum is close to a power law.
            let decays = vec4(fast, slow / 12.0, slow / 3.5, slow);
            (
                decays,
                [Vec4::ONE, Vec4::ZERO, Vec4::ZERO],
                [flash, 0.4 * tail, 0.3 * tail, 0.3 * tail],
            )
        };
        let kept = decays.map(|ms| if ms > 0.0 { libm::expf(-1000.0 * elapsed / ms) } else { 0.0 });
        let [red, green, blue] = guns.map(|gun| gun * (1.0 - kept));
        Self {
            kept,
            deposit: Mat4::from_cols(red, green, blue, Vec4::ZERO),
            emit: Mat4::from_cols(emit[0], emit[1], emit[2], emit[3]),
        }
    }
}

/// A grid of phosphor, and the sweeps that will next land on it.
pub(crate) struct Coating {
    pub view: wgpu::TextureView,
    pub trace: Trace,
    pub tiles: Tiles,
    /// The tiles' runs, laid out as [`RUNS`].
    pub runs: wgpu::Buffer,
    quads: Quads,
}

impl Coating {
    /// A coating with at most `tiles` tiles along its longer side.
    pub fn new(passes: &Passes, size: UVec2, tiles: u32) -> Self {
        let tiles = Tiles::new(size, size.max_element().div_ceil(tiles).next_multiple_of(16));
        Self {
            runs: buffer(
                &passes.device,
                tiles.count() * size_of::<[Vec2; 2]>(),
                wgpu::BufferUsages::VERTEX,
            ),
            tiles,
            view: surface(&passes.device, size, passes.light),
            trace: Trace::default(),
            quads: Quads::default(),
        }
    }
}

pub(crate) struct Phosphor {
    fade: RenderPipeline,
    excite: RenderPipeline,
    /// Half floats overflow under a resting beam, and infinity would never fade.
    limit: Option<RenderPipeline>,
    inputs: wgpu::BindGroup,
}

impl Phosphor {
    pub fn new(passes: &Passes) -> Self {
        let shader = passes.shader(include_str!("../shaders/phosphor.wgsl"));
        let blending = |src_factor, dst_factor, operation| {
            let blend = Some(BlendComponent { src_factor, dst_factor, operation });
            passes.pipeline(Stage {
                vertex: ("tiles", RUNS),
                blend,
                ..passes.cover(&shader, "ceiling")
            })
        };
        Self {
            fade: blending(BlendFactor::Zero, BlendFactor::Constant, BlendOperation::Add),
            excite: beam::pipeline(passes),
            limit: (passes.light == TextureFormat::Rgba16Float)
                .then(|| blending(BlendFactor::One, BlendFactor::One, BlendOperation::Min)),
            inputs: passes.bind(&[]),
        }
    }

    /// Fades a coating, then adds its trace.
    pub fn expose(
        &self,
        passes: &Passes,
        encoder: &mut wgpu::CommandEncoder,
        coating: &mut Coating,
        channels: &Channels,
    ) {
        let Coating { tiles, runs, trace, .. } = coating;
        tiles.update(&trace.sweeps, channels);
        passes.queue.write_buffer(runs, 0, bytemuck::cast_slice(&tiles.runs));
        let mut pass = begin(encoder, &coating.view, wgpu::LoadOp::Load, &self.inputs);
        pass.set_pipeline(&self.fade);
        pass.set_vertex_buffer(0, runs.slice(..));
        for (kept, runs) in [(channels.kept, &tiles.lit), (Vec4::ZERO, &tiles.spent)] {
            let [r, g, b, a] = kept.to_array().map(f64::from);
            pass.set_blend_constant(wgpu::Color { r, g, b, a });
            pass.draw(0..4, runs.clone());
        }
        pass.set_pipeline(&self.excite);
        coating.quads.draw(passes, &mut pass, trace);
        if let Some(limit) = &self.limit {
            pass.set_pipeline(limit);
            pass.set_vertex_buffer(0, runs.slice(..));
            pass.draw(0..4, tiles.lit.clone());
        }
    }
}
