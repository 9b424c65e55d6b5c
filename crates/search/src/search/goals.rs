//! The goals of a tour, and how far they are from a cell and from each other.

use std::cell::RefCell;
use std::fmt;
use std::sync::OnceLock;

use ecosphere_base::bits::ones;
use ecosphere_base::wording;
use rustc_hash::FxHashMap;

use super::cost::Stride;
use super::distances::UNREACHED;
use super::{Cost, Distances, Heuristic, Neighbours, NoPath, Options};
use crate::grid::{Cell, Size, Terrain};

/// Some of a tour's goals, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GoalSet(pub(crate) u32);

impl GoalSet {
    pub const NONE: Self = Self(0);

    /// `goal` is its place among them all, as everywhere here.
    pub fn has(self, goal: usize) -> bool {
        goal < Goals::MOST && self.0 >> goal & 1 == 1
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    fn without(self, goal: usize) -> Self {
        Self(self.0 & !(1 << goal))
    }

    fn each(self) -> impl Iterator<Item = usize> {
        ones(self.0)
    }

    /// From 1, as the lab shows them.
    pub fn numbers(self) -> Vec<String> {
        self.each().map(|goal| (goal + 1).to_string()).collect()
    }
}

/// Such as `goals 1 and 3`.
impl fmt::Display for GoalSet {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.count() {
            0 => formatter.write_str("no goal"),
            1 => write!(formatter, "goal {}", self.numbers()[0]),
            _ => write!(formatter, "goals {}", wording::list(&self.numbers())),
        }
    }
}

pub struct Goals {
    pub cells: Vec<Cell>,
    /// The distance where there are no walls.
    straight: Heuristic,
    /// To each goal. There are none past the limits of an exact tour.
    tables: Vec<Distances>,
    /// For each set and each goal outside it, the cost of the cheapest tour of that set from that goal.
    tours: OnceLock<Vec<Cost>>,
}

impl Goals {
    /// In an exact tour. Each one more doubles its states.
    pub const MOST: usize = 18;
    /// That an exact tour expands, or that a check of its estimate looks at.
    pub const MOST_STATES: u32 = 2_000_000;
    /// In all the tables together.
    const MOST_CELLS: usize = 32 << 20;

    /// In an exact tour of a map of this size.
    pub fn most_on(size: Size) -> usize {
        Self::MOST.min(Self::MOST_CELLS / size.area().max(1))
    }

    /// They must be on the map.
    pub fn new(cells: Vec<Cell>, terrain: &Terrain, options: &Options) -> Self {
        let tabled = if cells.len() <= Self::most_on(terrain.size()) { &cells[..] } else { &[] };
        Self {
            straight: if options.neighbours == Neighbours::Four {
                Heuristic::Manhattan
            } else {
                Heuristic::Octile
            },
            tables: tabled.iter().map(|&goal| Distances::to(goal, terrain, options)).collect(),
            tours: OnceLock::new(),
            cells,
        }
    }

    /// Why there is no exact tour from a cell of the map, if so. All that follows needs one.
    pub fn check_from(&self, start: Cell) -> Result<(), NoPath> {
        if self.tables.is_empty() {
            Err(NoPath::TooManyStates)
        } else if self.tables.iter().any(|table| table.cost_from(start) == UNREACHED) {
            Err(NoPath::WalledOff)
        } else {
            Ok(())
        }
    }

    pub fn all(&self) -> GoalSet {
        GoalSet((1 << self.tables.len()) - 1)
    }

    /// What is left of `left` on reaching a cell.
    #[inline]
    pub fn after(&self, cell: Cell, left: GoalSet) -> GoalSet {
        left.each().filter(|&goal| self.cells[goal] == cell).fold(left, GoalSet::without)
    }

    /// The cost of the cheapest way through them all, in cells. It comes from Held and Karp's table, and so checks
    /// a search.
    pub fn cheapest(&self, cell: Cell, left: GoalSet) -> f64 {
        let tours = self.tours.get_or_init(|| {
            let mut tours = Vec::new();
            for set in (0..=self.all().0).map(GoalSet) {
                for (goal, &cell) in self.cells.iter().enumerate() {
                    tours.push(if set.has(goal) { UNREACHED } else { self.cheapest_by(&tours, cell, set) });
                }
            }
            tours
        });
        self.cheapest_by(tours, cell, left).cells()
    }

    /// `tours` has those of all smaller sets.
    fn cheapest_by(&self, tours: &[Cost], cell: Cell, left: GoalSet) -> Cost {
        let going_first_to = |goal: usize| {
            let rest = tours[left.without(goal).0 as usize * self.cells.len() + goal];
            Cost(self.true_distance(cell, goal).0.saturating_add(rest.0))
        };
        left.each().map(going_first_to).min().unwrap_or_default()
    }

    fn true_distance(&self, cell: Cell, goal: usize) -> Cost {
        self.tables[goal].cost_from(cell)
    }

    fn straight_distance(&self, cell: Cell, goal: usize) -> Cost {
        Cost(self.straight.estimate(cell.gap(self.cells[goal]), Stride::PLAIN))
    }
}

/// How a distance to a goal is measured.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Ruler {
    /// As if there were no walls, and every cell cost 1.
    Straight,
    True,
}

/// What an estimate can know of the goals that are left. It remembers the trees that it has worked out.
pub(crate) struct Survey<'a> {
    pub goals: &'a Goals,
    trees: RefCell<FxHashMap<(GoalSet, Ruler), Cost>>,
}

impl<'a> Survey<'a> {
    pub fn of(goals: &'a Goals) -> Self {
        Self { goals, trees: RefCell::default() }
    }

    fn distance(&self, cell: Cell, goal: usize, ruler: Ruler) -> Cost {
        match ruler {
            Ruler::Straight => self.goals.straight_distance(cell, goal),
            Ruler::True => self.goals.true_distance(cell, goal),
        }
    }

    pub fn distances(&self, cell: Cell, left: GoalSet, ruler: Ruler) -> impl Iterator<Item = Cost> {
        left.each().map(move |goal| self.distance(cell, goal, ruler))
    }

    /// The columns and rows to each goal.
    pub fn gaps(&self, cell: Cell, left: GoalSet) -> impl Iterator<Item = (u32, u32)> {
        left.each().map(move |goal| cell.gap(self.goals.cells[goal]))
    }

    /// Those to the nearest in a straight line.
    pub fn gap_to_the_nearest(&self, cell: Cell, left: GoalSet) -> (u32, u32) {
        self.gaps(cell, left)
            .min_by_key(|&gap| self.goals.straight.estimate(gap, Stride::PLAIN))
            .unwrap_or_default()
    }

    /// The cheapest links that join the goals: a minimum spanning tree, by Prim's method.
    pub fn tree(&self, left: GoalSet, ruler: Ruler) -> Cost {
        *self.trees.borrow_mut().entry((left, ruler)).or_insert_with(|| {
            let mut outside: Vec<(Cost, usize)> = left.each().map(|goal| (UNREACHED, goal)).collect();
            let mut joined = outside.pop().map(|(_, first)| (Cost::ZERO, first));
            let mut tree = Cost::ZERO;
            while let Some((link, latest)) = joined {
                tree = tree + link;
                for (link, goal) in &mut outside {
                    *link = self.distance(self.goals.cells[latest], *goal, ruler).min(*link);
                }
                outside.sort_unstable_by(|a, b| b.cmp(a));
                joined = outside.pop();
            }
            tree
        })
    }
}
