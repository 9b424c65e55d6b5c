//! The map of fates, with the starts that chat can vote for.

use bevy_egui::egui::{Align2, FontId, Pos2, Rect, Sense, Ui, Vec2, vec2};
use ecosphere_base::wording;
use ecosphere_experiment::fates::{Fate, Place};
use ecosphere_stream::show::FateChart;

use super::lettering::{LARGE, SMALL, USUAL, sized};
use crate::app::art::fates::paint_fate;
use crate::app::common::theme;

/// Points.
const SQUARE: Vec2 = vec2(44.0, 32.0);
const MARGIN: Vec2 = vec2(52.0, 22.0);

pub(super) fn show(ui: &mut Ui, chart: &FateChart) {
    let [prey, hunter] = chart.axes.each_ref().map(|axis| wording::plain(&axis.name));
    sized(ui, "How shall the next season start?", LARGE, theme::GOLD);
    sized(ui, format!("The {hunter} count goes up, and the {prey} count across"), SMALL, theme::MUTED);
    let [columns, rows] = chart.axes.each_ref().map(|axis| axis.counts.len() as f32);
    let (whole, _) = ui.allocate_exact_size(SQUARE * vec2(columns, rows) + MARGIN, Sense::empty());
    let squares = Rect::from_min_max(whole.min + vec2(MARGIN.x, 0.0), whole.max - vec2(0.0, MARGIN.y));
    let middle = |[column, row]: Place| {
        squares.left_bottom() + vec2(column as f32 + 0.5, -(row as f32) - 0.5) * SQUARE
    };

    let painter = ui.painter();
    painter.rect_filled(squares, 2, theme::WELL);
    for &(place, fate) in &chart.fates {
        paint_fate(painter, Rect::from_center_size(middle(place), SQUARE).shrink(1.0), fate);
    }
    let label = |at: Pos2, corner, count: u32| {
        painter.text(at, corner, wording::count(count), FontId::proportional(SMALL), theme::TEXT);
    };
    for (column, &count) in chart.axes[0].counts.iter().enumerate().step_by(2) {
        label(middle([column, 0]) + vec2(0.0, SQUARE.y / 2.0 + 2.0), Align2::CENTER_TOP, count);
    }
    for (row, &count) in chart.axes[1].counts.iter().enumerate().step_by(2) {
        label(middle([0, row]) - vec2(SQUARE.x / 2.0 + 6.0, 0.0), Align2::RIGHT_CENTER, count);
    }
    for (number, &place) in (1..).zip(&chart.options) {
        painter.circle(middle(place), 15.0, theme::INK, (2.0, theme::GOLD));
        painter.text(
            middle(place),
            Align2::CENTER_CENTER,
            format!("{number}"),
            FontId::proportional(USUAL),
            theme::GOLD,
        );
    }
    legend(ui, &hunter);
}

fn legend(ui: &mut Ui, hunter: &str) {
    let fates = [
        (Fate::AllLast, "All last".into()),
        (Fate::HuntersDie, format!("No {hunter} left")),
        (Fate::AllDie, "No animal left".into()),
    ];
    ui.horizontal(|ui| {
        for (fate, words) in fates {
            let (swatch, _) = ui.allocate_exact_size(Vec2::splat(SMALL), Sense::empty());
            paint_fate(ui.painter(), swatch, fate);
            sized(ui, words, SMALL, theme::TEXT);
        }
    });
}
