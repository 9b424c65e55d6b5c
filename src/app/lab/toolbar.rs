//! The bar over the panes.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Button, Layout, Panel, Sense, Ui, Vec2};
use ecosphere_search::lab::palette;
use ecosphere_search::search::Exploring;

use super::cells;
use super::cells::colour;
use super::compare::CompareAll;
use super::state::Lab;
use crate::app::common::layout::{Root, from_the_right};
use crate::app::common::side_panel::Side;
use crate::app::common::theme;

pub(super) fn show(mut root: ResMut<Root>, mut lab: ResMut<Lab>, mut compare: MessageWriter<CompareAll>) {
    if root.is_compact {
        return;
    }
    Panel::top("lab tools").resizable(false).frame(theme::bar()).show(&mut root, |ui| {
        ui.horizontal(|ui| {
            from_the_right(ui, |ui| {
                buttons(ui, &mut lab, &mut compare);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.shrink_clip_rect(ui.max_rect());
                    legend(ui, &lab);
                });
            });
        });
    });
}

pub(super) fn show_in_sheet(
    mut side: ResMut<Side>,
    mut lab: ResMut<Lab>,
    mut compare: MessageWriter<CompareAll>,
) {
    side.horizontal_wrapped(|ui| buttons(ui, &mut lab, &mut compare));
    side.horizontal_wrapped(|ui| legend(ui, &lab));
}

fn buttons(ui: &mut Ui, lab: &mut Lab, compare: &mut MessageWriter<CompareAll>) {
    if ui
        .add_enabled(!lab.has_a_fault(), Button::new("Compare all"))
        .on_disabled_hover_text("A formula has an error")
        .on_hover_text("Run every heuristic, or the panes, over many queries and maps")
        .clicked()
    {
        compare.write(CompareAll);
    }
    let heat = ui.add(Button::new("Heat map").selected(lab.shows_heat));
    lab.shows_heat ^= heat.on_hover_text("The estimate against the true distance to the goal").clicked();
    if ui.button("Whole map").on_hover_text("W").clicked() {
        lab.see_whole_map();
    }
    if ui.add_enabled(lab.editor.can_undo(), Button::new("Undo")).on_hover_text("Ctrl+Z").clicked() {
        lab.undo();
    }
}

fn legend(ui: &mut Ui, lab: &Lab) {
    let (panes, answers) = (&lab.question.panes, || lab.solution.iter().flat_map(|solution| &solution.panes));
    let (entries, corners) = if lab.shows_heat {
        let is_inconsistent = answers().any(|answer| answer.check.inconsistent.is_some());
        let entries = vec![
            ("too low", cells::TOO_LOW, true),
            ("exact", cells::EXACT, true),
            ("too high", cells::TOO_HIGH, true),
            ("inconsistent step", palette::GOAL, is_inconsistent),
        ];
        (entries, "the estimate over the true distance")
    } else {
        let entries = vec![
            ("open", palette::OPEN, !lab.is_a_walk()),
            ("closed", palette::CLOSED, true),
            ("reopened", palette::REOPENED, answers().any(|answer| answer.trace.work.reopened > 0)),
            ("path", palette::PATH, true),
            ("unseen", cells::FOG, panes.iter().any(|pane| pane.exploring.is_some())),
            (
                "raised h",
                palette::LEARNED,
                panes.iter().any(|pane| pane.exploring == Some(Exploring::Adaptive)),
            ),
        ];
        (entries, if lab.is_a_walk() { "h" } else { "f over g and h. Arrows point to parents" })
    };
    let entries =
        entries.iter().filter(|(.., is_shown)| *is_shown).map(|&(name, fill, _)| (name.into(), fill));
    for (name, fill) in entries.chain(palette::costs_on(&lab.question.terrain).filter(|_| !lab.shows_heat)) {
        let (swatch, _) = ui.allocate_exact_size(Vec2::splat(13.0), Sense::hover());
        ui.painter().rect_filled(swatch, 2.0, colour(fill));
        ui.label(theme::note(name));
        ui.add_space(4.0);
    }
    ui.label(theme::note(format!("Close up: {corners}.")));
}
