// The picture: the phosphor and its glow, seen through the glass and the overlay.

@group(0) @binding(3) var phosphor: texture_2d<f32>;
// Colour is the scattered light, and alpha is the shape of the face.
@group(0) @binding(4) var glow: texture_2d<f32>;
@group(0) @binding(5) var overlay: texture_2d<f32>;

// The values of `Transfer` in src/composite.rs.
const LIGHT = 0u;
const SRGB_CODES = 1u;
const SRGB_FOR_ENCODING_TARGET = 2u;
const SCRGB = 3u;

override TRANSFER: u32;
// Whether the phosphor holds light here.
override LIT: bool;
override OVERLAID: bool;
override TRANSPARENT: bool;

// The vertex stage hands on all that a pixel needs, because on llvmpipe each number that a pixel
// reads from a uniform costs as much as twenty additions. Nothing is `flat`, because llvmpipe would
// then draw a rectangle as two triangles and shade its diagonal twice.
struct FacePoint {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(linear) uv: vec2f,
    @location(1) @interpolate(linear) glow_uv: vec2f,
    @location(2) @interpolate(linear) pixel: vec2f,
    // The rows of the matrix from the phosphor's channels to unscattered light.
    @location(3) @interpolate(linear) red: vec4f,
    @location(4) @interpolate(linear) green: vec4f,
    @location(5) @interpolate(linear) blue: vec4f,
    @location(6) @interpolate(linear) overlay_light: f32,
}

@vertex
fn face_rect(@location(0) uv: vec2f) -> FacePoint {
    let rows = transpose(uniforms.emit * uniforms.unscattered);
    return FacePoint(
        face_position(uv),
        uv,
        glow_uv(uv),
        uv * uniforms.face_pixels,
        rows[0],
        rows[1],
        rows[2],
        uniforms.overlay_light,
    );
}

fn light_at(at: FacePoint) -> vec3f {
    // The phosphor is read first, so that its cache miss overlaps the glow's filtering.
    var line = vec3f(0.0);
    if LIT {
        line = texel(phosphor, at.uv) * mat3x4f(at.red, at.green, at.blue);
    }
    let scattered = tap(glow, at.glow_uv);
    let light = scattered.rgb + line * scattered.a;
    if OVERLAID {
        return through_overlay(light, texel(overlay, at.uv), at.overlay_light * scattered.a);
    }
    return light;
}

fn encode(light: vec3f, pixel: vec2f) -> vec3f {
    if TRANSFER == LIGHT {
        return min(light, vec3f(MAX_HALF_FLOAT));
    }
    if TRANSFER == SCRGB {
        return tone_map(light, uniforms.headroom) * uniforms.white;
    }
    let code = encode_srgb(tone_map(light, 1.0)) + dither(pixel);
    if TRANSFER == SRGB_FOR_ENCODING_TARGET {
        return decode_srgb(saturate(code));
    }
    return code;
}

@fragment
fn composite(at: FacePoint) -> @location(0) vec4f {
    let color = encode(light_at(at), at.pixel);
    return vec4f(color, select(1.0, saturate(brightest(color)), TRANSPARENT));
}
