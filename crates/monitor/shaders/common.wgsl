// What every shader starts with. Each declares its own textures, at bindings 3 to 5.

// The twin of `Uniforms` in src/uniforms.rs, which gives the units.
struct Uniforms {
    deposit: mat4x4f,
    emit: mat4x4f,
    fade: vec4f,
    glow_shares: vec4f,
    face_pixels: vec2f,
    face_units: vec2f,
    face_in_picture: vec2f,
    face_in_glow: vec2f,
    ring_radius: vec2f,
    unscattered: f32,
    halation: f32,
    glare: f32,
    corner_radius: f32,
    room_light: f32,
    overlay_light: f32,
    white: f32,
    headroom: f32,
}

// The most light that a half float holds.
const MAX_HALF_FLOAT = 6e4;

@group(0) @binding(0) var<uniform> uniforms: Uniforms;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var nearest: sampler;

// From texture coordinates in the viewport to clip space.
fn clip_position(uv: vec2f) -> vec4f {
    return vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
}

// A corner of the unit square, in the order of a triangle strip.
fn square_corner(vertex: u32) -> vec2f {
    return vec2f(vec2u(vertex & 1u, vertex >> 1u));
}

// A corner of one triangle that covers the whole viewport.
fn cover_corner(vertex: u32) -> vec2f {
    return 2.0 * square_corner(vertex);
}

// From texture coordinates on the face to clip space, when the viewport is the whole picture.
fn face_position(uv: vec2f) -> vec4f {
    return clip_position((uv - 0.5) * uniforms.face_in_picture + 0.5);
}

// From texture coordinates on the face to those of the finished glow.
fn glow_uv(uv: vec2f) -> vec2f {
    return (uv - 0.5) * uniforms.face_in_glow + 0.5;
}

fn tap(source: texture_2d<f32>, uv: vec2f) -> vec4f {
    return textureSampleLevel(source, bilinear, uv, 0.0);
}

// One texel. Software renderers sample with the nearest filter faster than they run `textureLoad`.
fn texel(source: texture_2d<f32>, uv: vec2f) -> vec4f {
    return textureSampleLevel(source, nearest, uv, 0.0);
}
