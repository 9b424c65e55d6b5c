// The light that falls on the ground and on all that stands there. It is put before both of their shaders.

struct Sky {
    // The world's top left corner in pixels, the pixels to a cell, and the scenery's time in seconds.
    view: vec4<f32>,
    // The daylight's colour, and how much of it a cloud takes away.
    light: vec4<f32>,
}

fn cell_at(sky: Sky, pixel: vec2<f32>) -> vec2<f32> {
    return (pixel - sky.view.xy) / sky.view.z;
}

// From 0 in the sun to 1 under a cloud. Waves bent by other waves make shapes that seldom repeat.
fn cloud_at(sky: Sky, cell: vec2<f32>) -> f32 {
    let drifted = (cell - sky.view.w * vec2(0.55, 0.16)) * vec2(0.085, 0.13);
    let bent = drifted + 0.8 * sin(drifted.yx * 1.37 + 1.0) + 0.16 * sin(drifted.yx * 4.9 + drifted * 2.3);
    return smoothstep(0.45, 0.95, sin(bent.x) * 0.6 + sin(bent.y + bent.x * 0.43) * 0.6);
}

// Shade is bluer than sunlight.
fn light_at(sky: Sky, cell: vec2<f32>) -> vec3<f32> {
    return sky.light.rgb * (1.0 - sky.light.a * cloud_at(sky, cell) * vec3(1.0, 0.9, 0.62));
}

// Colours are mixed as a painter would mix them, and the target is linear.
fn linear(colour: vec3<f32>) -> vec3<f32> {
    let gamma = max(colour, vec3(0.0));
    return select(pow((gamma + 0.055) / 1.055, vec3(2.4)), gamma / 12.92, gamma < vec3(0.04));
}
