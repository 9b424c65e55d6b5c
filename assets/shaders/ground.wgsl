// The ground under every world: earth or sea, plant cover, marsh, thicket, shores and rock. It is drawn from
// textures with a texel a cell, so its cost follows the screen and not the size of the world.

struct Ground {
    sky: Sky,
    // The world's width and height in cells, and the strength of waves and of grid lines.
    world: vec4<f32>,
    // The corner and the extent of the cover texture, in cells.
    cover: vec4<f32>,
    dark: vec4<f32>,
    light: vec4<f32>,
    outside: vec4<f32>,
    // 1 where plants green the earth between them, and 0 where each cell must show its own.
    greening: f32,
    // 1 in a world that has no plants, whose ground is green for its looks alone.
    lawn: f32,
    // From 0 in a wet land to 1 in a dry season.
    dryness: f32,
}

@group(0) @binding(0) var<uniform> ground: Ground;
// Red is water, green is rock, blue is marsh and alpha is thicket.
@group(0) @binding(1) var terrain: texture_2d<f32>;
@group(0) @binding(2) var clamped: sampler;
// The plants' colour, multiplied by how much of the earth they hide.
@group(0) @binding(3) var cover: texture_2d<f32>;
// Four unrelated channels of smooth noise, which tile.
@group(0) @binding(4) var noise_tile: texture_2d<f32>;
@group(0) @binding(5) var tiled: sampler;
// The terrain and the cover again, each as the means of blocks of cells.
@group(0) @binding(6) var region_blocks: texture_2d<f32>;
@group(0) @binding(7) var sward_blocks: texture_2d<f32>;
// Red is where the water is only a ford, and green is how worn a trail is.
@group(0) @binding(8) var ways: texture_2d<f32>;

const SAND = vec3(0.91, 0.83, 0.61);
const WET_SAND = vec3(0.72, 0.63, 0.44);
const SHALLOWS = vec3(0.38, 0.76, 0.77);
const DEPTHS = vec3(0.14, 0.46, 0.67);
const FORD = vec3(0.69, 0.87, 0.76);
const WATERLINE = vec3(0.16, 0.36, 0.42);
const FOAM = vec3(0.93, 0.97, 0.95);
// The greys and the outline of the boulders' pictures.
const STONE = vec3(0.68, 0.66, 0.63);
const CLIFF = vec3(0.50, 0.47, 0.46);
const INK = vec3(0.18, 0.13, 0.09);
const PAPER = vec3(0.89, 0.83, 0.66);
const LAWN = vec3(0.50, 0.68, 0.30);
const STRAW = vec3(0.80, 0.74, 0.42);
const TRAIL = vec3(0.60, 0.36, 0.22);
const DUST = vec3(0.76, 0.52, 0.34);
const SOIL = vec3(0.40, 0.29, 0.20);
const MUD = vec3(0.38, 0.46, 0.28);
const POOLS = vec3(0.33, 0.60, 0.58);
const UNDERGROWTH = vec3(0.22, 0.40, 0.20);
// Multiply the earth and the turf of a wood, a wetland and high ground. Those of a plain are left as they are.
const WOODLAND = vec3(0.70, 0.80, 0.68);
const WETLAND = vec3(0.74, 0.95, 1.04);
const UPLAND = vec3(0.90, 0.92, 1.25);
// Multiplies what a cliff or a bank shades.
const SHADE = vec3(0.60, 0.66, 0.78);
// Where a blurred blocked cell ends. Below a half, so that a single one still shows.
const EDGE = 0.4;
// Cells up the screen from a cliff's foot to its top, and down from the world's edge to its underside.
const CLIFF_HEIGHT = 0.8;
const THICKNESS = 1.6;
// Cells by which a cliff is drawn down the screen, so that an animal behind it does not seem to stand on its top.
const CLIFF_SINK = 0.4;

// Noise whose features are about `size` cells across.
fn noise(cell: vec2<f32>, size: f32) -> vec4<f32> {
    return textureSampleLevel(noise_tile, tiled, cell / (size * 32.0), 0.0) - 0.5;
}

fn terrain_at(cell: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(terrain, clamped, cell / ground.world.xy, 0.0);
}

fn blurred(cell: vec2<f32>, radius: f32) -> vec4<f32> {
    return smoothed(terrain, cell / ground.world.xy, radius / ground.world.xy);
}

// Four bilinear taps round a point approximate a cubic blur, which turns steps into curves. They are `reach` from it,
// in the texture's own measure.
fn smoothed(blocks: texture_2d<f32>, at: vec2<f32>, reach: vec2<f32>) -> vec4<f32> {
    let a = vec2(1.0, 0.4) * reach;
    let b = vec2(-0.4, 1.0) * reach;
    return (textureSampleLevel(blocks, clamped, at + a, 0.0) + textureSampleLevel(blocks, clamped, at - a, 0.0)
        + textureSampleLevel(blocks, clamped, at + b, 0.0) + textureSampleLevel(blocks, clamped, at - b, 0.0)) / 4.0;
}

// A region is known by the ground that is common in it, so a painted map has regions too.
fn tint_of_region(cell: vec2<f32>) -> vec3<f32> {
    let shares = smoothed(region_blocks, cell / ground.world.xy, 6.0 / ground.world.xy);
    var tint = mix(vec3(1.0), UPLAND, smoothstep(0.05, 0.17, shares.g));
    tint = mix(tint, WOODLAND, smoothstep(0.24, 0.46, shares.a));
    return mix(tint, WETLAND, smoothstep(0.12, 0.32, shares.b));
}

fn past(edge: f32, value: f32, softness: f32) -> f32 {
    return smoothstep(edge - softness, edge + softness, value);
}

// How far in from an edge of blurred ground its outline reaches. It is as thick as a picture's.
fn outline(pixel: f32) -> f32 {
    return max(0.04, pixel);
}

// Drifting lines of light where two fields of noise cross.
fn ripples(cell: vec2<f32>, size: f32) -> f32 {
    let drift = ground.sky.view.w * vec2(0.11, 0.05) * size;
    let stretched = cell * vec2(0.6, 1.3);
    return 1.0 - smoothstep(0.016, 0.028, abs(noise(stretched + drift, size).r + noise(stretched - drift, size * 1.3).g));
}

// Streaks that are carried along `flow`. Each of two layers fades out before it has stretched too far.
fn current(cell: vec2<f32>, flow: vec2<f32>) -> f32 {
    let phase = fract(ground.sky.view.w * 0.35 + vec2(0.0, 0.5));
    let weight = 1.0 - abs(2.0 * phase - 1.0);
    let first = noise((cell - flow * phase.x * 3.5) * vec2(1.0, 0.3), 0.3).r;
    let second = noise((cell - flow * phase.y * 3.5) * vec2(1.0, 0.3), 0.3).g;
    return dot(smoothstep(vec2(0.27), vec2(0.3), vec2(first, second)), weight);
}

// Some of the land shows through both of these, so that grazing can be seen on them.
fn with_marsh(land: vec3<f32>, cell: vec2<f32>, marsh: f32, pixel: f32, detail: f32, afar: f32) -> vec3<f32> {
    let wet = mix(land, MUD, 0.75 * smoothstep(0.2, 0.5, marsh));
    let depth = marsh * (0.82 + 0.9 * noise(cell, 1.1).a);
    let pool = POOLS * (0.84 + 0.24 * smoothstep(0.68, 0.95, depth)) + 0.06 * detail * ripples(cell, 1.6);
    return mix(wet, pool, mix(0.9 * past(0.68, depth, pixel + 0.01), 0.6 * smoothstep(0.3, 0.8, marsh), afar));
}

// From `afar` no bush is drawn on it, so it is painted as a canopy that is lit from the top left.
fn with_thicket(land: vec3<f32>, cell: vec2<f32>, thicket: f32, pixel: f32, grain: f32, afar: f32) -> vec3<f32> {
    let shaded = land * (1.0 - 0.2 * smoothstep(0.1, 0.45, thicket));
    var leaves = UNDERGROWTH * (1.0 + 0.4 * grain);
    if afar > 0.0 {
        let slope = terrain_at(cell + vec2(0.5, 0.8)).a - terrain_at(cell - vec2(0.5, 0.8)).a;
        let crowns = noise(cell, 1.3).g - noise(cell + vec2(0.4, 0.6), 1.3).g;
        leaves = mix(leaves, UNDERGROWTH * vec3(1.05, 1.2, 1.1) * (1.0 + 0.28 * slope + 0.45 * crowns), afar);
    }
    return mix(shaded, leaves, mix(0.85, 1.0, afar) * past(0.5, thicket, pixel + 0.12 * (1.0 - afar)));
}

// Bare red earth, which is palest where it is most trodden.
fn with_trail(land: vec3<f32>, wear: f32, pixel: f32, grain: f32) -> vec3<f32> {
    let earth = mix(TRAIL, DUST, smoothstep(0.4, 0.75, wear)) * (1.0 + 0.12 * grain);
    return mix(land, earth, 0.3 * smoothstep(0.08, 0.25, wear) + 0.65 * past(0.28, wear, 0.05 + 0.3 * pixel));
}

// A mesa that narrows as it rises. The eye's ray is followed down from the top, which is drawn above its foot.
fn with_rock(land: vec3<f32>, cell: vec2<f32>, pixel: f32, detail: f32, grain: f32) -> vec3<f32> {
    const STEPS = 5;
    let crag = cell + noise(cell * vec2(1.0, 0.4), 0.45).ba * vec2(0.22, 0.1) * detail;
    let shadow = max(blurred(cell - vec2(0.6, 0.55), 0.5).g, blurred(cell - vec2(0.1, 0.4), 0.5).g);
    let shaded = land * mix(vec3(1.0), SHADE, smoothstep(0.2, 0.42, shadow));

    var height = 1.0;
    var inside = 0.0;
    var deepest = -1.0;
    var top = 0.0;
    for (var step = 0; step <= STEPS; step++) {
        let level = 1.0 - f32(step) / f32(STEPS);
        let before = inside;
        inside = blurred(crag + vec2(0.0, level * CLIFF_HEIGHT - CLIFF_SINK), 0.45).g - mix(0.26, 0.42, level);
        if step == 0 {
            top = inside;
        } else if deepest < 0.0 {
            height = level + saturate(inside / max(inside - before, 0.001)) / f32(STEPS);
        }
        deepest = max(deepest, inside);
    }

    let foot = crag + vec2(0.0, height * CLIFF_HEIGHT - CLIFF_SINK);
    let facing_left = terrain_at(foot + vec2(0.45, 0.0)).g - terrain_at(foot - vec2(0.45, 0.0)).g;
    let strata = smoothstep(0.1, 0.3, noise(vec2(cell.x * 0.25, height * 1.6), 0.3).r) * detail;
    let clefts = noise(vec2(cell.x, cell.y * 0.1), 0.22).g * detail;
    let sun = saturate(0.45 + 0.8 * facing_left + 0.6 * clefts);
    let face = CLIFF * mix(SHADE * 0.95, vec3(1.36, 1.32, 1.2), sun) * (0.76 + 0.26 * height) * (1.0 - 0.13 * strata);

    // Nothing grows on top, or it would look as if it could be walked on.
    let slabs = noise(cell, 1.5);
    let cracks = (1.0 - smoothstep(0.0, 0.014, abs(slabs.r))) * smoothstep(-0.1, 0.1, slabs.a) * detail;
    var cap = STONE * (0.95 + 0.05 * grain + 0.09 * past(0.0, slabs.r, 0.01) * detail);
    cap += 0.1 * (1.0 - past(0.1, top, pixel));
    cap = mix(cap, INK, 0.45 * cracks);

    let line = outline(pixel);
    var rock = mix(face, mix(INK, cap, mix(0.55, 1.0, past(0.6 * line, top, pixel))), past(0.0, top, pixel));
    rock = mix(INK, rock, mix(mix(0.6, 0.0, detail), 1.0, past(line, deepest, pixel)));
    return mix(shaded, rock, past(0.0, deepest, pixel));
}

fn with_water(land: vec3<f32>, cell: vec2<f32>, water: f32, ford: f32, near: f32, overgrown: f32, pixel: f32, detail: f32) -> vec3<f32> {
    let bare = 1.0 - smoothstep(0.1, 0.35, overgrown);
    var shore = mix(land, SAND, smoothstep(0.03, 0.2, max(water, near * 0.55)) * bare);
    shore = mix(shore, WET_SAND, smoothstep(0.24, EDGE, water) * 0.8 * bare);

    let wide = blurred(cell, 3.2).r;
    // Depth goes in bands, as the pictures' shading does.
    let depth = 0.55 * near + 0.45 * wide;
    var colour = mix(SHALLOWS, DEPTHS, 0.4 * past(0.62, depth, 0.25 * pixel + 0.004) + 0.4 * past(0.84, depth, 0.25 * pixel + 0.004));
    let pebbles = smoothstep(0.12, 0.2, noise(cell * vec2(1.0, 1.4), 0.2).b) * detail;
    colour = mix(colour, FORD * (1.0 - 0.1 * pebbles), 0.45 * past(0.15, ford, pixel) + 0.5 * past(0.42, ford, pixel));
    // Narrow water runs south, leaning as its banks do. Open water lies still.
    let lean = terrain_at(cell + vec2(1.5, 1.5)).r - terrain_at(cell + vec2(-1.5, 1.5)).r
        + terrain_at(cell - vec2(1.5, 1.5)).r - terrain_at(cell + vec2(1.5, -1.5)).r;
    let running = 1.0 - smoothstep(0.55, 0.85, wide);
    colour += detail * mix(0.07 * ripples(cell, 1.6), 0.13 * current(cell, vec2(0.35 * lean, 1.0)), running);
    let lapping = 0.54 + 0.04 * sin(ground.sky.view.w * 1.3 + 9.0 * noise(cell, 5.0).b);
    colour = mix(colour, FOAM, 0.7 * detail * (1.0 - past(lapping, water, pixel)));
    // No bank parts a ford from the land.
    colour = mix(colour, WATERLINE, mix(0.5, 0.9, detail) * (1.0 - past(EDGE + outline(pixel), water, pixel)) * (1.0 - smoothstep(0.05, 0.3, ford)));
    return mix(shore, colour, past(EDGE, water, pixel));
}

fn haze(cell: vec2<f32>, pixels_out: f32) -> vec3<f32> {
    return ground.outside.rgb * (0.62 + 0.38 * smoothstep(0.0, 70.0, pixels_out) + 0.08 * cloud_at(ground.sky, cell));
}

// An ecosphere is a map, on paper with a torn edge.
fn margin_of_the_map(cell: vec2<f32>) -> vec3<f32> {
    let zoom = ground.sky.view.z;
    let width = max(ground.world.x, ground.world.y) / 60.0;
    let out = length(max(max(-cell, cell - ground.world.xy), vec2(0.0)));
    let torn = width * (1.0 + 0.35 * noise(cell, width * 2.0).r + 0.16 * noise(cell, width * 0.4).g);
    var paper = PAPER * (1.0 + 0.07 * noise(cell, width).b - 0.14 * smoothstep(0.5, 1.0, out / torn));
    paper = mix(paper, INK, 0.75 * (1.0 - smoothstep(1.0, 2.0, out * zoom)));
    return mix(paper, haze(cell, (out - torn) * zoom), smoothstep(-0.6, 0.6, (out - torn) * zoom));
}

// A classic world is a slab of soil, afloat in haze.
fn beyond_the_edge(cell: vec2<f32>) -> vec3<f32> {
    if ground.greening > 0.0 {
        return margin_of_the_map(cell);
    }
    let size = ground.world.xy;
    let thickness = min(THICKNESS, size.y / 30.0);
    let depth = (cell.y - size.y) / thickness;
    let grain = noise(cell * vec2(0.5, 1.5), thickness * 0.4);
    if cell.x > 0.0 && cell.x < size.x && depth > 0.0 && depth < 1.0 + 0.4 * grain.g {
        return SOIL * (1.1 - 0.5 * depth + 0.2 * grain.r);
    }
    let gap = length(max(max(-cell, cell - size - vec2(0.0, thickness)), vec2(0.0))) * ground.sky.view.z;
    return haze(cell, gap);
}

@fragment
fn fragment(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let zoom = ground.sky.view.z;
    let cell = cell_at(ground.sky, position.xy);
    if any(cell < vec2(0.0)) || any(cell >= ground.world.xy) {
        return vec4(linear(beyond_the_edge(cell)), 1.0);
    }
    // Fine features fade out before they are small enough to shimmer.
    let detail = smoothstep(3.0, 12.0, zoom);
    let closeness = smoothstep(10.0, 30.0, zoom);
    let afar = ground.greening * (1.0 - smoothstep(7.0, 10.0, zoom));
    let broad = noise(cell, 9.0);
    let fine = noise(cell, 0.9) * detail;
    let grit = noise(cell * vec2(1.0, 1.7), 0.2) * smoothstep(10.0, 24.0, zoom);
    var colour = mix(ground.dark.rgb, ground.light.rgb, 0.5 + 1.1 * broad.r + 0.35 * fine.b);
    colour *= 1.0 - select(0.09, 0.0, ground.world.z > 0.0) * smoothstep(0.28, 0.38, grit.r);

    // Close up, turf has a ragged rim against the earth that has been grazed bare.
    let wobbled = cell + 0.5 * fine.rg + 0.22 * grit.gb;
    // For a frame, a camera that pulls back sees more than it has been sent. A mirror image fills the gap.
    let mirrored = 1.0 - abs(2.0 * fract((wobbled - ground.cover.xy) / ground.cover.zw / 2.0) - 1.0);
    let plants = textureSampleLevel(cover, clamped, mirrored, 0.0);
    let sward = smoothed(sward_blocks, mirrored, 1.6 / ground.cover.zw);
    let mottling = 1.0 + broad.g * vec3(0.42, 0.24, 0.1) + 0.08 * fine.a + 0.05 * grit.a;
    // Where plants are common, the earth between them is green too. That is what shows from afar.
    let lushness = ground.greening * smoothstep(0.02, 0.24, sward.a);
    colour = mix(colour, sward.rgb / max(sward.a, 0.001) * mottling, lushness * mix(0.92, 0.6, closeness));
    colour = mix(colour, LAWN * mottling, ground.lawn * (0.8 + 0.5 * broad.a));
    let turf = plants.rgb / max(plants.a, 0.001) * mottling;
    let rim = past(0.27, plants.a, 0.04) * (0.5 + 0.5 * plants.a);
    // From afar single plants would only be noise.
    colour = mix(colour, turf, mix(plants.a, max(rim, 0.6 * plants.a), detail) * (1.0 - 0.85 * afar));
    colour *= tint_of_region(cell + 9.0 * broad.ba);

    let bent = cell + 0.3 * noise(cell, 1.7).rg;
    let blocked = blurred(bent, 0.45);
    let near = blurred(bent, 1.3);
    let pixel = min(0.6 / zoom, 0.3);
    colour = mix(colour, STRAW * (0.35 + dot(colour, vec3(0.3, 0.6, 0.1))), 0.6 * ground.dryness);
    let way = smoothed(ways, bent / ground.world.xy, 0.4 / ground.world.xy);
    colour = with_trail(colour, way.g + 0.08 * fine.r, pixel, grit.g);
    if blocked.b > 0.0 {
        colour = with_marsh(colour, cell, blocked.b, pixel, detail, afar);
    }
    if blocked.a > 0.0 {
        colour = with_thicket(colour, bent, blocked.a, pixel, fine.a + broad.b, afar);
    }
    if blocked.r + near.r > 0.0 {
        colour = with_water(colour, cell, blocked.r, way.r, near.r, blocked.b + blocked.a, pixel, detail);
    }
    if blocked.g + near.g > 0.0 {
        colour = with_rock(colour, bent, pixel, detail, fine.a);
    }
    if ground.world.z > 0.0 {
        colour += ground.world.z * ripples(cell, 5.0);
    }
    let to_line = abs(cell - round(cell)) * zoom;
    colour *= 1.0 - ground.world.w * detail * (1.0 - smoothstep(0.3, 1.3, min(to_line.x, to_line.y)));
    return vec4(linear(colour) * linear(light_at(ground.sky, cell)), 1.0);
}
