//! The kinds of control in a pane's settings.

use std::ops::RangeInclusive;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{ComboBox, DragValue, Slider, SliderClamping, Ui};

/// Points, of a menu or a field.
pub(super) const WIDTH: f32 = 176.0;

pub(super) fn switch(ui: &mut Ui, name: &str, help: &str, is_enabled: bool, is_on: &mut bool) {
    row(ui, "", help, is_enabled, |ui| _ = ui.checkbox(is_on, name).on_hover_text(help));
}

pub(super) fn row(ui: &mut Ui, name: &str, help: &str, is_enabled: bool, control: impl FnOnce(&mut Ui)) {
    ui.label(name).on_hover_text(help);
    ui.add_enabled_ui(is_enabled, |ui| ui.horizontal(control));
    ui.end_row();
}

pub(super) fn menu(ui: &mut Ui, name: &str, chosen: &mut usize, names: &[&str]) {
    let menu =
        ComboBox::from_id_salt(name)
            .width(WIDTH)
            .height(320.0)
            .show_index(ui, chosen, names.len(), |each| names[each]);
    ui.ctx().accesskit_node_builder(menu.id, |node| node.set_label(name));
}

/// A typed number is shown as it is used.
pub(super) fn in_full(value: f64, _: RangeInclusive<usize>) -> String {
    value.to_string()
}

/// A slider whose `end` means no limit, and a field that takes any number up to `most`.
pub(super) fn limit<N: Numeric>(ui: &mut Ui, name: &str, limit: &mut Option<N>, end: f64, most: N) {
    let old = limit.map_or(f64::INFINITY, N::to_f64);
    let (mut slid, mut typed) = (old.min(end), old);
    if ui
        .add(
            Slider::new(&mut slid, 1.0..=end)
                .logarithmic(true)
                .show_value(false)
                .clamping(SliderClamping::Edits),
        )
        .changed()
    {
        *limit = (slid < end).then(|| N::from_f64(slid.round()));
    }
    let field = DragValue::new(&mut typed)
        .custom_formatter(|value, _| if value.is_finite() { value.to_string() } else { "none".into() })
        .custom_parser(|text| {
            if matches!(text.trim(), "" | "none") {
                Some(f64::INFINITY)
            } else {
                text.trim().replace(',', "").parse().ok()
            }
        });
    let field = ui.add(field);
    ui.ctx().accesskit_node_builder(field.id, |node| node.set_label(name));
    if field.changed() && typed != old {
        *limit = typed.is_finite().then(|| N::from_f64(typed.clamp(0.0, most.to_f64())));
    }
}
