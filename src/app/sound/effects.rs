//! The short sounds of what happens in view, and of the controls.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::Pos2;
use bevy_egui::egui::output::OutputEvent;
use ecosphere_search::grid::{Cell, Ground};
use ecosphere_sim::game::Verdict;
use ecosphere_sim::model::scene::{Figure, Mark, Point, Pose, middle};
use ecosphere_sim::model::{Cause, Id};
use ecosphere_sound::{Cue, Effect, Placement};

use super::{Speaker, nearness};
use crate::app::common::layout::{LayOut, Place, Root};
use crate::app::driver::{Advanced, Frame, Speed};
use crate::app::view::camera::Camera;

/// Any faster, and nothing in the world is heard.
const FASTEST: Speed = Speed::Doublings(2);
const CENTRE: Placement = Placement { loudness: 1.0, pan: 0.0 };

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, listen).add_systems(LayOut, click.in_set(Place::After));
}

fn click(root: Res<Root>, mut speaker: Speaker) {
    let is_control = |event: &OutputEvent| matches!(event, OutputEvent::Clicked(what) if what.label.as_deref() != Some("world"));
    if root.ctx().output(|output| output.events.iter().any(is_control)) {
        speaker.give(Cue::Play(Effect::Click, CENTRE, 1.0));
    }
}

fn listen(frame: Res<Frame>, mut advanced: MessageReader<Advanced>, mut ear: Ear) {
    let Some(Advanced { previous }) = advanced.read().last().filter(|each| each.previous.tick < frame.tick)
    else {
        return;
    };
    if let Some(verdict) = frame.challenge.verdict.filter(|_| previous.challenge.verdict.is_none()) {
        ear.speaker.give(Cue::Play(
            if verdict == Verdict::Won { Effect::Win } else { Effect::Loss },
            CENTRE,
            1.0,
        ));
    }
    let lives = |frame: &Frame| frame.challenge.line.as_ref().map_or(0, |line| line.lives.len());
    if lives(&frame) > lives(previous) {
        ear.speaker.give(Cue::Play(Effect::Loss, CENTRE, 1.0));
    }
    let is_open_play = frame.scenario.challenge().is_none() && !frame.scenario.general().restock;
    if is_open_play && frame.extinctions().count() > previous.extinctions().count() {
        ear.speaker.give(Cue::Play(Effect::Loss, CENTRE, 1.0));
    }
    if frame.playback.speed > FASTEST {
        return;
    }
    let scene = &frame.scene;
    let heard = |figure: &Figure| (figure.id, figure.at);
    let events = |death| {
        let of_that = frame.sightings.births_and_deaths.iter().filter(move |event| event.death == death);
        of_that.map(|event| (event.creature.id, middle(event.creature.cell)))
    };
    let begun = scene.pursuits.iter().filter(|chase| chase.start > previous.tick);
    let has_tired = |id| scene.figures.iter().any(|each| each.id == id && each.mark == Some(Mark::Tired));
    let ended = previous
        .scene
        .pursuits
        .iter()
        .filter(|old| scene.pursuits.iter().all(|new| new.hunter.figure.id != old.hunter.figure.id));
    let runners = |is_wet: bool| {
        let is_in_marsh = |[x, y]: Point| {
            scene.terrain.as_ref().and_then(|land| land.ground(Cell::new(x as u16, y as u16)))
                == Some(Ground::Marsh)
        };
        scene
            .figures
            .iter()
            .filter(move |each| each.pose == Pose::Run && is_in_marsh(each.at) == is_wet)
            .map(heard)
    };
    ear.hear(&frame, Effect::Catch, events(Some(Cause::Eaten)));
    ear.hear(&frame, Effect::Birth, events(None));
    ear.hear(&frame, Effect::Pounce, begun.map(|chase| heard(&chase.hunter.figure)));
    ear.hear(
        &frame,
        Effect::Escape,
        ended.filter(|chase| has_tired(chase.hunter.figure.id)).map(|chase| heard(&chase.prey.figure)),
    );
    ear.hear(&frame, Effect::Hooves, runners(false));
    ear.hear(&frame, Effect::Splash, runners(true));
}

#[derive(SystemParam)]
struct Ear<'w, 's> {
    speaker: Speaker<'w>,
    camera: Res<'w, Camera>,
    time: Res<'w, Time<Real>>,
    /// The effects that were heard too lately to be heard again, each with the second at which it can be.
    resting: Local<'s, Vec<(Effect, f64)>>,
}

impl Ear<'_, '_> {
    /// Plays the one that is nearest to the middle of the view. From afar or at speed, it rests for longer.
    fn hear(&mut self, frame: &Frame, effect: Effect, makers: impl Iterator<Item = (Id, Point)>) {
        let now = self.time.elapsed_secs_f64();
        let view = self.camera.visible();
        let near = nearness(self.camera.zoom);
        self.resting.retain(|&(_, until)| now < until);
        if near == 0.0 || self.resting.iter().any(|&(resting, _)| resting == effect) {
            return;
        }
        let offsets = makers.map(|(id, at)| (id, (Pos2::from(at) - view.center()) / view.size() * 2.0));
        let nearest = offsets.min_by(|a, b| a.1.length_sq().total_cmp(&b.1.length_sq()));
        let Some((id, offset)) = nearest.filter(|(_, offset)| offset.abs().max_elem() < 1.1) else { return };

        let loudness = (0.25 + 0.75 * near) * (1.0 - 0.5 * offset.length());
        // Each animal has a voice of its own.
        let pitch = 0.9 + (id.0 % 9) as f32 * 0.025;
        self.speaker.give(Cue::Play(effect, Placement { loudness, pan: 0.8 * offset.x }, pitch));
        let rest = match effect {
            Effect::Hooves | Effect::Splash => 0.3,
            _ if frame.scenario.about().has_vitals => 0.7,
            // A classic world has hundreds of these in every turn.
            _ => 2.5,
        };
        let at_speed = if frame.playback.speed > Speed::NORMAL { 3.0 } else { 1.0 };
        self.resting.push((effect, now + rest * at_speed * f64::from(4.0 - 3.0 * near)));
    }
}
