//! The top of the lab's side panel: where its question came from, and the lessons and exercises.

use bevy::prelude::*;
use bevy_egui::egui::{ComboBox, RichText, Ui};
use ecosphere_search::lab::{Exercise, Lesson, Question};

use super::exercise::colour_of;
use super::state::Lab;
use crate::app::common::preferences::Preferences;
use crate::app::common::screen::Screen;
use crate::app::common::side_panel::Side;
use crate::app::common::theme;

pub(super) fn show(
    mut ui: ResMut<Side>,
    mut lab: ResMut<Lab>,
    preferences: Res<Preferences>,
    mut next: ResMut<NextState<Screen>>,
) {
    origin(&mut ui, &lab, &mut next);
    menu(&mut ui, &mut lab, &preferences);
    match &lab.attempt {
        Some(attempt) => _ = ui.label(RichText::new(&attempt.exercise.task).size(13.5)),
        None => lesson(&mut ui, &mut lab),
    }
    ui.separator();
}

fn origin(ui: &mut Ui, lab: &Lab, next: &mut NextState<Screen>) {
    let Some((whose, question, outcome)) = &lab.origin else { return };
    let found = outcome
        .length
        .map_or_else(|why| format!("no path, as {why}"), |length| format!("a path {length:.2} cells long"));
    ui.label(format!("In the world, {whose} expanded {} nodes and found {found}.", outcome.expanded));
    ui.label(theme::note(if *question == lab.question {
        "This is that very search."
    } else {
        "You have changed it since."
    }));
    if ui.add(theme::primary("Back to the world")).clicked() {
        next.set(Screen::World);
    }
    ui.separator();
}

fn menu(ui: &mut Ui, lab: &mut Lab, preferences: &Preferences) {
    let exercise = lab.attempt.as_ref().map(|attempt| &attempt.exercise.title);
    let title = exercise.or(lab.lesson.map(|lesson| &lesson.title));
    let title = RichText::new(title.map_or("Pick a lesson or an exercise", String::as_str)).size(16.0);
    let menu = ComboBox::from_id_salt("lesson").selected_text(title.color(theme::GOLD));
    let menu = menu.width(ui.available_width()).height(560.0).truncate().show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (number, lesson) in (1..).zip(Lesson::all()) {
            if ui.selectable_label(false, format!("{number}. {}", lesson.title)).clicked() {
                lab.begin_lesson(lesson);
            }
        }
        ui.separator();
        ui.label(theme::note("Exercises"));
        for exercise in Exercise::all() {
            let entry = match preferences.exercises.get(&exercise.key()).and_then(|progress| progress.tier) {
                Some(tier) => RichText::new(format!("{} · {tier}", exercise.title)).color(colour_of(tier)),
                None => RichText::new(&exercise.title),
            };
            if ui.selectable_label(false, entry).clicked() {
                lab.begin_exercise(exercise.clone());
            }
        }
    });
    ui.ctx().accesskit_node_builder(menu.response.id, |node| node.set_label("lesson"));
}

fn lesson(ui: &mut Ui, lab: &mut Lab) {
    let Some(lesson) = lab.lesson else {
        ui.label(theme::note("Drag S and G. Drag elsewhere to draw, or from what you drew to erase. Scroll to zoom in on f, g and h, and pan with the right button."));
        return;
    };
    ui.label(RichText::new(&lesson.question).size(13.5));
    if Question::of(lesson) != lab.question {
        ui.label(theme::note("You have changed the search, so the lesson's answer no longer fits it."));
        if ui.button("Set the lesson again").clicked() {
            lab.begin_lesson(lesson);
        }
    } else if lab.solution.is_some() && lab.playback.beat(lab.last_beat()) == lab.last_beat() {
        ui.label(RichText::new(&lesson.answer).size(13.0).color(theme::GOLD));
    } else {
        ui.label(theme::note("Make your prediction, and then press Play."));
    }
}
