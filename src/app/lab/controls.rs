//! The kinds of control in a pane's settings.

use bevy_egui::egui::{ComboBox, Ui};

/// Points, of a menu or a field.
pub(super) const WIDTH: f32 = 176.0;

pub(super) fn switch(ui: &mut Ui, name: &str, help: &str, is_enabled: bool, is_on: &mut bool) {
    row(ui, "", help, is_enabled, |ui| {
        ui.checkbox(is_on, name).on_hover_text(help);
    });
}

pub(super) fn row(ui: &mut Ui, name: &str, help: &str, is_enabled: bool, control: impl FnOnce(&mut Ui)) {
    ui.label(name).on_hover_text(help);
    ui.add_enabled_ui(is_enabled, |ui| ui.horizontal(control));
    ui.end_row();
}

pub(super) fn menu(ui: &mut Ui, name: &str, chosen: &mut usize, names: &[&str]) {
    let menu = ComboBox::from_id_salt(name).width(WIDTH).height(400.0);
    let menu = menu.show_index(ui, chosen, names.len(), |each| names[each]);
    ui.ctx().accesskit_node_builder(menu.id, |node| node.set_label(name));
}
