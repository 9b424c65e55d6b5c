//! Under a pane's settings: what its landmarks cost, and where its estimate goes wrong.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Ui};
use ecosphere_base::wording;
use ecosphere_search::lab::{Breach, CLOSED_TOO_SOON};
use ecosphere_sim::model::scene::middle;

use super::cells::NUMBER_ZOOM;
use super::solver::Answer;
use super::state::Lab;
use crate::app::common::side_panel::Side;
use crate::app::common::theme;

pub(super) fn show(mut side: ResMut<Side>, mut lab: ResMut<Lab>) {
    let ui: &mut Ui = &mut side;
    let wanted = lab.answer_for(lab.focused).and_then(|answer| {
        set_up(ui, answer);
        cheap_ground(ui, answer);
        breaches(ui, answer, &lab)
    });
    if let Some(Breach { cell, .. }) = wanted {
        lab.shows_heat = true;
        lab.camera.jump_to(middle(cell).into(), NUMBER_ZOOM + 4.0);
    }
    ui.separator();
}

fn set_up(ui: &mut Ui, Answer { search, .. }: &Answer) {
    let Some(landmarks) = &search.landmarks else { return };
    let (millis, kibibytes) = (landmarks.set_up.as_secs_f64() * 1e3, landmarks.bytes().div_ceil(1024) as u64);
    let memory = wording::count(kibibytes);
    ui.label(theme::note(format!(
        "Drag a landmark to move it. Set-up took {millis:.1} ms and {memory} KiB."
    )));
    if let Some(fault) = search.recipe.landmarks.as_ref().and_then(|it| it.fault_on(&search.terrain)) {
        ui.label(theme::error(&wording::sentence(&format!("{fault}."))));
    }
}

fn cheap_ground(ui: &mut Ui, Answer { search, is_admissible, .. }: &Answer) {
    let lowest = search.recipe.options.ground_costs.lowest_on(&search.terrain);
    if lowest < 1.0 && *is_admissible == Some(false) && search.landmarks.is_none() {
        let remedy = format!("Times a weight of {lowest}, octile never does.");
        ui.label(theme::note(format!(
            "Some cells cost less than 1, so this heuristic overestimates. {remedy}"
        )));
    }
}

/// Returns the one that the player asks to see.
fn breaches(ui: &mut Ui, answer @ Answer { check, search, .. }: &Answer, lab: &Lab) -> Option<Breach> {
    let is_puzzling = lab.playback.beat(answer.last_beat()) == answer.last_beat()
        && answer.excess().is_some()
        && check.inadmissible.is_none()
        && check.inconsistent.is_some()
        && search.recipe.caveat(&search.terrain).is_none();
    if is_puzzling && lab.lesson.is_none() {
        ui.label(theme::note(wording::sentence(&format!("{CLOSED_TOO_SOON}."))));
    }
    let worst = [("Highest overestimate", check.inadmissible), ("Worst step", check.inconsistent)];
    let mut wanted = None;
    for (name, breach) in worst.into_iter().filter(|_| is_puzzling || lab.shows_heat) {
        let Some(breach) = breach else { continue };
        let words = theme::note(format!("{name}: {breach}.")).color(theme::ERROR);
        if ui.add(Button::new(words).wrap()).on_hover_text("Show it close up").clicked() {
            wanted = Some(breach);
        }
    }
    wanted
}
