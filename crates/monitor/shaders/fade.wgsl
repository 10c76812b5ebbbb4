// The phosphor changes in place, so blend states do the arithmetic: see src/phosphor.rs.

struct Fade {
    @builtin(position) position: vec4f,
    // The factor is not a blend constant, because a GPU may keep those in fewer than 32 bits.
    @location(0) @interpolate(flat, either) factor: vec4f,
}

@vertex
fn phosphor_rect(@builtin(vertex_index) vertex: u32, @location(0) rect: vec4f) -> Fade {
    return Fade(clip_position(rect_corner(rect, vertex)), uniforms.fade);
}

@fragment
fn fade(at: Fade) -> @location(0) vec4f {
    return at.factor;
}

@fragment
fn erase(at: Fade) -> @location(0) vec4f {
    return vec4f(0.0);
}

@fragment
fn limit(at: Fade) -> @location(0) vec4f {
    return vec4f(MAX_HALF_FLOAT);
}
