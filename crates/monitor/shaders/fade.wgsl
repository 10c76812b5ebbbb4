// The phosphor changes in place, so blend states do the arithmetic: see src/phosphor.rs.

struct Fade {
    @builtin(position) position: vec4f,
    // The factor is not a blend constant, because a GPU may keep those in fewer than 32 bits.
    @location(0) @interpolate(flat, either) factor: vec4f,
}

@vertex
fn phosphor_rect(@location(0) uv: vec2f) -> Fade {
    return Fade(clip_position(uv), uniforms.fade);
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
