//! Our jump point search against that of MinusKelvin/mkpath, on every published query of some Moving AI maps.
//!
//! `cargo bench -p ecosphere-search --bench mkpath -- MKPATH_FOLDER MOVING_AI_FOLDER`
//!
//! It runs the `jps` example that it finds in mkpath's `target/release/examples`, and builds nothing there. That
//! example's time includes printing each path's turning points, so ours prints its own too. mkpath looks for each map
//! where its `.scen` file says, such as `maps/dao/arena.map`, so a copy must be there as well as beside that file.

mod common;

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use ecosphere_search::grid::{Cell, MapFiles, QueryList, Terrain};
use ecosphere_search::search::{Engine, Options, Searcher};

use self::common::{Benchmark, benchmarks_in};

/// The two take turns, and each one's best round counts, so a busy moment spoils neither.
const ROUNDS: usize = 7;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<PathBuf> =
        std::env::args_os().skip(1).filter(|argument| argument != "--bench").map(PathBuf::from).collect();
    let [mkpath, maps] = &arguments[..] else { return Err("name mkpath's folder, and the maps'".into()) };
    let example = mkpath.join("target/release/examples/jps");
    let benchmarks = benchmarks_in(maps)?;
    println!("{:14} {:>10} {:>10} {:>7}", "map", "mkpath, ms", "ours, ms", "speed");
    let mut log_sum = 0.0;
    for benchmark in &benchmarks {
        let mut theirs = f64::INFINITY;
        let mut ours = f64::INFINITY;
        for _ in 0..ROUNDS {
            theirs = theirs.min(time_theirs(&example, benchmark)?);
            ours = ours.min(time_ours(benchmark)?);
        }
        println!("{:14} {:10.2} {:10.2} {:6.2}×", benchmark.name, 1e3 * theirs, 1e3 * ours, theirs / ours);
        log_sum += (theirs / ours).ln();
    }
    println!("{:36} {:6.2}×", "geometric mean", (log_sum / benchmarks.len() as f64).exp());
    Ok(())
}

/// Seconds, as the example reports them. They leave out its set-up.
fn time_theirs(example: &Path, benchmark: &Benchmark) -> Result<f64, Box<dyn Error>> {
    let output = Command::new(example).arg(&benchmark.scen).stdout(Stdio::null()).output();
    let output = output.map_err(|error| format!("cannot run {}: {error}", example.display()))?;
    let report = String::from_utf8(output.stderr)?;
    let (_, time) = report.trim().split_once("Search: ").ok_or_else(|| format!("mkpath said: {report}"))?;
    let units = [("ns", 1e-9), ("µs", 1e-6), ("ms", 1e-3), ("s", 1.0)];
    let in_units = units.into_iter().find_map(|(unit, seconds)| Some((time.strip_suffix(unit)?, seconds)));
    let (number, seconds) = in_units.ok_or_else(|| format!("`{time}` is not a time"))?;
    Ok(number.parse::<f64>()? * seconds)
}

/// Seconds.
fn time_ours(benchmark: &Benchmark) -> Result<f64, Box<dyn Error>> {
    let terrain = Terrain::read(&benchmark.map)?;
    let problems = QueryList::read(&benchmark.scen, terrain.size())?.problems;
    let mut options = Options::default();
    options.engine = Engine::Jps;
    let mut searcher = Searcher::default();
    let mut printed = String::new();
    let began = Instant::now();
    for problem in problems {
        let length = searcher.find(&terrain, problem.from, problem.to, &options).length?;
        writeln!(printed, "{length:.2} {:?}", turning_points(searcher.path()))?;
    }
    std::hint::black_box(printed);
    Ok(began.elapsed().as_secs_f64())
}

/// With the two ends.
fn turning_points(path: &[Cell]) -> Vec<(u16, u16)> {
    let is_a_turn = |cells: &&[Cell]| {
        cells[0].x + cells[2].x != 2 * cells[1].x || cells[0].y + cells[2].y != 2 * cells[1].y
    };
    let turns = path.windows(3).filter(is_a_turn).map(|cells| &cells[1]);
    path.first().into_iter().chain(turns).chain(path.last()).map(|cell| (cell.x, cell.y)).collect()
}
