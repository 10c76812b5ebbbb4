// The picture: phosphor (`first`) and glow (`second`) seen through the glass and overlay (`third`).

// 0: linear light. 1: sRGB codes. 2: sRGB codes, for a target that encodes. 3: scRGB.
override ENCODING: u32;
override OVERLAID: bool;

// Exponentials never end, so light fainter than this is none.
const DARK = 1e-8;
// Tone mapping leaves everything below this alone.
const KNEE = 0.5;

fn peak(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// Approaches the display's brightest white without reaching it; hot colours pale on the way.
fn tone_map(light: vec3f) -> vec3f {
    let paled = light + 0.12 * max(peak(light) - tube.headroom, 0.0);
    let over = max(paled - KNEE, vec3f(0.0));
    let room = tube.headroom - KNEE;
    return min(paled, vec3f(KNEE)) + room * over / (over + room);
}

// A fit to the sRGB curve, good to a tenth of a code, at a fraction of the cost of `pow`.
fn encode(linear: vec3f) -> vec3f {
    let root = sqrt(linear);
    let curve = 0.29809372 * sqrt(root) + 0.83377098 * root - 0.05532378 * linear - 0.07690056;
    return select(curve, 12.92 * linear, linear < vec3f(0.0031308));
}

fn decode(code: vec3f) -> vec3f {
    return select(pow((code + 0.055) / 1.055, vec3f(2.4)), code / 12.92, code < vec3f(0.04045));
}

// Just under half a code either way, so that black stays black.
fn dither(pixel: vec2f) -> f32 {
    return (fract(dot(pixel, vec2f(0.7548777, 0.5698403))) - 0.5) * (0.96 / 255.0);
}

@fragment
fn composite(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let cell = vec2i(pixel.xy - tube.face_origin);
    let offset = pixel.xy - tube.face_centre;
    let place = offset / tube.face_half;
    let outward = 0.5 * dot(place, place);
    let corner = max(abs(offset) - tube.face_half + tube.corner_radius, vec2f(0.0));
    let face = saturate(tube.corner_radius + 1.0 - length(corner));

    let core = (tube.emit * textureLoad(first, cell, 0)).rgb * tube.core;
    let glow = tap(second, offset * tube.glow_step + 0.5).rgb;
    var light = max(core + glow - DARK, vec3f(0.0)) * (1.0 - tube.vignette * outward);
    // The room's light catches the top of the bulge.
    var room = vec3f(tube.room_light * (1.0 - 0.6 * outward) * (1.0 - 0.35 * place.y));
    if OVERLAID {
        let film = textureLoad(third, cell, 0);
        // Squaring stands in for decoding sRGB.
        let clear = 1.0 - film.a + film.rgb;
        light *= clear * clear;
        room += film.rgb * film.rgb * tube.overlay_light;
    }
    if ENCODING == 0u {
        return vec4f(min(light * face, vec3f(tube.ceiling)), 1.0);
    }
    let toned = tone_map((light + room) * face);
    if ENCODING == 3u {
        return vec4f(toned * tube.white, 1.0);
    }
    let code = encode(toned) + dither(pixel.xy);
    if ENCODING == 2u {
        return vec4f(decode(saturate(code)), 1.0);
    }
    return vec4f(code, 1.0);
}
