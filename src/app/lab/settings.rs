//! The controls for how the chosen pane searches.

use bevy::prelude::*;
use bevy_egui::egui::{Button, DragValue, Grid, Slider, SliderClamping, TextEdit, Ui};
use ecosphere_base::wording;
use ecosphere_search::grid::{Ground, Terrain};
use ecosphere_search::lab::{Formula, Part, Placement, Question, Recipe};
use ecosphere_search::search::{
    Algorithm, Engine, Exploring, GroundCosts, Heuristic, Landmarks, Neighbours, NoPath, Options, Ties,
};

use super::controls::{WIDTH, in_full, limit, menu, row, switch};
use super::state::Lab;
use crate::app::common::side_panel::Side;
use crate::app::common::theme;

type Method = (Engine, Algorithm, Option<Exploring>);

const METHODS: [(&str, Method); 10] = [
    ("A*", (Engine::Grid, Algorithm::AStar, None)),
    ("Dijkstra", (Engine::Grid, Algorithm::Dijkstra, None)),
    ("Greedy best-first", (Engine::Grid, Algorithm::Greedy, None)),
    ("Breadth-first", (Engine::Grid, Algorithm::BreadthFirst, None)),
    ("Depth-first", (Engine::Grid, Algorithm::DepthFirst, None)),
    ("Jump point search", (Engine::Jps, Algorithm::AStar, None)),
    ("The crate's A*", (Engine::Pathfinding, Algorithm::AStar, None)),
    ("In fog: repeated A*", (Engine::Grid, Algorithm::AStar, Some(Exploring::Repeated))),
    ("In fog: adaptive A*", (Engine::Grid, Algorithm::AStar, Some(Exploring::Adaptive))),
    ("In fog: backward A*", (Engine::Grid, Algorithm::AStar, Some(Exploring::Backward))),
];

pub(super) fn show(mut side: ResMut<Side>, mut lab: ResMut<Lab>) {
    let (ui, lab): (&mut Ui, _) = (&mut side, &mut *lab);
    let exercise = lab.attempt.as_ref().map(|attempt| attempt.exercise.clone());
    if exercise.is_none() {
        panes(ui, lab);
    }
    let (terrain, typed) = (&lab.question.terrain, &mut lab.formulas[lab.focused]);
    let recipe = &mut lab.question.panes[lab.focused];
    ui.spacing_mut().slider_width = 108.0;
    Grid::new(("search", exercise.is_some())).num_columns(2).spacing([8.0, 4.0]).show(
        ui,
        |ui| match &exercise {
            Some(exercise) => {
                exercise.parts.iter().for_each(|&part| part_of(ui, part, recipe, typed, terrain))
            }
            None => everything(ui, recipe, typed, terrain),
        },
    );
    if recipe.options.engine == Engine::Jps
        && !recipe.options.ignores_ground
        && recipe.options.ground_costs.matter_on(terrain)
    {
        ui.label(theme::error(&wording::sentence(&format!("{}.", NoPath::CostlyGround))));
    }
    if let Some(message) = lab.fault(lab.focused) {
        ui.label(theme::error(&message));
    }
}

fn everything(ui: &mut Ui, recipe: &mut Recipe, typed: &mut String, terrain: &Terrain) {
    method(ui, recipe);
    heuristic(ui, recipe, typed);
    for part in [Part::Formula, Part::Landmarks, Part::Weight] {
        part_of(ui, part, recipe, typed, terrain);
    }
    let options = &mut recipe.options;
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
    part_of(ui, Part::Ties, recipe, typed, terrain);
    // With a consistent estimate, A* never finds a cheaper way to a closed node.
    let could_reopen =
        recipe.is_admissible(terrain) != Some(true) || recipe.options.algorithm == Algorithm::Greedy;
    if recipe.options.reopens || could_reopen && recipe.options.engine == Engine::Grid {
        let help = "A closed node that is reached more cheaply is opened again";
        switch(ui, "Reopen closed nodes", help, true, &mut recipe.options.reopens);
    }
    limits(ui, &mut recipe.options, recipe.exploring.is_some());
    if terrain.has_costs() {
        ground(ui, &mut recipe.options, terrain);
    }
}

/// The row for something that an exercise can leave open.
fn part_of(ui: &mut Ui, part: Part, recipe: &mut Recipe, typed: &mut String, terrain: &Terrain) {
    let Recipe { options, formula, landmarks, .. } = recipe;
    let is_guided = options.algorithm.is_guided();
    match (part, formula, landmarks) {
        (Part::Formula, Some(formula), _) => {
            row(ui, "h =", "In dx and dy, the columns and rows to the goal", is_guided, |ui| {
                // It grows to show all of its text, and Enter adds no line.
                let field =
                    TextEdit::multiline(typed).desired_width(WIDTH - 8.0).desired_rows(1).return_key(None);
                let field = ui.add(field);
                ui.ctx().accesskit_node_builder(field.id, |node| node.set_label("formula"));
            });
            *formula = as_formula(typed);
        }
        (Part::Landmarks, _, Some(placement)) => {
            row(ui, "Landmarks", "Each has a table of the true distances from it", is_guided, |ui| {
                count_of_landmarks(ui, placement, Landmarks::most_on(terrain.size()));
            });
        }
        (Part::Weight, ..) => {
            row(ui, "Weight", "Multiplies the estimate. Type a number for more than 5.", is_guided, |ui| {
                let slider = Slider::new(&mut options.weight, 0.0..=5.0).custom_formatter(in_full);
                let slider = ui.add(slider.clamping(SliderClamping::Never));
                ui.ctx().accesskit_node_builder(slider.id, |node| node.set_label("weight"));
                options.weight =
                    if options.weight >= 0.0 { options.weight.min(Options::MAX_WEIGHT) } else { 0.0 };
            });
        }
        (Part::Ties, ..) => {
            let mut ties = options.ties as usize;
            let has_a_choice = options.engine != Engine::Pathfinding && !options.algorithm.goes_by_age();
            row(ui, "Ties", "Which of the nodes with the lowest f goes first", has_a_choice, |ui| {
                menu(ui, "ties", &mut ties, Ties::NAMES);
            });
            options.ties = Ties::ALL[ties];
        }
        _ => {}
    }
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

fn method(ui: &mut Ui, Recipe { options, exploring, landmarks, .. }: &mut Recipe) {
    let present = (options.engine, options.algorithm, *exploring);
    let mut method = METHODS.iter().position(|each| each.1 == present).unwrap_or(0);
    row(ui, "Algorithm", "What orders the open set, and where the search may step", true, |ui| {
        menu(ui, "algorithm", &mut method, &METHODS.map(|each| each.0));
    });
    (options.engine, options.algorithm, *exploring) = METHODS[method].1;

    // A method's controls are set to what it can do, and greyed out.
    options.neighbours = if options.engine == Engine::Jps { Neighbours::Eight } else { options.neighbours };
    options.ties = if options.engine == Engine::Pathfinding { Ties::Newest } else { options.ties };
    options.partial_paths &= options.engine != Engine::Jps && exploring.is_none();
    options.reopens &= options.engine == Engine::Grid && !options.algorithm.goes_by_age();
    options.depth_limit.take_if(|_| exploring.is_some());
    landmarks.take_if(|_| exploring.is_some() || options.engine != Engine::Grid);
}

fn heuristic(ui: &mut Ui, recipe: &mut Recipe, typed: &str) {
    let (formula, landmarks) = (Heuristic::ALL.len(), Heuristic::ALL.len() + 1);
    let mut names = [Heuristic::NAMES, &["a formula"]].concat();
    names
        .extend((recipe.exploring.is_none() && recipe.options.engine == Engine::Grid).then_some("landmarks"));
    let present = match recipe {
        Recipe { landmarks: Some(_), .. } => landmarks,
        Recipe { formula: Some(_), .. } => formula,
        _ => recipe.options.heuristic as usize,
    };
    let mut choice = present;
    row(ui, "Heuristic", "The estimate of the distance left", recipe.options.algorithm.is_guided(), |ui| {
        menu(ui, "heuristic", &mut choice, &names);
    });
    if choice != present {
        recipe.options.heuristic = Heuristic::ALL.get(choice).copied().unwrap_or(recipe.options.heuristic);
        recipe.formula = (choice == formula).then(|| as_formula(typed));
        recipe.landmarks = (choice == landmarks).then(Placement::default);
    }
}

/// While the text is wrong the pane shows no result, so any formula can hold its place.
fn as_formula(typed: &str) -> Formula {
    typed.parse().or_else(|_| "0".parse()).expect("0 is a formula")
}

fn count_of_landmarks(ui: &mut Ui, placement: &mut Placement, most: usize) {
    let mut count = placement.count();
    let field = ui.add(DragValue::new(&mut count).range(1..=most).clamp_existing_to_range(false).speed(0.1));
    ui.ctx().accesskit_node_builder(field.id, |node| node.set_label("landmarks"));
    let is_by_hand = matches!(placement, Placement::ByHand(_));
    let spread = ui.add_enabled(is_by_hand, Button::new("Spread out"));
    if spread.on_hover_text("Each as far as it can be from the others").clicked()
        || count != placement.count()
    {
        *placement = Placement::Automatic(count);
    }
}

fn limits(ui: &mut Ui, options: &mut Options, is_walking: bool) {
    row(ui, "Depth limit", "The most that a path may cost. The far right is no limit.", !is_walking, |ui| {
        limit(ui, "depth limit", &mut options.depth_limit, 2000.0, Options::MAX_DEPTH_LIMIT);
    });
    row(ui, "Budget", "The most nodes to expand. The far right is no limit.", true, |ui| {
        limit(ui, "budget", &mut options.max_expansions, 300_000.0, u32::MAX);
    });
    if options.depth_limit.is_some() || options.max_expansions.is_some() {
        let help = "Stopped by a limit, it gives the way to the node that came nearest to the goal";
        switch(
            ui,
            "Partial paths",
            help,
            options.engine != Engine::Jps && !is_walking,
            &mut options.partial_paths,
        );
    }
}

fn ground(ui: &mut Ui, options: &mut Options, terrain: &Terrain) {
    let GroundCosts { marsh, thicket, .. } = &mut options.ground_costs;
    let costs = [("Marsh cost", marsh, Ground::Marsh), ("Thicket cost", thicket, Ground::Thicket)];
    for (name, cost, _) in costs.into_iter().filter(|(.., ground)| terrain.has(*ground)) {
        row(ui, name, "Open ground costs 1. Below that, octile overestimates.", true, |ui| {
            let slider =
                Slider::new(cost, GroundCosts::RANGE).logarithmic(true).clamping(SliderClamping::Edits);
            let slider = ui.add(slider.custom_formatter(in_full));
            ui.ctx().accesskit_node_builder(slider.id, |node| node.set_label(name.to_lowercase()));
        });
    }
    let help = "It plans as if every cell cost 1, and pays the real cost";
    switch(ui, "Ignore the ground", help, true, &mut options.ignores_ground);
}
