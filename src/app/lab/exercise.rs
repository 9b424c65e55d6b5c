//! The side panel of an exercise under way: its medals, its verdict and its buttons.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Color32, Grid, RichText, Sense, Stroke, Ui, Vec2, vec2};
use ecosphere_base::wording;
use ecosphere_search::lab::{Exercise, Tier, Verdict};

use super::edit::Edit;
use super::marking::Marking;
use super::setup::Attempt;
use super::state::Lab;
use super::viewing::{Flaw, Viewing};
use crate::app::common::number::NumberField;
use crate::app::common::picker::{FilePurpose, Picker};
use crate::app::common::preferences::{Preferences, Progress};
use crate::app::common::side_panel::Side;
use crate::app::common::{focus, theme};

pub(super) fn colour_of(tier: Tier) -> Color32 {
    match tier {
        Tier::Bronze => theme::BRONZE,
        Tier::Silver => theme::SILVER,
        Tier::Gold => theme::GOLD,
    }
}

pub(super) fn show(
    mut side: ResMut<Side>,
    mut lab: ResMut<Lab>,
    mut viewing: ResMut<Viewing>,
    marking: Res<Marking>,
    preferences: Res<Preferences>,
    mut picker: ResMut<Picker>,
) {
    let Some(Attempt { exercise, case, .. }) = lab.attempt.clone() else { return };
    let ui: &mut Ui = &mut side;
    let verdict = marking.latest_verdict(&lab);
    tiers(ui, &exercise, verdict.and_then(Verdict::tier));
    match verdict {
        Some(&Verdict::Scored { score, tier }) => standing(ui, &exercise, score, tier),
        Some(Verdict::Broken(fault)) => {
            ui.label(theme::error(&wording::sentence(&format!("{}.", fault.message))).size(13.5));
            if (exercise.cases() > 1 || fault.breach.is_some()) && ui.button("Show me").clicked() {
                lab.edit(Edit::ShowCase(fault.case));
                viewing.see_whole_map(&lab);
                viewing.shows_heat = fault.breach.is_some();
                viewing.ringed = Flaw::HighestOverestimate;
            }
        }
        None => {}
    }
    ui.separator();
    if exercise.cases() > 1 {
        ui.horizontal(|ui| choice_of_case(ui, &mut lab, case, exercise.cases()));
    }
    if let Some(hint) = &exercise.hint {
        ui.push_id(&exercise.title, |ui| ui.collapsing("Hint", |ui| ui.label(hint)));
    }
    let kept = preferences.exercises.get(&exercise.key());
    let better = kept.filter(|kept| verdict.is_none_or(|verdict| is_better(kept, verdict, &exercise)));
    ui.horizontal_wrapped(|ui| buttons(ui, &mut lab, &exercise, better, &mut picker));
}

fn is_better(kept: &Progress, verdict: &Verdict, exercise: &Exercise) -> bool {
    (kept.tier, kept.merit) > (verdict.tier(), verdict.score().map(|score| exercise.merit(score)))
}

fn tiers(ui: &mut Ui, exercise: &Exercise, reached: Option<Tier>) {
    Grid::new("tiers").spacing(vec2(8.0, 0.0)).min_col_width(0.0).show(ui, |ui| {
        for &tier in Tier::ALL {
            let (medal, _) = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover());
            let fill = if Some(tier) <= reached { colour_of(tier) } else { Color32::TRANSPARENT };
            ui.painter().circle(medal.center(), 6.5, fill, Stroke::new(1.5, colour_of(tier)));
            ui.label(wording::sentence(tier.name()));
            ui.label(theme::note(exercise.goal(tier)));
            ui.end_row();
        }
    });
}

fn standing(ui: &mut Ui, exercise: &Exercise, score: f64, tier: Option<Tier>) {
    let standing = tier.map_or("Not there yet".into(), |tier| wording::sentence(tier.name()));
    let words = RichText::new(format!("{standing}: {}", exercise.in_words(score))).size(17.0);
    focus::make_live(&ui.label(words.color(tier.map_or(theme::TEXT, colour_of))));
}

fn choice_of_case(ui: &mut Ui, lab: &mut Lab, case: usize, cases: usize) {
    let mut number = case + 1;
    ui.label("Query").on_hover_text("The answer is marked on them all");
    ui.add(NumberField::new("query", &mut number, 1..=cases).slider(1..=cases));
    ui.label(format!("of {cases}"));
    if number != case + 1 {
        lab.edit(Edit::ShowCase(number - 1));
    }
}

fn buttons(ui: &mut Ui, lab: &mut Lab, exercise: &Exercise, better: Option<&Progress>, picker: &mut Picker) {
    let save = ui.add_enabled(!lab.has_a_fault(), Button::new("Save answer…"));
    if save.on_hover_text("A file to hand in").clicked() {
        let text = exercise.write_answer(&exercise.answer_in(&lab.question));
        picker.ask(FilePurpose::Export { name: "answer.toml", text });
    }
    if ui.button("Start again").clicked() {
        lab.edit(Edit::TakeAnswer(exercise.blank_answer()));
    }
    if ui.button("Leave").on_hover_text("Keep this map and search, with every setting free").clicked() {
        lab.edit(Edit::LeaveExercise);
    }
    if let Some(Progress { tier: Some(tier), best, .. }) = better
        && ui.button(format!("Back to my {tier} answer")).clicked()
        && let Ok(answer) = exercise.read_kept_answer(best)
    {
        lab.edit(Edit::TakeAnswer(answer));
    }
}
