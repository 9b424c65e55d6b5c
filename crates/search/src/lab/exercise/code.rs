//! Marking a search function: its paths, their costs, and the nodes that it asks for.

use std::collections::HashSet;

use super::{Case, Exercise, Fault, Verdict};
use crate::grid::{Cell, Terrain};
use crate::lab::is_dearer;
use crate::search::{Algorithm, Options, Searcher, check_open, check_path, steps_from};

/// A search may ask for each cell of the map this many times over, on average.
const MOST_ASKED: u64 = 20;
/// Cells of a path that a counterexample spells out.
const MOST_SHOWN: usize = 12;

/// A student's search.
pub trait SearchFunction {
    /// The path that it finds, if any. The error is how it failed to answer.
    fn search(&mut self, exam: &mut Exam) -> Result<Option<Vec<Cell>>, String>;
}

/// One query, on a map that can be seen only a cell at a time.
pub struct Exam<'a> {
    pub ends: [Cell; 2],
    terrain: &'a Terrain,
    options: &'a Options,
    asked: HashSet<Cell>,
    nodes: u64,
}

impl Exam<'_> {
    /// The most that the path may cost.
    pub fn limit(&self) -> Option<f64> {
        self.options.depth_limit
    }

    /// Each cell that is a step away, with the cost of that step. Every call counts as a node.
    pub fn neighbours(&mut self, cell: Cell) -> Result<Vec<(Cell, f64)>, String> {
        check_open(self.terrain, cell)
            .map_err(|fault| format!("it asked for the neighbours of a cell, but {fault}"))?;
        self.asked.insert(cell);
        self.nodes += 1;
        let most = MOST_ASKED * u64::from(self.terrain.room());
        if self.nodes > most {
            let cells = self.asked.len();
            return Err(format!(
                "it asked for {most} nodes, and only {cells} different ones, so it goes round in circles"
            ));
        }
        let steps = steps_from(self.terrain, cell, self.options.neighbours);
        Ok(steps.map(|to| (to, self.options.ground_costs.of_path(self.terrain, &[cell, to]))).collect())
    }

    /// What the best path is best in: steps for a breadth-first search, and otherwise cost.
    fn price(&self, path: &[Cell]) -> f64 {
        if self.counts_steps() {
            (path.len() - 1) as f64
        } else {
            self.options.ground_costs.of_path(self.terrain, path)
        }
    }

    fn counts_steps(&self) -> bool {
        self.options.algorithm == Algorithm::BreadthFirst
    }

    /// Such as `costs 12.41` or `has 9 steps`.
    fn in_words(&self, path: &[Cell]) -> String {
        let price = self.price(path);
        if self.counts_steps() { format!("has {price} steps") } else { format!("costs {price:.2}") }
    }

    /// Whatever the limit.
    fn best_path(&self) -> Option<Vec<Cell>> {
        let algorithm = if self.counts_steps() { Algorithm::BreadthFirst } else { Algorithm::AStar };
        let mut searcher = Searcher::default();
        let [from, to] = self.ends;
        searcher.find(self.terrain, from, to, &Options { algorithm, ..self.options.exact() }).length.ok()?;
        Some(searcher.path().to_vec())
    }

    fn is_over_the_limit(&self, path: &[Cell]) -> bool {
        self.limit()
            .is_some_and(|limit| is_dearer(self.options.ground_costs.of_path(self.terrain, path), limit))
    }

    /// Returns the prices of its path and of the best, which are 0 where there is rightly none.
    fn judge(&self, found: Option<&[Cell]>, most_excess: f64) -> Result<[f64; 2], String> {
        let best = self.best_path().filter(|best| !self.is_over_the_limit(best));
        let Some(path) = found.filter(|path| !path.is_empty()) else {
            let missed = |best: Vec<Cell>| {
                format!("it found no path, but this one {}: {}", self.in_words(&best), spell(&best))
            };
            return best.map(missed).map_or(Ok([0.0; 2]), Err);
        };
        self.check_legal(path)?;
        let Some(best) = best.filter(|_| !self.is_over_the_limit(path)) else {
            return Err(format!(
                "its path {}, and the limit is {}",
                self.in_words(path),
                self.limit().unwrap_or_default()
            ));
        };
        if is_dearer(self.price(path), self.price(&best) * (1.0 + most_excess / 100.0)) {
            return Err(format!(
                "its path {}, but this one {}: {}",
                self.in_words(path),
                self.in_words(&best),
                spell(&best)
            ));
        }
        Ok([self.price(path), self.price(&best)])
    }

    fn check_legal(&self, path: &[Cell]) -> Result<(), String> {
        let ends = [path[0], path[path.len() - 1]];
        if ends != self.ends {
            return Err(format!(
                "its path runs from {} to {}, and must have both ends in that order",
                ends[0], ends[1]
            ));
        }
        check_path(self.terrain, path, self.options.neighbours)?;
        match path.array_windows().find(|[from, to]| !self.asked.contains(from) && !self.asked.contains(to)) {
            Some([from, to]) => {
                Err(format!("it guessed the step from {from} to {to}, having asked for neither cell"))
            }
            None => Ok(()),
        }
    }
}

/// By its ends and the cells at which it turns.
fn spell(path: &[Cell]) -> String {
    let offset = |from: Cell, to: Cell| (to.x.cmp(&from.x), to.y.cmp(&from.y));
    let turns =
        path.array_windows().filter(|&&[before, cell, after]| offset(before, cell) != offset(cell, after));
    let mut cells: Vec<String> =
        std::iter::once(&path[0]).chain(turns.map(|[_, cell, _]| cell)).map(Cell::to_string).collect();
    if cells.len() > MOST_SHOWN {
        cells.truncate(MOST_SHOWN);
        cells.push("…".into());
    }
    cells.push(path[path.len() - 1].to_string());
    cells.join(" > ")
}

impl Exercise {
    /// Stops at the first query that it gets wrong.
    pub fn mark_code(&self, function: &mut dyn SearchFunction) -> Verdict {
        let mut nodes = 0;
        let mut prices = [0.0; 2];
        for (number, case) in self.cases.iter().enumerate() {
            let mut exam = self.exam(case);
            let most_excess = self.rules.most_excess.unwrap_or(0.0);
            match function.search(&mut exam).and_then(|found| exam.judge(found.as_deref(), most_excess)) {
                Ok([own, best]) => prices = [prices[0] + own, prices[1] + best],
                Err(fault) => {
                    let [from, to] = case.ends;
                    let message = format!("on map {}, from {from} to {to}: {fault}", self.map_number(case));
                    return Verdict::Broken(Fault { case: number, message, breach: None });
                }
            }
            nodes += exam.nodes;
        }
        self.verdict(nodes, prices)
    }

    /// In the order of its file.
    pub fn maps(&self) -> Vec<&Terrain> {
        let mut maps: Vec<&Terrain> = self.cases.iter().map(|case| &*case.terrain).collect();
        maps.dedup_by(|one, other| std::ptr::eq(*one, *other));
        maps
    }

    fn exam<'a>(&'a self, Case { terrain, ends, .. }: &'a Case) -> Exam<'a> {
        Exam { ends: *ends, terrain, options: &self.recipe.options, asked: HashSet::new(), nodes: 0 }
    }

    /// From 1.
    fn map_number(&self, case: &Case) -> usize {
        1 + self.maps().into_iter().take_while(|&map| !std::ptr::eq(map, &*case.terrain)).count()
    }
}
