// Scattered light: a pyramid of blurs, each added at its share. Every step is linear.

// The level that is being shrunk, or on the way back the level of the output's size.
@group(0) @binding(3) var level: texture_2d<f32>;
// The sum of all the wider levels, at half the output's size.
@group(0) @binding(4) var wider: texture_2d<f32>;

const TAU = 6.2831853;
const RING_TAPS = 24;
// The half-width of the veil's core, and where the veil ends, in cells of the smallest level.
const VEIL_CORE = 2.0;
const VEIL_END = 8;
// The offset of the taps that enlarge the wider levels, in their cells.
const ENLARGING_OFFSET = 0.35;

struct LevelPoint {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(linear) uv: vec2f,
    // The size of a cell of `level`, in texture coordinates.
    @location(1) @interpolate(flat, either) cell: vec2f,
    // The share of the light that `level` carries.
    @location(2) @interpolate(flat, either) share: f32,
}

// The instance number is the output's level, from 0 for the largest.
@vertex
fn cover_level(
    @builtin(vertex_index) vertex: u32,
    @builtin(instance_index) number: u32,
) -> LevelPoint {
    let uv = cover_corner(vertex);
    let cell = 1.0 / vec2f(textureDimensions(level));
    return LevelPoint(clip_position(uv), uv, cell, uniforms.glow_shares[min(number, 3u)]);
}

// The sum of four taps at the corners of a rectangle about `uv`.
fn corner_taps(source: texture_2d<f32>, uv: vec2f, half: vec2f) -> vec4f {
    let mirrored = vec2f(half.x, -half.y);
    return tap(source, uv - half) + tap(source, uv + half)
        + tap(source, uv - mirrored) + tap(source, uv + mirrored);
}

// The same, as if `level` had black all round it.
fn corner_taps_on_black(at: LevelPoint, half: vec2f) -> vec4f {
    let low = at.uv - half;
    let high = at.uv + half;
    let low_inside = saturate(0.5 + low / at.cell);
    let high_inside = saturate(0.5 + (1.0 - high) / at.cell);
    return tap(level, low) * (low_inside.x * low_inside.y)
        + tap(level, high) * (high_inside.x * high_inside.y)
        + tap(level, vec2f(low.x, high.y)) * (low_inside.x * high_inside.y)
        + tap(level, vec2f(high.x, low.y)) * (high_inside.x * low_inside.y);
}

// Halves the largest level with a box of four cells. The bloom's spot has already smoothed it.
@fragment
fn shrink_bloom(at: LevelPoint) -> @location(0) vec4f {
    return 0.25 * corner_taps(level, at.uv, at.cell);
}

// Halves a level with the binomial kernel 1 5 10 10 5 1, because a narrower one shimmers.
// Each pair of weights is one bilinear tap.
@fragment
fn shrink(at: LevelPoint) -> @location(0) vec4f {
    const OUTER = 6.0 / 32.0;
    const INNER = 20.0 / 32.0;
    let step = at.cell * (5.0 / 3.0);
    let sides = tap(level, at.uv + vec2f(step.x, 0.0)) + tap(level, at.uv - vec2f(step.x, 0.0))
        + tap(level, at.uv + vec2f(0.0, step.y)) + tap(level, at.uv - vec2f(0.0, step.y));
    let corners = corner_taps(level, at.uv, step);
    return OUTER * (OUTER * corners + INNER * sides) + INNER * INNER * tap(level, at.uv);
}

// Veiling glare falls as the cube of distance, and fades to nothing at its end.
fn veil_weights(x: vec4f, y: vec4f) -> vec4f {
    let squared = x * x + y * y;
    let near = inverseSqrt(1.0 + squared / (VEIL_CORE * VEIL_CORE));
    let fade = max(1.0 - squared / f32(VEIL_END * VEIL_END), vec4f(0.0));
    return near * near * near * fade * fade;
}

// Walks one quadrant in blocks of 2x2 cells. Each block is one tap, at its centre of weight.
@fragment
fn veil(at: LevelPoint) -> @location(0) vec4f {
    var sum = vec4f(0.0);
    var total = 0.0;
    for (var row = 0; row < VEIL_END; row += 2) {
        for (var column = 0; column < VEIL_END; column += 2) {
            let x = f32(column) + vec4f(0.0, 1.0, 0.0, 1.0);
            let y = f32(row) + vec4f(0.0, 0.0, 1.0, 1.0);
            // A cell on an axis is in two quadrants, so it counts half in each.
            let weights = veil_weights(x, y) * saturate(x + 0.5) * saturate(y + 0.5);
            let weight = dot(weights, vec4f(1.0));
            let centre = vec2f(dot(weights, x), dot(weights, y)) / max(weight, 1e-9);
            sum += weight * corner_taps_on_black(at, centre * at.cell);
            total += 4.0 * weight;
        }
    }
    return sum * (uniforms.glare / total);
}

// Four taps, because with one the wider levels' cells would show through.
fn enlarged(at: LevelPoint) -> vec4f {
    return 0.25 * corner_taps(wider, at.uv, 2.0 * ENLARGING_OFFSET * at.cell);
}

@fragment
fn grow(at: LevelPoint) -> @location(0) vec4f {
    return texel(level, at.uv) * at.share + enlarged(at);
}

// Halation: light that the glass's outer face reflects lands in a ring.
@fragment
fn grow_with_ring(at: LevelPoint) -> @location(0) vec4f {
    const STEP = TAU / f32(RING_TAPS);
    const TURN = mat2x2f(cos(STEP), sin(STEP), -sin(STEP), cos(STEP));
    let radius = uniforms.ring_radius;
    var spoke = vec2f(cos(STEP / 2.0), sin(STEP / 2.0));
    var ring = vec4f(0.0);
    for (var n = 0; n < RING_TAPS / 4; n++) {
        ring += corner_taps_on_black(at, radius * spoke);
        spoke = TURN * spoke;
    }
    // OpenGL allows a texture only one sampler, so this level's own share is a tap too.
    let own = tap(level, at.uv) * at.share;
    return own + enlarged(at) + ring * (uniforms.halation / f32(RING_TAPS));
}
