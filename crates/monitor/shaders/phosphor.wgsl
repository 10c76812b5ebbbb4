// The phosphor changes in place, so the blend state does the work: see phosphor.rs.

@vertex
fn tiles(@builtin(vertex_index) corner: u32, @location(0) run: vec4f) -> @builtin(position) vec4f {
    return clip(run_corner(run, corner));
}

@fragment
fn ceiling() -> @location(0) vec4f {
    return vec4f(CEILING);
}
