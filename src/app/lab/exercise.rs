//! An exercise under way: its marking, its verdict, and the progress that is kept.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Button, Color32, Grid, RichText, Sense, Slider, Stroke, Ui, Vec2, vec2};
use ecosphere_base::background::Background;
use ecosphere_base::wording;
use ecosphere_search::lab::{Answer, Exercise, Marker, Tier, Verdict};

use super::state::Lab;
use crate::app::common::picker::{FilePurpose, Picker};
use crate::app::common::preferences::{Preferences, Progress};
use crate::app::common::side_panel::Side;
use crate::app::common::theme;

#[derive(Clone)]
pub(crate) struct Attempt {
    pub exercise: Arc<Exercise>,
    /// The one on show.
    case: usize,
    /// Whether the answer from the last time has been put back.
    is_resumed: bool,
    /// Of this answer or, for a moment after an edit, of the one before.
    marked: Option<(Answer, Verdict)>,
}

impl Lab {
    pub fn begin_exercise(&mut self, exercise: Arc<Exercise>) {
        self.pose(exercise.question(&exercise.blank_answer(), 0));
        (self.attempt, self.shows_heat) =
            (Some(Attempt { exercise, case: 0, is_resumed: false, marked: None }), false);
    }

    /// Takes an answer as text, in a way that can be undone.
    pub(super) fn take_answer(&mut self, text: &str) -> Result<(), String> {
        let Attempt { exercise, case, .. } = self.attempt.as_ref().ok_or("no exercise is under way")?;
        let question = exercise.question(&exercise.read_answer(text)?, *case);
        self.remember_all();
        self.replace_question(question);
        Ok(())
    }

    fn answer(&self) -> Option<Answer> {
        let attempt = self.attempt.as_ref().filter(|_| !self.has_a_fault())?;
        Some(attempt.exercise.answer_in(&self.question))
    }

    /// The verdict on the answer as it now stands.
    pub fn verdict(&self) -> Option<&Verdict> {
        let (marked, verdict) = self.attempt.as_ref()?.marked.as_ref()?;
        (*marked == self.answer()?).then_some(verdict)
    }

    fn show_case(&mut self, case: usize) {
        let Some(attempt) = &mut self.attempt else { return };
        attempt.case = case;
        let question = attempt.exercise.question(&attempt.exercise.answer_in(&self.question), case);
        self.replace_question(question);
    }
}

/// Dropping it cancels the work.
pub(super) struct Marking {
    exercise: Arc<Exercise>,
    answer: Answer,
    working: Background<Verdict>,
}

pub(super) fn resume(mut lab: ResMut<Lab>, preferences: Res<Preferences>) {
    let Some(Attempt { exercise, is_resumed, .. }) = lab.attempt.as_mut().filter(|it| !it.is_resumed) else {
        return;
    };
    *is_resumed = true;
    let kept =
        preferences.exercises.get(&exercise.key()).and_then(|it| exercise.read_answer(&it.latest).ok());
    if let Some(question) = kept.map(|answer| exercise.question(&answer, 0)) {
        lab.replace_question(question);
    }
}

pub(super) fn mark(
    mut lab: ResMut<Lab>,
    mut preferences: ResMut<Preferences>,
    mut under_way: Local<Option<Marking>>,
) {
    let unmarked = lab.answer().filter(|_| lab.verdict().is_none());
    let Some((answer, Attempt { exercise, marked, .. })) = unmarked.zip(lab.attempt.as_mut()) else {
        *under_way = None;
        return;
    };
    under_way.take_if(|marking| marking.answer != answer || !Arc::ptr_eq(&marking.exercise, exercise));
    let marking = under_way.get_or_insert_with(|| {
        let mut marker = Marker::new(exercise.clone(), answer.clone());
        Marking {
            exercise: exercise.clone(),
            answer: answer.clone(),
            working: Background::one(move || marker.step()),
        }
    });
    if let Some(verdict) = marking.working.collect().pop() {
        let progress = preferences.exercises.entry(exercise.key()).or_default();
        progress.latest = exercise.write_answer(&answer);
        if verdict.tier().is_some() && verdict.tier() >= progress.tier {
            (progress.tier, progress.best) = (verdict.tier(), progress.latest.clone());
        }
        (*marked, *under_way) = (Some((answer, verdict)), None);
    }
}

pub(super) fn colour_of(tier: Tier) -> Color32 {
    match tier {
        Tier::Bronze => Color32::from_rgb(0xd9, 0x93, 0x5c),
        Tier::Silver => Color32::from_rgb(0xcf, 0xd8, 0xe0),
        Tier::Gold => theme::GOLD,
    }
}

pub(super) fn show(
    mut side: ResMut<Side>,
    mut lab: ResMut<Lab>,
    preferences: Res<Preferences>,
    mut picker: ResMut<Picker>,
) {
    let Some(attempt) = lab.attempt.clone() else { return };
    let (ui, exercise): (&mut Ui, _) = (&mut side, &attempt.exercise);
    // The last verdict stays while the next is worked out, or it would flicker during a drag.
    let verdict = attempt.marked.as_ref().filter(|_| !lab.has_a_fault()).map(|(_, verdict)| verdict);
    let tier = verdict.and_then(Verdict::tier);
    tiers(ui, exercise, tier);
    match verdict {
        Some(&Verdict::Scored { score, .. }) => {
            let standing = tier.map_or("Not there yet".into(), |tier| wording::sentence(tier.name()));
            let words = RichText::new(format!("{standing}: {}", exercise.in_words(score))).size(17.0);
            ui.label(words.color(tier.map_or(theme::TEXT, colour_of)));
        }
        Some(Verdict::Broken(fault)) => {
            ui.label(theme::error(&wording::sentence(&format!("{}.", fault.message))).size(13.5));
            if (exercise.cases() > 1 || fault.is_in_the_estimate) && ui.button("Show me").clicked() {
                lab.show_case(fault.case);
                lab.shows_heat = fault.is_in_the_estimate;
            }
        }
        None => {}
    }
    ui.separator();
    if exercise.cases() > 1 {
        let mut number = attempt.case + 1;
        ui.horizontal(|ui| {
            ui.label("Query");
            let slider = ui
                .add(Slider::new(&mut number, 1..=exercise.cases()).text(format!("of {}", exercise.cases())));
            if slider.on_hover_text("The answer is marked on them all").changed() {
                lab.show_case(number - 1);
            }
        });
    }
    if let Some(hint) = &exercise.hint {
        ui.push_id(&exercise.title, |ui| ui.collapsing("Hint", |ui| ui.label(hint)));
    }
    let better =
        preferences.exercises.get(&exercise.key()).filter(|kept| kept.tier > tier && verdict.is_some());
    ui.horizontal_wrapped(|ui| buttons(ui, &mut lab, exercise, better, &mut picker));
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

fn buttons(ui: &mut Ui, lab: &mut Lab, exercise: &Exercise, better: Option<&Progress>, picker: &mut Picker) {
    let save = ui.add_enabled(!lab.has_a_fault(), Button::new("Save answer…"));
    if save.on_hover_text("A file to hand in").clicked() {
        let text = exercise.write_answer(&exercise.answer_in(&lab.question));
        picker.ask(FilePurpose::Export { name: "answer.toml", text });
    }
    if ui.button("Start again").clicked() {
        lab.take_answer(&exercise.write_answer(&exercise.blank_answer())).ok();
    }
    if ui.button("Leave").on_hover_text("Keep this map and search, with every setting free").clicked() {
        lab.remember_all();
        lab.attempt = None;
    }
    if let Some(Progress { tier: Some(tier), best, .. }) = better
        && ui.button(format!("Back to my {tier} answer")).clicked()
    {
        lab.take_answer(best).ok();
    }
}
