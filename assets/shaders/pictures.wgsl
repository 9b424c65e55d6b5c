// Everything that is on the ground, as instances of one quad. `view/pictures.rs` describes their fields.

struct Canvas {
    sky: Sky,
    // The window's size in points, and the pixels to a point.
    window: vec4<f32>,
    // Nothing that is lit shows outside these left, top, right and bottom edges, in pixels.
    edges: vec4<f32>,
}

@group(0) @binding(0) var<uniform> canvas: Canvas;
@group(0) @binding(1) var atlas: texture_2d<f32>;
@group(0) @binding(2) var smoothly: sampler;

const LIT = 0u;
const ROUNDED = 2u;
// Pixels along a frame's side.
const FRAME = 128u;

struct Picture {
    @location(0) centre_and_size: vec4<f32>,
    @location(1) turn_and_sway: vec2<f32>,
    @location(2) frame_and_finish: vec2<u32>,
    @location(3) tint: vec4<f32>,
}

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) tint: vec4<f32>,
    // In pixels: the place from the picture's middle, and half of its size.
    @location(2) shape: vec4<f32>,
    @location(3) @interpolate(flat, either) finish: u32,
}

// Gusts cross the land in bands, with a flutter on top.
fn wind(cell: vec2<f32>, time: f32) -> f32 {
    let gust = sin(time * 1.3 - cell.x * 0.35 - cell.y * 0.2 + sin(cell.y * 0.23));
    return 0.25 + 0.7 * gust + 0.25 * sin(time * 3.1 + cell.x * 2.1 + cell.y * 3.7);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, picture: Picture) -> Corner {
    let corner = vec2(f32(index & 1u), f32(index >> 1u));
    let centre = picture.centre_and_size.xy;
    let size = picture.centre_and_size.zw;
    let finish = picture.frame_and_finish.y;
    let cell = cell_at(canvas.sky, centre * canvas.window.z);

    // A rounded shape needs a margin in which to smooth its edge.
    var offset = (corner - 0.5) * (size + select(0.0, 2.0, finish == ROUNDED));
    offset.x += picture.turn_and_sway.y * size.y * (0.8 - corner.y) * wind(cell, canvas.sky.view.w);
    let turn = vec2(cos(picture.turn_and_sway.x), sin(picture.turn_and_sway.x));
    let point = centre + turn * offset.x + vec2(-turn.y, turn.x) * offset.y;

    let frames = textureDimensions(atlas) / FRAME;
    let frame = vec2(picture.frame_and_finish.x % frames.x, picture.frame_and_finish.x / frames.x);
    let light = select(vec3(1.0), light_at(canvas.sky, cell), finish == LIT);
    return Corner(
        vec4((point / canvas.window.xy * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0),
        (vec2<f32>(frame) + corner) / vec2<f32>(frames),
        vec4(linear(picture.tint.rgb) * linear(light), picture.tint.a),
        vec4(offset, size / 2.0) * canvas.window.z,
        finish,
    );
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    let texel = textureSampleBias(atlas, smoothly, in.uv, -0.4);
    let radius = min(in.shape.z, in.shape.w);
    let outside = length(max(abs(in.shape.xy) - in.shape.zw + radius, vec2(0.0))) - radius;
    let is_cut = in.finish == LIT && (any(in.position.xy < canvas.edges.xy) || any(in.position.xy > canvas.edges.zw));
    return in.tint * select(texel, vec4(saturate(0.5 - outside)), in.finish == ROUNDED) * f32(!is_cut);
}
