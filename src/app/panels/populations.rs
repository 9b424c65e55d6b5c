//! The plot of each species' count over time.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui, vec2};
use ecosphere_base::wording;
use ecosphere_sim::model::Role;
use egui_plot::{FilledArea, GridInput, GridMark, HoverPosition, Line, LineStyle, Plot, PlotBounds, VLine};

use crate::app::art::looks::Shown;
use crate::app::common::theme;
use crate::app::play::forecasting::Forecasting;
use crate::app::play::past::PastRuns;

/// What the plot is drawn from.
#[derive(SystemParam)]
pub(super) struct Curves<'w> {
    pub shown: Shown<'w>,
    pub past: Res<'w, PastRuns>,
    forecasting: Res<'w, Forecasting>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Axes {
    /// Otherwise each species fills the height, so that tigers can be read beside thousands of grass.
    pub is_log: bool,
    pub whole_run: bool,
}

pub(super) fn show(ui: &mut Ui, curves: &Curves, axes: Axes) {
    plot(ui, curves, axes, u64::MAX, "populations");
}

/// The run from its start to `tick`, for a card.
pub(super) fn run_until(ui: &mut Ui, curves: &Curves, tick: u64) {
    plot(ui, curves, Axes { whole_run: true, is_log: false }, tick, "card");
}

pub(super) fn still_plot(name: &str) -> Plot<'_> {
    let plot =
        Plot::new(name).allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    plot.allow_axis_zoom_drag(false).grid_color(theme::LINE).min_size(vec2(8.0, 8.0)).show_crosshair(false)
}

/// The round number at or above `most`, so that a scale seldom moves.
fn round_up(most: u32) -> f64 {
    let unit = 10f64.powi(most.max(10).ilog10() as i32);
    [1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 10.0]
        .map(|step| step * unit)
        .into_iter()
        .find(|&top| top >= most.into())
        .unwrap_or(unit)
}

fn plot(ui: &mut Ui, Curves { shown, past, forecasting }: &Curves, axes: Axes, until: u64, name: &str) {
    let frame = &shown.frame;
    let rate = shown.frame.ticks_per_second();
    let (begin, end) = frame
        .history
        .samples()
        .first()
        .zip(frame.history.samples().last())
        .map_or((0, 0), |(a, b)| (a.tick, b.tick));
    // An ecosphere's cycle is slow, and a plot should hold more than one turn of it.
    let span = frame.history.recent_span() * if frame.scenario.about().has_vitals { 3 } else { 1 };
    let first = if axes.whole_run { begin } else { frame.tick.saturating_sub(span).max(begin) };
    // A young run gets room to grow into, where the last run's curves show what is to come.
    let room = (2 * (end - first)).next_power_of_two().clamp(frame.history.recent_span() / 6, span);
    let forecast = forecasting.forecast.as_ref().filter(|_| until == u64::MAX);
    let foreseen = forecast.map_or(0, |forecast| forecast.ticks);
    let last = if axes.whole_run { end.min(until).max(first + 1) } else { first + room }.max(foreseen);
    let band = |species: usize| {
        let points = forecast.and_then(|forecast| forecast.bands.get(species)).map_or(&[][..], Vec::as_slice);
        points.iter().filter(|point| point.x >= first as f64)
    };
    let now = frame.history.between(first, last);
    let before = past.first().map_or(&[][..], |run| run.history.between(first, last));
    let top = |species: usize| {
        let counts = now.iter().chain(before).map(|sample| sample.counts[species]);
        round_up(counts.chain(band(species).map(|point| point.band[1] as u32)).max().unwrap_or(0))
    };
    let mut tops: Vec<f64> = (0..shown.looks.len()).map(top).collect();
    // On scales of their own, the losing side could look as strong as the winning one.
    if let Some([first, second]) = frame.duel.as_ref().map(|duel| duel.sides.map(|side| side.index())) {
        tops[first] = tops[first].max(tops[second]);
        tops[second] = tops[first];
    }
    let is_log = axes.is_log;
    let height = |species: usize, count: u32| {
        if is_log { f64::from(count + 1).log10() } else { f64::from(count) / tops[species] }
    };
    let ceiling = if is_log { tops.iter().copied().fold(10.0, f64::max).log10() } else { 1.0 };

    ui.horizontal_top(|ui| {
        legend(ui, shown, (!is_log).then_some(&tops));
        let width = ui.available_width();
        let plot = still_plot(name)
            .show_axes([true, is_log])
            .x_grid_spacer(move |input| time_marks(input, width))
            .y_grid_spacer(move |_| {
                (0..8)
                    .map(|line| GridMark {
                        value: f64::from(line) * if is_log { 1.0 } else { 0.5 },
                        step_size: 1e3,
                    })
                    .filter(|mark| mark.value <= ceiling)
                    .collect()
            })
            .x_axis_formatter(|mark, span| {
                // A label at the right edge would be cut in half.
                let fits = span.end() - mark.value > 0.025 * (span.end() - span.start());
                if fits { wording::clock(mark.value as u64, 1.0) } else { String::new() }
            })
            .y_axis_formatter(|mark, _| wording::count(10u64.pow(mark.value as u32)))
            .label_formatter(|hover| {
                let (HoverPosition::NearDataPoint { position, .. } | HoverPosition::Elsewhere { position }) =
                    hover;
                let sample =
                    now.iter().min_by_key(|sample| sample.tick.abs_diff((position.x * rate) as u64))?;
                let counts =
                    frame.scenario.species().zip(&*sample.counts).map(|(name, &count)| {
                        format!("\n{} {}", wording::count(count), wording::plain(name))
                    });
                Some(format!("tick {}{}", wording::count(sample.tick), counts.collect::<String>()))
            });
        plot.show(ui, |plot| {
            plot.set_plot_bounds(PlotBounds::from_min_max(
                [first as f64 / rate, -0.02 * ceiling],
                [last as f64 / rate, 1.04 * ceiling],
            ));
            for (species, look) in shown.looks.iter().enumerate() {
                let seconds: Vec<f64> = band(species).map(|point| point.x / rate).collect();
                let [low, high] = [0, 1].map(|side| {
                    band(species).map(|point| height(species, point.band[side] as u32)).collect::<Vec<f64>>()
                });
                let fill = if forecasting.is_fresh() {
                    theme::fade(look.colour, 0.07)
                } else {
                    theme::fade(theme::MUTED, 0.02)
                };
                if seconds.len() > 1 {
                    plot.add(FilledArea::new("", &seconds, &low, &high).fill_color(fill).allow_hover(false));
                }
            }
            for (samples, width, opacity) in [(before, 1.0, 0.14), (now, 1.8, 1.0)] {
                for species in 0..tops.len() {
                    let points: Vec<[f64; 2]> = samples
                        .iter()
                        .map(|each| [each.tick as f64 / rate, height(species, each.counts[species])])
                        .collect();
                    // To many colour-blind eyes, the green of grass is close to the orange of tigers.
                    let is_a_plant = frame.scenario.kinds()[species].role == Role::Plant;
                    let style = if is_a_plant { LineStyle::Dashed { length: 5.0 } } else { LineStyle::Solid };
                    plot.line(
                        Line::new("", points)
                            .style(style)
                            .width(width)
                            .color(theme::fade(shown.looks[species].colour, opacity)),
                    );
                }
            }
            if frame.tick < end {
                plot.vline(VLine::new("", frame.tick as f64 / rate).color(theme::GOLD));
            }
        });
    });
}

/// With `tops`, each species has a scale of its own.
fn legend(ui: &mut Ui, shown: &Shown, tops: Option<&[f64]>) {
    const ROW: f32 = 16.0;
    let rows = ((ui.available_height() / ROW) as usize).max(1);
    let species: Vec<usize> = (0..shown.looks.len()).collect();
    for column in species.chunks(rows).take(3) {
        ui.vertical(|ui| {
            ui.set_min_width(84.0);
            ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
            ui.spacing_mut().interact_size.y = ROW;
            for &species in column {
                ui.horizontal(|ui| {
                    let look = shown.looks[species];
                    ui.add(shown.atlas.image(look.dot(), 12.0));
                    let name = wording::plain(&shown.frame.scenario.kinds()[species].name);
                    let scale = tops.map(|tops| format!("  0 – {}", wording::count(tops[species] as u64)));
                    let text = wording::sentence(&name) + &scale.unwrap_or_default();
                    let text = RichText::new(text).small().color(look.colour);
                    ui.label(text).on_hover_text(format!(
                        "The {name} curve. A faint curve is the run before. A band holds the middle 80% of a forecast."
                    ));
                });
            }
        });
    }
}

/// Lines at round numbers of seconds, minutes or hours, on a plot that is `width` points wide.
fn time_marks(GridInput { bounds: (first, last), .. }: GridInput, width: f32) -> Vec<GridMark> {
    /// Points. The plot leaves out the labels of lines that are much closer.
    const LEAST_GAP: f32 = 80.0;
    let most_gaps = f64::from(width / LEAST_GAP).clamp(1.0, 8.0);
    let hours = (0..40).map(|doublings| 3600.0 * 2f64.powi(doublings));
    let mut steps =
        [1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0, 600.0, 900.0, 1800.0].into_iter().chain(hours);
    let step = steps.find(|step| (last - first) / step <= most_gaps).unwrap_or(last - first);
    ((first / step).ceil() as u64..=(last / step) as u64)
        .map(|line| GridMark { value: line as f64 * step, step_size: step })
        .collect()
}
