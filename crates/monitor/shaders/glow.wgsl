// The glow's last step: it turns the phosphor's four channels into colour, and adds the room's
// light.

@group(0) @binding(3) var bloom: texture_2d<f32>;
// The sum of all the wider levels of the pyramid.
@group(0) @binding(4) var wider: texture_2d<f32>;
@group(0) @binding(5) var overlay: texture_2d<f32>;

// The face falls away over this many tube units at its rounded corners.
const EDGE = 6.0;
// How much the room's light falls towards the sides of the bulge, and towards its foot.
const ROOM_FALL_OUTWARD = 0.3;
const ROOM_FALL_DOWNWARD = 0.35;

// Uniforms come through the vertex stage, because llvmpipe reads them slowly for each pixel.
struct GlowPoint {
    @builtin(position) position: vec4f,
    // The texture coordinates in `bloom`, which has no border.
    @location(0) @interpolate(linear) uv: vec2f,
    // The place on the face, from -1 to 1.
    @location(1) @interpolate(linear) place: vec2f,
    // The rows of the matrix from the phosphor's channels to colour.
    @location(2) @interpolate(flat, either) red: vec4f,
    @location(3) @interpolate(flat, either) green: vec4f,
    @location(4) @interpolate(flat, either) blue: vec4f,
    @location(5) @interpolate(flat, either) half_face: vec2f,
    @location(6) @interpolate(flat, either) corner_radius: f32,
    @location(7) @interpolate(flat, either) bloom_share: f32,
    @location(8) @interpolate(flat, either) room_light: f32,
    @location(9) @interpolate(flat, either) overlay_light: f32,
}

@vertex
fn cover_glow(@builtin(vertex_index) vertex: u32) -> GlowPoint {
    let uv = cover_corner(vertex);
    let cells = vec2f(textureDimensions(bloom));
    let rows = transpose(uniforms.emit);
    return GlowPoint(
        clip_position(uv),
        // The output has a border of one cell.
        (uv * (cells + 2.0) - 1.0) / cells,
        (2.0 * uv - 1.0) / uniforms.face_in_glow,
        rows[0],
        rows[1],
        rows[2],
        uniforms.face_units / 2.0,
        uniforms.corner_radius,
        uniforms.glow_shares[0],
        uniforms.room_light,
        uniforms.overlay_light,
    );
}

// Colour is the scattered light, and alpha is the shape of the face.
fn glow_at(at: GlowPoint) -> vec4f {
    let corner = max((abs(at.place) - 1.0) * at.half_face + at.corner_radius, vec2f(0.0));
    let rounded = saturate(1.0 + (at.corner_radius - length(corner)) / EDGE);
    let face = select(rounded, 1.0, at.corner_radius == 0.0);
    let outward = max(1.0 - ROOM_FALL_OUTWARD * dot(at.place, at.place), 0.0);
    let downward = max(1.0 - ROOM_FALL_DOWNWARD * at.place.y, 0.0);
    let channels = texel(bloom, at.uv) * at.bloom_share + tap(wider, at.uv);
    let light = channels * mat3x4f(at.red, at.green, at.blue) + at.room_light * outward * downward;
    return vec4f(min(light, vec3f(MAX_HALF_FLOAT)), 1.0) * face;
}

@fragment
fn glow_alone(at: GlowPoint) -> @location(0) vec4f {
    return glow_at(at);
}

struct GlowAndBackdrop {
    @location(0) glow: vec4f,
    // The finished picture of the unlit face, on the glow's coarse grid.
    @location(1) backdrop: vec4f,
}

@fragment
fn glow_and_backdrop(at: GlowPoint) -> GlowAndBackdrop {
    let glow = glow_at(at);
    let film = texel(overlay, 0.5 * at.place + 0.5);
    let light = through_overlay(glow.rgb, film, at.overlay_light * glow.a);
    let code = encode_srgb(tone_map(light, 1.0));
    // Enlarging smooths the dither, so it is made stronger. llvmpipe's 8-bit filter rounds down, so
    // half a code is added. Both fade out within half a code of black, which must stay black.
    let offset = 1.5 * dither(at.position.xy) + 0.5 * CODE;
    return GlowAndBackdrop(glow, vec4f(code + offset * saturate(code * (2.0 / CODE)), 1.0));
}
