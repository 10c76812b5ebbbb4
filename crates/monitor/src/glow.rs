//! The glow: bloom, halo, halation and glare, on a coarse grid that ignores the picture's size.

use glam::{UVec2, Vec4, vec4};
use wgpu::{BindGroup, RenderPipeline, TextureView};

use super::passes::{Passes, begin, size_of_view, surface};
use super::{Face, Preset};

/// The side of a cell of the largest level, in tube units.
pub(crate) const CELL: f32 = 3.2;
const HALVINGS: u32 = 4;
/// The level whose blur is as wide as halation's ring.
const RING_LEVEL: u32 = 2;

/// The largest level's size: it covers the face, and halves exactly.
pub(crate) fn grid(face: &Face) -> UVec2 {
    let cells = (2.0 * face.half / CELL - 0.01).ceil().as_uvec2();
    cells.map(|side| side.next_multiple_of(1 << HALVINGS))
}

/// The share of light that each of the four largest levels carries.
pub(crate) fn shares(preset: &Preset) -> Vec4 {
    (Vec4::X * preset.bloom + vec4(0.0, 0.4, 0.35, 0.25) * preset.glow) / 100.0
}

pub(crate) struct Glow {
    shrink: RenderPipeline,
    veil: RenderPipeline,
    grow: RenderPipeline,
    grow_with_ring: RenderPipeline,
    grow_into_color: RenderPipeline,
}

struct Step {
    pipeline: RenderPipeline,
    inputs: BindGroup,
    output: TextureView,
    level: u32,
}

/// The steps from one grid of bloom to its finished glow.
pub(crate) struct Pyramid {
    steps: Vec<Step>,
    pub color: TextureView,
}

impl Glow {
    pub fn new(passes: &Passes) -> Self {
        let shader = passes.shader(include_str!("../shaders/glow.wgsl"));
        let stage = |fragment| passes.cover(&shader, fragment);
        Self {
            shrink: passes.pipeline(stage("shrink")),
            veil: passes.pipeline(stage("veil")),
            grow: passes.pipeline(stage("grow")),
            grow_with_ring: passes.pipeline(stage("grow_with_ring")),
            grow_into_color: passes.pipeline(stage("grow_into_color")),
        }
    }

    pub fn pyramid(&self, passes: &Passes, bloom: &TextureView) -> Pyramid {
        let mut steps = Vec::new();
        let mut step = |pipeline: &RenderPipeline, inputs: &[&TextureView], level: u32| {
            let output = surface(&passes.device, size_of_view(bloom) >> level, passes.light);
            let (pipeline, inputs) = (pipeline.clone(), passes.bind(inputs));
            steps.push(Step { pipeline, inputs, output: output.clone(), level });
            output
        };
        let mut levels = vec![bloom.clone()];
        for level in 1..=HALVINGS {
            levels.push(step(&self.shrink, &[&levels[levels.len() - 1]], level));
        }
        let mut sum = step(&self.veil, &[&levels[HALVINGS as usize]], HALVINGS);
        for level in (0..HALVINGS).rev() {
            let pipeline = match level {
                0 => &self.grow_into_color,
                RING_LEVEL => &self.grow_with_ring,
                _ => &self.grow,
            };
            sum = step(pipeline, &[&levels[level as usize], &sum], level);
        }
        Pyramid { steps, color: sum }
    }
}

impl Pyramid {
    pub fn spread(&self, encoder: &mut wgpu::CommandEncoder) {
        for step in &self.steps {
            // Each step covers its whole output, so clearing would be wasted.
            let mut pass = begin(encoder, &step.output, wgpu::LoadOp::Load, &step.inputs);
            pass.set_pipeline(&step.pipeline);
            pass.draw(0..3, step.level..step.level + 1);
        }
    }
}
