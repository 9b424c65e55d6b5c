//! The top of the lab's side panel: where its question came from, and the lessons.

use bevy::prelude::*;
use bevy_egui::egui::{ComboBox, RichText, Ui};
use ecosphere_search::lab::{Lesson, Question};

use super::state::Lab;
use crate::app::common::screen::Screen;
use crate::app::common::side_panel::Side;
use crate::app::common::theme;

pub(super) fn show(mut ui: ResMut<Side>, mut lab: ResMut<Lab>, mut next: ResMut<NextState<Screen>>) {
    origin(&mut ui, &lab, &mut next);
    lesson(&mut ui, &mut lab);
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

fn lesson(ui: &mut Ui, lab: &mut Lab) {
    let title = RichText::new(lab.lesson.map_or("Pick a lesson", |lesson| &lesson.title))
        .size(16.0)
        .color(theme::GOLD);
    let menu = ComboBox::from_id_salt("lesson")
        .selected_text(title)
        .width(ui.available_width())
        .truncate()
        .show_ui(ui, |ui| {
            for (number, lesson) in (1..).zip(Lesson::all()) {
                if ui.selectable_label(false, format!("{number}. {}", lesson.title)).clicked() {
                    lab.begin_lesson(lesson);
                }
            }
        });
    ui.ctx().accesskit_node_builder(menu.response.id, |node| node.set_label("lesson"));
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
