//! The time of day, the clouds and the weather. The rules know nothing of them.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, vec2};
use ecosphere_sim::simulation::WorldEvent;

use super::pictures::{Picture, Pictures};
use super::stage::{Stage, quirks};
use crate::app::art::skins::Bodies;
use crate::app::common::layout::Root;
use crate::app::common::theme;

/// Seconds.
const DAY: f32 = 480.0;
/// The scenery keeps up with the world to this multiple of normal speed. Any faster, it would flicker.
const FASTEST: f32 = 3.0;
/// Seconds at normal speed that weather lasts, and that it takes to come and go.
const WEATHER: f32 = 14.0;
const CHANGE: f32 = 2.0;
/// The light at even steps from mid-morning on. The night is blue, but never dark.
const LIGHTS: [Vec3; 8] = [
    Vec3::new(1.0, 1.0, 0.97),
    Vec3::new(1.02, 1.02, 1.0),
    Vec3::new(1.03, 1.0, 0.93),
    Vec3::new(1.06, 0.92, 0.76),
    Vec3::new(0.88, 0.77, 0.86),
    Vec3::new(0.68, 0.76, 0.98),
    Vec3::new(0.82, 0.8, 0.96),
    Vec3::new(1.03, 0.93, 0.88),
];

#[derive(Resource, Default)]
pub(crate) struct Sky {
    /// Seconds for which the wind has blown and the rivers have run. It wraps after whole days.
    pub time: f32,
    /// Multiplies every colour.
    pub light: Vec3,
    /// The share of the light that a cloud takes.
    pub clouds: f32,
    /// From 0 to 1.
    pub night: f32,
    pub rain: f32,
    /// How yellow the land is, from 0 to 1.
    pub dryness: f32,
}

/// `last` is the seconds of play at the last frame.
pub(super) fn advance(root: Res<Root>, stage: Stage, mut sky: ResMut<Sky>, mut last: Local<f64>) {
    let played = (stage.seconds() - std::mem::replace(&mut *last, stage.seconds())) as f32;
    let time = match stage.preferences.reduces_motion {
        true => 0.0,
        false => (sky.time + played.clamp(0.0, FASTEST * root.seconds())) % (10.0 * DAY),
    };
    let hour = time % DAY / DAY * LIGHTS.len() as f32;
    let [this, next] = [0, 1].map(|step| LIGHTS[(hour as usize + step) % LIGHTS.len()]);
    let is_outdoors = stage.looks.skin.bodies == Bodies::Standing;
    let daylight = if is_outdoors { this.lerp(next, hour.fract()) } else { Vec3::ONE };

    let (tint, rain, strength) = weather(&stage).unwrap_or((Vec3::ONE, 0.0, 0.0));
    // Bad weather replaces the night, or the two together would be too dark.
    let light = daylight.lerp(tint, strength);
    let night = ((0.97 - daylight.x) * 5.0).clamp(0.0, 1.0);
    let clouds = if is_outdoors { 0.17 - 0.1 * night } else { 0.0 };
    let dryness = match stage.frame.scenario.number("world.dry_season") {
        _ if stage.frame.scene.is_dry_season => 1.0,
        Some(ticks) if ticks > 0.0 => 0.35,
        _ => 0.0,
    };
    let dryness = sky.dryness + (dryness - sky.dryness).clamp(-root.seconds(), root.seconds()) / CHANGE;
    *sky = Sky { time, light, clouds, night, rain: rain * strength, dryness };
}

/// Its light, how hard it rains, and how far it has set in.
fn weather(stage: &Stage) -> Option<(Vec3, f32, f32)> {
    let came = stage.frame.condition.last_event?;
    let age = (stage.seconds() - came.tick as f64 / stage.frame.ticks_per_second()) as f32;
    let strength = ((age + CHANGE / 2.0).min(WEATHER - age) / CHANGE).clamp(0.0, 1.0);
    match came.event {
        WorldEvent::Rain => Some((Vec3::new(0.76, 0.84, 0.94), 0.5, strength)),
        WorldEvent::Flood => Some((Vec3::new(0.68, 0.76, 0.9), 1.0, strength)),
        WorldEvent::Drought => Some((Vec3::new(1.14, 0.98, 0.74), 0.0, strength)),
        WorldEvent::Herd | WorldEvent::Hunters => None,
    }
}

pub(super) fn paint_rain(stage: Stage, sky: Res<Sky>, mut pictures: ResMut<Pictures>) {
    const HEAVIEST: f32 = 420.0;
    let drops = if stage.preferences.reduces_motion { 0 } else { (HEAVIEST * sky.rain) as u64 };
    let window = stage.camera.window;
    let colour = theme::fade(Color32::from_rgb(0xdc, 0xee, 0xff), 0.4);
    pictures.above.extend((0..drops).map(|drop| {
        let [across, down, speed, finer, ..] = quirks(drop);
        let fallen = sky.time * (1.3 + 0.3 * speed);
        let share =
            vec2((across + finer / 64.0 - 0.14 * fallen).rem_euclid(1.0), (down + fallen).rem_euclid(1.0));
        let at = window.min + share * window.size();
        Picture::line(at, at + vec2(-6.0, 24.0), 1.5, colour)
    }));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_hour_has_less_than_three_quarters_of_the_light() {
        assert!(LIGHTS.iter().all(|light| light.dot(Vec3::new(0.3, 0.59, 0.11)) > 0.75));
    }
}
