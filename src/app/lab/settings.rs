//! The controls for how the chosen pane searches.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{Button, ComboBox, Grid, RichText, Slider, SliderClamping, TextEdit, Ui};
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
        guidance(ui, recipe, &mut lab.formula);
        movement(ui, &mut recipe.options);
        if is_costly {
            ground(ui, &mut recipe.options);
        }
    });
    if recipe.options.engine == Engine::Jps && recipe.options.planned_costs().matter_on(terrain) {
        ui.label(
            RichText::new(wording::sentence(&format!("{}.", NoPath::CostlyGround)))
                .small()
                .color(theme::ERROR),
        );
    }
    if let (Some(_), Err(message)) = (recipe.formula_in_use(), lab.formula.parse::<Formula>()) {
        ui.label(RichText::new(message.replace('`', "")).small().color(theme::ERROR));
    }
    ui.separator();
}

fn panes(ui: &mut Ui, lab: &mut Lab) {
    ui.horizontal(|ui| {
        ui.label("Pane");
        let count = lab.question.panes.len();
        for pane in 0..count {
            if ui.add(Button::new((pane + 1).to_string()).selected(pane == lab.focused)).clicked() {
                lab.focus(pane);
            }
        }
        if ui
            .add_enabled(count < Question::MOST_PANES, Button::new("Add"))
            .on_hover_text("Search the same query another way, side by side")
            .clicked()
        {
            lab.question.panes.push(lab.question.panes[lab.focused].clone());
            lab.focus(count);
        }
        if ui.add_enabled(count > 1, Button::new("×")).on_hover_text("Close this pane").clicked() {
            lab.question.panes.remove(lab.focused);
            lab.focus(lab.focused);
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
            if recipe.formula.is_none() {
                *typed = "max(dx, dy) + min(dx, dy) / 2".into();
            }
            row(ui, "h =", "In dx and dy, the columns and rows to the goal", is_guided, |ui| {
                let field = ui.add(TextEdit::singleline(typed).desired_width(WIDTH - 8.0));
                ui.ctx().accesskit_node_builder(field.id, |node| node.set_label("formula"));
            });
            // While the text is wrong, the last formula that was right stays in force.
            recipe.formula = typed.parse().ok().or(recipe.formula.take());
        }
    }
    row(ui, "Weight", "Multiplies the estimate. Type a number for more than 5.", is_guided, |ui| {
        ui.add(
            Slider::new(&mut recipe.options.weight, 0.0..=5.0)
                .max_decimals(2)
                .clamping(SliderClamping::Never),
        );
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
        limit(ui, &mut options.depth_limit, 1.0..=2000.0);
    });
    row(ui, "Budget", "The most nodes to expand. The far right is no limit.", true, |ui| {
        limit(ui, &mut options.max_expansions, 1..=300_000);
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
            let slider = ui.add(slider.max_decimals(2));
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

/// A slider whose far end means no limit. It leaves a value from an animal's settings exactly as it is.
fn limit<N: Numeric>(ui: &mut Ui, limit: &mut Option<N>, range: RangeInclusive<N>) {
    let (most, is_set) = (*range.end(), limit.is_some());
    let mut value = limit.unwrap_or(most);
    let slider =
        Slider::new(&mut value, range).logarithmic(true).clamping(SliderClamping::Edits).max_decimals(1);
    if ui
        .add(slider.custom_formatter(move |value, _| if is_set { value.to_string() } else { "none".into() }))
        .changed()
    {
        *limit = Some(value).filter(|&value| value < most);
    }
}
