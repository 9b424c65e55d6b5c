//! The side panel: the world, its start, and everything else folded away.

use bevy_egui::egui::{CollapsingHeader, ComboBox, RichText, Ui};

use super::{forecast, options, settings, start, stream};
use crate::app::game::Game;
use crate::app::studio::Mode;
use crate::app::{theme, wording};
use crate::scenario::BUILT_IN;
use crate::{IN_BROWSER, Scenario};

pub(super) fn show(ui: &mut Ui, game: &mut Game) {
    if game.studio.mode != Mode::Off {
        stream::show(ui, game);
        ui.separator();
    }
    menu(ui, game);
    ui.separator();
    start::show(ui, game);
    forecast::show(ui, game);
    if let Some(controls) = game.skin().controls {
        ui.separator();
        controls(ui, game);
    }
    ui.separator();
    CollapsingHeader::new("Species settings").show(ui, |ui| settings::species(ui, game));
    CollapsingHeader::new("World settings").show(ui, |ui| settings::world(ui, game));
    CollapsingHeader::new("Files").show(ui, |ui| options::files(ui, game));
    CollapsingHeader::new("Display").show(ui, |ui| options::display(ui, game));
    if game.studio.mode == Mode::Off {
        CollapsingHeader::new("Streaming").show(ui, |ui| match IN_BROWSER {
            true => _ = ui.label(theme::note("Streaming and chat need the desktop program.")),
            false => stream::show(ui, game),
        });
    }
}

fn menu(ui: &mut Ui, game: &mut Game) {
    let stem = std::path::Path::new(&game.form.name).file_stem().unwrap_or_default().to_string_lossy();
    let title = RichText::new(wording::title(&stem)).size(20.0).color(theme::GOLD);
    let menu = ComboBox::from_id_salt("scenario")
        .selected_text(title)
        .width(ui.available_width())
        .height(640.0)
        .truncate();
    let opened = menu.show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let entries =
            ui.memory_mut(|memory| memory.data.get_temp_mut_or_insert_with(ui.id(), entries).clone());
        let mut group = "";
        for Entry { name, heading, description } in entries {
            if std::mem::replace(&mut group, heading) != heading {
                ui.label(theme::note(heading));
            }
            if ui
                .selectable_label(game.form.name == name, wording::title(name))
                .on_hover_text(description)
                .clicked()
            {
                game.choose(name);
            }
        }
    });
    ui.ctx().accesskit_node_builder(opened.response.id, |node| node.set_label("scenario"));

    let description = game.frame.scenario.general().description;
    if !description.is_empty() {
        ui.label(RichText::new(description).size(13.0));
    }
    ui.label(theme::note(game.frame.scenario.rules().about().credit));
    if !game.frame.is_repeatable {
        ui.label(theme::note("On this clock a run is not repeatable.").color(theme::GOLD));
    }
}

#[derive(Clone)]
struct Entry {
    name: &'static str,
    heading: &'static str,
    description: String,
}

fn entries() -> Vec<Entry> {
    let entry = |name| {
        let scenario = Scenario::load(name).expect("it is built in");
        let heading =
            if scenario.challenge().is_some() { "Challenges" } else { scenario.rules().about().title };
        Entry { name, heading, description: scenario.general().description }
    };
    BUILT_IN.iter().map(|each| entry(each.name)).collect()
}
