//! One way of searching: the options, and perhaps a formula in place of their heuristic.

use super::Formula;
use crate::grid::{Cell, Ground, Terrain};
use crate::search::{
    Algorithm, Distances, Engine, GroundCosts, Neighbours, NoPath, Options, Outcome, Searcher, Ties, Trace,
};

#[derive(Clone, Default, PartialEq)]
pub struct Recipe {
    pub options: Options,
    pub formula: Option<Formula>,
}

impl From<Options> for Recipe {
    fn from(options: Options) -> Self {
        Self { options, formula: None }
    }
}

impl Recipe {
    pub fn find(&self, searcher: &mut Searcher, terrain: &Terrain, from: Cell, to: Cell) -> Outcome {
        match &self.formula {
            Some(formula) => {
                searcher.find_with(terrain, from, to, &self.options, |dx, dy| formula.estimate(dx, dy))
            }
            None => searcher.find(terrain, from, to, &self.options),
        }
    }

    pub fn trace(&self, terrain: &Terrain, from: Cell, to: Cell) -> Trace {
        let custom = self.formula.as_ref().map(|formula| |dx, dy| formula.estimate(dx, dy));
        Trace::record(terrain, from, to, &self.options, custom.as_ref().map(|custom| custom as _))
    }

    /// The formula, if the algorithm has any use for it.
    pub fn formula_in_use(&self) -> Option<&Formula> {
        self.formula.as_ref().filter(|_| self.options.algorithm != Algorithm::Dijkstra)
    }

    /// The weighted estimate from `cell` to `goal`, in cells.
    pub fn estimate(&self, cell: Cell, goal: Cell) -> f64 {
        let (dx, dy) = cell.gap(goal);
        let named = || self.options.guide().estimate(dx, dy).cells();
        self.options.weight * self.formula_in_use().map_or_else(named, |formula| formula.estimate(dx, dy))
    }

    /// By how much the estimate exceeds the true distance at `cell`, if it does.
    pub fn overestimate(&self, cell: Cell, goal: Cell, distances: &Distances) -> Option<f64> {
        Some(self.estimate(cell, goal) - distances.from(cell)?).filter(|&excess| excess > 1e-6)
    }

    /// Whether its estimate never exceeds the true cost on `terrain`. A formula must be judged cell by cell.
    pub fn is_admissible(&self, terrain: &Terrain) -> Option<bool> {
        let [marsh, thicket] = Ground::COSTLY
            .map(|ground| if terrain.has(ground) { self.options.ground_costs.of(ground) } else { 1.0 });
        let (heuristic, ground_costs) = (self.options.guide(), GroundCosts::new(marsh, thicket));
        let as_a_star = Options {
            algorithm: Algorithm::AStar,
            heuristic,
            ground_costs,
            ignores_ground: false,
            ..self.options
        };
        self.formula_in_use().is_none().then(|| as_a_star.is_admissible())
    }

    /// Why it may miss the cheapest path on `terrain` whatever its estimate.
    pub fn caveat(&self, terrain: &Terrain) -> Option<&'static str> {
        match self.options {
            Options { algorithm: Algorithm::Greedy, .. } => Some("greedy search promises nothing"),
            Options { ignores_ground: true, ground_costs, .. } if ground_costs.matter_on(terrain) => {
                Some("a blind search promises nothing")
            }
            _ => None,
        }
    }

    /// Such as `A*, octile × 1.5, 4 ways, depth limit 20`: every condition that its results on `terrain` have.
    pub fn name(&self, terrain: &Terrain) -> String {
        let Options { engine, algorithm, heuristic, weight, neighbours, ties, ground_costs, .. } =
            self.options;
        let method = match (engine, algorithm) {
            (Engine::Jps, _) => "Jump points",
            (_, Algorithm::Greedy) => "Greedy",
            (_, Algorithm::Dijkstra) => "Dijkstra",
            (Engine::Pathfinding, _) => "The crate's A*",
            _ => "A*",
        };
        let estimate = self.formula.as_ref().map_or(heuristic.name(), Formula::text);
        let weighted = if weight == 1.0 { estimate.into() } else { format!("{estimate} × {weight}") };
        let parts = [
            Some(method.into()),
            (algorithm != Algorithm::Dijkstra).then_some(weighted),
            (neighbours == Neighbours::Four).then(|| "4 ways".into()),
            (ties != Ties::Newest).then(|| format!("{ties} first")),
            self.options.depth_limit.map(|limit| format!("depth limit {limit}")),
            self.options.max_expansions.map(|limit| format!("budget {limit}")),
            self.options.partial_paths.then(|| "partial paths".into()),
            self.options.ignores_ground.then(|| "blind to the ground".into()),
        ];
        let costs = Ground::COSTLY.map(|ground| {
            terrain.has(ground).then(|| format!("{} {}", ground.name(), ground_costs.of(ground)))
        });
        parts.into_iter().chain(costs).flatten().collect::<Vec<String>>().join(", ")
    }
}

/// The referee's answer: the `pathfinding` crate's, with the moves and costs of `options` and no limits.
pub fn cheapest_cost(terrain: &Terrain, from: Cell, to: Cell, options: &Options) -> Result<f64, NoPath> {
    let (mut searcher, options) =
        (Searcher::default(), Options { engine: Engine::Pathfinding, ..options.exact() });
    searcher.find(terrain, from, to, &options).length?;
    Ok(options.ground_costs.of_path(terrain, searcher.path()))
}
