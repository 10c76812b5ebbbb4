// The phosphor changes in place, so the blend state does the work: see phosphor.rs.

@fragment
fn ceiling() -> @location(0) vec4f {
    return vec4f(tube.ceiling);
}
