//! The folded section for files.

use bevy::prelude::*;
use bevy_egui::egui::{CollapsingHeader, Ui};

use crate::app::common::home::Home;
use crate::app::common::picker::{FilePurpose, Picker};
use crate::app::common::side_panel::{Part, Side, SidePanel};
use crate::app::driver::Orders;
use crate::app::play::documents;
use crate::app::play::documents::TakeScreenshot;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SidePanel, show.in_set(Part::Files));
}

fn show(
    mut side: ResMut<Side>,
    home: Res<Home>,
    mut picker: ResMut<Picker>,
    mut shots: MessageWriter<TakeScreenshot>,
    mut orders: Orders,
) {
    let purposes = [
        (
            "Open…",
            "A save, a scenario or a Moving AI map (Ctrl+O). You can also drop one on the window.",
            FilePurpose::Open,
        ),
        ("Save world…", "The world as it is now, to go on with later", FilePurpose::SaveWorld),
        (
            "Save scenario…",
            "These settings and any painted terrain, as a TOML file",
            FilePurpose::SaveScenario,
        ),
        ("Export CSV…", "The populations on the plot", FilePurpose::ExportPopulations),
    ];
    let buttons = |ui: &mut Ui| {
        for (name, help, purpose) in purposes {
            if ui.button(name).on_hover_text(help).clicked() {
                picker.ask(purpose);
            }
        }
        if ui.button("Quick save").on_hover_text("Ctrl+S").clicked() {
            orders.write(documents::quick_save(&home));
        }
        if ui.button("Quick load").on_hover_text("Ctrl+L").clicked() {
            orders.write(documents::quick_load(&home));
        }
        if ui.button("Screenshot").on_hover_text("F12").clicked() {
            shots.write(TakeScreenshot);
        }
    };
    CollapsingHeader::new("Files").show(&mut side, |ui| ui.horizontal_wrapped(buttons));
}
