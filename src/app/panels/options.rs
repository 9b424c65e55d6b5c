//! The folded sections for files and for the display.

use bevy_egui::egui::{self, Slider, Ui};

use crate::app::game::{Errand, Game, Preferences};
use crate::app::theme;

pub(super) fn files(ui: &mut Ui, game: &mut Game) {
    let errands = [
        (
            "Open…",
            "A save, a scenario or a Moving AI map (Ctrl+O). You can also drop one on the window.",
            Errand::Open,
        ),
        ("Save world…", "The world as it is now, to go on with later", Errand::SaveWorld),
        ("Save scenario…", "These settings and any painted terrain, as a TOML file", Errand::SaveScenario),
        ("Export CSV…", "The populations on the plot", Errand::ExportPopulations),
    ];
    ui.horizontal_wrapped(|ui| {
        for (name, help, errand) in errands {
            if ui.button(name).on_hover_text(help).clicked() {
                game.documents.ask(errand);
            }
        }
        if ui.button("Quick save").on_hover_text("Ctrl+S").clicked() {
            game.quick_save();
        }
        if ui.button("Quick load").on_hover_text("Ctrl+L").clicked() {
            game.quick_load();
        }
        if ui.button("Screenshot").on_hover_text("F12").clicked() {
            game.take_screenshot();
        }
    });
}

pub(super) fn display(ui: &mut Ui, game: &mut Game) {
    let preferences = &mut game.preferences;
    ui.checkbox(&mut preferences.dots, "Dots at every zoom")
        .on_hover_text("Each species has its own colour and shape");
    ui.checkbox(&mut preferences.paths, "Paths in a chase")
        .on_hover_text("The hunter's A* path is orange, and the prey's blue");
    ui.checkbox(&mut preferences.plots, "Plots");
    // Scaling while it is dragged would move the slider from under the pointer.
    let scale = game.panels.dragged_scale.get_or_insert(preferences.ui_scale);
    let slider = ui.add(Slider::new(scale, Preferences::UI_SCALES).step_by(0.25).text("UI scale"));
    if !slider.is_pointer_button_down_on() {
        preferences.ui_scale = game.panels.dragged_scale.take().unwrap_or(1.0);
    }
    slider.on_hover_text("Ctrl and + or − also change it, and Ctrl+0 resets it");
    ui.label(theme::note(format!("{:.0} frames a second", game.frame_rate)));
}

/// Keeps egui's zoom and the preference in step, whichever of them changed.
pub(super) fn keep_scale(context: &egui::Context, game: &mut Game) {
    let (wanted, applied) = (&mut game.preferences.ui_scale, &mut game.panels.applied_scale);
    if wanted == applied {
        *wanted = context.zoom_factor().clamp(*Preferences::UI_SCALES.start(), *Preferences::UI_SCALES.end());
    }
    if *wanted != context.zoom_factor() {
        context.set_zoom_factor(*wanted);
    } else {
        *applied = *wanted;
    }
}
