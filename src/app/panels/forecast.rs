//! The folded section for a forecast, and what its runs have found.

use bevy::prelude::*;
use bevy_egui::egui::{
    Button, Color32, ComboBox, Label, ProgressBar, Rect, RichText, Sense, Ui, WidgetInfo, WidgetType, pos2,
    vec2,
};
use ecosphere_base::wording;
use ecosphere_experiment::forecast::Forecast;
use ecosphere_experiment::runs::{Chance, Outcome};
use ecosphere_sim::minds::arena;

use crate::app::art::looks::Shown;
use crate::app::common::side_panel::{Part, Side, SidePanel};
use crate::app::common::theme;
use crate::app::driver::Orders;
use crate::app::play::fates::Fates;
use crate::app::play::forecasting::Forecasting;
use crate::app::play::form::Form;

/// How far a forecast can look, in seconds at normal speed.
const HORIZONS: [u64; 4] = [120, 300, 600, 1800];

pub(super) fn plugin(app: &mut App) {
    // Where there is a map of fates, the forecast is folded away with it.
    let is_offered = |fates: Res<Fates>| fates.is_open || fates.map.is_none();
    app.add_systems(SidePanel, show.in_set(Part::Forecast).run_if(is_offered));
}

fn show(
    mut ui: ResMut<Side>,
    shown: Shown,
    mut form: ResMut<Form>,
    mut forecasting: ResMut<Forecasting>,
    mut orders: Orders,
) {
    // A challenge is played on its own seed, and on a bench all species last.
    if form.is_locked("seed") || arena::is_a_bench(&shown.frame.scenario) {
        return;
    }
    ui.collapsing("Forecast", |ui| {
        ui.horizontal_wrapped(|ui| buttons(ui, &form, &mut forecasting));
        findings(ui, &shown, &mut form, &forecasting, &mut orders);
    });
}

fn findings(ui: &mut Ui, shown: &Shown, form: &mut Form, forecasting: &Forecasting, orders: &mut Orders) {
    let is_fresh = forecasting.is_fresh();
    let Some(forecast) = &forecasting.forecast else { return };
    if let Some(error) = &forecast.error {
        theme::error_label(ui, error);
    }
    let seconds = wording::clock(forecast.ticks, shown.frame.ticks_per_second());
    let runs = forecast.outcomes.len();
    ui.label(match is_fresh {
        true if runs < Forecast::RUNS => {
            theme::note(format!("Chance to last {seconds}, from {runs} seeds so far:"))
        }
        true => theme::note(format!("Chance to last {seconds}, from {runs} seeds:")),
        false => theme::note("Out of date: the settings have changed.").color(theme::GOLD),
    });
    let picked = ui.add_enabled_ui(is_fresh, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 16.0;
        for (species, (name, look)) in shown.frame.scenario.species().zip(shown.looks.iter()).enumerate() {
            if runs > 0 && forecast.outcomes.iter().all(|outcome| outcome.species[species].total == 0) {
                ui.label(RichText::new(format!("{}: none to begin with", wording::title(name))).size(13.0));
            } else {
                ui.horizontal(|ui| survival(ui, name, look.colour, forecast.survival(species)));
            }
        }
        ui.add_space(2.0);
        ui.horizontal(|ui| outcomes(ui, shown, forecast)).inner
    });
    if let Some(seed) = picked.inner {
        form.set_seed(seed).start(orders);
    }
}

fn buttons(ui: &mut Ui, form: &Form, forecasting: &mut Forecasting) {
    if let Some(forecast) = &mut forecasting.forecast
        && let Some(progress) = forecast.progress()
    {
        if ui.button("Cancel").clicked() {
            forecast.cancel();
        }
        ui.add(ProgressBar::new(progress).desired_height(8.0));
        return;
    }
    let button = ui.add_enabled(form.error().is_none(), Button::new("Run 20 seeds"));
    if button.on_hover_text("See how much is luck: run these settings in the background").clicked()
        && let Some(scenario) = form.scenario()
    {
        forecasting.start(scenario);
    }
    let name = |seconds: u64| format!("{} minutes", seconds / 60);
    ComboBox::from_id_salt("horizon").width(0.0).selected_text(name(forecasting.seconds)).show_ui(ui, |ui| {
        for seconds in HORIZONS {
            ui.selectable_value(&mut forecasting.seconds, seconds, name(seconds));
        }
    });
    if forecasting.forecast.is_some() && ui.button("Clear").clicked() {
        forecasting.forecast = None;
    }
}

/// A dot at the share of runs that a species survived, on a bar that spans its 95% interval.
fn survival(ui: &mut Ui, name: &str, colour: Color32, chance: Chance) {
    let (track, response) = ui.allocate_exact_size(vec2(96.0, 14.0), Sense::hover());
    let [low, high] = chance.interval();
    let place = |share: f64| pos2(track.left() + 4.0 + 88.0 * share as f32, track.center().y);
    let bar = |from, to| Rect::from_min_max(place(from), place(to)).expand(3.0);
    ui.painter().rect_filled(bar(0.0, 1.0), 3, theme::WELL);
    let mut words = wording::title(name);
    if chance.tries > 0 {
        ui.painter().rect_filled(bar(low, high), 3, theme::fade(colour, 0.2));
        ui.painter().circle_filled(place(chance.share()), 4.5, colour);
        words += &format!(" {:.0}% ({:.0}–{:.0}%)", 100.0 * chance.share(), 100.0 * low, 100.0 * high);
    }
    let label = ui.add(Label::new(RichText::new(words).size(13.0)).truncate());
    (response | label)
        .on_hover_text("Its chance of surviving. The bar and the brackets are the 95% confidence interval.");
}

/// A square for each run. Returns the seed of one that was clicked.
fn outcomes(ui: &mut Ui, shown: &Shown, forecast: &Forecast) -> Option<u64> {
    ui.spacing_mut().item_spacing.x = 2.0;
    let size = vec2(ui.available_width() / Forecast::RUNS as f32 - 2.0, 16.0);
    let mut picked = None;
    for place in 0..Forecast::RUNS {
        let outcome = forecast.outcomes.get(place);
        let (square, response) =
            ui.allocate_exact_size(size, if outcome.is_some() { Sense::click() } else { Sense::hover() });
        ui.painter().rect_filled(square, 2, theme::WELL);
        let Some(outcome) = outcome else { continue };
        // It fills as far as the run got without an extinction, in the colour of the first to go.
        let (lasted, colour) = match outcome.first_extinction() {
            Some((tick, species)) => {
                ((tick as f32 / forecast.ticks as f32).clamp(0.15, 0.9), shown.looks[species.index()].colour)
            }
            None => (1.0, theme::PREY),
        };
        ui.painter().rect_filled(square.with_min_y(square.bottom() - lasted * size.y), 2, colour);
        if response.hovered() || shown.frame.scenario.seed() == Some(outcome.seed) {
            ui.painter().hline(square.x_range(), square.bottom() + 3.0, (2.0, theme::GOLD));
        }
        response.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), format!("Play seed {}", outcome.seed))
        });
        if response.on_hover_ui(|ui| _ = ui.label(story(shown, outcome))).clicked() {
            picked = Some(outcome.seed);
        }
    }
    picked
}

fn story(shown: &Shown, outcome: &Outcome) -> String {
    let end = outcome.first_extinction().map_or(
        "every species that it begins with lasts".into(),
        |(tick, species)| {
            format!(
                "the last {} dies at {}",
                shown.frame.name_of(species),
                wording::clock(tick, shown.frame.ticks_per_second())
            )
        },
    );
    format!("Seed {}: {end}.\nClick to play it.", outcome.seed)
}
