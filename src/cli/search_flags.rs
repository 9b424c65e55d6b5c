//! The arguments that choose how to search.

use clap::Args;
use ecosphere_base::wording::{number_up_to, suggest};
use ecosphere_search::grid::Ground;
use ecosphere_search::lab::{Formula, Recipe};
use ecosphere_search::search::{Algorithm, Engine, GroundCosts, Heuristic, Neighbours, Options, Ties};

#[derive(Args)]
pub(super) struct SearchFlags {
    /// octile, manhattan, euclidean, chebyshev, zero, or a formula in dx and dy [default: octile]
    #[arg(long, value_name = "H", allow_hyphen_values = true, value_parser = guide)]
    heuristic: Option<Guide>,
    /// Multiply the heuristic by W [default: 1]
    #[arg(long, value_name = "W", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| number_up_to(Options::MAX_WEIGHT, text))]
    weight: Option<f64>,
    /// Find only paths that cost at most D, which on open ground is their length
    #[arg(long, value_name = "D", allow_negative_numbers = true, value_parser = |text: &str| number_up_to(Options::MAX_DEPTH_LIMIT, text))]
    depth_limit: Option<f64>,
    /// Give up after expanding N nodes
    #[arg(long, value_name = "N")]
    max_expansions: Option<u32>,
    /// grid (this program's A*), pathfinding (that crate's) or jps (jump point search)
    #[arg(long, default_value = "grid")]
    engine: Engine,
    /// astar, dijkstra or greedy
    #[arg(long, default_value = "astar")]
    algorithm: Algorithm,
    /// 8, or 4 for no diagonal steps
    #[arg(long, alias = "neighbors", value_name = "N", default_value = "8")]
    neighbours: Neighbours,
    /// Which of equal nodes goes first: newest, oldest, highest-g or lowest-g [default: newest]
    #[arg(long)]
    ties: Option<Ties>,
    /// What a cell of marsh (M) or thicket (F) costs, from 0.1 to 100; can be repeated [default: marsh=3, thicket=5]
    #[arg(long, value_name = "GROUND=COST", value_parser = ground_and_cost)]
    cost: Vec<(Ground, f64)>,
}

fn ground_and_cost(text: &str) -> Result<(Ground, f64), String> {
    let (name, cost) = text.split_once('=').ok_or("expected GROUND=COST, such as marsh=3")?;
    let ground = Ground::COSTLY.into_iter().find(|ground| ground.name().eq_ignore_ascii_case(name.trim()));
    let unknown =
        || format!("`{name}` has no cost to set; {}", suggest(name, Ground::COSTLY.map(Ground::name)));
    Ok((ground.ok_or_else(unknown)?, GroundCosts::parse(cost)?))
}

#[derive(Clone)]
enum Guide {
    Named(Heuristic),
    Typed(Formula),
}

/// A single word is meant as a name, unless it works as a formula.
fn guide(text: &str) -> Result<Guide, String> {
    match (text.parse(), text.parse()) {
        (Ok(heuristic), _) => Ok(Guide::Named(heuristic)),
        (_, Ok(formula)) => Ok(Guide::Typed(formula)),
        (Err(as_name), Err(as_formula)) => {
            Err(if text.chars().all(char::is_alphabetic) { as_name } else { as_formula })
        }
    }
}

impl SearchFlags {
    pub fn names_a_heuristic(&self) -> bool {
        matches!(self.heuristic, Some(Guide::Named(_)))
    }

    /// The error says which of the flags cannot go together.
    pub fn recipe(&self) -> Result<Recipe, &'static str> {
        let Self { engine, algorithm, neighbours, depth_limit, max_expansions, .. } = *self;
        if algorithm == Algorithm::Dijkstra && (self.heuristic.is_some() || self.weight.is_some()) {
            return Err("Dijkstra's algorithm takes no --heuristic or --weight");
        }
        let (heuristic, formula) = match self.heuristic.clone() {
            Some(Guide::Named(heuristic)) => (heuristic, None),
            Some(Guide::Typed(formula)) => (Heuristic::Octile, Some(formula)),
            None => (Heuristic::Octile, None),
        };
        if engine == Engine::Pathfinding && self.ties.is_some() {
            return Err("the pathfinding engine breaks ties in its own way, and takes no --ties");
        }
        let (weight, ties) = (self.weight.unwrap_or(1.0), self.ties.unwrap_or(Ties::Newest));
        let mut options = Options::default();
        (options.engine, options.algorithm, options.heuristic) = (engine, algorithm, heuristic);
        (options.weight, options.neighbours, options.ties) = (weight, neighbours, ties);
        (options.depth_limit, options.max_expansions) = (depth_limit, max_expansions);
        let GroundCosts { marsh, thicket, .. } = &mut options.ground_costs;
        for &(ground, cost) in &self.cost {
            *if ground == Ground::Marsh { &mut *marsh } else { &mut *thicket } = cost;
        }
        options.conflict().map_or(Ok(Recipe { options, formula }), Err)
    }
}
