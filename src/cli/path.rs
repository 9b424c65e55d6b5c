//! `ecosphere path`.

use std::io;
use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use ecosphere_search::grid::{Cell, Problem, Terrain, read_problems};
use ecosphere_search::lab;
use ecosphere_search::lab::{Comparison, Recipe};
use ecosphere_search::search::{Algorithm, Engine, NoPath, Node, Outcome, Searcher};
use itertools::Itertools;

use super::failure::{Failure, tell};
use super::interrupt;
use super::output::Output;
use super::search_flags::SearchFlags;

const HEADER: &str = "from_x,from_y,to_x,to_y,length,expanded,micros";

#[derive(Args)]
#[command(after_help = "Examples:
  ecosphere path arena.map --from 1,11 --to 40,30 --svg search.svg
  ecosphere path arena.map --from 1,11 --to 40,30 --heuristic 'max(dx, dy) + min(dx, dy) / 2'
  ecosphere path arena.map --scen arena.map.scen --engine jps
  ecosphere path arena.map --from 1,11 --to 40,30 --cost marsh=2.5 --cost thicket=8
  ecosphere path arena.map --compare --svg chart.svg")]
pub(super) struct Path {
    /// A Moving AI .map file
    map: PathBuf,
    /// The start; 0,0 is top left
    #[arg(long, value_name = "X,Y", requires = "to", required_unless_present_any = ["scen", "compare"])]
    #[arg(allow_hyphen_values = true)]
    from: Option<Cell>,
    /// The goal
    #[arg(long, value_name = "X,Y", requires = "from", allow_hyphen_values = true)]
    to: Option<Cell>,
    /// Run every query of a Moving AI .scen file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    scen: Option<PathBuf>,
    #[command(flatten)]
    search: SearchFlags,
    /// Print a table of all the heuristics, over the given queries or 200 seeded ones
    #[arg(long)]
    compare: bool,
    /// Draw the search, or with --compare the chart
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Write each expansion of one search as CSV
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scen", "compare"])]
    trace: Option<PathBuf>,
}

impl Path {
    pub fn execute(self) -> Result<(), Failure> {
        let recipe = self
            .search
            .recipe()
            .and_then(|recipe| self.check(recipe))
            .map_err(|why| Failure::BadInput(why.into()))?;
        let terrain = Terrain::read(&self.map).map_err(Failure::BadInput)?;
        let (size, is_costly) = (terrain.size(), recipe.options.ground_costs.matter_on(&terrain));
        if is_costly && recipe.options.engine == Engine::Jps {
            let remedy = "use another --engine, or --cost marsh=1 --cost thicket=1";
            return Err(Failure::BadInput(format!("{}; {remedy}", NoPath::CostlyGround)));
        }
        if let Some((name, cell)) = ["start", "goal"]
            .into_iter()
            .zip(self.from.into_iter().chain(self.to))
            .find(|&(_, cell)| !size.contains(cell))
        {
            return Err(Failure::BadInput(size.off_the_map(format!("the {name} {cell}"))));
        }
        let problems = self
            .scen
            .as_deref()
            .map(|scen| read_problems(scen, size))
            .transpose()
            .map_err(Failure::BadInput)?;
        let inputs = &[std::slice::from_ref(&self.map), self.scen.as_slice()].concat()[..];
        let (out, [mut svg, mut trace]) = Output::create_all([(&self.svg, inputs), (&self.trace, inputs)])?;

        let mut table =
            Table { terrain: &terrain, recipe: &recipe, is_costly, searcher: Searcher::default(), out };
        match (problems, self.from.zip(self.to)) {
            (problems, ends) if self.compare => {
                let listed = problems
                    .map(|problems| problems.iter().map(|problem| (problem.from, problem.to)).collect());
                let queries =
                    listed.or(ends.map(|ends| vec![ends])).unwrap_or_else(|| lab::seeded_queries(&terrain));
                let mut comparison = Comparison::new(recipe.options, recipe.formula.iter(), &terrain);
                for query in queries {
                    interrupt::check()?;
                    comparison.add(&mut table.searcher, &terrain, query);
                }
                comparison
                    .caveat
                    .into_iter()
                    .for_each(|caveat| tell(format_args!("{caveat}, whatever the heuristic")));
                if comparison.queries == 0 {
                    tell("no query has a path, so there is nothing to compare");
                }
                table.out.write_all(comparison.to_csv().as_bytes())?;
                svg.iter_mut().try_for_each(|file| file.write_all(comparison.to_svg().as_bytes()))?;
            }
            (Some(problems), _) => table.run_problems(&problems)?,
            (None, ends) => {
                let (from, to) = ends.expect("the arguments need both ends, a file or a comparison");
                table.run_one(from, to)?;
                if svg.is_some() || trace.is_some() {
                    let recording = recipe.trace(&terrain, from, to);
                    svg.iter_mut().try_for_each(|file| {
                        file.write_all(lab::draw_search(&terrain, [from, to], &recipe, &recording).as_bytes())
                    })?;
                    trace.iter_mut().try_for_each(|file| write_expansions(file, recording.expansions()))?;
                }
            }
        }
        [svg, trace].into_iter().flatten().try_for_each(Output::finish)?;
        Ok(table.out.finish()?)
    }

    /// Refuses what would otherwise be ignored.
    fn check(&self, recipe: Recipe) -> Result<Recipe, &'static str> {
        let draws_a_search = self.svg.is_some() && !self.compare;
        Err(if recipe.options.engine == Engine::Pathfinding && (draws_a_search || self.trace.is_some()) {
            "the pathfinding engine does not show its steps, so it cannot give --svg or --trace"
        } else if draws_a_search && self.scen.is_some() {
            "--svg draws one search: give --from and --to, or add --compare for the chart"
        } else if self.compare
            && (recipe.options.algorithm == Algorithm::Dijkstra || self.search.names_a_heuristic())
        {
            "--compare runs every named heuristic, so it takes neither one of them nor --algorithm dijkstra"
        } else {
            return Ok(recipe);
        })
    }
}

fn write_expansions(out: &mut impl Write, expansions: impl Iterator<Item = Node>) -> io::Result<()> {
    writeln!(out, "step,x,y,parent_x,parent_y,g,h,f")?;
    for (step, Node { cell, parent, g, h, f }) in (1..).zip(expansions) {
        let parent = if parent == cell { ",".into() } else { parent.to_string() };
        writeln!(out, "{step},{cell},{parent},{g:.4},{h:.4},{f:.4}")?;
    }
    Ok(())
}

struct Table<'a> {
    terrain: &'a Terrain,
    recipe: &'a Recipe,
    /// Whether any cell costs other than 1.
    is_costly: bool,
    searcher: Searcher,
    out: Output,
}

impl Table<'_> {
    fn run_one(&mut self, from: Cell, to: Cell) -> io::Result<()> {
        self.begin(from)?;
        let length = self.row(from, to)?.length;
        self.out.flush()?;
        match (length, self.recipe.is_admissible(self.terrain)) {
            (Err(why), _) => tell(format_args!("no path: {why}")),
            _ if from == to => tell("the goal is the start itself"),
            (Ok(_), Some(true)) if self.recipe.caveat(self.terrain).is_none() => {}
            (Ok(_), _) => {
                let cheapest = lab::cheapest_cost(self.terrain, from, to, &self.recipe.options);
                let (best, worse) =
                    if self.is_costly { ("cheapest", "dearer") } else { ("shortest", "longer") };
                let label = self.warning().map(|warning| format!("{warning}: ")).unwrap_or_default();
                match cheapest.map_or(0.0, |cheapest| self.cost() - cheapest) {
                    ..5e-5 => tell(format_args!("{label}this path is a {best} one")),
                    excess => tell(format_args!("{label}this path is {excess:.4} {worse} than the {best}")),
                }
            }
        }
        Ok(())
    }

    /// Why its paths may not be the cheapest, if that is known beforehand.
    fn warning(&self) -> Option<&'static str> {
        let overestimates = self.recipe.is_admissible(self.terrain) == Some(false);
        self.recipe.caveat(self.terrain).or(overestimates.then_some("not admissible"))
    }

    fn run_problems(&mut self, problems: &[Problem]) -> Result<(), Failure> {
        const MOST_NAMED: usize = 5;
        self.begin(problems.first().map_or(Cell::default(), |problem| problem.from))?;
        let (mut published, mut mismatches) = (0, Vec::new());
        for problem in problems {
            interrupt::check()?;
            if let Some(is_matched) = problem.is_matched_by(self.row(problem.from, problem.to)?.length.ok()) {
                published += 1;
                mismatches.extend((!is_matched).then_some(problem.line));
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
        self.recipe.find(&mut self.searcher, self.terrain, start, start);
        writeln!(self.out, "{HEADER}{}", if self.is_costly { ",cost" } else { "" })
    }

    /// Of the path last found.
    fn cost(&self) -> f64 {
        self.recipe.options.ground_costs.of_path(self.terrain, self.searcher.path())
    }

    fn row(&mut self, from: Cell, to: Cell) -> io::Result<Outcome> {
        let began = Instant::now();
        let outcome = self.recipe.find(&mut self.searcher, self.terrain, from, to);
        let micros = began.elapsed().as_secs_f64() * 1e6;
        let length = outcome.length.map(|cells| format!("{cells:.6}")).unwrap_or_default();
        write!(self.out, "{from},{to},{length},{},{micros:.3}", outcome.expanded)?;
        if self.is_costly {
            let cost = outcome.length.map(|_| format!("{:.6}", self.cost())).unwrap_or_default();
            write!(self.out, ",{cost}")?;
        }
        writeln!(self.out)?;
        Ok(outcome)
    }
}
