// From light to the codes that a display takes. The composite and the backdrop share this.

// Tone mapping leaves all light below this share of white alone.
const KNEE = 0.5;
// The share of the light beyond the display's range that spills into the other primaries.
const SPILL = 0.12;
// One step of an 8-bit target.
const CODE = 1.0 / 255.0;

fn brightest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// Filters light through a texel of the overlay, and adds the room's light that it reflects.
fn through_overlay(light: vec3f, film: vec4f, room_light: f32) -> vec3f {
    // Squaring stands in for decoding sRGB.
    let clear = 1.0 - film.a + film.rgb;
    return light * clear * clear + film.rgb * film.rgb * room_light;
}

// Approaches the display's brightest white without reaching it. Hot colours pale on the way.
fn tone_map(light: vec3f, headroom: f32) -> vec3f {
    let paled = light + SPILL * max(brightest(light) - headroom, 0.0);
    let span = headroom - KNEE;
    return select(paled, headroom - span * span / (paled + (span - KNEE)), paled > vec3f(KNEE));
}

// A fit to the sRGB curve, good to a fifth of a code, at a fraction of the cost of `pow`.
fn encode_srgb(light: vec3f) -> vec3f {
    let root = sqrt(light);
    let high = 0.84291166 - 0.30962164 * root;
    let curve = root * (1.4479293 + root * (root * high - 0.94495862)) - 0.03700736;
    return select(curve, 12.92 * light, light < vec3f(0.0031308));
}

fn decode_srgb(code: vec3f) -> vec3f {
    return select(pow((code + 0.055) / 1.055, vec3f(2.4)), code / 12.92, code < vec3f(0.04045));
}

// Noise from the R2 sequence, of just under half a code either way so that black stays black.
fn dither(pixel: vec2f) -> f32 {
    return (fract(dot(pixel, vec2f(0.7548777, 0.5698403))) - 0.5) * (0.96 * CODE);
}
