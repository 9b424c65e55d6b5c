//! The name of the world, which opens the menu, and what that world is.

use bevy::prelude::*;
use bevy_egui::egui::{Button, RichText, Ui, vec2};
use ecosphere_base::wording;
use ecosphere_sim::scenario::date_of_daily;

use crate::app::common::side_panel::{OpenMenu, Part, Side, SidePanel};
use crate::app::common::theme;
use crate::app::driver::Frame;
use crate::app::play::form::Form;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SidePanel, show.in_set(Part::Scenario));
}

fn show(mut side: ResMut<Side>, frame: Res<Frame>, form: Res<Form>, mut open: MessageWriter<OpenMenu>) {
    let ui: &mut Ui = &mut side;
    let stem = std::path::Path::new(&form.name).file_stem().unwrap_or_default().to_string_lossy();
    let heading = RichText::new(title(&stem)).size(20.0).color(theme::GOLD);
    let button = Button::new(heading).right_text(theme::note("Menu ⏷")).truncate();
    let button = ui.add(button.min_size(vec2(ui.available_width(), 0.0)));
    ui.ctx().accesskit_node_builder(button.id, |node| {
        node.set_label("scenario");
        node.set_value(title(&stem));
    });
    if button.on_hover_text("Other worlds, challenges and lessons").clicked() {
        open.write(OpenMenu);
    }

    let description = frame.scenario.general().description;
    if !description.is_empty() {
        ui.label(RichText::new(description).size(13.0));
    }
    if !frame.scenario.about().has_vitals {
        ui.label(theme::note(frame.scenario.about().credit));
    }
    if !frame.scenario.is_repeatable() {
        ui.label(theme::note("On this clock a run is not repeatable.").color(theme::GOLD));
    }
}

/// A name can hold no asterisk or apostrophe.
pub(crate) fn title(name: &str) -> String {
    match (name, date_of_daily(name)) {
        (_, Some(date)) => format!("Land of {date}"),
        ("tigers-life", _) => "A tiger's life".into(),
        ("cows-life", _) => "A cow's life".into(),
        _ => wording::title(name).replace(" a star", " A*"),
    }
}
