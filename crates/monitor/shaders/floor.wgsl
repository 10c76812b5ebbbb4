// The cheapest pass that still shades every pixel, which benchmarks use as a yardstick.

struct Gradient {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn cover_picture(@builtin(vertex_index) vertex: u32) -> Gradient {
    let uv = cover_corner(vertex);
    return Gradient(clip_position(uv), uv);
}

@fragment
fn gradient(at: Gradient) -> @location(0) vec4f {
    return vec4f(at.uv, 0.0, 1.0);
}
