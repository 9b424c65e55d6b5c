//! The bar over the panes.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Button, Layout, Panel, Sense, Ui, Vec2};
use ecosphere_search::grid::Ground;
use ecosphere_search::lab::palette;
use ecosphere_search::search::Status;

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
        .on_hover_text("Run every heuristic over many queries on this map")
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
    let (entries, corners) = if lab.shows_heat {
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
    let grounds =
        Ground::COSTLY.into_iter().filter(|&ground| !lab.shows_heat && lab.question.terrain.has(ground));
    let grounds = grounds.map(|ground| (ground.name(), palette::of_cell(ground, Status::Unseen)));
    for (name, fill) in entries.into_iter().chain(grounds) {
        let (swatch, _) = ui.allocate_exact_size(Vec2::splat(13.0), Sense::hover());
        ui.painter().rect_filled(swatch, 2.0, colour(fill));
        ui.label(theme::note(name));
        ui.add_space(4.0);
    }
    ui.label(theme::note(format!("Close up: {corners}.")));
}
