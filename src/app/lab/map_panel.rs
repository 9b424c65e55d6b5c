//! The side panel's Map section: brushes, generators, the open list of queries, and files.

use bevy::prelude::*;
use bevy_egui::egui::{Button, CollapsingHeader, ComboBox, Ui};
use ecosphere_base::random::fresh_seed;
use ecosphere_base::wording;
use ecosphere_search::grid::generate::MapKind;
use ecosphere_search::grid::{Problem, Size, Surfaces};
use ecosphere_search::lab::{Question, draw_search};
use ecosphere_search::search::{Corners, Neighbours};

use super::brush::Brush;
use super::edit::Edit;
use super::solver::Solver;
use super::state::Lab;
use crate::app::common::number::NumberField;
use crate::app::common::picker::{FilePurpose, Picker};
use crate::app::common::side_panel::Side;
use crate::app::common::theme;

const SIZES: [Size; 5] =
    [Size::new(32, 24), Size::new(64, 48), Size::new(128, 96), Size::new(256, 256), Size::new(512, 512)];

/// `size` is an index into [`SIZES`].
pub(super) fn show(
    mut side: ResMut<Side>,
    mut lab: ResMut<Lab>,
    solver: Res<Solver>,
    mut brush: ResMut<Brush>,
    mut picker: ResMut<Picker>,
    mut size: Local<usize>,
) {
    CollapsingHeader::new("Map").default_open(true).show_unindented(&mut side, |ui| {
        brush.controls(ui);
        generators(ui, &mut lab, &mut size);
        queries(ui, &mut lab, &solver);
        ui.horizontal_wrapped(|ui| files(ui, &lab, &solver, &mut picker));
    });
}

fn generators(ui: &mut Ui, lab: &mut Lab, size: &mut usize) {
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 5.0;
        for kind in MapKind::ALL {
            let button = ui.button(wording::sentence(kind.name()));
            if button.on_hover_text("Generate a new map of this kind").clicked() {
                lab.edit(Edit::UseGeneratedMap(Box::new(kind.generate(SIZES[*size], fresh_seed()))));
            }
        }
    });
    ui.horizontal(|ui| {
        let menu = ComboBox::from_id_salt("size").width(80.0);
        let menu = menu.show_index(ui, size, SIZES.len(), |each| SIZES[each].to_string());
        ui.ctx().accesskit_node_builder(menu.id, |node| node.set_label("map size"));
        ui.label(theme::note("for the next generated map"));
    });
}

fn queries(ui: &mut Ui, lab: &mut Lab, solver: &Solver) {
    let Some(file) = lab.queries.clone() else { return };
    let count = file.problems.len();
    let mut number = lab.query + 1;
    ui.horizontal(|ui| {
        ui.label("Query");
        ui.add(NumberField::new("query", &mut number, 1..=count).slider(1..=count));
        ui.label(format!("of {count}"));
    });
    if number != lab.query + 1 {
        lab.edit(Edit::PickQuery(number - 1));
    }
    let problem = file.problems[lab.query];
    let query =
        format!("In {}, it is from {} to {}.", wording::printable(&file.name), problem.from, problem.to);
    ui.label(theme::note(query));
    match &file.doubt {
        Some(doubt) => _ = theme::error_label(ui, &wording::sentence(&format!("{doubt}."))),
        None => published_length(ui, problem, lab, solver),
    }
}

/// A published length is for eight ways on plain ground, so it is checked against a pane of that kind.
fn published_length(ui: &mut Ui, problem: Problem, lab: &Lab, solver: &Solver) {
    let Question { terrain, ends, panes, .. } = &lab.question;
    let Some(length) =
        problem.published.filter(|_| *ends == [problem.from, problem.to] && lab.question.goal_count() == 1)
    else {
        return;
    };
    let pane = panes.iter().position(|pane| {
        pane.options.neighbours == Neighbours::Eight
            && pane.options.corners == Corners::Avoid
            && pane.goal_moves.is_none()
    });
    let pane = pane.filter(|_| solver.has_solved(lab) && !terrain.has_costs());
    let cheapest = pane.and_then(|pane| solver.result_for(lab, pane)).map(|result| result.cheapest.ok());
    if cheapest.is_some_and(|cheapest| problem.is_matched_by(cheapest) == Some(false)) {
        let cause = "The map has been changed, or the list is for another map.";
        theme::error_label(ui, &format!("The list gives a length of {length}, which does not fit. {cause}"));
    } else {
        ui.label(theme::note(format!("Its published length is {length}, in 8 ways.")));
    }
}

fn files(ui: &mut Ui, lab: &Lab, solver: &Solver, picker: &mut Picker) {
    let Question { terrain, ends, panes, .. } = &lab.question;
    if ui
        .button("Open…")
        .on_hover_text("A maze, a grid, a .map, a .scen of queries, or an exercise")
        .clicked()
    {
        picker.ask(FilePurpose::OpenInLab);
    }
    if ui.button("Save map…").on_hover_text("As a text maze, with S and G").clicked() {
        picker.ask(FilePurpose::Export { name: "lab.txt", text: lab.map_as_text() });
    }
    let benchmark = ui
        .add_enabled(!terrain.has_prices(), Button::new("Export .map…"))
        .on_hover_text("For other programs. This format has no S or G.")
        .on_disabled_hover_text("A .map cannot give a cell a cost of its own");
    if benchmark.clicked() {
        picker.ask(FilePurpose::Export { name: "lab.map", text: terrain.to_map() });
    }
    let export = ui.add_enabled(lab.fault(lab.focused).is_none(), Button::new("Export SVG…"));
    if export.on_hover_text("The chosen pane's finished search, as a figure").clicked() {
        let solved = solver.result_for(lab, lab.focused).map(|result| &result.search);
        let search = panes[lab.focused].beside(terrain, solved).visiting(lab.question.goals());
        let text = draw_search(&search, *ends, &search.trace(*ends));
        picker.ask(FilePurpose::Export { name: "search.svg", text });
    }
}
