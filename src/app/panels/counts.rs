//! The live counts, over the world's corner.

use bevy_egui::egui::{Align, Grid, Layout, RichText, Ui, vec2};

use crate::app::game::Game;
use crate::app::{theme, wording};

pub(super) fn show(ui: &mut Ui, game: &Game) {
    let frame = &game.frame;
    let width = if frame.tallies.iter().any(|tally| tally.alive >= 100_000) { 72.0 } else { 52.0 };
    ui.spacing_mut().interact_size.y = 18.0;
    Grid::new("counts").spacing(vec2(6.0, 2.0)).min_col_width(14.0).show(ui, |ui| {
        for ((name, tally), costume) in frame.scenario.species().zip(&frame.tallies).zip(&game.costumes) {
            ui.add(game.view.atlas.image(costume.dot(), 15.0));
            ui.label(RichText::new(wording::title(name)).color(theme::MUTED));
            let colour = if tally.extinct_at.is_some() { theme::ERROR } else { theme::TEXT };
            ui.allocate_ui_with_layout(vec2(width, 18.0), Layout::right_to_left(Align::Center), |ui| {
                ui.set_min_width(width);
                ui.label(RichText::new(wording::count(tally.alive)).size(15.0).color(colour))
                    .on_hover_text(format!("Deaths so far: {}", wording::causes(tally)));
            });
            ui.end_row();
        }
    });
}
