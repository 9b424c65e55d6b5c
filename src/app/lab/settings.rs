//! The controls for how the chosen pane searches.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Checkbox, Grid, TextEdit, Ui};
use ecosphere_base::wording;
use ecosphere_search::grid::{Ground, Surfaces, Terrain};
use ecosphere_search::lab::{Part, Placement, Question, Recipe};
use ecosphere_search::search::{
    Algorithm, Corners, Engine, Exploring, GoalMotion, GroundCosts, Heuristic, Landmarks, Neighbours, NoPath,
    Options, Ties, Walking,
};

use super::controls::{WIDTH, menu, row, switch};
use super::edit::Edit;
use super::setup::TypedFormula;
use super::state::Lab;
use crate::app::common::number::NumberField;
use crate::app::common::side_panel::Side;
use crate::app::common::theme;

type Method = (Engine, Algorithm, Option<Exploring>);

const METHODS: [(&str, Method); 12] = [
    ("A*", (Engine::Grid, Algorithm::AStar, None)),
    ("Dijkstra", (Engine::Grid, Algorithm::Dijkstra, None)),
    ("Greedy best-first", (Engine::Grid, Algorithm::Greedy, None)),
    ("Breadth-first", (Engine::Grid, Algorithm::BreadthFirst, None)),
    ("Depth-first", (Engine::Grid, Algorithm::DepthFirst, None)),
    ("Theta*, at any angle", (Engine::Grid, Algorithm::Theta, None)),
    ("Jump point search", (Engine::Jps, Algorithm::AStar, None)),
    ("The crate's A*", (Engine::Pathfinding, Algorithm::AStar, None)),
    ("In fog: repeated A*", (Engine::Grid, Algorithm::AStar, Some(Exploring::Repeated))),
    ("In fog: adaptive A*", (Engine::Grid, Algorithm::AStar, Some(Exploring::Adaptive))),
    ("In fog: backward A*", (Engine::Grid, Algorithm::AStar, Some(Exploring::Backward))),
    ("In fog: LRTA*", (Engine::Grid, Algorithm::AStar, Some(Exploring::Lrta))),
];

/// A copy of the chosen pane for the controls to change.
struct Draft<'a> {
    recipe: Recipe,
    formula_text: String,
    /// The formula field as it was before this frame.
    typed: &'a TypedFormula,
    terrain: &'a Terrain,
    /// The game may choose the landmarks' places.
    can_spread_landmarks: bool,
}

pub(super) fn show(mut side: ResMut<Side>, mut lab: ResMut<Lab>) {
    let ui: &mut Ui = &mut side;
    if lab.attempt.is_none() {
        ui.horizontal(|ui| panes(ui, &mut lab));
    }
    let typed = &lab.formulas[lab.focused];
    let mut draft = Draft {
        recipe: lab.question.panes[lab.focused].clone(),
        formula_text: typed.text.clone(),
        typed,
        terrain: &lab.question.terrain,
        can_spread_landmarks: !lab
            .attempt
            .as_ref()
            .is_some_and(|attempt| attempt.exercise.wants_landmarks_by_hand()),
    };
    ui.spacing_mut().slider_width = 108.0;
    let grid = Grid::new(("search", lab.attempt.is_some())).num_columns(2).spacing([8.0, 4.0]);
    grid.show(ui, |ui| match &lab.attempt {
        Some(attempt) => attempt.exercise.parts.iter().for_each(|&part| draft.part(ui, part)),
        None => draft.everything(ui),
    });
    let Draft { recipe, formula_text, .. } = draft;
    if recipe != lab.question.panes[lab.focused] {
        lab.edit(Edit::SetSearch(recipe));
    }
    if formula_text != lab.formulas[lab.focused].text {
        lab.edit(Edit::TypeFormula(formula_text));
    }
    errors(ui, &lab);
}

fn errors(ui: &mut Ui, lab: &Lab) {
    let options = &lab.question.panes[lab.focused].options;
    let meets_costs = !options.ignores_ground && options.ground_costs.matter_on(&lab.question.terrain);
    if options.engine == Engine::Jps && meets_costs {
        theme::error_label(ui, &wording::sentence(&format!("{}.", NoPath::CostlyGround)));
    }
    if let Some(message) = lab.fault(lab.focused) {
        theme::error_label(ui, &message);
    }
}

fn panes(ui: &mut Ui, lab: &mut Lab) {
    ui.label("Pane");
    let count = lab.question.panes.len();
    for pane in 0..count {
        let button = ui.add(Button::new((pane + 1).to_string()).selected(pane == lab.focused));
        if theme::named(button, &format!("Choose pane {}", pane + 1)).clicked() {
            lab.edit(Edit::ChoosePane(pane));
        }
    }
    let add = ui.add_enabled(count < Question::MOST_PANES, Button::new("Add"));
    if add.on_hover_text("Search the same query another way, side by side").clicked() {
        lab.edit(Edit::CopyPane);
    }
    if ui.add_enabled(count > 1, Button::new("×")).on_hover_text("Close this pane").clicked() {
        lab.edit(Edit::ClosePane);
    }
}

impl Draft<'_> {
    fn everything(&mut self, ui: &mut Ui) {
        self.method(ui);
        self.heuristic(ui);
        self.formula(ui);
        self.landmarks(ui);
        self.weight(ui);
        self.moves(ui);
        self.walking(ui);
        self.ties(ui);
        self.reopening(ui);
        self.limits(ui);
        if self.terrain.has_costs() {
            self.ground(ui);
        }
    }

    /// The row for something that an exercise leaves open.
    fn part(&mut self, ui: &mut Ui, part: Part) {
        match part {
            Part::Formula => self.formula(ui),
            Part::Landmarks => self.landmarks(ui),
            Part::Weight => self.weight(ui),
            Part::Ties => self.ties(ui),
            Part::Map => {}
        }
    }

    fn is_guided(&self) -> bool {
        self.recipe.options.algorithm.is_guided()
    }

    fn method(&mut self, ui: &mut Ui) {
        let Recipe { options, exploring, .. } = self.recipe;
        let method = (options.engine, options.algorithm, exploring);
        let present = METHODS.iter().position(|&(_, each)| each == method).unwrap_or(0);
        let mut choice = present;
        row(ui, "Algorithm", "What orders the open set, and where the search may step", true, |ui| {
            menu(ui, "algorithm", &mut choice, &METHODS.map(|(name, _)| name));
        });
        if choice != present {
            set_method(&mut self.recipe, METHODS[choice].1);
        }
    }

    fn heuristic(&mut self, ui: &mut Ui) {
        const FORMULA: usize = Heuristic::ALL.len();
        const LANDMARKS: usize = FORMULA + 1;
        let mut names = [Heuristic::NAMES, &["a formula"]].concat();
        let present = match self.recipe {
            Recipe { landmarks: Some(_), .. } => LANDMARKS,
            Recipe { formula: Some(_), .. } => FORMULA,
            _ => self.recipe.options.heuristic as usize,
        };
        let with_landmarks =
            Recipe { formula: None, landmarks: Some(Placement::default()), ..self.recipe.clone() };
        if present == LANDMARKS || with_landmarks.conflict().is_none() {
            names.push("landmarks");
        }
        let mut choice = present;
        let help = "The estimate of the distance left. Auto is octile, times the cost of the cheapest cell.";
        row(ui, "Heuristic", help, self.is_guided(), |ui| menu(ui, "heuristic", &mut choice, &names));
        if choice != present {
            if let Some(&named) = Heuristic::ALL.get(choice) {
                self.recipe.options.heuristic = named;
            }
            self.recipe.formula = (choice == FORMULA).then(|| self.typed.formula());
            self.recipe.landmarks = (choice == LANDMARKS).then(Placement::default);
        }
    }

    fn formula(&mut self, ui: &mut Ui) {
        if self.recipe.formula.is_none() {
            return;
        }
        row(
            ui,
            "h =",
            "In dx and dy, the columns and rows to the goal. With several goals: left, nearest, farthest, tree, true_nearest, true_farthest and true_tree.",
            self.is_guided(),
            |ui| {
                // It grows to show all of its text, and Enter adds no line.
                let field = TextEdit::multiline(&mut self.formula_text).desired_rows(1).return_key(None);
                let field = ui.add(field.desired_width(WIDTH - 8.0));
                ui.ctx().accesskit_node_builder(field.id, |node| node.set_label("formula"));
            },
        );
    }

    fn landmarks(&mut self, ui: &mut Ui) {
        let is_guided = self.is_guided();
        let most = Landmarks::most_on(self.terrain.size());
        let Some(placement) = &mut self.recipe.landmarks else { return };
        if !self.can_spread_landmarks {
            return;
        }
        row(ui, "Landmarks", "Each has a table of the true distances from it", is_guided, |ui| {
            let mut count = placement.count();
            ui.add(NumberField::new("landmarks", &mut count, 1..=most).when_done());
            let spread = ui.add_enabled(matches!(placement, Placement::ByHand(_)), Button::new("Spread out"));
            let spread = spread.on_hover_text("Each as far as it can be from the others");
            if spread.clicked() || count != placement.count() {
                *placement = Placement::Automatic(count);
            }
        });
    }

    fn weight(&mut self, ui: &mut Ui) {
        row(
            ui,
            "Weight",
            "Multiplies the estimate. Type a number for more than 5.",
            self.is_guided(),
            |ui| {
                let weight = &mut self.recipe.options.weight;
                ui.add(NumberField::new("weight", weight, 0.0..=Options::MAX_WEIGHT).slider(0.0..=5.0));
            },
        );
    }

    fn moves(&mut self, ui: &mut Ui) {
        let options = &mut self.recipe.options;
        let help = "With four, Manhattan is the exact distance on open ground";
        row(ui, "Moves", help, options.engine != Engine::Jps, |ui| {
            ui.selectable_value(&mut options.neighbours, Neighbours::Eight, "8 ways");
            ui.selectable_value(&mut options.neighbours, Neighbours::Four, "4 ways");
        });
        let can_cut = options.engine != Engine::Jps && options.neighbours == Neighbours::Eight;
        let can_smooth = self.recipe.exploring.is_none();
        let mut cuts = options.corners == Corners::Cut;
        row(ui, "", "", true, |ui| {
            let cutting = ui.add_enabled(can_cut || cuts, Checkbox::new(&mut cuts, "Cut corners"));
            cutting.on_hover_text("A diagonal step needs only its two ends open");
            let smoothing = ui.add_enabled(can_smooth, Checkbox::new(&mut options.smooths, "Smooth"));
            smoothing.on_hover_text("Afterwards, pull the path tight into lines at any angle");
        });
        options.corners = if cuts { Corners::Cut } else { Corners::Avoid };
    }

    fn walking(&mut self, ui: &mut Ui) {
        const MOTIONS: [Option<GoalMotion>; 3] = [None, Some(GoalMotion::Wanders), Some(GoalMotion::Flees)];
        let Some(Walking { mut trials, goal_moves, .. }) = self.recipe.walking() else { return };
        row(
            ui,
            "Trials",
            "It starts again with all that it has learned, until it learns no more",
            true,
            |ui| {
                ui.add(
                    NumberField::new("trials", &mut trials, 1..=Walking::MOST_TRIALS)
                        .slider(1..=200)
                        .logarithmic(),
                );
            },
        );
        self.recipe.trials = Some(trials).filter(|&trials| trials > 1);
        let mut motion = MOTIONS.iter().position(|&each| each == goal_moves).unwrap_or(0);
        row(ui, "The goal", "If it moves, it does so at half the walker's speed", true, |ui| {
            menu(ui, "goal", &mut motion, &["stays", "wanders", "flees"]);
        });
        self.recipe.goal_moves = MOTIONS[motion];
    }

    fn ties(&mut self, ui: &mut Ui) {
        let options = &mut self.recipe.options;
        let mut ties = options.ties as usize;
        let has_a_choice = options.engine != Engine::Pathfinding && !options.algorithm.goes_by_age();
        row(ui, "Ties", "Which of the nodes with the lowest f goes first", has_a_choice, |ui| {
            menu(ui, "ties", &mut ties, Ties::NAMES);
        });
        options.ties = Ties::ALL[ties];
    }

    /// With a consistent estimate, A* never finds a cheaper way to a closed node, so there is nothing to choose.
    fn reopening(&mut self, ui: &mut Ui) {
        let is_consistent = self.recipe.is_admissible(self.terrain) == Some(true);
        let options = &mut self.recipe.options;
        let could_reopen = !is_consistent || options.algorithm == Algorithm::Greedy;
        if options.reopens
            || could_reopen && options.engine == Engine::Grid && options.algorithm != Algorithm::Theta
        {
            let help = "A closed node that is reached more cheaply is opened again";
            switch(ui, "Reopen closed nodes", help, true, &mut options.reopens);
        }
    }

    fn limits(&mut self, ui: &mut Ui) {
        let goes_all_the_way =
            self.recipe.exploring.is_some() || self.recipe.options.algorithm == Algorithm::Theta;
        let options = &mut self.recipe.options;
        row(
            ui,
            "Depth limit",
            "The most that a path may cost. The far right is no limit.",
            !goes_all_the_way,
            |ui| {
                let range = 0.0..=Options::MAX_DEPTH_LIMIT;
                let field = NumberField::optional("depth limit", &mut options.depth_limit, range);
                ui.add(field.slider(1.0..=2000.0).logarithmic().step(1.0));
            },
        );
        row(ui, "Budget", "The most nodes to expand. The far right is no limit.", true, |ui| {
            let field = NumberField::optional("budget", &mut options.max_expansions, 0..=u32::MAX);
            ui.add(field.slider(1..=300_000).logarithmic());
        });
        if options.depth_limit.is_some() || options.max_expansions.is_some() {
            let help = "Stopped by a limit, it gives the way to the node that came nearest to the goal";
            let is_possible = options.engine != Engine::Jps && !goes_all_the_way;
            switch(ui, "Partial paths", help, is_possible, &mut options.partial_paths);
        }
    }

    fn ground(&mut self, ui: &mut Ui) {
        let options = &mut self.recipe.options;
        let GroundCosts { marsh, thicket, .. } = &mut options.ground_costs;
        for (name, cost, ground) in
            [("Marsh cost", marsh, Ground::Marsh), ("Thicket cost", thicket, Ground::Thicket)]
        {
            if self.terrain.has(ground) {
                row(ui, name, "Open ground costs 1", true, |ui| {
                    let label = name.to_lowercase();
                    let field = NumberField::new(&label, cost, GroundCosts::RANGE);
                    ui.add(field.slider(GroundCosts::RANGE).logarithmic());
                });
            }
        }
        let help = "It plans as if every cell cost 1, and pays the real cost";
        switch(ui, "Ignore the ground", help, true, &mut options.ignores_ground);
    }
}

/// The other settings are set to what the method can do. Their controls are then greyed out.
fn set_method(recipe: &mut Recipe, (engine, algorithm, exploring): Method) {
    recipe.exploring = exploring;
    let options = &mut recipe.options;
    options.engine = engine;
    options.algorithm = algorithm;
    let is_theta = algorithm == Algorithm::Theta;
    if engine == Engine::Jps {
        options.neighbours = Neighbours::Eight;
        options.corners = Corners::Avoid;
        options.partial_paths = false;
    }
    if engine == Engine::Pathfinding {
        options.ties = Ties::Newest;
    }
    if engine != Engine::Grid || algorithm.goes_by_age() || is_theta {
        options.reopens = false;
    }
    if exploring.is_some() || is_theta {
        options.depth_limit = None;
        options.partial_paths = false;
        options.smooths = false;
    }
    if exploring.is_some() || engine != Engine::Grid || is_theta {
        recipe.landmarks = None;
    }
    if exploring.is_none() {
        recipe.trials = None;
        recipe.goal_moves = None;
    }
}
