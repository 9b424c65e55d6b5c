//! The live counts, over the world's corner.

use bevy_egui::egui::{Align, FontId, Grid, Layout, RichText, Ui, vec2};

use crate::app::game::Game;
use crate::app::{theme, wording};

const FONT: FontId = FontId::proportional(15.0);

pub(super) fn show(ui: &mut Ui, game: &Game) {
    let frame = &game.frame;
    // As wide as any number of that length, so that the card does not flicker.
    let most = frame.tallies.iter().map(|tally| tally.alive).fold(10_000, u32::max);
    let widest = wording::count(most).replace(|each: char| each.is_ascii_digit(), "0");
    let width = ui.painter().layout_no_wrap(widest, FONT, theme::TEXT).size().x + 4.0;
    ui.spacing_mut().interact_size.y = 18.0;
    Grid::new("counts").spacing(vec2(6.0, 2.0)).min_col_width(14.0).show(ui, |ui| {
        for ((name, tally), costume) in frame.scenario.species().zip(&frame.tallies).zip(&game.costumes) {
            ui.add(game.view.atlas.image(costume.dot(), 15.0));
            ui.label(RichText::new(wording::title(name)).color(theme::MUTED));
            let colour = if tally.extinct_at.is_some() { theme::ERROR } else { theme::TEXT };
            ui.allocate_ui_with_layout(vec2(width, 18.0), Layout::right_to_left(Align::Center), |ui| {
                ui.set_min_width(width);
                ui.label(RichText::new(wording::count(tally.alive)).font(FONT).color(colour))
                    .on_hover_text(format!("Deaths so far: {}", wording::causes(tally)));
            });
            ui.end_row();
        }
    });
}
