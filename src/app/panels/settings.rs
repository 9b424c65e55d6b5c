//! Every setting of the scenario, laid out from its declaration.

use bevy::prelude::*;
use bevy_egui::egui::{Align, CollapsingHeader, Label, Layout, Ui, vec2};
use ecosphere_base::wording;
use ecosphere_sim::settings::{Effect, Section};

use super::field;
use crate::app::common::side_panel::{Part, Side, SidePanel};
use crate::app::common::theme;
use crate::app::driver::Frame;
use crate::app::play::form::Form;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SidePanel, show.in_set(Part::Settings));
}

fn show(mut ui: ResMut<Side>, frame: Res<Frame>, mut form: ResMut<Form>) {
    ui.separator();
    CollapsingHeader::new("Species settings").show(&mut ui, |ui| {
        for kind in frame.scenario.kinds() {
            CollapsingHeader::new(wording::title(&kind.name)).show_unindented(ui, |ui| {
                kind.sections.iter().for_each(|each| section(ui, &mut form, each));
            });
        }
    });
    CollapsingHeader::new("World settings").show(&mut ui, |ui| {
        let editable = frame.scenario.world_sections().iter().filter(|section| section.prefix != "challenge");
        editable.for_each(|each| section(ui, &mut form, each));
    });
}

fn section(ui: &mut Ui, form: &mut Form, section: &Section) {
    ui.label(theme::note(section.title.to_uppercase()));
    rows(ui, form, section);
}

pub(super) fn rows(ui: &mut Ui, form: &mut Form, section: &Section) {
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
