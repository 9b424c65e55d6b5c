//! `ecosphere path`.

mod rows;

use std::io;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use ecosphere_base::wording::count;
use ecosphere_search::grid::{Cell, Legend, Maze, Problem, Terrain, read_problems};
use ecosphere_search::lab::{Comparer, Comparison, Placement, Prepared, Recipe, draw_search, seeded_queries};
use ecosphere_search::search::{Distances, Engine, NoPath, Node, Work};
use itertools::Itertools;

use self::rows::Table;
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
  ecosphere path grid.csv --from 0,0 --to 2,1 --legend 0=wall --legend numbers=cost
  ecosphere path arena.map --compare --heuristic octile,landmarks --weight 1,1.5 --svg chart.svg")]
pub(super) struct Path {
    /// A Moving AI .map, a text maze or a grid of numbers; with --compare, several or a folder of them
    #[arg(required = true, value_name = "MAP")]
    maps: Vec<PathBuf>,
    /// The start, unless the map marks it; 0,0 is top left
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<Cell>,
    /// The goal, unless the map marks it
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Option<Cell>,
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
    /// Compare on N seeded queries a map [default: the ends, or else 200]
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

/// A map that suits the arguments, and what is asked of it.
struct Task {
    terrain: Arc<Terrain>,
    from: Option<Cell>,
    to: Option<Cell>,
    problems: Option<Vec<Problem>>,
}

impl Path {
    pub fn execute(self) -> Result<(), Failure> {
        let recipes = self.search.recipes(self.compare).map_err(Failure::BadInput)?;
        let mut files = maps::files_among(&self.maps)?;
        files.retain(|file| self.maps.contains(file) || !maps::has_extension(file, "scen"));
        self.refuse_what_would_be_ignored(&recipes[0], files.len())
            .map_err(|why| Failure::BadInput(why.into()))?;
        let first = self.task(&files[0], &recipes)?;
        let inputs = &[&files, self.scen.as_slice()].concat()[..];
        let (mut out, [mut svg, mut trace, mut cells]) =
            Output::create_all([(&self.svg, inputs), (&self.trace, inputs), (&self.cells, inputs)])?;

        if self.compare {
            let comparison = self.compare(first, &files, &recipes)?;
            out.write_all(comparison.to_csv().as_bytes())?;
            comparison.rows.iter().filter_map(|row| row.note()).unique().for_each(tell);
            svg.iter_mut().try_for_each(|file| file.write_all(comparison.to_svg().as_bytes()))?;
        } else if self.check {
            let (goal, search) = (first.open_goal()?, prepare(&recipes[0], &first.terrain));
            let distances = Distances::to(goal, &first.terrain, &search.recipe.options);
            out.write_all(search.check(goal, &distances).to_csv().as_bytes())?;
        } else if let Some(problems) = &first.problems {
            Table::new(&prepare(&recipes[0], &first.terrain), &mut out).run_problems(problems)?;
        } else {
            let (ends, search) = (first.ends()?, prepare(&recipes[0], &first.terrain));
            let path = Table::new(&search, &mut out).run_one(ends)?;
            cells.iter_mut().try_for_each(|file| write_cells(file, &path))?;
            tell_of_work(&search, ends);
            if svg.is_some() || trace.is_some() {
                let recording = search.trace(ends);
                svg.iter_mut()
                    .try_for_each(|file| file.write_all(draw_search(&search, ends, &recording).as_bytes()))?;
                trace.iter_mut().try_for_each(|file| write_expansions(file, recording.expansions()))?;
            }
        }
        [svg, trace, cells].into_iter().flatten().try_for_each(Output::finish)?;
        Ok(out.finish()?)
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

    fn task(&self, file: &std::path::Path, recipes: &[Recipe]) -> Result<Task, Failure> {
        let mut legend = Legend::default();
        for entry in &self.legend {
            legend.add(entry).map_err(|error| Failure::BadInput(format!("--legend: {error}")))?;
        }
        let Maze { terrain, start, goal } = maps::read_maze(file, &legend)?;
        let (size, from, to) = (terrain.size(), self.from.or(start), self.to.or(goal));
        let off_the_map = [("start", from), ("goal", to)].into_iter().find_map(|(name, end)| {
            end.filter(|&cell| !size.contains(cell))
                .map(|cell| size.off_the_map(format!("the {name} {cell}")))
        });
        let misfit = |Recipe { options, landmarks, .. }: &Recipe| match options.engine {
            Engine::Jps if options.ground_costs.matter_on(&terrain) => {
                let or = if terrain.has_prices() { "" } else { ", or --cost marsh=1 --cost thicket=1" };
                Some(format!("{}; use another --engine{or}", NoPath::CostlyGround))
            }
            _ => landmarks.as_ref()?.fault_on(&terrain),
        };
        if let Some(fault) = off_the_map.or_else(|| recipes.iter().find_map(misfit)) {
            return Err(Failure::BadInput(format!("{}: {fault}", file.display())));
        }
        let problems = self.scen.as_deref().map(|scen| read_problems(scen, size));
        Ok(Task {
            terrain: terrain.into(),
            from,
            to,
            problems: problems.transpose().map_err(Failure::BadInput)?,
        })
    }

    /// Only one map is in memory at a time.
    fn compare(&self, first: Task, files: &[PathBuf], recipes: &[Recipe]) -> Result<Comparison, Failure> {
        let (mut comparison, mut first) = (Comparison::default(), Some(first));
        for file in files {
            let task = first.take().map_or_else(|| self.task(file, recipes), Ok)?;
            let has_ends = self.from.or(self.to).or(task.from.and(task.to)).is_some();
            let queries = match (&task.problems, self.queries) {
                (Some(problems), _) => problems.iter().map(|problem| [problem.from, problem.to]).collect(),
                (None, None) if has_ends => vec![task.ends()?],
                (None, count) => {
                    seeded_queries(&task.terrain, count.map_or(Comparison::QUERIES, |it| it as usize))
                }
            };
            let mut comparer = Comparer::new(recipes, &task.terrain);
            for ends in queries {
                interrupt::check()?;
                comparer.add(ends);
            }
            let before = comparison.queries;
            comparison.add(comparer, self.by_map.then(|| file.to_string_lossy()).as_deref());
            if comparison.queries == before {
                tell(format_args!(
                    "no query has a path, so there is nothing to compare on {}",
                    file.display()
                ));
            }
        }
        Ok(comparison)
    }
}

impl Task {
    fn ends(&self) -> Result<[Cell; 2], Failure> {
        let unmarked = || Failure::BadInput("the map marks no start, so give --from X,Y".into());
        let goal = self.goal()?;
        Ok([self.from.ok_or_else(unmarked)?, goal])
    }

    fn goal(&self) -> Result<Cell, Failure> {
        let from = if self.from.is_none() { "--from X,Y and " } else { "" };
        self.to.ok_or_else(|| Failure::BadInput(format!("the map marks no goal, so give {from}--to X,Y")))
    }

    fn open_goal(&self) -> Result<Cell, Failure> {
        let blocked = || Failure::BadInput(format!("{}, so there is nothing to check", NoPath::GoalBlocked));
        Some(self.goal()?).filter(|&goal| self.terrain.is_open(goal)).ok_or_else(blocked)
    }
}

/// What the landmarks took is no part of any row's time, so it is told apart.
fn prepare(recipe: &Recipe, terrain: &Arc<Terrain>) -> Prepared {
    let search = recipe.on(terrain);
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
    let (reopens, explores) = (search.recipe.options.reopens, search.recipe.exploring.is_some());
    if reopens || explores {
        let Work { reopened, searches, .. } = search.work(ends);
        let counts = [(explores, "searches", searches), (reopens, "nodes reopened", reopened)];
        for (_, name, number) in counts.into_iter().filter(|&(is_wanted, ..)| is_wanted) {
            tell(format_args!("{name}: {}", count(number)));
        }
    }
}

fn write_cells(out: &mut impl Write, path: &[Cell]) -> io::Result<()> {
    writeln!(out, "x,y")?;
    path.iter().try_for_each(|cell| writeln!(out, "{cell}"))
}

fn write_expansions(out: &mut impl Write, expansions: impl Iterator<Item = Node>) -> io::Result<()> {
    writeln!(out, "step,x,y,parent_x,parent_y,g,h,f")?;
    for (step, Node { cell, parent, g, h, f }) in (1..).zip(expansions) {
        let parent = if parent == cell { ",".into() } else { parent.to_string() };
        writeln!(out, "{step},{cell},{parent},{g:.4},{h:.4},{f:.4}")?;
    }
    Ok(())
}
