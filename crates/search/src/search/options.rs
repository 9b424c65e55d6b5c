//! What a caller chooses about a search.

use std::ops::Add;
use std::str::FromStr;

use ecosphere_base::wording::parse_name;
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray, VariantNames};

use super::{GroundCosts, Heuristic, sight};
use crate::grid::{Cell, Direction, Directions, Stepping, Surfaces, Terrain};

/// Whose code does the search. Engines agree on a shortest path's length, not on the work.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Display, IntoStaticStr, VariantArray, VariantNames, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Engine {
    /// Ecosphere's own A*.
    Grid,
    /// The A* of the `pathfinding` crate.
    Pathfinding,
    /// Jump point search: our A*, stepping only between the cells where a shortest path can turn.
    Jps,
}

impl Engine {
    /// The name in files and on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl FromStr for Engine {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse_name(text, "engine")
    }
}

/// What orders the open set.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Display, IntoStaticStr, VariantArray, VariantNames, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Algorithm {
    /// The cost so far plus the estimate.
    #[strum(serialize = "astar")]
    #[serde(rename = "astar")]
    AStar,
    /// The cost so far alone.
    Dijkstra,
    /// The estimate alone: greedy best-first search.
    Greedy,
    /// The order in which nodes were added, from the oldest: breadth-first search, which finds the fewest steps.
    #[strum(serialize = "bfs")]
    #[serde(rename = "bfs")]
    BreadthFirst,
    /// The order in which nodes were added, from the newest: depth-first search.
    #[strum(serialize = "dfs")]
    #[serde(rename = "dfs")]
    DepthFirst,
    /// As A*, but a node's parent can be any cell in sight of it, so the path goes at any angle.
    Theta,
}

impl Algorithm {
    /// The name in files and on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether it has any use for a heuristic.
    pub fn is_guided(self) -> bool {
        matches!(self, Self::AStar | Self::Greedy | Self::Theta)
    }

    /// Whether it takes nodes in the order in which they were added, or the reverse, whatever they cost.
    pub fn goes_by_age(self) -> bool {
        matches!(self, Self::BreadthFirst | Self::DepthFirst)
    }
}

impl FromStr for Algorithm {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse_name(text, "algorithm")
    }
}

/// Which steps a path may take.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Display, IntoStaticStr, VariantArray, VariantNames, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Neighbours {
    /// Straight and diagonal ones.
    #[strum(serialize = "8")]
    #[serde(rename = "8")]
    Eight,
    /// Only straight ones.
    #[strum(serialize = "4")]
    #[serde(rename = "4")]
    Four,
}

impl Neighbours {
    /// The name in files and on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(super) fn directions(self) -> Directions {
        if self == Self::Four { Directions::STRAIGHT } else { Directions::ALL }
    }
}

impl FromStr for Neighbours {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse_name(text, "number of neighbours")
    }
}

/// Whether a diagonal step may pass the corner of a wall.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Display, IntoStaticStr, VariantArray, VariantNames, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Corners {
    /// It needs both cells beside it open.
    Avoid,
    /// It needs only its two ends open.
    Cut,
}

impl Corners {
    /// From a cell that is on the map.
    #[inline(always)]
    pub(super) fn steps_from(self, terrain: &Terrain, cell: Cell) -> Directions {
        match self {
            Self::Avoid => terrain.steps_from(cell),
            Self::Cut => {
                let open = Direction::ALL.into_iter().filter(|&way| terrain.is_open(cell.step(way)));
                Directions(open.map(|way| Directions::of(way).0).sum())
            }
        }
    }
}

impl FromStr for Corners {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse_name(text, "rule for corners")
    }
}

/// Which of several equally good nodes leaves the open set first.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Display, IntoStaticStr, VariantArray, VariantNames, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Ties {
    /// The one added last.
    Newest,
    /// The one added first.
    Oldest,
    /// The one with the highest cost so far, and so the lowest estimate. Then the newest.
    HighestG,
    /// The one with the lowest cost so far. Then the newest.
    LowestG,
}

impl Ties {
    /// Every one.
    pub const ALL: &[Self] = <Self as VariantArray>::VARIANTS;
    /// The name of each, in the same order.
    pub const NAMES: &[&str] = <Self as VariantNames>::VARIANTS;

    /// The name in files and on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl FromStr for Ties {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse_name(text, "tie-break")
    }
}

/// How to search. The default is A* in eight directions with no limits, which finds a cheapest path on any map.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// Whose code does the search.
    pub engine: Engine,
    /// What orders the open set.
    pub algorithm: Algorithm,
    /// The estimate of the distance left.
    pub heuristic: Heuristic,
    /// Multiplies the estimate: from 0 to 1000. Above 1 it trades length for less work.
    pub weight: f64,
    /// Which steps a path may take.
    pub neighbours: Neighbours,
    /// How ties are broken.
    pub ties: Ties,
    /// The most that a path may cost, in cells of open ground.
    pub depth_limit: Option<f64>,
    /// The most nodes to take from the open set, the goal included.
    pub max_expansions: Option<u32>,
    /// What marsh and thicket cost.
    pub ground_costs: GroundCosts,
    /// Whether it searches as if every cell cost 1.
    pub ignores_ground: bool,
    /// Whether a search that a limit stops leaves the [path](super::Searcher::path) to the node that it
    /// reached nearest to the goal. Its outcome still names the limit.
    pub partial_paths: bool,
    /// Whether a closed node that is reached more cheaply is opened again. Then a heuristic that never
    /// overestimates finds a cheapest path even if it is not consistent. Five million expansions past one
    /// for each cell, such a search counts as out of budget.
    pub reopens: bool,
    /// Whether a diagonal step may pass the corner of a wall.
    pub corners: Corners,
    /// Whether the path that is found is then pulled tight, into straight lines at any angle.
    pub smooths: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            engine: Engine::Grid,
            algorithm: Algorithm::AStar,
            heuristic: Heuristic::Auto,
            weight: 1.0,
            neighbours: Neighbours::Eight,
            ties: Ties::Newest,
            depth_limit: None,
            max_expansions: None,
            ground_costs: GroundCosts::default(),
            ignores_ground: false,
            partial_paths: false,
            reopens: false,
            corners: Corners::Avoid,
            smooths: false,
        }
    }
}

impl Options {
    /// A greater weight counts as this.
    pub const MAX_WEIGHT: f64 = 1000.0;
    /// The greatest depth limit that files and the command line accept.
    pub const MAX_DEPTH_LIMIT: f64 = 1e9;

    /// Whether the search is sure to find a cheapest path on any map: it is A* or Dijkstra's, it heeds the
    /// ground, and its weighted estimate never exceeds the true cost.
    pub fn is_admissible(&self) -> bool {
        matches!(self.algorithm, Algorithm::AStar | Algorithm::Dijkstra)
            && self.planned_costs() == self.ground_costs
            && self.weight <= self.guide().most_weight(self.neighbours, self.ground_costs.lowest())
    }

    /// What the engine cannot do of these options, if anything.
    pub fn conflict(&self) -> Option<&'static str> {
        Some(match self.engine {
            Engine::Pathfinding if self.algorithm == Algorithm::Greedy => {
                "the pathfinding engine has no greedy search"
            }
            Engine::Pathfinding if self.ties != Ties::Newest => {
                "the pathfinding engine breaks ties in its own way"
            }
            Engine::Jps if self.algorithm == Algorithm::Greedy => "jump point search cannot be greedy",
            Engine::Jps if self.neighbours == Neighbours::Four => "jump point search needs eight neighbours",
            Engine::Jps if self.partial_paths => "jump point search gives no partial paths",
            Engine::Pathfinding | Engine::Jps if self.algorithm.goes_by_age() => {
                "only the grid engine has breadth-first and depth-first search"
            }
            Engine::Pathfinding | Engine::Jps if self.reopens => {
                "only the grid engine has a choice of reopening"
            }
            Engine::Jps if self.corners == Corners::Cut => "jump point search cannot cut corners",
            Engine::Pathfinding | Engine::Jps if self.algorithm == Algorithm::Theta => {
                "only the grid engine has Theta*"
            }
            _ if self.algorithm == Algorithm::Theta
                && (self.reopens || self.partial_paths || self.depth_limit.is_some()) =>
            {
                "Theta* has no reopening, depth limit or partial paths"
            }
            _ if self.reopens && self.algorithm.goes_by_age() => {
                "breadth-first and depth-first search never reopen a node"
            }
            _ => return None,
        })
    }

    /// A search for the cheapest path under the same moves and costs, with no limits.
    pub fn exact(&self) -> Self {
        let Self { neighbours, corners, ground_costs, .. } = *self;
        Self { neighbours, corners, ground_costs, ..Self::default() }
    }

    /// Whether its paths are straight lines between turning points, and not steps.
    #[inline]
    pub fn is_any_angle(&self) -> bool {
        self.smooths || self.algorithm == Algorithm::Theta
    }

    /// What one of its paths costs on the ground, even if it ignored that.
    pub fn cost_of(&self, terrain: &Terrain, path: &[Cell]) -> f64 {
        if self.is_any_angle() {
            path.array_windows()
                .map(|&line| sight::cost(terrain, self.ground_costs, line))
                .fold(0.0, f64::add)
        } else {
            self.ground_costs.of_path(terrain, path)
        }
    }

    /// The costs that the search goes by.
    #[inline]
    pub fn planned_costs(&self) -> GroundCosts {
        if self.ignores_ground { GroundCosts::PLAIN } else { self.ground_costs }
    }

    /// The heuristic that is really used.
    #[inline]
    pub(crate) fn guide(&self) -> Heuristic {
        if self.algorithm.is_guided() { self.heuristic } else { Heuristic::Zero }
    }

    /// The distance that it measures. Octile would overestimate a straight line, so for Theta* `auto` is Euclidean.
    #[inline]
    pub(crate) fn metric(&self) -> Heuristic {
        match self.guide() {
            Heuristic::Auto if self.algorithm == Algorithm::Theta => Heuristic::Euclidean,
            named => named,
        }
    }

    /// The tie-break that is really used. To a search that goes by age, every node is a tie.
    pub(super) fn tie_break(&self) -> Ties {
        match self.algorithm {
            Algorithm::BreadthFirst => Ties::Oldest,
            Algorithm::DepthFirst => Ties::Newest,
            _ => self.ties,
        }
    }

    /// The depth limit in cells, with room for a length that was printed to six decimals and typed back.
    pub(super) fn longest_length(&self) -> f64 {
        self.depth_limit.map_or(f64::INFINITY, |limit| limit + 5e-7)
    }

    pub(super) fn budget(&self) -> u32 {
        self.max_expansions.unwrap_or(u32::MAX)
    }
}
