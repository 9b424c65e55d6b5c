//! How a medal looks.

use bevy_egui::egui::{Color32, RichText, Ui};
use ecosphere_base::wording;
use ecosphere_sim::Scenario;
use ecosphere_sim::game::campaign::{Medal, Stage};

use crate::app::common::theme;
use crate::app::play::challenges;

pub(super) fn colour(medal: Medal) -> Color32 {
    match medal {
        Medal::Bronze => theme::BRONZE,
        Medal::Silver => theme::SILVER,
        Medal::Gold => theme::GOLD,
    }
}

/// One for bronze and three for gold, so that the colour is not all that tells them apart.
pub(super) fn stars(medal: Option<Medal>) -> RichText {
    let won = medal.map_or(0, |medal| medal as usize + 1);
    RichText::new("★".repeat(won) + &"☆".repeat(3 - won)).color(medal.map_or(theme::MUTED, colour))
}

/// What each medal takes. A bronze that any win earns is left out.
pub(super) fn marks(ui: &mut Ui, stage: &Stage, scenario: &Scenario) {
    let Some(challenge) = scenario.challenge() else { return };
    let has_a_bronze_mark = challenge.line || challenge.at_least > 0;
    ui.horizontal_wrapped(|ui| {
        for (medal, mark) in stage.medals().into_iter().skip(usize::from(!has_a_bronze_mark)) {
            let is_a_time = challenge.line || challenge.meals.is_some();
            let mark =
                challenges::in_words(mark, scenario).filter(|_| is_a_time).unwrap_or(wording::count(mark));
            ui.label(
                RichText::new(format!("{} {mark}", wording::title(&medal.to_string())))
                    .size(13.0)
                    .color(colour(medal)),
            );
        }
    });
}
