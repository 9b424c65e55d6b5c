//! The controls for how the chosen pane searches.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{Button, ComboBox, DragValue, Grid, Slider, SliderClamping, TextEdit, Ui};
use ecosphere_base::wording;
use ecosphere_search::lab::{Formula, Question, Recipe};
use ecosphere_search::search::{
    Algorithm, Engine, GroundCosts, Heuristic, Neighbours, NoPath, Options, Ties,
};

use super::state::Lab;
use crate::app::common::side_panel::Side;
use crate::app::common::theme;

const METHODS: [(&str, Engine, Algorithm); 5] = [
    ("A*", Engine::Grid, Algorithm::AStar),
    ("Dijkstra", Engine::Grid, Algorithm::Dijkstra),
    ("Greedy best-first", Engine::Grid, Algorithm::Greedy),
    ("Jump point search", Engine::Jps, Algorithm::AStar),
    ("The crate's A*", Engine::Pathfinding, Algorithm::AStar),
];
const WIDTH: f32 = 176.0;

pub(super) fn show(mut side: ResMut<Side>, mut lab: ResMut<Lab>) {
    let (ui, lab): (&mut Ui, _) = (&mut side, &mut *lab);
    panes(ui, lab);
    let (is_costly, terrain) = (lab.question.is_costly(), &lab.question.terrain);
    let recipe = &mut lab.question.panes[lab.focused];
    ui.spacing_mut().slider_width = 108.0;
    Grid::new("search").num_columns(2).spacing([8.0, 4.0]).show(ui, |ui| {
        let options = &mut recipe.options;
        let mut method = METHODS
            .iter()
            .position(|each| (each.1, each.2) == (options.engine, options.algorithm))
            .unwrap_or(0);
        row(ui, "Algorithm", "What orders the open set, and where the search may step", true, |ui| {
            menu(ui, "algorithm", &mut method, &METHODS.map(|each| each.0));
        });
        (_, options.engine, options.algorithm) = METHODS[method];
        // An engine's controls are set to what it can do, and greyed out.
        options.neighbours =
            if options.engine == Engine::Jps { Neighbours::Eight } else { options.neighbours };
        options.ties = if options.engine == Engine::Pathfinding { Ties::Newest } else { options.ties };
        options.partial_paths &= options.engine != Engine::Jps;
        guidance(ui, recipe, &mut lab.formulas[lab.focused]);
        movement(ui, &mut recipe.options);
        if is_costly {
            ground(ui, &mut recipe.options);
        }
    });
    if recipe.options.engine == Engine::Jps && recipe.options.planned_costs().matter_on(terrain) {
        ui.label(theme::error(&wording::sentence(&format!("{}.", NoPath::CostlyGround))));
    }
    if let Some(message) = lab.fault(lab.focused) {
        ui.label(theme::error(&message));
    }
    ui.separator();
}

fn panes(ui: &mut Ui, lab: &mut Lab) {
    ui.horizontal(|ui| {
        ui.label("Pane");
        let count = lab.question.panes.len();
        for pane in 0..count {
            if ui.add(Button::new((pane + 1).to_string()).selected(pane == lab.focused)).clicked() {
                lab.focused = pane;
            }
        }
        if ui
            .add_enabled(count < Question::MOST_PANES, Button::new("Add"))
            .on_hover_text("Search the same query another way, side by side")
            .clicked()
        {
            lab.copy_pane();
        }
        if ui.add_enabled(count > 1, Button::new("×")).on_hover_text("Close this pane").clicked() {
            lab.close_pane();
        }
    });
}

fn guidance(ui: &mut Ui, recipe: &mut Recipe, typed: &mut String) {
    let is_guided = recipe.options.algorithm != Algorithm::Dijkstra;
    let names = [Heuristic::NAMES, &["a formula"]].concat();
    let mut choice =
        if recipe.formula.is_some() { names.len() - 1 } else { recipe.options.heuristic as usize };
    row(ui, "Heuristic", "The estimate of the distance left", is_guided, |ui| {
        menu(ui, "heuristic", &mut choice, &names)
    });
    match Heuristic::ALL.get(choice) {
        Some(&heuristic) => (recipe.options.heuristic, recipe.formula) = (heuristic, None),
        None => {
            row(ui, "h =", "In dx and dy, the columns and rows to the goal", is_guided, |ui| {
                // It grows to show all of its text, and Enter adds no line.
                let field =
                    TextEdit::multiline(typed).desired_width(WIDTH - 8.0).desired_rows(1).return_key(None);
                let field = ui.add(field);
                ui.ctx().accesskit_node_builder(field.id, |node| node.set_label("formula"));
            });
            // While the text is wrong the pane shows no result, so any formula can hold its place.
            recipe.formula = typed.parse::<Formula>().or_else(|_| "0".parse()).ok();
        }
    }
    row(ui, "Weight", "Multiplies the estimate. Type a number for more than 5.", is_guided, |ui| {
        let slider = Slider::new(&mut recipe.options.weight, 0.0..=5.0).custom_formatter(in_full);
        let slider = ui.add(slider.clamping(SliderClamping::Never));
        ui.ctx().accesskit_node_builder(slider.id, |node| node.set_label("weight"));
        recipe.options.weight =
            if recipe.options.weight >= 0.0 { recipe.options.weight.min(Options::MAX_WEIGHT) } else { 0.0 };
    });
}

fn movement(ui: &mut Ui, options: &mut Options) {
    row(
        ui,
        "Moves",
        "With four, Manhattan is the exact distance on open ground",
        options.engine != Engine::Jps,
        |ui| {
            ui.selectable_value(&mut options.neighbours, Neighbours::Eight, "8 ways");
            ui.selectable_value(&mut options.neighbours, Neighbours::Four, "4 ways");
        },
    );
    let mut ties = options.ties as usize;
    row(
        ui,
        "Ties",
        "Which of the nodes with the lowest f goes first",
        options.engine != Engine::Pathfinding,
        |ui| {
            menu(ui, "ties", &mut ties, Ties::NAMES);
        },
    );
    options.ties = Ties::ALL[ties];
    row(ui, "Depth limit", "The most that a path may cost. The far right is no limit.", true, |ui| {
        limit(ui, "depth limit", &mut options.depth_limit, 2000.0, Options::MAX_DEPTH_LIMIT);
    });
    row(ui, "Budget", "The most nodes to expand. The far right is no limit.", true, |ui| {
        limit(ui, "budget", &mut options.max_expansions, 300_000.0, u32::MAX);
    });
    if options.depth_limit.is_some() || options.max_expansions.is_some() {
        let help = "Stopped by a limit, it gives the way to the node that came nearest to the goal";
        row(ui, "", help, options.engine != Engine::Jps, |ui| {
            ui.checkbox(&mut options.partial_paths, "Partial paths").on_hover_text(help);
        });
    }
}

fn ground(ui: &mut Ui, options: &mut Options) {
    let GroundCosts { marsh, thicket, .. } = &mut options.ground_costs;
    for (name, cost) in [("Marsh cost", marsh), ("Thicket cost", thicket)] {
        row(ui, name, "Open ground costs 1. Below that, octile overestimates.", true, |ui| {
            let slider =
                Slider::new(cost, GroundCosts::RANGE).logarithmic(true).clamping(SliderClamping::Edits);
            let slider = ui.add(slider.custom_formatter(in_full));
            ui.ctx().accesskit_node_builder(slider.id, |node| node.set_label(name.to_lowercase()));
        });
    }
    let help = "It plans as if every cell cost 1, and pays the real cost";
    row(ui, "", help, true, |ui| {
        ui.checkbox(&mut options.ignores_ground, "Ignore the ground").on_hover_text(help);
    });
}

fn row(ui: &mut Ui, name: &str, help: &str, is_enabled: bool, control: impl FnOnce(&mut Ui)) {
    ui.label(name).on_hover_text(help);
    ui.add_enabled_ui(is_enabled, |ui| ui.horizontal(control));
    ui.end_row();
}

fn menu(ui: &mut Ui, name: &str, chosen: &mut usize, names: &[&str]) {
    let menu =
        ComboBox::from_id_salt(name).width(WIDTH).show_index(ui, chosen, names.len(), |each| names[each]);
    ui.ctx().accesskit_node_builder(menu.id, |node| node.set_label(name));
}

/// A typed number is shown as it is used.
fn in_full(value: f64, _: RangeInclusive<usize>) -> String {
    value.to_string()
}

/// A slider whose `end` means no limit, and a field that takes any number up to `most`.
fn limit<N: Numeric>(ui: &mut Ui, name: &str, limit: &mut Option<N>, end: f64, most: N) {
    let old = limit.map_or(f64::INFINITY, N::to_f64);
    let (mut slid, mut typed) = (old.min(end), old);
    if ui
        .add(
            Slider::new(&mut slid, 1.0..=end)
                .logarithmic(true)
                .show_value(false)
                .clamping(SliderClamping::Edits),
        )
        .changed()
    {
        *limit = (slid < end).then(|| N::from_f64(slid.round()));
    }
    let field = DragValue::new(&mut typed)
        .custom_formatter(|value, _| if value.is_finite() { value.to_string() } else { "none".into() })
        .custom_parser(|text| {
            if matches!(text.trim(), "" | "none") {
                Some(f64::INFINITY)
            } else {
                text.trim().replace(',', "").parse().ok()
            }
        });
    let field = ui.add(field);
    ui.ctx().accesskit_node_builder(field.id, |node| node.set_label(name));
    if field.changed() && typed != old {
        *limit = typed.is_finite().then(|| N::from_f64(typed.clamp(0.0, most.to_f64())));
    }
}
