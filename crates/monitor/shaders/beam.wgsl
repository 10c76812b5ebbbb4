// A Gaussian spot swept along a line or a circular arc, integrated in closed form.

// The twin of `Quad` in src/beam.rs, which gives the meanings. Lengths are in pixels.
struct Quad {
    @location(0) centre: vec2f,
    @location(1) axis: vec2f,
    @location(2) half_path: vec2f,
    @location(3) reach: f32,
    @location(4) sigma: f32,
    @location(5) light_per_length: vec3f,
    @location(6) curvature: f32,
    @location(7) grid_size: vec2f,
}

// Here lengths are in widths of the spot. One width is sigma * sqrt(2).
struct SweptPoint {
    @builtin(position) position: vec4f,
    // Along and across the path from its midpoint. The centre of curvature is at y = 1 / curvature.
    @location(0) @interpolate(linear) place: vec2f,
    @location(1) @interpolate(flat, either) curvature: f32,
    // The path's end, as a `tangent` below.
    @location(2) @interpolate(flat, either) end: f32,
    // Half the light in each channel on the middle of a long line.
    @location(3) @interpolate(flat, either) height: vec4f,
}

const ROOT_PI = 1.7724539;
// Keeps the formula finite at the centre of curvature, where there is almost no light.
const LEAST_RADIUS = 0.03;
// The `tangent` of a point beyond that centre, opposite the midpoint. It would be infinite.
const OPPOSITE = 1e4;

@vertex
fn sweep_quad(@builtin(vertex_index) vertex: u32, quad: Quad) -> SweptPoint {
    let offset = (2.0 * square_corner(vertex) - 1.0) * (abs(quad.half_path) + quad.reach);
    let normal = vec2f(-quad.axis.y, quad.axis.x);
    let pixel = quad.centre + offset.x * quad.axis + offset.y * normal;

    let width = quad.sigma * sqrt(2.0);
    let curvature = quad.curvature * width;
    // On a tight arc the closed form falls short by this factor.
    let shortfall = 1.0 + curvature * curvature / 16.0;
    let height = quad.light_per_length * (shortfall / (2.0 * width * ROOT_PI));
    return SweptPoint(
        clip_position(pixel / quad.grid_size),
        (offset + vec2f(0.0, quad.half_path.y)) / width,
        curvature,
        quad.half_path.x / (width * (1.0 - quad.curvature * quad.half_path.y)),
        uniforms.deposit * vec4f(height, 0.0),
    );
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

// Where a pixel lies, relative to the path.
struct Offsets {
    across: f32,
    // Along the path, past its nearer end and past its further one.
    past_ends: vec2f,
    // The light on the inside of a bend is this many times denser.
    density: f32,
}

fn from_line(at: SweptPoint) -> Offsets {
    return Offsets(at.place.y, abs(at.place.x) + vec2f(-at.end, at.end), 1.0);
}

// The same in polar coordinates. It tends to `from_line` as the curvature falls.
fn from_arc(at: SweptPoint) -> Offsets {
    let k = at.curvature;
    let from_centre = vec2f(k * at.place.x, 1.0 - k * at.place.y);
    // The distance from the centre of curvature, as a share of the path's radius R.
    let radius = max(length(from_centre), LEAST_RADIUS);
    let across = (2.0 * at.place.y - k * dot(at.place, at.place)) / (1.0 + radius);
    // 2 R tan(angle / 2), where the angle is seen from the centre and starts at the midpoint.
    let divisor = radius + from_centre.y;
    let tangent = select(2.0 * abs(at.place.x) / divisor, OPPOSITE, divisor < 2.0 * LEAST_RADIUS);
    let past_near_end = (tangent - at.end) / (1.0 + 0.25 * k * k * tangent * at.end);
    let root = sqrt(radius);
    return Offsets(across, root * vec2f(past_near_end, tangent + at.end), 1.0 / root);
}

@fragment
fn excite(at: SweptPoint) -> @location(0) vec4f {
    var offsets = from_line(at);
    if at.curvature != 0.0 {
        offsets = from_arc(at);
    }
    let tails = erfc(min(abs(offsets.past_ends), vec2f(6.0)));
    let along = select(tails.x, 2.0 - tails.x, offsets.past_ends.x < 0.0) - tails.y;
    return at.height * (max(along, 0.0) * exp(-offsets.across * offsets.across) * offsets.density);
}
