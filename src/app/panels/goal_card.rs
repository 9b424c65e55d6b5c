//! The goal of a challenge that is still open, and the player's best score at it.

use bevy_egui::egui::{Align2, ProgressBar, Rect, RichText, Stroke, Ui};
use ecosphere_base::wording;
use ecosphere_sim::game::campaign::Stage;
use ecosphere_sim::model::Disaster;
use ecosphere_sim::scenario::Challenge;
use ecosphere_sim::simulation::WorldEvent;

use super::{life_card, medals};
use crate::app::common::layout::Root;
use crate::app::common::preferences::Preferences;
use crate::app::common::theme;
use crate::app::driver::Frame;
use crate::app::play::challenges;

/// Points.
pub(super) const WIDTH: f32 = 300.0;
/// Seconds before a disaster, from which its warning is red.
const ALARM: f64 = 20.0;

/// Such as `grass, cow and tiger`.
pub(super) fn species_to_keep(challenge: &Challenge) -> String {
    wording::list(&challenge.keep.iter().map(|name| wording::plain(name)).collect::<Vec<_>>())
}

fn goal(challenge: &Challenge, frame: &Frame) -> String {
    let time = frame.clock(challenge.ticks);
    let least = challenges::in_words(challenge.at_least.into(), &frame.scenario).unwrap_or_default();
    let judged = frame.scenario.kinds().iter().find(|kind| challenge.judged.as_ref() == Some(&kind.name));
    match (challenge.meals, challenge.keep.is_empty()) {
        (None, _) if challenge.at_least > 0 => {
            format!("{least} at {time}, with {} alive", species_to_keep(challenge))
        }
        (None, _) if let Some(kind) = judged => {
            format!("the most {} at {time}, with {} alive", kind.many(), species_to_keep(challenge))
        }
        (None, _) => format!("keep {} alive for {time}", species_to_keep(challenge)),
        (Some(1), true) => format!("make a catch within {time}"),
        (Some(1), false) => format!("be the first to the {}, within {time}", species_to_keep(challenge)),
        (Some(meals), _) => format!("have {meals} meals within {time}"),
    }
}

/// Returns its place, if there is a goal to show.
pub(super) fn show(root: &Root, frame: &Frame, preferences: &Preferences) -> Option<Rect> {
    if frame.challenge.verdict.is_some() || frame.show.is_some() {
        return None;
    }
    let challenge = frame.scenario.challenge()?;
    let place = root.float("goal", Align2::CENTER_TOP, |ui| {
        ui.set_width(WIDTH.min(root.card_room().x));
        if let Some(why) = &frame.challenge.void {
            ui.label(format!("This run does not count for the challenge: {}.", why.replace('`', "")));
            return;
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        match &frame.challenge.line {
            Some(line) => ui.label(life_card::standing(frame, line)),
            None => ui.label(format!("Goal: {}", goal(challenge, frame))),
        };
        if let Some(stage) = Stage::named(&frame.source.name) {
            medals::marks(ui, stage, &frame.scenario);
        }
        // The side panel has it too, but the sheet is down.
        if root.is_compact && frame.tick == 0 {
            ui.label(theme::note(frame.scenario.general().description));
        }
        if challenge.line {
            return;
        }
        if let Some(best) = challenges::tell_best(frame, preferences) {
            ui.label(theme::note(best));
        }
        warn(ui, challenge, frame);
        progress(ui, challenge, frame);
    });
    Some(place)
}

/// Of the next disaster.
fn warn(ui: &mut Ui, challenge: &Challenge, frame: &Frame) {
    let Some((tick, disaster)) = challenge.foretold().filter(|&(tick, _)| tick > frame.tick).min() else {
        return;
    };
    let many = |event: WorldEvent| {
        event
            .species(&frame.scenario)
            .map(|species| frame.scenario.kinds()[species.index()].many())
            .unwrap_or_default()
    };
    let what = match disaster {
        Disaster::Drought => format!("a drought kills 9 {} in 10", many(WorldEvent::Rain)),
        Disaster::Sickness => format!("a sickness kills 2 {} in 3", many(WorldEvent::Herd)),
        Disaster::Migration => format!("{} more {} arrive", Disaster::MIGRATION, many(WorldEvent::Herd)),
        Disaster::Pack => format!("{} more {} arrive", Disaster::PACK, many(WorldEvent::Hunters)),
    };
    let wait = tick - frame.tick;
    let colour = if wait as f64 <= ALARM * frame.ticks_per_second() { theme::ERROR } else { theme::TEXT };
    ui.label(RichText::new(format!("⚠ In {}, {what}.", frame.clock(wait))).size(13.0).color(colour));
}

/// With a mark for each disaster.
fn progress(ui: &mut Ui, challenge: &Challenge, frame: &Frame) {
    let share = |tick: u64| tick as f32 / challenge.ticks as f32;
    let bar = ui.add(ProgressBar::new(share(frame.tick)).desired_height(6.0).fill(theme::GOLD)).rect;
    for (tick, _) in challenge.foretold().filter(|&(tick, _)| tick <= challenge.ticks) {
        ui.painter().circle(
            bar.lerp_inside([share(tick), 0.5]),
            4.0,
            theme::ERROR,
            Stroke::new(1.0, theme::INK),
        );
    }
}
