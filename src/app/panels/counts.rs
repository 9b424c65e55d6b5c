//! The live counts.

use bevy_egui::egui::{FontId, Label, RichText, Ui};
use ecosphere_base::wording;
use ecosphere_sim::model::Species;

use crate::app::art::looks::Shown;
use crate::app::common::theme;

const FONT: FontId = FontId::proportional(15.0);

pub(super) fn show(ui: &mut Ui, shown: &Shown) {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.horizontal_wrapped(|ui| {
        for (species, tally) in Species::zip(&shown.frame.tallies) {
            let look = shown.looks[species.index()];
            let name = wording::title(&shown.frame.name_of(species));
            let icon =
                ui.add(shown.atlas.image(if look.is_ambiguous { look.dot() } else { look.icon() }, 24.0));
            // As wide as any number of that length, so that the card does not flicker.
            let widest =
                wording::count(tally.alive.max(100)).replace(|each: char| each.is_ascii_digit(), "0");
            let width = ui.painter().layout_no_wrap(widest, FONT, theme::TEXT).size().x + 6.0;
            let colour = if tally.extinct_at.is_some() { theme::ERROR } else { theme::TEXT };
            let count =
                Label::new(RichText::new(wording::count(tally.alive)).font(FONT).color(colour)).extend();
            (icon | ui.add_sized([width, 24.0], count))
                .on_hover_text(format!("{name}. Deaths so far: {}", tally.causes()));
        }
        if shown.frame.scene.is_dry_season {
            ui.label(RichText::new("Dry season").color(theme::GOLD))
                .on_hover_text("Thirst grows twice as fast, and no plant sprouts");
        }
    });
}
