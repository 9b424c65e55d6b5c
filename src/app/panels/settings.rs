//! The scenario's settings, laid out from their declarations. A setting is left out if it is locked, if it
//! could have no effect, or if it has a control further up.

use bevy::prelude::*;
use bevy_egui::egui::{CollapsingHeader, Label, Ui, vec2};
use ecosphere_base::wording;
use ecosphere_base::wording::Named;
use ecosphere_sim::Scenario;
use ecosphere_sim::model::Kind;
use ecosphere_sim::scenario::Niche;
use ecosphere_sim::settings::{Effect, Section, Setting};

use super::field;
use crate::app::common::layout::from_the_right;
use crate::app::common::notices::Notices;
use crate::app::common::preferences::Preferences;
use crate::app::common::side_panel::{Fields, Part, Side, SidePanel};
use crate::app::common::theme;
use crate::app::driver::{Frame, Order, Orders};
use crate::app::play::form::Form;

/// What an ecosphere's species shows before it is unfolded.
const FIRST: [&str; 7] =
    ["lifespan", "birth_chance", "growth", "seed_radius", "sight", "run_speed", "stamina"];

pub(super) fn plugin(app: &mut App) {
    // A challenge offers only the few that it is played with.
    let is_unfolded =
        |preferences: Res<Preferences>, form: Res<Form>| preferences.options || form.challenge().is_some();
    app.add_systems(SidePanel, show.in_set(Part::Settings).run_if(is_unfolded));
}

fn show(
    mut side: ResMut<Side>,
    frame: Res<Frame>,
    mut form: ResMut<Form>,
    mut fields: ResMut<Fields>,
    mut notices: ResMut<Notices>,
    mut orders: Orders,
) {
    let ui: &mut Ui = &mut side;
    let scenario = &frame.scenario;
    // From here down there are only folded sections.
    ui.spacing_mut().item_spacing.y = 2.0;
    if form.challenge().is_some() {
        return rows(ui, &mut form, &mut fields, scenario.settings());
    }
    ui.separator();
    CollapsingHeader::new("Species settings").show(ui, |ui| {
        for kind in scenario.kinds() {
            CollapsingHeader::new(wording::title(&kind.name))
                .show_unindented(ui, |ui| species(ui, scenario, kind, &mut form, &mut fields));
        }
        match form.scenario().filter(|_| scenario.about().has_vitals).and_then(|next| add_a_species(ui, next))
        {
            Some(Ok(scenario)) => _ = orders.write(Order::Open { name: form.name.clone(), scenario }),
            Some(Err(error)) => notices.complain(error.to_string()),
            None => {}
        }
    });
    CollapsingHeader::new("World settings")
        .show(ui, |ui| sections(ui, &mut form, &mut fields, scenario.world_sections()));
}

fn species(ui: &mut Ui, scenario: &Scenario, kind: &Kind, form: &mut Form, fields: &mut Fields) {
    let is_first = |section: &Section, setting: &Setting| match scenario.about().has_vitals {
        true => FIRST.contains(&setting.name) && section.prefix == kind.key("").trim_end_matches('.'),
        false => section.title != "Look",
    };
    let first = kind
        .sections
        .iter()
        .flat_map(|section| section.keyed().filter(move |(_, setting)| is_first(section, setting)));
    rows(ui, form, fields, first);
    let more = CollapsingHeader::new(theme::note(format!("More for {}", wording::plain(&kind.name))));
    more.show_unindented(ui, |ui| sections(ui, form, fields, &kind.sections));
}

fn add_a_species(ui: &mut Ui, scenario: &Scenario) -> Option<Result<Scenario, ecosphere_sim::ScenarioError>> {
    let menu = ui.menu_button("Add a species", |ui| {
        let mut chosen = None;
        for &niche in Niche::ALL {
            let Some(model) = scenario.kinds().iter().find(|kind| scenario.niche(kind) == niche) else {
                continue;
            };
            let help = format!(
                "Starts again with a new one, like {} until you change it",
                wording::plain(&model.name)
            );
            if ui.button(wording::sentence(&wording::one(niche.name()))).on_hover_text(help).clicked() {
                chosen = scenario.with_another(niche);
            }
        }
        chosen
    });
    menu.inner.flatten()
}

fn sections(ui: &mut Ui, form: &mut Form, fields: &mut Fields, sections: &[Section]) {
    for section in sections {
        if section.keyed().any(|(key, _)| is_offered(&key, form, fields)) {
            ui.label(theme::note(section.title.to_uppercase()));
            rows(ui, form, fields, section.keyed());
        }
    }
}

fn is_offered(key: &str, form: &Form, fields: &Fields) -> bool {
    // A field with an error stays, so that it can be mended.
    let is_idle = form.scenario().unwrap_or(form.original()).why_idle(key).is_some();
    let is_wrong = form.error().is_some_and(|error| error.keys.iter().any(|wrong| wrong == key));
    !fields.contains(key) && !form.is_locked(key) && (!is_idle || is_wrong)
}

pub(super) fn rows(
    ui: &mut Ui,
    form: &mut Form,
    fields: &mut Fields,
    settings: impl Iterator<Item = (String, &'static Setting)>,
) {
    for (key, setting) in settings {
        if !is_offered(&key, form, fields) {
            continue;
        }
        ui.push_id(&key, |ui| {
            ui.spacing_mut().item_spacing = vec2(5.0, 3.0);
            ui.horizontal(|ui| {
                ui.label(wording::title(setting.name))
                    .on_hover_ui(|ui| field::tooltip(ui, form, &key, setting));
                from_the_right(ui, |ui| {
                    let effect = if form.effect(&key, setting) == Effect::Live { "live" } else { "Start" };
                    ui.add_sized([28.0, 18.0], Label::new(theme::note(effect)));
                    field::control(ui, form, &key, setting);
                });
            });
        });
        field::error_beside(ui, form, std::slice::from_ref(&key));
        fields.insert(key);
    }
}
