//! The arguments that choose how to search.

use clap::Args;
use ecosphere_base::wording::{number_up_to, suggest};
use ecosphere_search::grid::{Cell, Ground, Price};
use ecosphere_search::lab::{Formula, Mix, Placement, Recipe};
use ecosphere_search::search::{
    Algorithm, Corners, Engine, Exploring, GoalMotion, Heuristic, Landmarks, Neighbours, Options, Ties,
    Walking,
};

#[derive(Args)]
pub(super) struct SearchFlags {
    /// astar, dijkstra, greedy, bfs (breadth-first), dfs (depth-first) or theta (any angle) [default: astar]
    #[arg(long, value_delimiter = ',')]
    algorithm: Vec<Algorithm>,
    /// octile, manhattan, euclidean, chebyshev, zero, landmarks, or a formula in dx and dy [default: auto, which
    /// is octile scaled down to any ground that costs less than 1]
    #[arg(long, value_name = "H", allow_hyphen_values = true, value_parser = guides)]
    heuristic: Vec<Guides>,
    /// Multiply the heuristic by W [default: 1]
    #[arg(long, value_name = "W", allow_negative_numbers = true, value_delimiter = ',')]
    #[arg(value_parser = |text: &str| number_up_to(Options::MAX_WEIGHT, text))]
    weight: Vec<f64>,
    /// Place N landmarks [default: 8]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=Landmarks::MOST as i64))]
    landmarks: Vec<u8>,
    /// Place a landmark by hand; can be repeated
    #[arg(long, value_name = "X,Y")]
    landmark: Vec<Cell>,
    /// Open a closed node again if it is reached more cheaply; --reopen=both compares with and without
    #[arg(long, value_name = "both", num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    #[arg(value_parser = ["yes", "both"], hide_possible_values = true)]
    reopen: Option<String>,
    /// Pull the path tight, into lines at any angle; --smooth=both compares with and without
    #[arg(long, value_name = "both", num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    #[arg(value_parser = ["yes", "both"], hide_possible_values = true)]
    smooth: Option<String>,
    /// Walk in fog, and plan by repeated, adaptive or backward A*, or by lrta (learning real-time A*)
    #[arg(long, value_name = "HOW", value_delimiter = ',')]
    explore: Vec<Exploring>,
    /// Let the walker start again, with all that it has learned, up to N trials in all [default: 1]
    #[arg(long, value_name = "N", value_delimiter = ',', requires = "explore")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(Walking::MOST_TRIALS)))]
    trials: Vec<u32>,
    /// The goal wanders or flees, at half the walker's speed
    #[arg(long, value_name = "HOW", value_delimiter = ',', requires = "explore")]
    goal_moves: Vec<GoalMotion>,
    /// Which of equal nodes goes first: newest, oldest, highest-g or lowest-g [default: newest]
    #[arg(long, value_delimiter = ',')]
    ties: Vec<Ties>,
    /// 8, or 4 for no diagonal steps [default: 8]
    #[arg(long, alias = "neighbors", value_name = "N", value_delimiter = ',')]
    neighbours: Vec<Neighbours>,
    /// avoid, or cut for a diagonal step that needs only its two ends open [default: avoid]
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    corners: Vec<Corners>,
    /// grid (this program's A*), pathfinding (that crate's) or jps (jump point search) [default: grid]
    #[arg(long, value_delimiter = ',')]
    engine: Vec<Engine>,
    /// Find only paths that cost at most D, which on open ground is their length
    #[arg(long, value_name = "D", allow_negative_numbers = true, value_delimiter = ',')]
    #[arg(value_parser = |text: &str| number_up_to(Options::MAX_DEPTH_LIMIT, text))]
    depth_limit: Vec<f64>,
    /// Give up after expanding N nodes
    #[arg(long, value_name = "N", value_delimiter = ',')]
    max_expansions: Vec<u32>,
    /// What a cell of marsh (M) or thicket (F) costs, from 0.1 to 100; can be repeated [default: marsh=3, thicket=5]
    #[arg(long, value_name = "GROUND=COST", value_parser = ground_and_cost)]
    cost: Vec<(Ground, f64)>,
}

fn ground_and_cost(text: &str) -> Result<(Ground, f64), String> {
    const COSTLY: [Ground; 2] = [Ground::Marsh, Ground::Thicket];
    let (name, cost) = text.split_once('=').ok_or("expected GROUND=COST, such as marsh=3")?;
    let ground = COSTLY.into_iter().find(|ground| ground.name().eq_ignore_ascii_case(name.trim()));
    let unknown = || format!("`{name}` has no cost to set; {}", suggest(name, COSTLY.map(Ground::name)));
    Ok((ground.ok_or_else(unknown)?, Price::parse(cost)?.cost()))
}

#[derive(Clone, PartialEq)]
enum Guide {
    Named(Heuristic),
    Landmarks,
    Typed(Formula),
}

#[derive(Clone)]
struct Guides(Vec<Guide>);

/// Words between commas are meant as names, unless they work as a formula.
fn guides(text: &str) -> Result<Guides, String> {
    const LANDMARKS: &str = "landmarks";
    let named = |name: &str| match name.parse() {
        Ok(heuristic) => Ok(Guide::Named(heuristic)),
        Err(_) if name.trim().eq_ignore_ascii_case(LANDMARKS) => Ok(Guide::Landmarks),
        Err(_) => {
            let hint = suggest(name.trim(), Heuristic::NAMES.iter().copied().chain([LANDMARKS]));
            Err(format!("unknown heuristic `{name}`; {hint}"))
        }
    };
    match (text.split(',').map(named).collect(), text.parse()) {
        (Ok(named), _) => Ok(Guides(named)),
        (_, Ok(formula)) => Ok(Guides(vec![Guide::Typed(formula)])),
        (Err(as_names), _) if text.chars().all(|each| each.is_alphabetic() || each == ',') => Err(as_names),
        (_, Err(as_formula)) => Err(as_formula),
    }
}

/// Of a flag that is off, on or `both`.
fn switches(flag: &Option<String>) -> &'static [bool] {
    match flag.as_deref() {
        None => &[false],
        Some("both") => &[false, true],
        Some(_) => &[true],
    }
}

impl SearchFlags {
    /// Every combination, of which there may be only one unless they are `compared`. The error says which
    /// of the flags cannot go together.
    pub fn recipes(&self, compared: bool) -> Result<Vec<Recipe>, String> {
        self.refuse_what_would_be_ignored()?;
        let mut options = Options::default();
        for &(ground, cost) in &self.cost {
            match ground {
                Ground::Marsh => options.ground_costs.marsh = cost,
                _ => options.ground_costs.thicket = cost,
            }
        }
        let recipes = Mix::of(vec![options.into()])
            .by(&self.engine, |recipe, &engine| recipe.options.engine = engine)
            .by(&self.algorithm, |recipe, &algorithm| recipe.options.algorithm = algorithm)
            .by(&self.explore, |recipe, &exploring| recipe.exploring = Some(exploring))
            .by_heuristics_of(&self.guides(compared))
            .by(&self.weight, |recipe, &weight| recipe.options.weight = weight)
            .by(&self.neighbours, |recipe, &neighbours| recipe.options.neighbours = neighbours)
            .by(&self.ties, |recipe, &ties| recipe.options.ties = ties)
            .by(switches(&self.reopen), |recipe, &reopens| recipe.options.reopens = reopens)
            .by(&self.corners, |recipe, &corners| recipe.options.corners = corners)
            .by(switches(&self.smooth), |recipe, &smooths| recipe.options.smooths = smooths)
            .by(&self.trials, |recipe, &trials| recipe.trials = Some(trials))
            .by(&self.goal_moves, |recipe, &motion| recipe.goal_moves = Some(motion))
            .by(&self.depth_limit, |recipe, &limit| recipe.options.depth_limit = Some(limit))
            .by(&self.max_expansions, |recipe, &most| recipe.options.max_expansions = Some(most))
            .finish()?;
        match recipes.len() {
            count @ 2.. if !compared => {
                Err(format!("these options make {count} searches; give one, or add --compare"))
            }
            _ => Ok(recipes),
        }
    }

    /// A comparison that names none of the five heuristics has them all.
    fn guides(&self, compared: bool) -> Vec<Recipe> {
        let mut placements: Vec<_> =
            self.landmarks.iter().map(|&count| Placement::Automatic(count.into())).collect();
        if !self.landmark.is_empty() {
            placements.push(Placement::ByHand(self.landmark.clone()));
        }
        let mut guides: Vec<Guide> = self.heuristic.iter().flat_map(|guides| guides.0.clone()).collect();
        if placements.is_empty() {
            placements.push(Placement::default());
        } else if !guides.contains(&Guide::Landmarks) {
            guides.push(Guide::Landmarks);
        }
        let has_them_all = compared && !guides.iter().any(|guide| matches!(guide, Guide::Named(_)));
        let mut recipes = if has_them_all { Mix::named_heuristics() } else { Vec::new() };
        for guide in guides {
            let mut recipe = Recipe::default();
            match guide {
                Guide::Named(heuristic) => recipe.options.heuristic = heuristic,
                Guide::Typed(formula) => recipe.formula = Some(formula),
                Guide::Landmarks => {
                    recipes.extend(
                        placements.iter().map(|it| Recipe { landmarks: Some(it.clone()), ..recipe.clone() }),
                    );
                    continue;
                }
            }
            recipes.push(recipe);
        }
        recipes
    }

    fn refuse_what_would_be_ignored(&self) -> Result<(), &'static str> {
        let all_are = |test: fn(Algorithm) -> bool| {
            !self.algorithm.is_empty() && self.algorithm.iter().copied().all(test)
        };
        let steers = !self.guides(false).is_empty() || !self.weight.is_empty();
        Err(if steers && all_are(|algorithm| !algorithm.is_guided()) {
            "this algorithm makes no estimate, so it takes no --heuristic or --weight"
        } else if all_are(Algorithm::goes_by_age) && (!self.ties.is_empty() || self.reopen.is_some()) {
            "breadth-first and depth-first search follow the order in which nodes were added, and take no --ties or --reopen"
        } else if self.engine.contains(&Engine::Pathfinding) && !self.ties.is_empty() {
            "the pathfinding engine breaks ties in its own way, and takes no --ties"
        } else {
            return Ok(());
        })
    }
}
