//! Every built-in world by name.

use std::sync::LazyLock;

use bevy_egui::egui::{Button, RichText, Ui};
use ecosphere_sim::Scenario;
use ecosphere_sim::scenario::BUILT_IN;

use crate::app::common::preferences::Preferences;
use crate::app::common::theme;
use crate::app::panels::menu::title;

struct Entry {
    name: &'static str,
    heading: &'static str,
    description: String,
}

static ENTRIES: LazyLock<Vec<Entry>> =
    LazyLock::new(|| BUILT_IN.iter().map(|each| Entry::of(each.name)).collect());

impl Entry {
    fn of(name: &'static str) -> Self {
        let scenario = Scenario::load(name).expect("it is built in");
        let heading = match (scenario.challenge(), scenario.about().has_vitals) {
            (Some(_), _) => "Challenges",
            (None, true) => "Grass, cows and tigers",
            (None, false) => "Classic worlds",
        };
        Self { name, heading, description: scenario.general().description }
    }
}

/// Returns the name of the one that was clicked.
pub(super) fn show(ui: &mut Ui, current: &str, preferences: &Preferences) -> Option<&'static str> {
    let mut chosen = None;
    for group in ENTRIES.chunk_by(|a, b| a.heading == b.heading) {
        ui.add_space(6.0);
        ui.label(RichText::new(group[0].heading).color(theme::MUTED));
        ui.horizontal_wrapped(|ui| {
            for entry in group {
                let won = if preferences.best_scores.contains_key(entry.name) { "  ★" } else { "" };
                let button = Button::new(title(entry.name) + won).selected(current == entry.name);
                if ui.add(button).on_hover_text(&entry.description).clicked() {
                    chosen = Some(entry.name);
                }
            }
        });
    }
    chosen
}
