//! A map that suits the arguments, and what is asked of it.

use std::path::PathBuf;
use std::sync::Arc;

use ecosphere_search::grid::{Areas, Cell, Ground, Legend, Maze, Problem, QueryList, Surfaces, Terrain};
use ecosphere_search::lab::{Queries, Recipe};
use ecosphere_search::search::{Engine, Goals, NoPath};
use itertools::Itertools;

use super::Path;
use crate::cli::failure::{Failure, tell};
use crate::cli::maps;

pub(super) const GREEDY_TOUR: &str = "for a greedy tour, give --algorithm greedy";

pub(super) struct Task {
    file: PathBuf,
    pub terrain: Arc<Terrain>,
    from: Option<Cell>,
    /// Each once.
    pub goals: Vec<Cell>,
    pub problems: Option<Vec<Problem>>,
}

impl Path {
    pub(super) fn task(&self, file: &std::path::Path, recipes: &[Recipe]) -> Result<Task, Failure> {
        let mut legend = Legend::default();
        for entry in &self.legend {
            legend.add(entry).map_err(|error| Failure::BadInput(format!("--legend: {error}")))?;
        }
        let Maze { terrain, start, goal, more_goals } = maps::read_map(file, &legend)?.maze;
        let mut goals: Vec<Cell> = self.to.iter().copied().unique().collect();
        if goals.is_empty() {
            goals.extend(goal.into_iter().chain(more_goals));
        }
        let scen = self.scen_for(file);
        if scen.is_some() || self.queries.is_some() {
            goals.truncate(1);
        }
        let mut task = Task {
            file: file.into(),
            terrain: terrain.into(),
            from: self.from.or(start),
            goals,
            problems: None,
        };
        if let Some(fault) = task.end_off_the_map().or_else(|| recipes.iter().find_map(|it| task.misfit(it)))
        {
            return Err(task.refusal(fault));
        }
        if let Some(scen) = scen {
            let list = QueryList::read(&scen, task.terrain.size()).map_err(Failure::BadInput)?;
            if let Some(doubt) = list.doubt(&task.terrain, Some(file)) {
                tell(format_args!("{}: {doubt}", scen.display()));
            }
            task.problems = Some(list.problems);
        }
        Ok(task)
    }

    /// The one that was named or, when a folder is compared, the one that lies beside the map in it.
    fn scen_for(&self, map: &std::path::Path) -> Option<PathBuf> {
        let is_from_a_folder = !self.maps.iter().any(|named| named == map);
        let is_told_what_to_ask = self.queries.is_some() || self.from.is_some() || !self.to.is_empty();
        if self.scen.is_some() || !self.compare || !is_from_a_folder || is_told_what_to_ask {
            return self.scen.clone();
        }
        [map.with_added_extension("scen"), map.with_extension("scen")].into_iter().find(|scen| scen.is_file())
    }
}

impl Task {
    fn refusal(&self, why: impl std::fmt::Display) -> Failure {
        Failure::BadInput(format!("{}: {why}", self.file.display()))
    }

    fn end_off_the_map(&self) -> Option<String> {
        let size = self.terrain.size();
        let mut ends =
            self.from.iter().map(|cell| ("start", cell)).chain(self.goals.iter().map(|cell| ("goal", cell)));
        let (name, cell) = ends.find(|&(_, &cell)| !size.contains(cell))?;
        Some(size.off_the_map(format!("the {name} {cell}")))
    }

    /// Why `recipe` cannot search this map, if so.
    fn misfit(&self, recipe @ Recipe { options, landmarks, .. }: &Recipe) -> Option<String> {
        if let Some(misfit) = recipe.misfit(&self.terrain, self.goals.len().max(1)) {
            let is_too_many = self.goals.len() > Goals::most_on(self.terrain.size());
            return Some(if is_too_many { format!("{misfit} ({GREEDY_TOUR})") } else { misfit });
        }
        if options.engine == Engine::Jps && options.ground_costs.matter_on(&self.terrain) {
            let or = if self.terrain.has_prices() { "" } else { ", or --cost marsh=1 --cost thicket=1" };
            return Some(format!("{}; use another --engine{or}", NoPath::CostlyGround));
        }
        landmarks.as_ref()?.fault_on(&self.terrain)
    }

    /// Refuses a formula that gives no distance from some cell to one of `goals`.
    pub fn check_formula(&self, recipe: &Recipe, goals: &[Cell]) -> Result<(), Failure> {
        let Some(formula) = recipe.formula_in_use() else { return Ok(()) };
        // From its corner, a field of this size has every dx and dy. That spares a look for each goal.
        let field = Terrain::from_fn(self.terrain.size(), |_| Ground::Open);
        if formula.fault_towards(&field, Cell::new(0, 0)).is_none() {
            return Ok(());
        }
        match goals.iter().find_map(|&goal| formula.fault_towards(&self.terrain, goal)) {
            Some(fault) => Err(self.refusal(format!("--heuristic: {fault}"))),
            None => Ok(()),
        }
    }

    /// What a comparison asks of it.
    pub fn queries(&self) -> Result<Queries, Failure> {
        if self.problems.as_ref().is_some_and(Vec::is_empty) {
            return Err(self.refusal("its .scen file has no queries"));
        }
        if self.goals.len() > Goals::most_on(self.terrain.size()) {
            return Err(
                self.refusal("it has too many goals for an exact tour, so there is nothing to compare with")
            );
        }
        Queries::of(self.problems.as_deref().unwrap_or_default(), self.from, self.goals.first().copied())
            .map_err(|why| {
                let missing = if self.from.is_none() { "--from" } else { "--to" };
                self.refusal(format!(
                    "{why}; give {missing} X,Y, or compare on random pairs of cells with --queries N"
                ))
            })
    }

    pub fn ends(&self) -> Result<[Cell; 2], Failure> {
        let unmarked = || Failure::BadInput("the map marks no start, so give --from X,Y".into());
        let goal = self.goal()?;
        Ok([self.from.ok_or_else(unmarked)?, goal])
    }

    fn goal(&self) -> Result<Cell, Failure> {
        let from = if self.from.is_none() { "--from X,Y and " } else { "" };
        self.goals
            .first()
            .copied()
            .ok_or_else(|| Failure::BadInput(format!("the map marks no goal, so give {from}--to X,Y")))
    }

    pub fn open_goal(&self) -> Result<Cell, Failure> {
        let blocked = || Failure::BadInput(format!("{}, so there is nothing to check", NoPath::GoalBlocked));
        Some(self.goal()?)
            .filter(|_| self.goals.iter().all(|&goal| self.terrain.is_open(goal)))
            .ok_or_else(blocked)
    }
}
