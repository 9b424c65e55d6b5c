//! A run that has ended, beside those before it.

use bevy_egui::egui::{Grid, RichText, ScrollArea, Ui, vec2};
use ecosphere_base::wording;

use super::populations::{self, Curves};
use crate::app::art::looks::Shown;
use crate::app::common::theme;
use crate::app::play::past::PastRun;

/// The curves end soon after `tick`, however far the world has run on behind the card.
pub(super) fn show(ui: &mut Ui, curves @ Curves { shown, past, .. }: &Curves, tick: u64, has_seeds: bool) {
    ui.allocate_ui(vec2(ui.available_width(), 100.0), |ui| {
        populations::run_until(ui, curves, tick + tick / 10)
    });
    ui.spacing_mut().interact_size.y = 16.0;
    ScrollArea::horizontal().show(ui, |ui| table(ui, shown, past, has_seeds));
}

fn table(ui: &mut Ui, shown: &Shown, past: &[PastRun], has_seeds: bool) {
    Grid::new("runs").spacing(vec2(12.0, 3.0)).min_col_width(24.0).show(ui, |ui| {
        ui.label(theme::note("Began with"));
        for name in shown.frame.scenario.species() {
            ui.label(theme::note(wording::plain(name)));
        }
        if has_seeds {
            ui.label(theme::note("seed"));
        }
        ui.label(theme::note("and then"));
        ui.end_row();
        for (back, run) in std::iter::once(&PastRun::of(&shown.frame)).chain(past.iter()).enumerate() {
            let mut cell = |text: String| {
                ui.label(RichText::new(text).size(13.0).color(if back == 0 {
                    theme::TEXT
                } else {
                    theme::MUTED
                }))
            };
            cell(if back == 0 { "This run".into() } else { format!("{back} before") });
            for &count in run.history.samples()[0].counts.iter() {
                cell(wording::count(count));
            }
            if has_seeds {
                cell(run.seed.to_string());
            }
            cell(match (run.extinction, run.absent) {
                (Some((tick, species)), _) => {
                    format!("no {} by {}", shown.frame.name_of(species), shown.frame.clock(tick))
                }
                (None, Some(species)) => format!("it had no {}", shown.frame.name_of(species)),
                (None, None) => format!("all lived to {}", shown.frame.clock(run.ticks)),
            });
            ui.end_row();
        }
    });
}
