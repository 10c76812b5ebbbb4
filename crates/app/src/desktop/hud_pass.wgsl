// The HUD's panels and lines, over the finished picture. Each is a box with rounded corners.

struct Shape {
    // The middle in clip space, and the size of a pixel there.
    @location(0) centre: vec2f,
    @location(1) pixel: vec2f,
    // The unit vector along the box, with y down.
    @location(2) axis: vec2f,
    // Half the box's size before it is grown by `radius`, in pixels. A line's box has no width.
    @location(3) half_size: vec2f,
    @location(4) radius: f32,
    // As the target stores it, with premultiplied alpha.
    @location(5) color: vec4f,
}

struct Fragment {
    @builtin(position) position: vec4f,
    // Pixels from the middle, along the box and across it.
    @location(0) offset: vec2f,
    // `half_size` and `radius`.
    @location(1) @interpolate(flat, either) extent: vec3f,
    @location(2) @interpolate(flat, either) color: vec4f,
}

@vertex
fn place(@builtin(vertex_index) corner: u32, shape: Shape) -> Fragment {
    let side = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0;
    // One more pixel leaves room for the soft edge.
    let offset = side * (shape.half_size + shape.radius + 1.0);
    let turned = offset.x * shape.axis + offset.y * vec2f(-shape.axis.y, shape.axis.x);
    let position = vec4f(shape.centre + turned * shape.pixel, 0.0, 1.0);
    return Fragment(position, offset, vec3f(shape.half_size, shape.radius), shape.color);
}

@fragment
fn paint(at: Fragment) -> @location(0) vec4f {
    let outside = length(max(abs(at.offset) - at.extent.xy, vec2f(0.0))) - at.extent.z;
    return at.color * saturate(0.5 - outside);
}
