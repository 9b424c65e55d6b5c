//! The top of the lab's side panel: where its question came from, and the lessons and exercises.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Panel, Popup, RichText, ScrollArea, Ui, vec2};
use ecosphere_base::wording::printable;
use ecosphere_search::lab::{Exercise, Lesson};

use super::edit::Edit;
use super::exercise::colour_of;
use super::playback::Playback;
use super::setup::AnimalSearch;
use super::solver::Solver;
use super::state::Lab;
use crate::app::common::layout::{Chrome, Root};
use crate::app::common::preferences::Preferences;
use crate::app::common::screen::Screen;
use crate::app::common::side_panel::Side;
use crate::app::common::{focus, theme};

const HOW_TO_DRAW: &str = "Drag S and G. Drag elsewhere to draw, or from what you drew to erase. Scroll to zoom \
    in on f, g and h, and pan with the right button. Or press F, and use the keys.";

pub(super) fn show(
    mut side: ResMut<Side>,
    mut lab: ResMut<Lab>,
    solver: Res<Solver>,
    playback: Res<Playback>,
    preferences: Res<Preferences>,
    mut next: ResMut<NextState<Screen>>,
) {
    origin(&mut side, &lab, &mut next);
    menu(&mut side, &mut lab, &preferences);
    if !task(&mut side, &mut lab, &solver, &playback) {
        side.label(theme::note(HOW_TO_DRAW));
    }
    side.separator();
}

/// On a phone the side panel is a sheet, which must be down for the map to be seen.
pub(super) fn show_over_the_map(
    mut root: ResMut<Root>,
    chrome: Res<Chrome>,
    mut lab: ResMut<Lab>,
    solver: Res<Solver>,
    playback: Res<Playback>,
) {
    let has_words = lab.attempt.is_some() || lab.lesson.is_some() || lab.file.is_some();
    if !root.is_compact || chrome.is_sheet_up || !has_words {
        return;
    }
    let height = 0.35 * root.available_height();
    Panel::top("task").resizable(false).frame(theme::bar()).show(&mut root, |ui| {
        let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        scroll.auto_shrink([false, true]).show(ui, |ui| task(ui, &mut lab, &solver, &playback));
    });
}

fn origin(ui: &mut Ui, lab: &Lab, next: &mut NextState<Screen>) {
    let Some(AnimalSearch { whose, outcome, figures }) = &lab.origin else { return };
    let found = match outcome.length {
        Ok(length) => format!("a path {length:.2} cells long"),
        Err(why) => format!("no path, as {why}"),
    };
    ui.label(format!("In the world, {whose} expanded {} nodes and found {found}.", outcome.expanded));
    ui.label(RichText::new(figures).size(13.0));
    let likeness = if lab.is_original() { "This is that very search." } else { "You have changed it since." };
    ui.label(theme::note(likeness));
    if ui.add(theme::primary("Back to the world")).clicked() {
        next.set(Screen::World);
    }
    ui.separator();
}

fn menu(ui: &mut Ui, lab: &mut Lab, preferences: &Preferences) {
    let title = match (&lab.attempt, lab.lesson) {
        (Some(attempt), _) => attempt.exercise.title.as_str(),
        (None, Some(lesson)) => &lesson.title,
        (None, None) => "Pick a lesson or an exercise",
    };
    let button = Button::new(RichText::new(title).size(16.0).color(theme::GOLD)).right_text("⏷").truncate();
    let button = ui.add(button.min_size(vec2(ui.available_width(), 0.0)));
    ui.ctx().accesskit_node_builder(button.id, |node| {
        node.set_label("lesson");
        node.set_value(title);
    });
    // A combo box's list is never taller than 400 points, which would hide the last exercises.
    let room = (ui.ctx().content_rect().bottom() - button.rect.bottom() - 24.0).max(120.0);
    Popup::menu(&button).show(|ui| {
        ui.set_min_width(button.rect.width() - 14.0);
        let scroll = ScrollArea::vertical().max_height(room).min_scrolled_height(room);
        scroll.show(ui, |ui| entries(ui, lab, preferences));
    });
}

fn entries(ui: &mut Ui, lab: &mut Lab, preferences: &Preferences) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for (number, lesson) in (1..).zip(Lesson::all()) {
        if ui.button(format!("{number}. {}", lesson.title)).clicked() {
            lab.edit(Edit::BeginLesson(lesson));
        }
    }
    ui.separator();
    ui.label(theme::note("Exercises"));
    for exercise in Exercise::all() {
        let entry = match preferences.exercises.get(&exercise.key()).and_then(|progress| progress.tier) {
            Some(tier) => RichText::new(format!("{} · {tier}", exercise.title)).color(colour_of(tier)),
            None => RichText::new(&exercise.title),
        };
        if ui.button(entry).clicked() {
            lab.edit(Edit::BeginExercise(exercise.clone()));
        }
    }
    focus::keep_in_view(ui);
}

/// An exercise's task, a lesson's question, or how the map's file was read. Returns whether there is one.
fn task(ui: &mut Ui, lab: &mut Lab, solver: &Solver, playback: &Playback) -> bool {
    if let Some(attempt) = &lab.attempt {
        ui.label(RichText::new(&attempt.exercise.task).size(13.5));
    } else if let Some(lesson) = lab.lesson {
        let last = solver.last_beat(lab);
        let is_played = solver.has_solved(lab) && playback.beat(last) == last;
        lesson_question(ui, lab, lesson, is_played);
    } else if let Some(file) = &lab.file {
        let line =
            format!("{} was read as {}", printable(&file.name), with_quotes(&printable(&file.reading)));
        ui.label(RichText::new(line).size(13.0));
    } else {
        return false;
    }
    true
}

fn lesson_question(ui: &mut Ui, lab: &mut Lab, lesson: &'static Lesson, is_played: bool) {
    ui.label(RichText::new(&lesson.question).size(13.5));
    if !lab.is_original() {
        ui.label(theme::note("You have changed the search, so the lesson's answer no longer fits it."));
        if ui.button("Set the lesson again").clicked() {
            lab.edit(Edit::BeginLesson(lesson));
        }
    } else if is_played {
        focus::make_live(&ui.label(RichText::new(&lesson.answer).size(13.0).color(theme::GOLD)));
    } else {
        ui.label(RichText::new("Make your prediction, and then press Play.").size(13.0).color(theme::GOLD));
    }
}

/// A symbol such as `.` would be lost in a sentence without them.
fn with_quotes(message: &str) -> String {
    let parts = message.split('`').enumerate();
    parts.map(|(place, part)| if place % 2 == 1 { format!("“{part}”") } else { part.into() }).collect()
}
