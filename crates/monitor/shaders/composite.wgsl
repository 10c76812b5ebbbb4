// The picture: phosphor (`first`) and glow (`second`) seen through the glass and overlay (`third`).

// 0: linear light. 1: sRGB codes. 2: sRGB codes, for a target that encodes. 3: scRGB.
override ENCODING: u32;
override LIT: bool;
override OVERLAID: bool;

// Tone mapping leaves everything below this alone.
const KNEE = 0.5;

fn peak(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// Approaches the display's brightest white without reaching it; hot colours pale on the way.
fn tone_map(light: vec3f, headroom: f32) -> vec3f {
    let paled = light + 0.12 * max(peak(light) - headroom, 0.0);
    let room = headroom - KNEE;
    return select(paled, headroom - room * room / (paled + (room - KNEE)), paled > vec3f(KNEE));
}

// A fit to the sRGB curve, good to a fifth of a code, at a fraction of the cost of `pow`.
fn encode(linear: vec3f) -> vec3f {
    let root = sqrt(linear);
    let high = 0.84291166 - 0.30962164 * root;
    let curve = root * (1.4479293 + root * (root * high - 0.94495862)) - 0.03700736;
    return select(curve, 12.92 * linear, linear < vec3f(0.0031308));
}

fn decode(code: vec3f) -> vec3f {
    return select(pow((code + 0.055) / 1.055, vec3f(2.4)), code / 12.92, code < vec3f(0.04045));
}

// Just under half a code either way, so that black stays black.
fn dither(pixel: vec2f) -> f32 {
    return (fract(dot(pixel, vec2f(0.7548777, 0.5698403))) - 0.5) * (0.96 / 255.0);
}

// The vertex stage hands on all that a pixel needs: on a software renderer, each number that a
// pixel reads from the uniform costs as much as twenty sums.
struct Glass {
    @builtin(position) pixel: vec4f,
    // Pixels from the face's top left, and the glow's texture coordinates.
    @location(0) cells: vec4f,
    // Rows of the matrix from the phosphor's channels to unscattered light.
    @location(1) @interpolate(flat, either) red: vec4f,
    @location(2) @interpolate(flat, either) green: vec4f,
    @location(3) @interpolate(flat, either) blue: vec4f,
    // The overlay's pixel, and the room's light on it.
    @location(4) film: vec3f,
}

@vertex
fn glass(@builtin(vertex_index) corner: u32, @location(0) run: vec4f) -> Glass {
    let uv = run_corner(run, corner);
    let rows = transpose(tube.emit * tube.core);
    let cells = vec4f(uv * tube.face_pixels, (uv - 0.5) * tube.face_in_glow + 0.5);
    return Glass(clip(uv), cells, rows[0], rows[1], rows[2], vec3f(uv * vec2f(textureDimensions(third)), tube.overlay_light));
}

@fragment
fn composite(at: Glass) -> @location(0) vec4f {
    // The phosphor is read first, so that its cache miss overlaps the glow's filtering.
    var line = vec3f(0.0);
    if LIT {
        line = textureLoad(first, vec2i(at.cells.xy), 0) * mat3x4f(at.red, at.green, at.blue);
    }
    let glow = tap(second, at.cells.zw);
    var light = glow.rgb + line * glow.a;
    if OVERLAID {
        let film = textureLoad(third, vec2i(at.film.xy), 0);
        // Squaring stands in for decoding sRGB.
        let clear = 1.0 - film.a + film.rgb;
        light = light * clear * clear + film.rgb * film.rgb * (at.film.z * glow.a);
    }
    if ENCODING == 0u {
        return vec4f(min(light, vec3f(CEILING)), 1.0);
    }
    if ENCODING == 3u {
        return vec4f(tone_map(light, tube.headroom) * tube.white, 1.0);
    }
    let code = encode(tone_map(light, 1.0)) + dither(at.pixel.xy);
    if ENCODING == 2u {
        return vec4f(decode(saturate(code)), 1.0);
    }
    return vec4f(code, 1.0);
}
