//! `ecosphere path`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;

use super::failure::{Failure, tell};
use crate::grid::{Cell, Terrain, read_problems};
use crate::search::{Engine, Heuristic, Options, Outcome, Searcher};

#[derive(Args)]
#[command(after_help = "Examples:
  ecosphere path arena.map --from 1,11 --to 40,30
  ecosphere path arena.map --from 1,11 --to 40,30 --heuristic zero --max-expansions 300
  ecosphere path arena.map --scen arena.map.scen --engine pathfinding")]
pub(super) struct Path {
    /// A Moving AI .map file
    map: PathBuf,
    /// The start; 0,0 is top left
    #[arg(
        long,
        value_name = "X,Y",
        requires = "to",
        required_unless_present = "scen",
        allow_hyphen_values = true
    )]
    from: Option<Cell>,
    /// The goal
    #[arg(long, value_name = "X,Y", requires = "from", allow_hyphen_values = true)]
    to: Option<Cell>,
    /// Run every query of a Moving AI .scen file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    scen: Option<PathBuf>,
    /// octile, manhattan, euclidean, chebyshev or zero
    #[arg(long, value_name = "H", default_value = "octile")]
    heuristic: Heuristic,
    /// Multiply the heuristic by W
    #[arg(long, value_name = "W", default_value = "1", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| number_up_to(Options::MAX_WEIGHT, text))]
    weight: f64,
    /// Find only paths up to D cells long
    #[arg(long, value_name = "D", allow_negative_numbers = true, value_parser = |text: &str| number_up_to(1e9, text))]
    depth_limit: Option<f64>,
    /// Give up after expanding N nodes
    #[arg(long, value_name = "N")]
    max_expansions: Option<u32>,
    /// grid (this program's A*) or pathfinding (that crate's)
    #[arg(long, default_value = "grid")]
    engine: Engine,
}

fn number_up_to(most: f64, text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number| (0.0..=most).contains(number));
    number.ok_or_else(|| format!("must be a number from 0 to {most}"))
}

impl Path {
    pub fn execute(self) -> Result<(), Failure> {
        let terrain = Terrain::read(&self.map).map_err(Failure::BadInput)?;
        let Self { engine, heuristic, weight, depth_limit, max_expansions, .. } = self;
        let options = Options { engine, heuristic, weight, depth_limit, max_expansions };
        let mut table =
            Table { terrain: &terrain, options, searcher: Searcher::default(), rows: 0, out: stdout() };
        match (&self.scen, self.from.zip(self.to)) {
            (Some(scen), _) => table.run_problems(scen)?,
            (None, ends) => table.run_one(ends.expect("the arguments need both ends or a file"))?,
        }
        Ok(table.out.flush()?)
    }
}

fn stdout() -> BufWriter<io::StdoutLock<'static>> {
    BufWriter::new(io::stdout().lock())
}

struct Table<'a> {
    terrain: &'a Terrain,
    options: Options,
    searcher: Searcher,
    rows: usize,
    out: BufWriter<io::StdoutLock<'static>>,
}

impl Table<'_> {
    const HEADER: &'static str = "from_x,from_y,to_x,to_y,length,expanded,micros";

    fn run_one(&mut self, (from, to): (Cell, Cell)) -> Result<(), Failure> {
        let size = self.terrain.size();
        if let Some((name, cell)) =
            [("start", from), ("goal", to)].into_iter().find(|&(_, cell)| !size.contains(cell))
        {
            return Err(Failure::BadInput(format!("the {name} {cell} is off the map, which is {size}")));
        }
        writeln!(self.out, "{}", Self::HEADER)?;
        match self.row(from, to)?.length {
            Err(why) => tell(format_args!("no path: {why}")),
            Ok(_) if from == to => tell("the goal is the start itself"),
            Ok(length) if !self.options.is_admissible() => {
                let shortest = self.searcher.find(self.terrain, from, to, &Options::default()).length;
                let excess = length - shortest.unwrap_or(length);
                tell(format_args!("not admissible: this path is {excess:.4} longer than the shortest"));
            }
            Ok(_) => {}
        }
        Ok(())
    }

    fn run_problems(&mut self, scen: &std::path::Path) -> Result<(), Failure> {
        let problems = read_problems(scen, self.terrain.size()).map_err(Failure::BadInput)?;
        writeln!(self.out, "{}", Self::HEADER)?;
        let mut matching = 0;
        for problem in &problems {
            let length = self.row(problem.from, problem.to)?.length;
            matching += usize::from(length.is_ok_and(|length| problem.is_solved_by(length)));
        }
        self.out.flush()?;
        let caveat = if self.options.is_admissible() { "" } else { " (this setting is not admissible)" };
        tell(format_args!("{matching} of {} lengths match the published ones{caveat}", problems.len()));
        Ok(())
    }

    fn row(&mut self, from: Cell, to: Cell) -> io::Result<Outcome> {
        if self.rows == 0 {
            // Keeps the one-time cost of making the search's arrays out of the first row's time.
            self.searcher.find(self.terrain, from, from, &self.options);
        }
        self.rows += 1;
        let began = Instant::now();
        let outcome = self.searcher.find(self.terrain, from, to, &self.options);
        let micros = began.elapsed().as_secs_f64() * 1e6;
        let length = outcome.length.map(|cells| format!("{cells:.6}")).unwrap_or_default();
        writeln!(self.out, "{from},{to},{length},{},{micros:.3}", outcome.expanded)?;
        Ok(outcome)
    }
}
