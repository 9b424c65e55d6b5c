//! The bar over the panes: its buttons, and the legend of the colours.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{
    Align, Button, Layout, Panel, Sense, TextStyle, TextWrapMode, Ui, Vec2, WidgetText, vec2,
};
use ecosphere_search::lab::palette::{self, Rgb};
use ecosphere_search::search::Exploring;

use super::compare::CompareAll;
use super::picture;
use super::solver::{PaneResult, Solver};
use super::state::Lab;
use super::undoing::{redo_button, undo_button};
use super::viewing::Viewing;
use crate::app::art::sketch::colour;
use crate::app::common::layout::Root;
use crate::app::common::side_panel::Side;
use crate::app::common::theme;

/// Points, along the side of a colour's sample.
const SWATCH: f32 = 13.0;

#[derive(SystemParam)]
pub(super) struct Toolbar<'w> {
    lab: ResMut<'w, Lab>,
    solver: Res<'w, Solver>,
    viewing: ResMut<'w, Viewing>,
    compare: MessageWriter<'w, CompareAll>,
}

pub(super) fn show(mut root: ResMut<Root>, mut toolbar: Toolbar) {
    let is_compact = root.is_compact;
    // The legend has a line of its own, so that the map does not move when it gains an entry.
    Panel::top("lab tools").resizable(false).frame(theme::bar()).show(&mut root, |ui| {
        if !is_compact {
            ui.horizontal_wrapped(|ui| toolbar.buttons(ui));
        }
        ui.spacing_mut().interact_size.y = 15.0;
        ui.spacing_mut().item_spacing = vec2(10.0, 2.0);
        ui.horizontal_wrapped(|ui| toolbar.legend(ui));
    });
}

pub(super) fn show_in_sheet(mut side: ResMut<Side>, mut toolbar: Toolbar) {
    side.horizontal_wrapped(|ui| toolbar.buttons(ui));
}

impl Toolbar<'_> {
    fn buttons(&mut self, ui: &mut Ui) {
        undo_button(ui, &mut self.lab);
        redo_button(ui, &mut self.lab);
        if ui.button("Whole map").on_hover_text("W").clicked() {
            self.viewing.see_whole_map(&self.lab);
        }
        let heat = ui.add(Button::new("Heat map").selected(self.viewing.shows_heat));
        if heat.on_hover_text("The estimate against the true distance to the goal").clicked() {
            self.viewing.shows_heat ^= true;
        }
        let compare = ui
            .add_enabled(!self.lab.has_a_fault(), Button::new("Compare all"))
            .on_disabled_hover_text("A pane has an error")
            .on_hover_text("Run every heuristic, or the panes, over many queries and maps");
        if compare.clicked() {
            self.compare.write(CompareAll);
        }
    }

    fn legend(&self, ui: &mut Ui) {
        let results = self.solver.solution(&self.lab).map_or(&[][..], |solution| &solution.panes);
        let numbers = if self.viewing.shows_heat {
            heat_legend(ui, results);
            "the estimate over the true distance"
        } else {
            search_legend(ui, &self.lab, results);
            if self.lab.is_a_walk() { "h" } else { "f over g and h. Arrows point to parents" }
        };
        if self.viewing.camera.zoom >= picture::NUMBER_ZOOM {
            ui.label(theme::note(format!("In each cell: {numbers}.")));
        }
    }
}

fn heat_legend(ui: &mut Ui, results: &[PaneResult]) {
    entry(ui, "too low", picture::TOO_LOW);
    entry(ui, "exact", picture::EXACT);
    entry(ui, "too high", picture::TOO_HIGH);
    if results.iter().any(|result| result.check.inconsistent.is_some()) {
        entry(ui, "inconsistent step", palette::GOAL);
    }
}

fn search_legend(ui: &mut Ui, lab: &Lab, results: &[PaneResult]) {
    let panes = &lab.question.panes;
    if !lab.is_a_walk() {
        entry(ui, "open, with a ring: to be tried", palette::OPEN);
    }
    let closed =
        if lab.question.goal_count() > 1 { "closed, as often as its number says" } else { "closed: tried" };
    entry(ui, closed, palette::CLOSED);
    if results.iter().any(|result| result.trace.work.reopened > 0) {
        entry(ui, "reopened, with a cross", palette::REOPENED);
    }
    entry(ui, "path", palette::PATH);
    if panes.iter().any(|pane| pane.exploring.is_some()) {
        entry(ui, "unseen", picture::FOG);
    }
    if panes.iter().any(|pane| matches!(pane.exploring, Some(Exploring::Adaptive | Exploring::Lrta))) {
        entry(ui, "raised h", palette::LEARNED);
    }
    for (name, fill) in palette::costs_on(&lab.question.terrain) {
        entry(ui, &name, fill);
    }
}

/// A colour and its name, which wrap to the next line together.
fn entry(ui: &mut Ui, name: &str, fill: Rgb) {
    const GAP: f32 = 5.0;
    let text = WidgetText::from(theme::note(name));
    let text = text.into_galley(ui, Some(TextWrapMode::Extend), f32::INFINITY, TextStyle::Small);
    let size = text.size() + vec2(SWATCH + GAP, 0.0);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        let (swatch, _) = ui.allocate_exact_size(Vec2::splat(SWATCH), Sense::hover());
        ui.painter().rect_filled(swatch, 2.0, colour(fill));
        ui.label(text);
    });
}
