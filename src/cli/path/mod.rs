//! `ecosphere path`.

mod rows;
mod task;

use std::io;
use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use ecosphere_base::wording::count;
use ecosphere_search::grid::Cell;
use ecosphere_search::lab::{
    Comparer, Comparison, Formula, Placement, Prepared, Queries, Recipe, draw_search,
};
use ecosphere_search::search::{Algorithm, Engine, Goals, Node, Work};
use itertools::Itertools;

use self::rows::SearchRows;
use self::task::Task;
use super::failure::{Failure, tell};
use super::output::Output;
use super::search_flags::SearchFlags;
use super::{interrupt, maps};

#[derive(Args)]
#[command(after_help = "Examples:
  ecosphere path arena.map --from 1,11 --to 40,30 --svg search.svg
  ecosphere path arena.map --to 40,30 --heuristic 'max(dx, dy) + min(dx, dy) / 2' --check
  ecosphere path arena.map --scen arena.map.scen --engine jps
  ecosphere path maze.txt --neighbours 4 --algorithm bfs --cells path.csv
  ecosphere path arena.map --from 1,11 --to 40,30 --to 24,5 --to 5,40
  ecosphere path grid.csv --from 0,0 --to 2,1 --legend 0=wall --legend numbers=cost
  ecosphere path arena.map --compare --heuristic octile,landmarks --weight 1,1.5 --svg chart.svg")]
pub(super) struct Path {
    /// A Moving AI .map, a text maze or a grid of numbers; with --compare, several or a folder of them
    #[arg(required = true, value_name = "MAP")]
    maps: Vec<PathBuf>,
    /// The start, unless the map marks it; 0,0 is top left
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<Cell>,
    /// The goal, unless the map marks it; repeat it for the cheapest walk through several, in any order
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Vec<Cell>,
    /// Run every query of a Moving AI .scen file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    scen: Option<PathBuf>,
    /// What a symbol of the map means: a cost from 0.1 to 100, wall, start or goal; can be repeated
    #[arg(long, value_name = "SYMBOL=MEANING", allow_hyphen_values = true)]
    legend: Vec<String>,
    #[command(flatten, next_help_heading = "The search (with --compare, each can have several values)")]
    search: SearchFlags,
    /// Print a table with a row for each combination of the search's values
    #[arg(long, help_heading = "Output")]
    compare: bool,
    /// Compare on N random pairs of cells a map [default: its .scen or its ends, or else 200]
    #[arg(long, value_name = "N", requires = "compare", conflicts_with_all = ["from", "to", "scen"])]
    #[arg(help_heading = "Output", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    queries: Option<u32>,
    /// Give each map rows of its own
    #[arg(long, requires = "compare", help_heading = "Output")]
    by_map: bool,
    /// Print whether the heuristic is admissible and consistent towards the goal, and where it is not
    #[arg(long, conflicts_with_all = ["scen", "compare", "svg", "trace", "cells"], help_heading = "Output")]
    check: bool,
    /// Draw the search, or with --compare the chart
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    svg: Option<PathBuf>,
    /// Write each expansion of one search as CSV
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scen", "compare"], help_heading = "Output")]
    trace: Option<PathBuf>,
    /// Write the path of one search as CSV
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scen", "compare"], help_heading = "Output")]
    cells: Option<PathBuf>,
}

/// Where the results go.
struct Outputs {
    table: Output,
    svg: Option<Output>,
    trace: Option<Output>,
    cells: Option<Output>,
}

impl Path {
    pub fn execute(self) -> Result<(), Failure> {
        let recipes = self.search.recipes(self.compare).map_err(Failure::BadInput)?;
        let inputs = maps::files_among(&self.maps)?;
        let is_map = |file: &&PathBuf| self.maps.contains(file) || !maps::has_extension(file, "scen");
        let files: Vec<PathBuf> = inputs.iter().filter(is_map).cloned().collect();
        self.refuse_what_would_be_ignored(&recipes[0], files.len())
            .map_err(|why| Failure::BadInput(why.into()))?;
        let first = interrupt::watching(&[], || self.task(&files[0], &recipes))?;
        let is_a_greedy_tour = first.goals.len() > 1 && recipes[0].options.algorithm == Algorithm::Greedy;
        if is_a_greedy_tour && (self.trace.is_some() || self.check) {
            return Err(Failure::BadInput(
                "a greedy tour is many searches with no heuristic, so it has no --trace or --check".into(),
            ));
        }

        let inputs = &[&inputs, self.scen.as_slice()].concat()[..];
        let (table, files_out) =
            Output::create_all([(&self.svg, inputs), (&self.trace, inputs), (&self.cells, inputs)])?;
        let partial_files: Vec<_> = files_out.iter().flatten().filter_map(Output::partial_file).collect();
        let [svg, trace, cells] = files_out;
        let mut outputs = Outputs { table, svg, trace, cells };
        interrupt::watching(&partial_files, || match self.compare {
            true => self.compare(first, &files, &recipes, &mut outputs),
            false => self.search(&first, &recipes[0], &mut outputs),
        })?;

        let Outputs { table, svg, trace, cells } = outputs;
        [svg, trace, cells].into_iter().flatten().try_for_each(Output::finish)?;
        Ok(table.finish()?)
    }

    fn search(&self, task: &Task, recipe: &Recipe, outputs: &mut Outputs) -> Result<(), Failure> {
        if self.check {
            let goal = task.open_goal()?;
            task.check_formula(recipe, &[goal])?;
            let search = prepare(recipe, task);
            let is_a_tour = search.goals.is_some();
            let ends = if is_a_tour { task.ends()? } else { [goal; 2] };
            let check = search.check_query(ends).ok_or_else(|| {
                let too_many = format!("there are over {} states", count(Goals::MOST_STATES));
                let why = search.cheapest(ends).map_or_else(|why| why.to_string(), |_| too_many);
                Failure::BadInput(format!("the heuristic cannot be checked: {why}"))
            })?;
            if is_a_tour {
                tell(format_args!("the goals, from 1, are {}", task.goals.iter().join(" ")));
            }
            return Ok(outputs.table.write_all(check.to_csv(is_a_tour).as_bytes())?);
        }
        if let Some(problems) = &task.problems {
            let goals: Vec<_> = problems.iter().map(|problem| problem.to).collect();
            task.check_formula(recipe, &goals)?;
            return SearchRows::new(&prepare(recipe, task), &mut outputs.table).run_problems(problems);
        }
        let ends @ [_, goal] = task.ends()?;
        task.check_formula(recipe, &[goal])?;
        let search = prepare(recipe, task);
        let path = SearchRows::new(&search, &mut outputs.table).run_one(ends)?;
        if let Some(file) = &mut outputs.cells {
            write_cells(file, &path)?;
        }
        tell_of_work(&search, ends);
        if outputs.svg.is_none() && outputs.trace.is_none() {
            return Ok(());
        }
        let recording = search.trace(ends);
        if let Some(file) = &mut outputs.svg {
            file.write_all(draw_search(&search, ends, &recording).as_bytes())?;
        }
        if let Some(file) = &mut outputs.trace {
            write_expansions(file, recording.expansions(), search.goals.is_some())?;
        }
        Ok(())
    }

    fn refuse_what_would_be_ignored(&self, recipe: &Recipe, maps: usize) -> Result<(), &'static str> {
        let draws_a_search = self.svg.is_some() && !self.compare;
        Err(if recipe.options.engine == Engine::Pathfinding && (draws_a_search || self.trace.is_some()) {
            "the pathfinding engine does not show its steps, so it cannot give --svg or --trace"
        } else if draws_a_search && self.scen.is_some() {
            "--svg draws one search: give --from and --to, or add --compare for the chart"
        } else if self.trace.is_some() && recipe.exploring.is_some() {
            "--trace follows one search, and a walker in fog makes many"
        } else if self.check && recipe.options.algorithm.goes_by_age() {
            "breadth-first and depth-first search have no heuristic to --check"
        } else if maps == 0 {
            "there are only lists of queries, and no map"
        } else if maps > 1 && (!self.compare || self.scen.is_some()) {
            "several maps need --compare, and cannot share a --scen"
        } else {
            return Ok(());
        })
    }

    /// Only one map is in memory at a time.
    fn compare(
        &self,
        first: Task,
        files: &[PathBuf],
        recipes: &[Recipe],
        outputs: &mut Outputs,
    ) -> Result<(), Failure> {
        let mut comparison = Comparison::default();
        let mut first = Some(first);
        for file in files {
            let task = first.take().map_or_else(|| self.task(file, recipes), Ok)?;
            let queries = match self.queries {
                Some(count) => Queries::Seeded(count as usize),
                None => task.queries()?,
            };
            if self.queries.is_none() && self.scen.is_none() && !matches!(queries, Queries::Marked(_)) {
                tell(format_args!("{}: comparing on {queries}", file.display()));
            }
            let queries = queries.on(&task.terrain);
            let goals: Vec<_> = queries.iter().map(|&[_, goal]| goal).collect();
            for recipe in recipes.iter().unique_by(|recipe| recipe.formula_in_use().map(Formula::text)) {
                task.check_formula(recipe, &goals)?;
            }
            let mut comparer = Comparer::new(recipes, &task.terrain, &task.goals);
            for ends in queries {
                interrupt::check()?;
                comparer.add(ends);
            }
            let before = comparison.queries;
            comparison.add(comparer, self.by_map.then(|| file.to_string_lossy()).as_deref());
            if comparison.queries == before {
                tell(format_args!("no query has a path on {}", file.display()));
            }
        }
        outputs.table.write_all(comparison.to_csv().as_bytes())?;
        comparison.rows.iter().filter_map(|row| row.note()).unique().for_each(tell);
        if let Some(file) = &mut outputs.svg {
            file.write_all(comparison.to_svg().as_bytes())?;
        }
        Ok(())
    }
}

/// What the landmarks took is no part of any row's time, so it is told apart.
fn prepare(recipe: &Recipe, task: &Task) -> Prepared {
    let search = recipe.on(&task.terrain).visiting(task.goals.clone());
    if let Some(landmarks) = &search.landmarks {
        tell(format_args!(
            "landmarks at {}: set-up took {:.3} ms, and their tables take {} bytes of memory",
            Placement::ByHand(landmarks.cells.clone()),
            landmarks.set_up.as_secs_f64() * 1e3,
            count(landmarks.bytes() as u64)
        ));
    }
    search
}

/// What reopening or the fog cost, for which a row has no column.
fn tell_of_work(search: &Prepared, ends: [Cell; 2]) {
    let reopens = search.recipe.options.reopens;
    let explores = search.recipe.exploring.is_some();
    if !reopens && !explores {
        return;
    }
    let Work { reopened, searches, trials, .. } = search.work(ends);
    if explores {
        tell(format_args!("searches: {}", count(searches)));
    }
    if search.recipe.trials.is_some() {
        tell(format_args!("trials: {}; the length is that of the last", count(trials)));
    }
    if reopens {
        tell(format_args!("nodes reopened: {}", count(reopened)));
    }
}

fn write_cells(out: &mut impl Write, path: &[Cell]) -> io::Result<()> {
    writeln!(out, "x,y")?;
    path.iter().try_for_each(|cell| writeln!(out, "{cell}"))
}

fn write_expansions(
    out: &mut impl Write,
    expansions: impl Iterator<Item = Node>,
    is_a_tour: bool,
) -> io::Result<()> {
    writeln!(out, "step,x,y,parent_x,parent_y,g,h,f{}", if is_a_tour { ",goals_left" } else { "" })?;
    for (step, Node { cell, left, parent, g, h, f }) in (1..).zip(expansions) {
        let parent = if parent == cell { ",".into() } else { parent.to_string() };
        let left = if is_a_tour { format!(",{}", left.numbers().join(" ")) } else { String::new() };
        writeln!(out, "{step},{cell},{parent},{g:.4},{h:.4},{f:.4}{left}")?;
    }
    Ok(())
}
