// A Gaussian spot swept along a stroke, integrated in closed form. Lengths arrive in pixels.

struct Swept {
    @builtin(position) pixel: vec4f,
    // Along and across the stroke from its middle, then half its length, in sigma * sqrt(2).
    @location(0) place: vec3f,
    @location(1) @interpolate(flat, either) height: vec4f,
}

// A dot is swept this far each way. That is round to 0.1%, and keeps erf's difference exact.
const SHORTEST = 0.04;
const ROOT_PI = 1.7724539;

@vertex
fn sweep(
    @builtin(vertex_index) corner: u32,
    @location(0) ends: vec4f,
    @location(1) light: vec3f,
    @location(2) sigma: f32,
    @location(3) reach: f32,
    @location(4) grid: vec2f,
) -> Swept {
    let width = sigma * sqrt(2.0);
    let span = ends.zw - ends.xy;
    let distance = length(span);
    let along = select(vec2f(1.0, 0.0), span / max(distance, 1e-6), distance > 1e-3);
    let half = max(0.5 * distance / width, SHORTEST);
    let height = light / (4.0 * half * width * width * ROOT_PI);

    let side = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0;
    let place = side * (vec2f(half, 0.0) + reach / width);
    let across = vec2f(-along.y, along.x);
    let pixel = 0.5 * (ends.xy + ends.zw) + width * (place.x * along + place.y * across);
    return Swept(clip(pixel / grid), vec3f(place, half), tube.deposit * vec4f(height, 0.0));
}

// For x >= 0, to within 3e-7 (Abramowitz and Stegun, 7.1.28).
fn erfc(x: vec2f) -> vec2f {
    let high = 0.0001520143 + x * (0.0002765672 + x * 0.0000430638);
    var t = 1.0 / (1.0 + x * (0.0705230784 + x * (0.0422820123 + x * (0.0092705272 + x * high))));
    t *= t;
    t *= t;
    t *= t;
    return t * t;
}

@fragment
fn excite(swept: Swept) -> @location(0) vec4f {
    let ends = abs(swept.place.x) + vec2f(-swept.place.z, swept.place.z);
    let beyond = erfc(min(abs(ends), vec2f(6.0)));
    let along = select(beyond.x, 2.0 - beyond.x, ends.x < 0.0) - beyond.y;
    return swept.height * (max(along, 0.0) * exp(-swept.place.y * swept.place.y));
}
