//! The challenges behind a card, each with its medal and its best score.

use std::collections::HashMap;
use std::sync::LazyLock;

use bevy_egui::egui::{Button, Label, RichText, Ui, vec2};
use ecosphere_sim::Scenario;
use ecosphere_sim::game::campaign::{LANDS, LIVES, Stage};

use super::Door;
use crate::app::common::preferences::Preferences;
use crate::app::common::theme;
use crate::app::panels::medals;
use crate::app::panels::menu::title;
use crate::app::play::challenges;

/// Points. A narrower menu leaves the descriptions out.
const WIDE: f32 = 600.0;
const BUTTON_WIDTH: f32 = 210.0;

static SCENARIOS: LazyLock<HashMap<&str, Scenario>> = LazyLock::new(|| {
    let load = |stage: &Stage| (stage.name, Scenario::load(stage.name).expect("it is built in"));
    LIVES.iter().chain(LANDS).map(load).collect()
});

pub(super) fn show(ui: &mut Ui, stages: &[Stage], preferences: &Preferences) -> Option<Door> {
    let mut chosen = None;
    if stages[0].name == LANDS[0].name {
        let name = challenges::todays_land();
        let best = preferences.best_scores.get(&name).copied();
        let medal = Stage::named(&name).zip(best).and_then(|(stage, best)| stage.medal_for(best));
        let best = best.map(|best| format!("Your best is {best}."));
        let about = "The same for everyone today. Copy your result, and a friend can watch it.";
        if row(ui, "Today's land", medals::stars(medal), true, best, about) {
            chosen = Some(Door::TodaysLand);
        }
        ui.separator();
    }
    let mut was_open = true;
    for stage in stages {
        let scenario = &SCENARIOS[stage.name];
        let best =
            preferences.best_scores.get(stage.name).and_then(|&best| challenges::in_words(best, scenario));
        let is_open = challenges::is_open(stage, preferences);
        let about = match (is_open, std::mem::replace(&mut was_open, is_open)) {
            (true, _) => scenario.general().description,
            (false, true) => "Win the land before it.".into(),
            (false, false) => String::new(),
        };
        let stars = medals::stars(challenges::best_medal(stage, preferences));
        if row(
            ui,
            &title(stage.name),
            stars,
            is_open,
            best.map(|best| format!("Your best is {best}.")),
            &about,
        ) {
            chosen = Some(Door::World(stage.name));
        }
    }
    ui.separator();
    let export = ui.button("Export medals…").on_hover_text("Your best scores, as a table");
    chosen.or(export.clicked().then_some(Door::Export))
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, name: &str, stars: RichText, is_open: bool, best: Option<String>, about: &str) -> bool {
    let is_wide = ui.available_width() >= WIDE;
    let row = ui.horizontal(|ui| {
        let button =
            Button::new(RichText::new(name).size(16.0)).right_text(stars).min_size(vec2(BUTTON_WIDTH, 34.0));
        let button = ui.add_enabled(is_open, button);
        ui.ctx().accesskit_node_builder(button.id, |node| node.set_label(name));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if is_wide || !is_open {
                ui.add(Label::new(theme::note(about)).wrap());
            }
            if let Some(best) = best {
                ui.add(Label::new(RichText::new(best).size(12.5).color(theme::GOLD)).wrap());
            }
        });
        button.clicked()
    });
    row.inner
}
