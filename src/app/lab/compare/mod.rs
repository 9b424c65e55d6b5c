//! "Compare all": several searches over many queries, worked out in the background.

mod plan;

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, FontId, Grid, Label, Modal, ProgressBar, Rect, RichText, ScrollArea, Sense, Ui, vec2,
};
use ecosphere_base::background::Background;
use ecosphere_base::wording;
use ecosphere_search::lab::{Comparison, palette};
use itertools::Itertools;

use self::plan::Plan;
use super::state::Lab;
use crate::app::art::sketch::colour;
use crate::app::common::layout::Root;
use crate::app::common::picker::{FilePurpose, Picker};
use crate::app::common::theme;

/// Dropping it cancels the work.
pub(super) struct Comparing {
    plan: Plan,
    working: Result<Background<Comparison>, String>,
    result: Option<Comparison>,
}

#[derive(Message)]
pub(super) struct CompareAll;

impl Comparing {
    fn start(plan: Plan, lab: &Lab) -> Self {
        Self { working: plan.start(lab), plan, result: None }
    }
}

pub(super) fn show(
    root: Res<Root>,
    lab: Res<Lab>,
    mut picker: ResMut<Picker>,
    mut asked: MessageReader<CompareAll>,
    mut under_way: Local<Option<Comparing>>,
) {
    let context = root.ctx();
    if asked.read().count() > 0 {
        *under_way = Some(Comparing::start(Plan::usual_for(&lab), &lab));
    }
    // The file dialog must come out on top.
    let Some(comparing) = under_way.as_mut().filter(|_| !picker.is_asking()) else { return };
    if let Ok(working) = &mut comparing.working
        && let Some(comparison) = working.collect().pop()
    {
        comparing.result = Some(comparison);
    }
    let mut plan = comparing.plan.clone();
    // It keeps its size and its top, so that its controls stay under the pointer as results come and go.
    let id = "comparison".into();
    let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 24.0));
    let modal = Modal::new(id).area(area).frame(theme::card().inner_margin(16)).show(context, |ui| {
        let room =
            (context.content_rect().size() - vec2(60.0, 260.0)).clamp(vec2(40.0, 40.0), vec2(1160.0, 900.0));
        ui.set_width(room.x);
        ui.heading(RichText::new("Searches compared").color(theme::GOLD));
        ui.horizontal_wrapped(|ui| plan.controls(ui, &lab));
        ui.separator();
        match (&comparing.result, &comparing.working) {
            (Some(comparison), _) => {
                ui.label(comparison.title());
                ScrollArea::both().max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| {
                    table(ui, comparison);
                    chart(ui, comparison);
                });
            }
            (_, Ok(working)) => {
                _ = ui.add(ProgressBar::new(working.progress().unwrap_or(1.0)).show_percentage())
            }
            (_, Err(cause)) => _ = theme::error_label(ui, &wording::sentence(cause)),
        }
        ui.horizontal(|ui| {
            if let Some(comparison) = &comparing.result {
                exports(ui, comparison, &mut picker);
            }
            ui.button("Close").clicked()
        })
        .inner
    });
    if modal.inner || modal.should_close() {
        *under_way = None;
    } else if plan != comparing.plan {
        *comparing = Comparing::start(plan, &lab);
    }
}

fn exports(ui: &mut Ui, comparison: &Comparison, picker: &mut Picker) {
    if ui.button("Export CSV…").clicked() {
        picker.ask(FilePurpose::Export { name: "heuristics.csv", text: comparison.to_csv() });
    }
    if ui.button("Export chart…").clicked() {
        picker.ask(FilePurpose::Export { name: "heuristics.svg", text: comparison.to_svg() });
    }
}

/// A row's label takes the place of the columns that name it, and its note is a footnote.
fn table(ui: &mut Ui, comparison: &Comparison) {
    const LEFT_OUT: [&str; 9] =
        ["heuristic", "queries", "solved", "setting", "algorithm", "weight", "ties", "explore", "note"];
    let mut columns = comparison.columns();
    columns.retain(|column| !LEFT_OUT.contains(&column.name));
    let notes: Vec<&str> = comparison.rows.iter().filter_map(|row| row.note()).unique().collect();
    ui.spacing_mut().interact_size.y = 17.0;
    Grid::new("comparison").spacing(vec2(16.0, 3.0)).show(ui, |ui| {
        for name in [""].into_iter().chain(columns.iter().map(|column| column.name)).chain(["note"]) {
            ui.add(Label::new(theme::note(name.replacen('_', "\n", 1).replace('_', " "))).extend());
        }
        ui.end_row();
        for row in &comparison.rows {
            ui.label(comparison.label(row));
            for column in &columns {
                ui.label(column.cell(row));
            }
            if let Some(place) = notes.iter().position(|&note| Some(note) == row.note()) {
                ui.label((place + 1).to_string());
            }
            ui.end_row();
        }
    });
    for (number, note) in (1..).zip(notes) {
        ui.label(theme::note(format!("{number}. {}.", wording::sentence(note))));
    }
}

fn chart(ui: &mut Ui, comparison: &Comparison) {
    const ROW: f32 = 22.0;
    const BAR: f32 = 220.0;
    const FONT: FontId = FontId::proportional(13.0);
    let width = |row| ui.painter().layout_no_wrap(comparison.label(row), FONT, theme::TEXT).size().x;
    let labels = comparison.rows.iter().map(width).fold(0.0, f32::max) + 16.0;
    let (area, _) = ui.allocate_exact_size(
        vec2(labels + 2.0 * (BAR + 80.0), 36.0 + ROW * comparison.rows.len() as f32),
        Sense::hover(),
    );
    let write = |x: f32, row: f32, text: String| {
        ui.painter().text(area.min + vec2(x, 45.0 + ROW * row), Align2::LEFT_CENTER, text, FONT, theme::TEXT);
    };
    for (index, row) in comparison.rows.iter().enumerate() {
        write(0.0, index as f32, comparison.label(row));
    }
    for (column, (title, values)) in comparison.bars().into_iter().enumerate() {
        let left = labels + (BAR + 80.0) * column as f32;
        let most = values.iter().copied().fold(1e-9, f64::max);
        write(left, -1.0, title.into());
        for (index, value) in values.into_iter().enumerate() {
            let bar = Rect::from_min_size(
                area.min + vec2(left, 36.0 + ROW * index as f32),
                vec2((BAR * (value / most) as f32).max(1.0), 17.0),
            );
            ui.painter().rect_filled(bar, 2.0, colour(palette::BARS[column]));
            write(left + bar.width() + 6.0, index as f32, format!("{value:.*}", 2 * column));
        }
    }
}
