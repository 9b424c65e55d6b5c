//! Type that survives video compression.

use bevy_egui::egui::{Align, Color32, Label, Layout, RichText, Ui, vec2};
use ecosphere_base::wording;
use ecosphere_sim::model::Species;

use crate::app::art::looks::Shown;

/// Points.
pub(super) const SMALL: f32 = 16.0;
pub(super) const USUAL: f32 = 20.0;
pub(super) const LARGE: f32 = 30.0;

pub(super) fn words(ui: &mut Ui, text: impl Into<String>, colour: Color32) {
    sized(ui, text, USUAL, colour);
}

/// On one line, however long.
pub(super) fn sized(ui: &mut Ui, text: impl Into<String>, size: f32, colour: Color32) {
    ui.add(Label::new(RichText::new(text).size(size).color(colour)).extend());
}

pub(super) fn paragraph(ui: &mut Ui, text: impl Into<String>, size: f32, colour: Color32) {
    ui.add(Label::new(RichText::new(text).size(size).color(colour)).wrap());
}

pub(super) fn number(ui: &mut Ui, number: u64, width: f32, colour: Color32) {
    ui.allocate_ui_with_layout(vec2(width, 24.0), Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_width(width);
        words(ui, wording::count(number), colour);
    });
}

pub(super) fn icon(ui: &mut Ui, shown: &Shown, species: Option<Species>) {
    match species {
        Some(species) => shown.portrait(ui, species, 28.0),
        None => ui.label(""),
    };
}
