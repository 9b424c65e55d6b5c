//! The leaders, and the podium at a season's end.

use bevy_egui::egui::{Align, Align2, Color32, CornerRadius, FontId, Grid, Layout, Sense, Ui, vec2};
use ecosphere_base::wording;
use ecosphere_stream::show::{ShowStatus, Standing, Summary};
use web_time::Instant;

use super::census;
use super::lettering::{LARGE, SMALL, icon, number, sized, words};
use crate::app::art::looks::Shown;
use crate::app::common::theme;

/// Points across one step of the podium.
const STEP: f32 = 190.0;
/// From left to right: the place, counted from 0, its step's height and its metal.
const STEPS: [(usize, f32, Color32); 3] = [
    (1, 58.0, Color32::from_rgb(0xc4, 0xcb, 0xd1)),
    (0, 80.0, theme::GOLD),
    (2, 42.0, Color32::from_rgb(0xc9, 0x86, 0x4f)),
];

pub(super) fn leaders(ui: &mut Ui, shown: &Shown, status: &ShowStatus) {
    let heading = |ui: &mut Ui, title, unit| {
        ui.label("");
        words(ui, title, theme::GOLD);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| sized(ui, unit, SMALL, theme::MUTED));
        ui.end_row();
    };
    Grid::new("leaders").spacing(vec2(8.0, 0.0)).min_col_width(28.0).max_col_width(64.0).show(ui, |ui| {
        if !status.leaders.is_empty() {
            heading(ui, "Leaders", "Score");
        }
        for Standing { name, species, score, line } in &status.leaders {
            icon(ui, shown, *species);
            if line.is_empty() {
                words(ui, &**name, theme::TEXT);
            } else {
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = -2.0;
                    words(ui, &**name, theme::TEXT);
                    sized(ui, line, SMALL - 2.0, theme::MUTED);
                });
            }
            number(ui, score.total(), 64.0, theme::GOLD);
            ui.end_row();
        }
        if !status.richest.is_empty() {
            heading(ui, "Best bettors", "Points");
        }
        for purse in &status.richest {
            ui.label("");
            words(ui, &*purse.name, theme::TEXT);
            number(ui, purse.points, 64.0, theme::GOLD);
            ui.end_row();
        }
    });
}

pub(super) fn finale(ui: &mut Ui, shown: &Shown, status: &ShowStatus, finale: &Summary) {
    ui.set_width(3.0 * STEP);
    ui.vertical_centered(|ui| {
        sized(ui, format!("Season {} is over", status.season), LARGE, theme::GOLD);
        words(ui, &finale.ending, theme::TEXT);
        if !finale.podium.is_empty() {
            podium(ui, shown, &finale.podium);
        }
        census::curves(ui, shown, [0, status.tick], vec2(3.0 * STEP, 70.0));
        let seconds = finale.next_season.saturating_duration_since(Instant::now()).as_secs() + 1;
        words(ui, format!("The show goes on in {seconds}"), theme::MUTED);
    });
}

fn podium(ui: &mut Ui, shown: &Shown, best: &[Standing]) {
    const HEIGHT: f32 = 216.0;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        for (place, height, metal) in STEPS {
            ui.allocate_ui_with_layout(vec2(STEP, HEIGHT), Layout::bottom_up(Align::Center), |ui| {
                ui.set_min_size(vec2(STEP, HEIGHT));
                let (step, _) = ui.allocate_exact_size(vec2(STEP - 6.0, height), Sense::empty());
                ui.painter().rect_filled(step, CornerRadius { nw: 8, ne: 8, sw: 0, se: 0 }, metal);
                let Some(Standing { name, species, score, .. }) = best.get(place) else { return };
                let total = wording::count(score.total());
                ui.painter().text(
                    step.center(),
                    Align2::CENTER_CENTER,
                    total,
                    FontId::proportional(LARGE),
                    theme::INK,
                );
                if let Some(species) = *species {
                    shown.portrait(ui, species, 76.0);
                }
                let (deed, count) =
                    if score.escapes > 0 { ("escapes", score.escapes) } else { ("meals", score.meals) };
                sized(ui, format!("{deed} {count}, young {}", score.offspring), SMALL, theme::MUTED);
                words(ui, format!("{}. {name}", place + 1), theme::TEXT);
            });
        }
    });
}
