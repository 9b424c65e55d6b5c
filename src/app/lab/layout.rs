//! The lab's panels, round its panes.

use bevy_egui::egui::{Align, Button, CollapsingHeader, ComboBox, Layout, Panel, RichText, Sense, Ui, Vec2};

use super::cells::{self, colour};
use super::{Lab, board, compare, results, settings, source, steps};
use crate::app::game::Game;
use crate::app::{panels, theme};
use crate::study::{Lesson, palette};

pub(crate) fn show(ui: &mut Ui, game: &mut Game) {
    let lab = &mut game.lab;
    lab.solver.update(&lab.question, &mut lab.solution);
    if lab.solution.is_some() && ui.ctx().current_pass_index() == 0 {
        lab.playback.advance(ui.input(|input| input.stable_dt), lab.last_beat());
    }
    panels::side_panel(ui, game, |ui, game| {
        origin(ui, game);
        lesson(ui, &mut game.lab);
        ui.separator();
        settings::show(ui, &mut game.lab);
        ui.separator();
        CollapsingHeader::new("Map").default_open(true).show_unindented(ui, |ui| source::show(ui, game));
    });
    let lab = &mut game.lab;
    Panel::bottom("results").resizable(false).frame(theme::bar()).show(ui, |ui| {
        results::transport(ui, lab);
        results::table(ui, lab);
    });
    Panel::top("lab tools").resizable(false).frame(theme::bar()).show(ui, |ui| toolbar(ui, lab));
    if ui.available_width() > 480.0 {
        Panel::right("steps")
            .resizable(false)
            .exact_size(216.0)
            .frame(theme::bar())
            .show(ui, |ui| steps::show(ui, lab));
    }
    board::show(ui, lab);
    compare::show(ui.ctx(), game);
}

fn origin(ui: &mut Ui, game: &mut Game) {
    let Some((whose, question, outcome)) = &game.lab.origin else { return };
    let found = outcome
        .length
        .map_or_else(|why| format!("no path, as {why}"), |length| format!("a path of {length:.2}"));
    ui.label(format!("In the world, {whose} expanded {} nodes and found {found}.", outcome.expanded));
    ui.label(theme::note(if *question == game.lab.question {
        "This is that very search."
    } else {
        "You have changed it since."
    }));
    if ui.add(theme::primary("Back to the world")).clicked() {
        game.close_lab();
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
        ui.label(theme::note("Drag S and G. Drag elsewhere to draw walls, or from a wall to erase. Scroll to zoom in on f, g and h, and pan with the right button."));
        return;
    };
    ui.label(RichText::new(&lesson.question).size(13.5));
    if lab.solution.is_some() && lab.playback.beat(lab.last_beat()) == lab.last_beat() {
        ui.label(RichText::new(&lesson.answer).size(13.0).color(theme::GOLD));
    } else {
        ui.label(theme::note("Make your prediction, and then press Play."));
    }
}

fn toolbar(ui: &mut Ui, lab: &mut Lab) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui
                .button("Compare all")
                .on_hover_text("Run every heuristic over many queries on this map")
                .clicked()
            {
                lab.compare_all();
            }
            let heat = ui.add(Button::new("Heat map").selected(lab.shows_heat));
            lab.shows_heat ^=
                heat.on_hover_text("The estimate against the true distance to the goal").clicked();
            if ui.button("Whole map").on_hover_text("W").clicked() {
                lab.camera.fit(lab.question.terrain.size());
            }
            if ui.add_enabled(lab.editor.can_undo(), Button::new("Undo")).on_hover_text("Ctrl+Z").clicked() {
                lab.undo();
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| legend(ui, lab.shows_heat));
        });
    });
}

fn legend(ui: &mut Ui, shows_heat: bool) {
    ui.shrink_clip_rect(ui.max_rect());
    let (entries, corners) = if shows_heat {
        (
            [("too low", cells::TOO_LOW), ("exact", cells::EXACT), ("too high", cells::TOO_HIGH)],
            "the estimate over the true distance",
        )
    } else {
        (
            [("open", palette::OPEN), ("closed", palette::CLOSED), ("path", palette::PATH)],
            "f over g and h. Arrows point to parents",
        )
    };
    for (name, fill) in entries {
        let (swatch, _) = ui.allocate_exact_size(Vec2::splat(13.0), Sense::hover());
        ui.painter().rect_filled(swatch, 2.0, colour(fill));
        ui.label(theme::note(name));
        ui.add_space(4.0);
    }
    ui.label(theme::note(format!("Close up: {corners}.")));
}
