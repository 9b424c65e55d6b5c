//! One way of searching: the options, and what the lab adds to them.

use std::fmt;
use std::str::FromStr;

use super::Formula;
use crate::grid::{Areas, Cell, Ground, Terrain};
use crate::search::{
    Algorithm, Corners, Engine, Exploring, GoalMotion, Goals, Heuristic, Landmarks, Neighbours, Options,
    Ties, Walking,
};

#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(try_from = "toml::Table")]
pub struct Recipe {
    pub options: Options,
    /// At most one of these two takes the place of the options' heuristic.
    pub formula: Option<Formula>,
    pub landmarks: Option<Placement>,
    /// Set for a walker in fog.
    pub exploring: Option<Exploring>,
    /// These two are only for a walker. Unset, it has one trial.
    pub trials: Option<u32>,
    pub goal_moves: Option<GoalMotion>,
}

/// Where the landmarks go.
#[derive(Clone, Debug, PartialEq)]
pub enum Placement {
    Automatic(usize),
    ByHand(Vec<Cell>),
}

impl Default for Placement {
    fn default() -> Self {
        Self::Automatic(8)
    }
}

impl Placement {
    pub fn count(&self) -> usize {
        match self {
            Self::Automatic(count) => *count,
            Self::ByHand(cells) => cells.len(),
        }
    }

    /// Short enough for a title.
    fn in_brief(&self) -> String {
        const MOST_NAMED: usize = 4;
        match self {
            Self::ByHand(cells) if cells.len() > MOST_NAMED => {
                format!("{} …", Self::ByHand(cells[..MOST_NAMED].into()))
            }
            _ => self.to_string(),
        }
    }

    /// Why they cannot all serve on `terrain`, if so.
    pub fn fault_on(&self, terrain: &Terrain) -> Option<String> {
        let size = terrain.size();
        let most = Landmarks::most_on(size);
        match self {
            _ if self.count() > most => Some(format!("a map of {size} can have at most {most} landmarks")),
            Self::Automatic(_) => None,
            Self::ByHand(cells) => cells.iter().find(|&&cell| !terrain.is_open(cell)).map(|&cell| {
                let landmark = format!("the landmark at {cell}");
                if size.contains(cell) {
                    format!("{landmark} is in a wall")
                } else {
                    size.off_the_map(landmark)
                }
            }),
        }
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Automatic(count) => count.fmt(formatter),
            Self::ByHand(cells) => {
                cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ").fmt(formatter)
            }
        }
    }
}

impl FromStr for Placement {
    type Err = String;

    /// A count, or cells with any punctuation between their numbers.
    fn from_str(text: &str) -> Result<Self, String> {
        let words = text.split(|each: char| each.is_whitespace() || ",;()[]\"".contains(each));
        let numbers: Option<Vec<u16>> =
            words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect();
        let placement = numbers.and_then(|numbers| match numbers.as_chunks() {
            ([], &[count]) => Some(Self::Automatic(count.into())),
            (pairs, []) => Some(Self::ByHand(pairs.iter().map(|&[x, y]| Cell::new(x, y)).collect())),
            _ => None,
        });
        placement.filter(|placement| (1..=Landmarks::MOST).contains(&placement.count())).ok_or_else(|| {
            format!(
                "expected a count of landmarks from 1 to {}, or their cells, as in 3,4 20,7",
                Landmarks::MOST
            )
        })
    }
}

impl From<Options> for Recipe {
    fn from(options: Options) -> Self {
        Self { options, ..Self::default() }
    }
}

impl Recipe {
    /// The formula, if the algorithm has any use for it.
    pub fn formula_in_use(&self) -> Option<&Formula> {
        self.formula.as_ref().filter(|_| self.options.algorithm.is_guided())
    }

    pub fn landmarks_in_use(&self) -> Option<&Placement> {
        self.landmarks.as_ref().filter(|_| self.options.algorithm.is_guided())
    }

    pub fn walking(&self) -> Option<Walking> {
        Some(Walking {
            exploring: self.exploring?,
            trials: self.trials.unwrap_or(1),
            goal_moves: self.goal_moves,
        })
    }

    /// Why it cannot search for this many goals on `terrain`, if so.
    pub fn misfit(&self, terrain: &Terrain, goals: usize) -> Option<String> {
        let Options { engine, algorithm, partial_paths, .. } = self.options;
        let most = Goals::most_on(terrain.size());
        Some(match goals {
            1 if self.formula_in_use().is_some_and(Formula::needs_several_goals) => {
                "the formula has a word for several goals, such as `nearest`, but there is only one goal"
                    .into()
            }
            1 => return None,
            _ if engine != Engine::Grid => "only the grid engine can visit several goals".into(),
            _ if self.exploring.is_some() => "a walker in fog has only one goal".into(),
            _ if self.options.is_any_angle() => "a path at any angle has only one goal".into(),
            _ if self.landmarks_in_use().is_some() => "landmarks serve only one goal".into(),
            _ if partial_paths => "a tour of several goals has no partial paths".into(),
            _ if algorithm == Algorithm::Greedy && self.options.depth_limit.is_some() => {
                "a greedy tour has no depth limit".into()
            }
            _ if algorithm == Algorithm::Greedy || goals <= most => return None,
            _ => format!(
                "an exact tour of this map can have at most {most} goals, and this has {goals}; a greedy tour can have any number"
            ),
        })
    }

    /// What of it cannot go together, if anything.
    pub fn conflict(&self) -> Option<&'static str> {
        let Options { engine, algorithm, depth_limit, partial_paths, .. } = self.options;
        Some(match (self.landmarks_in_use(), self.exploring) {
            (Some(_), _) if self.formula.is_some() => "a search has a formula or landmarks, not both",
            (Some(_), _) if engine != Engine::Grid => "only the grid engine can use landmarks",
            (Some(_), _) if algorithm == Algorithm::Theta => {
                "landmarks measure in steps, so Theta* cannot have them"
            }
            (_, None) if self.trials.is_some() || self.goal_moves.is_some() => {
                "only a walker in fog has trials, or a goal that moves"
            }
            (_, Some(_)) if self.options.smooths => "a walker in fog cannot smooth its path",
            (_, Some(Exploring::Lrta)) if self.options.weight == 0.0 => {
                "with a weight of 0, LRTA* could learn nothing"
            }
            (Some(_), Some(_)) => "landmarks know the whole map, so a walker in fog cannot have them",
            (_, Some(_)) if (engine, algorithm) != (Engine::Grid, Algorithm::AStar) => {
                "a walker in fog plans with the grid engine's A*"
            }
            (_, Some(_)) if depth_limit.is_some() || partial_paths => {
                "a walker in fog has no depth limit or partial paths"
            }
            _ => return self.options.conflict(),
        })
    }

    /// Whether its estimate is sure never to exceed the true cost on ground like `terrain`'s, and so to be
    /// consistent too. A formula must be judged cell by cell.
    pub fn is_admissible(&self, terrain: &Terrain) -> Option<bool> {
        let Options { weight, neighbours, ground_costs, ignores_ground, .. } = self.options;
        let lowest = ground_costs.lowest_on(terrain);
        let most_weight = match self.landmarks_in_use() {
            Some(_) if ignores_ground => lowest,
            Some(_) => 1.0,
            // A straight line is shorter than the steps that these two count.
            None if self.options.algorithm == Algorithm::Theta
                && self.options.guide() == Heuristic::Octile =>
            {
                0.92 * lowest
            }
            None if self.options.algorithm == Algorithm::Theta
                && self.options.guide() == Heuristic::Manhattan =>
            {
                0.7 * lowest
            }
            // Blind to the ground, `auto` is not scaled down.
            None if ignores_ground && self.options.guide() == Heuristic::Auto => lowest,
            None => self.options.guide().most_weight(neighbours, lowest),
        };
        self.formula_in_use().is_none().then_some(weight <= most_weight)
    }

    /// Why it may miss the cheapest path on `terrain` whatever its estimate.
    pub fn caveat(&self, terrain: &Terrain) -> Option<&'static str> {
        let Options { algorithm, neighbours, ignores_ground, ground_costs, .. } = self.options;
        let is_costly = ground_costs.matter_on(terrain);
        Some(match algorithm {
            Algorithm::Greedy => "greedy search promises nothing",
            Algorithm::DepthFirst => "depth-first search promises nothing",
            Algorithm::Theta => "Theta* finds a short path, but not always the shortest",
            Algorithm::BreadthFirst if is_costly || neighbours == Neighbours::Eight => {
                "breadth-first search promises only the fewest steps"
            }
            _ if self.exploring.is_some() => "a walker in fog promises nothing",
            _ if ignores_ground && is_costly => "a blind search promises nothing",
            _ => return None,
        })
    }

    /// Such as `octile`, `8 landmarks` or a formula's text, unless it has no heuristic.
    pub fn heuristic(&self) -> Option<String> {
        if !self.options.algorithm.is_guided() {
            return None;
        }
        Some(match (&self.landmarks, &self.formula, self.options.metric()) {
            (Some(placement), ..) => {
                let plural = if placement.count() == 1 { "" } else { "s" };
                let by_hand = if matches!(placement, Placement::ByHand(_)) { " by hand" } else { "" };
                format!("{} landmark{plural}{by_hand}", placement.count())
            }
            (None, Some(formula), _) => formula.text().into(),
            (None, None, Heuristic::Auto) => Heuristic::Octile.to_string(),
            (None, None, named) => named.to_string(),
        })
    }

    /// The same with this many goals. A greedy tour has none.
    pub fn heuristic_for(&self, goals: usize) -> Option<String> {
        let own = self.heuristic()?;
        match self.options.heuristic {
            _ if goals == 1 => Some(own),
            _ if self.options.algorithm == Algorithm::Greedy => None,
            _ if self.formula.is_some() => Some(own),
            Heuristic::Auto => Some("true_nearest + true_tree".into()),
            Heuristic::Zero => Some(own),
            _ => Some(format!("{own} to the farthest goal")),
        }
    }

    /// What its named heuristic takes a cell of `terrain` to cost, before the weight.
    pub(super) fn assumed_price(&self, terrain: &Terrain) -> f64 {
        if self.formula.is_some() || self.landmarks.is_some() || self.options.ignores_ground {
            return 1.0;
        }
        self.options.guide().assumed_price(self.options.ground_costs.lowest_on(terrain))
    }

    /// Such as `A*, octile × 1.5, 4 ways, depth limit 20`: every condition that its results on `terrain` have.
    pub fn name(&self, terrain: &Terrain, goals: usize) -> String {
        self.conditions(terrain, goals).join(", ")
    }

    pub(super) fn conditions(&self, terrain: &Terrain, goals: usize) -> Vec<String> {
        let Options { engine, algorithm, weight, neighbours, ties, ground_costs, .. } = self.options;
        let method = match (engine, algorithm, self.exploring) {
            (.., Some(Exploring::Repeated)) => "Repeated A*",
            (.., Some(Exploring::Adaptive)) => "Adaptive A*",
            (.., Some(Exploring::Backward)) => "Repeated backward A*",
            (.., Some(Exploring::Lrta)) => "LRTA*",
            (Engine::Jps, ..) => "Jump points",
            (_, Algorithm::Theta, _) => "Theta*",
            (_, Algorithm::Greedy, _) if goals > 1 => "Greedy tour, to the nearest goal first",
            (_, Algorithm::Greedy, _) => "Greedy",
            (_, Algorithm::Dijkstra, _) => "Dijkstra",
            (_, Algorithm::BreadthFirst, _) => "Breadth-first",
            (_, Algorithm::DepthFirst, _) => "Depth-first",
            (Engine::Pathfinding, ..) => "The crate's A*",
            _ => "A*",
        };
        let mut conditions = vec![method.to_string()];
        if let Some(mut heuristic) = self.heuristic_for(goals) {
            let price = if goals == 1 { self.assumed_price(terrain) } else { 1.0 };
            for factor in [price, weight] {
                if factor != 1.0 {
                    heuristic += &format!(" × {factor}");
                }
            }
            conditions.push(heuristic);
        }
        if let Some(by_hand @ Placement::ByHand(_)) = self.landmarks_in_use() {
            conditions.push(format!("at {}", by_hand.in_brief()));
        }
        if neighbours == Neighbours::Four {
            conditions.push("4 ways".into());
        }
        if self.options.corners == Corners::Cut {
            conditions.push("cutting corners".into());
        }
        if self.options.smooths {
            conditions.push("smoothed".into());
        }
        if let Some(trials @ 2..) = self.trials {
            conditions.push(format!("up to {trials} trials"));
        }
        if let Some(motion) = self.goal_moves {
            conditions.push(format!("the goal {motion}"));
        }
        if ties != Ties::Newest && !algorithm.goes_by_age() {
            conditions.push(format!("{ties} first"));
        }
        if self.options.reopens {
            conditions.push("reopening".into());
        }
        if let Some(limit) = self.options.depth_limit {
            conditions.push(format!("depth limit {limit}"));
        }
        if let Some(budget) = self.options.max_expansions {
            conditions.push(format!("budget {budget}"));
        }
        if self.options.partial_paths {
            conditions.push("partial paths".into());
        }
        if self.options.ignores_ground {
            conditions.push("blind to the ground".into());
        }
        for ground in Ground::COSTLY {
            if terrain.has(ground) {
                conditions.push(format!("{} {}", ground.name(), ground_costs.of(ground)));
            }
        }
        conditions
    }
}
