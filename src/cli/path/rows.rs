//! The table with a row for each search.

use std::collections::HashSet;
use std::io;
use std::io::Write;
use std::time::Instant;

use ecosphere_search::grid::{Cell, Problem};
use ecosphere_search::lab::{CLOSED_TOO_SOON, Prepared, decimals_to_show, is_dearer, why_no_path};
use ecosphere_search::search::{NoPath, Outcome, Searcher};
use itertools::Itertools;

use super::task::GREEDY_TOUR;
use crate::cli::failure::{Failure, tell};
use crate::cli::interrupt;
use crate::cli::output::Output;

const HEADER: &str = "from_x,from_y,to_x,to_y,length,expanded,micros";

pub(super) struct SearchRows<'a> {
    search: &'a Prepared,
    /// Whether any cell costs other than 1.
    is_costly: bool,
    searcher: Searcher,
    out: &'a mut Output,
}

impl<'a> SearchRows<'a> {
    pub fn new(search: &'a Prepared, out: &'a mut Output) -> Self {
        let is_costly = search.recipe.options.ground_costs.matter_on(&search.terrain);
        Self { search, is_costly, searcher: Searcher::default(), out }
    }

    /// Returns the path.
    pub fn run_one(mut self, ends @ [from, to]: [Cell; 2]) -> Result<Vec<Cell>, Failure> {
        self.begin(from)?;
        let length = self.row(ends)?.length;
        self.out.flush()?;
        let Prepared { recipe, terrain, .. } = self.search;
        match (length, recipe.is_admissible(terrain)) {
            (Err(why @ NoPath::TooManyStates), _) => {
                return Err(Failure::BadInput(format!("{why}; try a better heuristic or, {GREEDY_TOUR}")));
            }
            (Err(why), _) => {
                tell(format_args!("no path: {}", why_no_path(why, terrain, ends, &recipe.options)))
            }
            _ if from == to && self.search.goals.is_none() => tell("the goal is the start itself"),
            (Ok(_), _) if recipe.options.is_any_angle() => self.tell_saving(ends),
            (Ok(_), Some(true)) if recipe.caveat(terrain).is_none() => {}
            (Ok(_), _) => self.tell_excess(ends),
        }
        if let Some(goals) = self.search.goals.as_ref().filter(|_| length.is_ok()) {
            let goals: HashSet<&Cell> = goals.cells.iter().collect();
            let order = self.searcher.path().iter().filter(|cell| goals.contains(cell)).unique().join(" ");
            tell(format_args!("{}: {order}", self.search.name()));
        }
        Ok(self.searcher.path().into())
    }

    /// Where the path last found ends. That is not the query's goal if it moved, or was one of several.
    fn end(&self) -> Option<Cell> {
        self.searcher.path().last().copied()
    }

    fn tell_saving(&self, ends: [Cell; 2]) {
        if let Ok(by_steps) = self.search.cheapest(ends) {
            tell(format_args!(
                "this path costs {:.4}, and the cheapest path of steps {by_steps:.4}",
                self.cost()
            ));
        }
    }

    fn tell_excess(&self, ends @ [from, to]: [Cell; 2]) {
        let (best, worse) = if self.is_costly { ("cheapest", "dearer") } else { ("shortest", "longer") };
        let label = self.warning().map(|warning| format!("{warning}: ")).unwrap_or_default();
        let Ok(cheapest) = self.search.cheapest([from, self.end().unwrap_or(to)]) else {
            return tell(format_args!(
                "{label}this tour may not be the {best}, and there are too many goals to tell"
            ));
        };
        if !is_dearer(self.cost(), cheapest) {
            return tell(format_args!("{label}this path is a {best} one"));
        }
        let excess = self.cost() - cheapest;
        let places = decimals_to_show(excess, 4);
        tell(format_args!("{label}this path is {excess:.places$} {worse} than the {best}"));
        if self.warning().is_none()
            && let Some(check) = self.search.check_query(ends)
        {
            match (check.inadmissible, check.inconsistent) {
                (Some(breach), _) => tell(format_args!("the formula is not admissible: {breach}")),
                (None, Some(breach)) if !self.search.recipe.options.reopens => {
                    tell(format_args!("{CLOSED_TOO_SOON} (--reopen): {breach}"));
                }
                _ => {}
            }
        }
    }

    /// Why its paths may not be the cheapest, if that is known beforehand.
    fn warning(&self) -> Option<&'static str> {
        let Prepared { recipe, terrain, .. } = self.search;
        let overestimates = recipe.is_admissible(terrain) == Some(false);
        recipe.caveat(terrain).or(overestimates.then_some("not admissible"))
    }

    pub fn run_problems(mut self, problems: &[Problem]) -> Result<(), Failure> {
        const MOST_NAMED: usize = 5;
        self.begin(problems.first().map_or(Cell::default(), |problem| problem.from))?;
        let mut published = 0;
        let mut mismatches = Vec::new();
        for problem in problems {
            interrupt::check()?;
            if let Some(is_matched) = problem.is_matched_by(self.row([problem.from, problem.to])?.length.ok())
            {
                published += 1;
                if !is_matched {
                    mismatches.push(problem.line);
                }
            }
        }
        self.out.flush()?;
        let warning = self.warning().map(|warning| format!(" ({warning})")).unwrap_or_default();
        match published {
            0 => tell("the file gives no lengths to match"),
            _ => tell(format_args!(
                "{} of {published} lengths match the published ones{warning}",
                published - mismatches.len()
            )),
        }
        if !mismatches.is_empty() {
            tell(format_args!(
                "the first to differ: line {}",
                mismatches.iter().take(MOST_NAMED).join(", line ")
            ));
        }
        Ok(())
    }

    /// Searches once for nothing, which keeps the making of the search's arrays out of the first row's time.
    fn begin(&mut self, start: Cell) -> io::Result<()> {
        if self.search.goals.is_none() {
            self.search.find(&mut self.searcher, [start; 2]);
        }
        writeln!(self.out, "{HEADER}{}", if self.is_costly { ",cost" } else { "" })
    }

    /// Of the path last found.
    fn cost(&self) -> f64 {
        self.search.cost(self.searcher.path())
    }

    fn row(&mut self, ends @ [from, to]: [Cell; 2]) -> io::Result<Outcome> {
        let began = Instant::now();
        let outcome = self.search.find(&mut self.searcher, ends);
        let micros = began.elapsed().as_secs_f64() * 1e6;
        let length = outcome.length.map(|cells| format!("{cells:.6}")).unwrap_or_default();
        let to = self.end().filter(|_| outcome.length.is_ok()).unwrap_or(to);
        write!(self.out, "{from},{to},{length},{},{micros:.3}", outcome.expanded)?;
        if self.is_costly {
            let cost = outcome.length.map(|_| format!("{:.6}", self.cost())).unwrap_or_default();
            write!(self.out, ",{cost}")?;
        }
        writeln!(self.out)?;
        Ok(outcome)
    }
}
