// Scattered light: a pyramid of blurs, each added at its share. Every step is linear.
// `first` is this level on the way down; `second` is the sum of all wider levels.

const RING_TAPS = 24;
// Half-width of the veil's core, in cells of the smallest level.
const VEIL = 2.0;
const VEIL_REACH = 7;

// Nine bilinear taps, `step` cells apart, with `edge` of the weight on each side.
fn blur(uv: vec2f, step: f32, edge: f32) -> vec4f {
    let d = step / vec2f(textureDimensions(first));
    let middle = 1.0 - 2.0 * edge;
    let corners = tap(first, uv - d) + tap(first, uv + d)
        + tap(first, uv + vec2f(d.x, -d.y)) + tap(first, uv + vec2f(-d.x, d.y));
    let sides = tap(first, uv + vec2f(d.x, 0.0)) + tap(first, uv - vec2f(d.x, 0.0))
        + tap(first, uv + vec2f(0.0, d.y)) + tap(first, uv - vec2f(0.0, d.y));
    return edge * (edge * corners + middle * sides) + middle * middle * tap(first, uv);
}

// Halves the size with the binomial kernel 1 5 10 10 5 1: a narrower one shimmers.
@fragment
fn shrink(at: Cover) -> @location(0) vec4f {
    return blur(at.uv, 5.0 / 3.0, 6.0 / 32.0);
}

// Veiling glare falls as the cube of distance, and fades to nothing at the end of its reach.
@fragment
fn veil(at: Cover) -> @location(0) vec4f {
    let size = vec2i(textureDimensions(first));
    var sum = vec4f(0.0);
    var total = 0.0;
    for (var y = -VEIL_REACH; y <= VEIL_REACH; y++) {
        for (var x = -VEIL_REACH; x <= VEIL_REACH; x++) {
            let squared = f32(x * x + y * y);
            let near = inverseSqrt(1.0 + squared / (VEIL * VEIL));
            let fade = max(1.0 - squared / f32((VEIL_REACH + 1) * (VEIL_REACH + 1)), 0.0);
            let weight = near * near * near * fade * fade;
            let cell = vec2i(at.pixel.xy) + vec2i(x, y);
            let inside = clamp(cell, vec2i(0), size - 1);
            sum += textureLoad(first, inside, 0) * select(0.0, weight, all(cell == inside));
            total += weight;
        }
    }
    return sum * (tube.glare / total);
}

fn own_share(at: Cover) -> vec4f {
    return textureLoad(first, vec2i(at.pixel.xy), 0) * tube.glow_shares[at.level];
}

// Four taps of the wider levels, because one would let their cells show through.
fn gathered(at: Cover) -> vec4f {
    let d = 0.35 / vec2f(textureDimensions(second));
    let wider = tap(second, at.uv - d) + tap(second, at.uv + d)
        + tap(second, at.uv + vec2f(d.x, -d.y)) + tap(second, at.uv + vec2f(-d.x, d.y));
    return own_share(at) + 0.25 * wider;
}

@fragment
fn grow(at: Cover) -> @location(0) vec4f {
    return gathered(at);
}

// Halation: light that the glass's outer face reflects lands in a ring.
@fragment
fn grow_with_ring(at: Cover) -> @location(0) vec4f {
    var sum = vec4f(0.0);
    const STEP = 6.2831853 / f32(RING_TAPS);
    const TURN = mat2x2f(cos(STEP), sin(STEP), -sin(STEP), cos(STEP));
    let radius = tube.ring;
    var spoke = vec2f(1.0, 0.0);
    for (var n = 0; n < RING_TAPS; n++) {
        spoke = TURN * spoke;
        let uv = at.uv + radius * spoke;
        sum += tap(first, uv) * f32(all(uv == saturate(uv)));
    }
    return gathered(at) + sum * (tube.halation / f32(RING_TAPS));
}

// The last step turns the phosphor's four channels into colour and adds the room's light.
// Alpha is the shape of the face, which falls away over `EDGE` tube units at its corners.
@fragment
fn grow_into_color(at: Cover) -> @location(0) vec4f {
    const EDGE = 6.0;
    let place = (2.0 * at.uv - 1.0) / tube.face_in_glow;
    let corner = max((abs(place) - 1.0) * tube.face_units / 2.0 + tube.corner_radius, vec2f(0.0));
    let face = saturate(1.0 + (tube.corner_radius - length(corner)) / EDGE);
    // The room's light catches the top of the bulge.
    let room = tube.room_light * max(1.0 - 0.3 * dot(place, place), 0.0) * max(1.0 - 0.35 * place.y, 0.0);
    let glow = tube.emit * (own_share(at) + tap(second, at.uv));
    let light = min(glow.rgb + room, vec3f(CEILING));
    return vec4f(light, 1.0) * select(face, 1.0, tube.corner_radius == 0.0);
}
