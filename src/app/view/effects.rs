//! Brief effects for births and deaths.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Pos2, Vec2, vec2};
use ecosphere_sim::model::Cause;
use ecosphere_sim::model::scene::{Point, middle};

use super::pictures::{Picture, Pictures};
use super::stage::{Stage, quirk};
use crate::app::art::atlas::{Badge, Sprite};
use crate::app::art::motion::Motions;
use crate::app::common::theme;
use crate::app::driver::{Advanced, BirthOrDeath, Frame, RunBegan, Speed};

/// With more than this going on in one frame, effects would hide the world and say nothing.
const MOST_AT_ONCE: usize = 12;
/// Seconds at normal speed.
const BRIEF: f32 = 1.1;
const REMAINS: f32 = 6.0;
pub(super) const DUST: Color32 = Color32::from_rgb(0xf3, 0xe6, 0xc4);

struct Effect {
    event: BirthOrDeath,
    at: Point,
    tick: u64,
}

#[derive(Resource, Default)]
pub(super) struct Effects(Vec<Effect>);

pub(super) fn plugin(app: &mut App) {
    let clear = |mut effects: ResMut<Effects>| effects.0.clear();
    app.init_resource::<Effects>().add_systems(Update, (clear.run_if(on_message::<RunBegan>), add).chain());
}

fn add(
    frame: Res<Frame>,
    motions: Res<Motions>,
    mut advanced: MessageReader<Advanced>,
    mut effects: ResMut<Effects>,
) {
    let Some(Advanced { previous }) = advanced.read().last() else { return };
    if frame.tick < previous.tick {
        effects.0.clear();
    }
    effects.0.retain(|effect| {
        (frame.tick.saturating_sub(effect.tick) as f64) < f64::from(REMAINS) * frame.ticks_per_second()
    });
    if frame.sightings.births_and_deaths.len() <= MOST_AT_ONCE && frame.playback.speed <= Speed::Doublings(2)
    {
        let seen = frame.sightings.births_and_deaths.iter().filter(|event| is_seen(event, previous, &frame));
        effects.0.extend(seen.map(|&event| {
            let at = motions.last_seen(event.creature.id).map_or(middle(event.creature.cell), Into::into);
            Effect { event, at, tick: frame.tick }
        }));
    }
}

/// In a life, the figures of a frame are only those that the player's animal sees.
fn is_seen(event: &BirthOrDeath, previous: &Frame, frame: &Frame) -> bool {
    let mut figures = previous.scene.figures.iter().chain(&frame.scene.figures);
    !frame.reins.is_a_life || figures.any(|figure| figure.id == event.creature.id)
}

pub(super) fn paint(stage: Stage, effects: Res<Effects>, mut pictures: ResMut<Pictures>) {
    for (effect, at, age, size) in effects.visible(&stage) {
        if effect.event.death.is_some() && stage.looks.skin.has_chases {
            let width = 0.4 * size * quirk(effect.event.creature.id.0, 0).signum();
            let opacity = (age * 3.0).min((REMAINS - age) / 2.0);
            let remains = Picture::new(Sprite::badge(Badge::Remains), at, vec2(width, width.abs()));
            pictures.flat.push(remains.tinted(theme::fade(Color32::WHITE, opacity)));
        }
        if age < BRIEF {
            let spread =
                if stage.preferences.reduces_motion { 1.0 } else { 1.0 - (1.0 - age / BRIEF).powi(3) };
            burst(&mut pictures.above, effect.event.death, (at, size), spread, 1.0 - age / BRIEF);
        }
    }
}

/// `spread` rises from 0 to 1, and `left` falls.
fn burst(pictures: &mut Vec<Picture>, death: Option<Cause>, (at, size): (Pos2, f32), spread: f32, left: f32) {
    let rising = |badge| {
        let picture =
            Picture::square(Sprite::badge(badge), at - vec2(0.0, size * (0.4 + 0.4 * spread)), 0.34 * size);
        picture.tinted(theme::fade(Color32::WHITE, 2.5 * left)).glowing()
    };
    match death {
        None => pictures.push(rising(Badge::Birth)),
        Some(Cause::Starved) => pictures.push(rising(Badge::Starved)),
        Some(Cause::Eaten) => pictures.extend((0..9).map(|puff| {
            let way = Vec2::angled(puff as f32 * TAU / 9.0) * vec2(1.0, 0.6);
            let cloud =
                Picture::square(Sprite::BLUR, at + way * size * 0.7 * spread, size * (0.3 + 0.3 * spread));
            cloud.tinted(theme::fade(DUST, 0.85 * left * left))
        })),
        Some(_) => pictures
            .push(Picture::square(Sprite::RING, at, size * spread).tinted(theme::fade(DUST, 0.7 * left))),
    }
}

impl Effects {
    /// Each effect with its place on the screen, its age in seconds and its size in points.
    fn visible<'a>(&'a self, stage: &'a Stage) -> impl Iterator<Item = (&'a Effect, Pos2, f32, f32)> {
        let size = stage.camera.zoom * stage.looks.skin.body_size;
        // In a replay, some are yet to come.
        let so_far = self.0.iter().filter(|effect| effect.tick <= stage.frame.tick);
        so_far.filter(move |_| !stage.shows_dots() && size >= 20.0).map(move |effect| {
            let age = stage.seconds() - effect.tick as f64 / stage.frame.ticks_per_second();
            (effect, stage.screen(effect.at), age.max(0.0) as f32, size)
        })
    }
}
