// The parts of the picture that need no arithmetic: the backdrop, and the bars beside the face.
//
// llvmpipe has a path several times faster for a rectangle that only copies a Bgra8Unorm texture to
// a Bgra8Unorm target. The shader must call `textureSample` with the first texture and the first
// sampler, and the coordinate must be a swizzle of a vec4 varying.

@group(0) @binding(3) var backdrop: texture_2d<f32>;

struct BackdropPoint {
    @builtin(position) position: vec4f,
    @location(0) uv_twice: vec4f,
}

@vertex
fn backdrop_rect(@location(0) uv: vec2f) -> BackdropPoint {
    return BackdropPoint(face_position(uv), glow_uv(uv).xyxy);
}

@fragment
fn copy_backdrop(at: BackdropPoint) -> @location(0) vec4f {
    return textureSample(backdrop, bilinear, at.uv_twice.zw);
}

@fragment
fn black_bar(at: BackdropPoint) -> @location(0) vec4f {
    return vec4f(0.0, 0.0, 0.0, 1.0);
}
