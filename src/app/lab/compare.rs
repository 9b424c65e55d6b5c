//! "Compare all": every heuristic over many queries, worked out in the background.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, FontId, Grid, Modal, ProgressBar, Rect, RichText, ScrollArea, Sense, Ui, vec2,
};
use ecosphere_base::background::{Background, Step};
use ecosphere_search::lab::{Comparison, palette, seeded_queries};
use ecosphere_search::search::{Algorithm, Searcher};

use super::cells::colour;
use super::state::Lab;
use crate::app::common::layout::Root;
use crate::app::common::picker::{FilePurpose, Picker};
use crate::app::common::theme;

/// Dropping it cancels the work.
pub(super) struct Comparing {
    working: Background<Comparison>,
    result: Option<Comparison>,
}

#[derive(Message)]
pub(super) struct CompareAll;

impl Comparing {
    /// Uses the chosen pane's other settings, and the queries of a `.scen` if one is open.
    fn start(lab: &Lab) -> Self {
        let (terrain, mut options) = (lab.question.terrain.clone(), lab.question.panes[lab.focused].options);
        if options.algorithm == Algorithm::Dijkstra {
            options.algorithm = Algorithm::AStar;
        }
        let formulas = lab.question.panes.iter().filter_map(|pane| pane.formula_in_use());
        let queries = match &lab.problems[..] {
            [] => seeded_queries(&terrain),
            problems => problems.iter().map(|problem| (problem.from, problem.to)).collect(),
        };
        let (mut comparison, mut searcher, mut done) =
            (Comparison::new(options, formulas, &terrain), Searcher::default(), 0);
        let working = Background::one(move || {
            let Some(&query) = queries.get(done) else { return Step::Done(comparison.clone()) };
            comparison.add(&mut searcher, &terrain, query);
            done += 1;
            Step::Part(done as f32 / queries.len() as f32)
        });
        Self { working, result: None }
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
        *under_way = Some(Comparing::start(&lab));
    }
    // The file dialog must come out on top.
    let Some(comparing) = under_way.as_mut().filter(|_| !picker.is_asking()) else { return };
    comparing.result = comparing.result.take().or_else(|| comparing.working.collect().pop());
    let modal = Modal::new("comparison".into()).frame(theme::card().inner_margin(16)).show(context, |ui| {
        ui.heading(RichText::new("Every heuristic compared").color(theme::GOLD));
        if let Some(comparison) = &comparing.result {
            ui.label(comparison.title());
            let room = (context.content_rect().size() - vec2(60.0, 170.0)).max(vec2(40.0, 40.0));
            ScrollArea::both()
                .max_width(room.x)
                .min_scrolled_width(room.x)
                .max_height(room.y)
                .min_scrolled_height(room.y)
                .show(ui, |ui| {
                    table(ui, comparison);
                    chart(ui, comparison);
                });
        } else {
            let share = comparing.working.progress().unwrap_or(1.0);
            ui.add(ProgressBar::new(share).desired_width(400.0).show_percentage());
        }
        let buttons = ui.horizontal(|ui| {
            if let Some(comparison) = &comparing.result {
                if ui.button("Export CSV…").clicked() {
                    picker.ask(FilePurpose::Export { name: "heuristics.csv", text: comparison.to_csv() });
                }
                if ui.button("Export chart…").clicked() {
                    picker.ask(FilePurpose::Export { name: "heuristics.svg", text: comparison.to_svg() });
                }
            }
            ui.button("Close").clicked()
        });
        buttons.inner
    });
    if modal.inner || modal.should_close() {
        *under_way = None;
    }
}

fn table(ui: &mut Ui, comparison: &Comparison) {
    ui.spacing_mut().interact_size.y = 17.0;
    Grid::new("comparison").spacing(vec2(16.0, 3.0)).show(ui, |ui| {
        comparison.columns().iter().for_each(|name| drop(ui.label(theme::note(name.replace('_', " ")))));
        ui.end_row();
        for row in &comparison.rows {
            comparison.cells(row).into_iter().for_each(|text| drop(ui.label(text)));
            ui.end_row();
        }
    });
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
        let (left, most) =
            (labels + (BAR + 80.0) * column as f32, values.iter().copied().fold(1e-9, f64::max));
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
