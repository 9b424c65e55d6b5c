//! Every setting of the scenario, laid out from its declaration.

use bevy_egui::egui::{Align, CollapsingHeader, Label, Layout, Ui, vec2};

use super::field;
use crate::app::game::{Form, Game};
use crate::app::{theme, wording};
use crate::settings::{Effect, Section};

pub(super) fn species(ui: &mut Ui, game: &mut Game) {
    let scenario = game.frame.scenario.clone();
    for kind in scenario.kinds() {
        CollapsingHeader::new(wording::title(&kind.name)).show_unindented(ui, |ui| {
            kind.sections.iter().for_each(|each| section(ui, &mut game.form, each));
        });
    }
}

pub(super) fn world(ui: &mut Ui, game: &mut Game) {
    let scenario = game.frame.scenario.clone();
    let editable = scenario.world_sections().iter().filter(|section| section.prefix != "challenge");
    editable.for_each(|each| section(ui, &mut game.form, each));
}

fn section(ui: &mut Ui, form: &mut Form, section: &Section) {
    ui.label(theme::note(section.title.to_uppercase()));
    ui.push_id((&section.prefix, section.title), |ui| {
        ui.spacing_mut().item_spacing = vec2(5.0, 3.0);
        for (key, setting) in section.keyed() {
            ui.horizontal(|ui| {
                ui.label(wording::title(setting.name))
                    .on_hover_ui(|ui| field::tooltip(ui, form, &key, setting));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let effect = if form.effect(setting) == Effect::Live { "live" } else { "Start" };
                    ui.add_sized([28.0, 18.0], Label::new(theme::note(effect)));
                    field::control(ui, form, &key, setting);
                });
            });
            field::error_beside(ui, form, &[key]);
        }
    });
}
