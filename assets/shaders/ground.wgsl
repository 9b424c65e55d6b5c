// The ground under every world: earth or sea, plant cover, marsh, thicket, shores and rock. It is drawn from
// textures with a texel a cell, so its cost follows the screen and not the size of the world.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Ground {
    // The world's top left corner in pixels, the pixels to a cell, and the time in seconds.
    view: vec4<f32>,
    // The world's width and height in cells, and the strength of waves and of grid lines.
    world: vec4<f32>,
    // The corner and the extent of the cover texture, in cells.
    cover: vec4<f32>,
    dark: vec4<f32>,
    light: vec4<f32>,
    outside: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> ground: Ground;
// Red is water, green is rock, blue is marsh and alpha is thicket.
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var terrain: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var clamped: sampler;
// The plants' colour, multiplied by how much of the earth they hide.
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var cover: texture_2d<f32>;
// Four unrelated channels of smooth noise, which tile.
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var noise_tile: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var tiled: sampler;

const SAND = vec3(0.89, 0.80, 0.58);
const WET_SAND = vec3(0.72, 0.64, 0.45);
const SHALLOWS = vec3(0.42, 0.75, 0.76);
const DEPTHS = vec3(0.17, 0.47, 0.66);
const FOAM = vec3(0.93, 0.97, 0.95);
const STONE = vec3(0.55, 0.52, 0.47);
const MUD = vec3(0.40, 0.45, 0.30);
const POOLS = vec3(0.36, 0.58, 0.55);
const UNDERGROWTH = vec3(0.22, 0.38, 0.19);
// Where a blurred blocked cell ends. Below a half, so that a single one still shows.
const EDGE = 0.4;

// Noise whose features are about `size` cells across.
fn noise(cell: vec2<f32>, size: f32) -> vec4<f32> {
    return textureSampleLevel(noise_tile, tiled, cell / (size * 32.0), 0.0) - 0.5;
}

fn terrain_at(cell: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(terrain, clamped, cell / ground.world.xy, 0.0);
}

// Four bilinear taps round a point approximate a cubic blur, which turns steps into curves.
fn blurred(cell: vec2<f32>, radius: f32) -> vec4<f32> {
    let a = vec2(radius, radius * 0.4);
    let b = vec2(-a.y, a.x);
    return (terrain_at(cell + a) + terrain_at(cell - a) + terrain_at(cell + b) + terrain_at(cell - b)) / 4.0;
}

fn past(edge: f32, value: f32, softness: f32) -> f32 {
    return smoothstep(edge - softness, edge + softness, value);
}

// Drifting lines of light where two fields of noise cross.
fn ripples(cell: vec2<f32>, size: f32) -> f32 {
    let drift = ground.view.w * vec2(0.11, 0.05) * size;
    let stretched = cell * vec2(0.6, 1.3);
    return 1.0 - smoothstep(0.0, 0.045, abs(noise(stretched + drift, size).r + noise(stretched - drift, size * 1.3).g));
}

// Some of the land shows through both of these, so that grazing can be seen on them.
fn with_marsh(land: vec3<f32>, cell: vec2<f32>, marsh: f32, pixel: f32, detail: f32) -> vec3<f32> {
    let wet = mix(land, MUD, 0.75 * smoothstep(0.2, 0.5, marsh));
    let pool = POOLS + 0.04 * detail * ripples(cell, 1.6);
    return mix(wet, pool, 0.85 * past(0.68, marsh * (0.82 + 0.9 * noise(cell, 1.1).a), pixel + 0.03));
}

fn with_thicket(land: vec3<f32>, thicket: f32, pixel: f32, grain: f32) -> vec3<f32> {
    let shaded = land * (1.0 - 0.2 * smoothstep(0.1, 0.45, thicket));
    return mix(shaded, UNDERGROWTH * (1.0 + 0.4 * grain), 0.85 * past(0.45, thicket, pixel + 0.04));
}

fn with_rock(land: vec3<f32>, cell: vec2<f32>, rock: f32, pixel: f32, grain: f32) -> vec3<f32> {
    let above = blurred(cell - vec2(0.1, 0.35), 0.4).g;
    let shaded = land * (1.0 - 0.3 * smoothstep(0.15, 0.5, max(above, rock)));
    let stone = STONE * (1.0 + 0.25 * grain + 0.55 * (rock - above));
    return mix(shaded, stone, past(EDGE, rock, pixel));
}

fn with_water(land: vec3<f32>, cell: vec2<f32>, water: f32, near: f32, overgrown: f32, pixel: f32, detail: f32) -> vec3<f32> {
    let bare = 1.0 - smoothstep(0.1, 0.35, overgrown);
    var shore = mix(land, SAND, smoothstep(0.03, 0.2, max(water, near * 0.55)) * bare);
    shore = mix(shore, WET_SAND, smoothstep(0.24, EDGE, water) * 0.8 * bare);
    let depth = smoothstep(0.45, 1.0, 0.5 * near + 0.5 * blurred(cell, 3.2).r);
    var lake = mix(SHALLOWS, DEPTHS, depth) + 0.06 * detail * ripples(cell, 1.6);
    let lapping = 0.53 + 0.05 * sin(ground.view.w * 1.3 + 9.0 * noise(cell, 5.0).b);
    lake = mix(lake, FOAM, 0.75 * detail * (1.0 - past(lapping, water, pixel + 0.03)));
    return mix(shore, lake, past(EDGE, water, pixel));
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let zoom = ground.view.z;
    let cell = (in.position.xy - ground.view.xy) / zoom;
    let beyond = length(max(max(-cell, cell - ground.world.xy), vec2(0.0))) * zoom;
    var colour = ground.outside.rgb * (0.6 + 0.4 * smoothstep(0.0, 24.0, beyond));

    if beyond <= 0.0 {
        // Fine features fade out before they are small enough to shimmer.
        let detail = smoothstep(3.0, 12.0, zoom);
        let broad = noise(cell, 9.0);
        let fine = noise(cell, 0.9) * detail;
        colour = mix(ground.dark.rgb, ground.light.rgb, 0.5 + 1.1 * broad.r + 0.35 * fine.b);

        let wobbled = cell + 0.5 * fine.rg;
        let plants = textureSampleLevel(cover, clamped, (wobbled - ground.cover.xy) / ground.cover.zw, 0.0);
        colour = colour * (1.0 - plants.a) + plants.rgb * (1.0 + 0.3 * broad.g + 0.08 * fine.a);

        let bent = cell + 0.3 * noise(cell, 1.7).rg;
        let blocked = blurred(bent, 0.45);
        let near = blurred(bent, 1.3);
        let pixel = min(0.6 / zoom, 0.3);
        if blocked.b > 0.0 {
            colour = with_marsh(colour, cell, blocked.b, pixel, detail);
        }
        if blocked.a > 0.0 {
            colour = with_thicket(colour, blocked.a, pixel, fine.a + broad.b);
        }
        if blocked.r + near.r > 0.0 {
            colour = with_water(colour, cell, blocked.r, near.r, blocked.b + blocked.a, pixel, detail);
        }
        if blocked.g + near.g > 0.0 {
            colour = with_rock(colour, bent, blocked.g, pixel, fine.a);
        }
        if ground.world.z > 0.0 {
            colour += ground.world.z * ripples(cell, 5.0);
        }
        let to_line = abs(cell - round(cell)) * zoom;
        colour *= 1.0 - ground.world.w * detail * (1.0 - smoothstep(0.3, 1.3, min(to_line.x, to_line.y)));
    }
    // The colours above are mixed as a painter would mix them, and the target is linear.
    return vec4(pow((max(colour, vec3(0.0)) + 0.055) / 1.055, vec3(2.4)), 1.0);
}
