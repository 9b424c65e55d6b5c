//! The live counts, over the world's corner.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Align2, FontId, Grid, Layout, RichText, Ui, vec2};
use ecosphere_base::wording;

use crate::app::art::looks::Shown;
use crate::app::common::layout::{LayOut, Place, Root};
use crate::app::common::screen::Screen;
use crate::app::common::theme;

const FONT: FontId = FontId::proportional(15.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(LayOut, show.in_set(Place::Cards).run_if(in_state(Screen::World)));
}

fn show(root: Res<Root>, shown: Shown) {
    if !shown.looks.skin.has_totals {
        root.float("counts", Align2::LEFT_TOP, |ui| counts(ui, &shown));
    }
}

fn counts(ui: &mut Ui, shown: &Shown) {
    let frame = &shown.frame;
    // As wide as any number of that length, so that the card does not flicker.
    let most = frame.tallies.iter().map(|tally| tally.alive).fold(10_000, u32::max);
    let widest = wording::count(most).replace(|each: char| each.is_ascii_digit(), "0");
    let width = ui.painter().layout_no_wrap(widest, FONT, theme::TEXT).size().x + 4.0;
    ui.spacing_mut().interact_size.y = 18.0;
    Grid::new("counts").spacing(vec2(6.0, 2.0)).min_col_width(14.0).show(ui, |ui| {
        for ((name, tally), look) in frame.scenario.species().zip(&frame.tallies).zip(shown.looks.iter()) {
            ui.add(shown.atlas.image(look.dot(), 15.0));
            ui.label(RichText::new(wording::title(name)).color(theme::MUTED));
            let colour = if tally.extinct_at.is_some() { theme::ERROR } else { theme::TEXT };
            ui.allocate_ui_with_layout(vec2(width, 18.0), Layout::right_to_left(Align::Center), |ui| {
                ui.set_min_width(width);
                ui.label(RichText::new(wording::count(tally.alive)).font(FONT).color(colour))
                    .on_hover_text(format!("Deaths so far: {}", tally.causes()));
            });
            ui.end_row();
        }
    });
}
