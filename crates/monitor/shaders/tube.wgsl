// What every pass shares. The twin of `Tube` is in src/monitor/tube.rs, with the units.

struct Tube {
    deposit: mat4x4f,
    emit: mat4x4f,
    glow_shares: vec4f,
    face_pixels: vec2f,
    face_units: vec2f,
    face_in_glow: vec2f,
    ring: vec2f,
    core: f32,
    halation: f32,
    glare: f32,
    corner_radius: f32,
    room_light: f32,
    overlay_light: f32,
    white: f32,
    headroom: f32,
}

// The most light that a half float holds.
const CEILING = 6e4;

@group(0) @binding(0) var<uniform> tube: Tube;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var first: texture_2d<f32>;
@group(0) @binding(3) var second: texture_2d<f32>;
@group(0) @binding(4) var third: texture_2d<f32>;

struct Cover {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) level: u32,
}

fn clip(uv: vec2f) -> vec4f {
    return vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
}

// One of the four corners of a run of tiles.
fn run_corner(run: vec4f, corner: u32) -> vec2f {
    return select(run.xy, run.zw, vec2((corner & 1u) == 1u, corner > 1u));
}

// One triangle over the whole viewport. The instance number names a level of the glow.
@vertex
fn cover(@builtin(vertex_index) corner: u32, @builtin(instance_index) level: u32) -> Cover {
    let uv = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
    return Cover(clip(uv), uv, level);
}

fn tap(source: texture_2d<f32>, uv: vec2f) -> vec4f {
    return textureSampleLevel(source, bilinear, uv, 0.0);
}
