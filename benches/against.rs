//! This program against another build of it, side by side: the released worlds, crowded ones, and the searches.
//! It prints a checksum of each run, and marks those on which the two differ.
//!
//! `cargo bench --no-default-features --bench against -- PROGRAM [MOVING_AI_FOLDER]`

#[path = "../crates/search/benches/common/mod.rs"]
mod common;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use self::common::{Benchmark, benchmarks_in};

/// The programs take turns, and each one's best round counts. A case has rounds until it has taken this long.
const ROUNDS: usize = 7;
const ENOUGH_SECONDS: f64 = 8.0;

/// The arguments of `run`. `cow.cap=9` stands for `--set species.cow.cap=9`, and `world.` keys are set too.
const RUNS: &[&str] = &[
    "wilds --ticks 12000",
    "waterholes --ticks 4000",
    "arms-race --ticks 2000",
    "arena --ticks 2400",
    "savanna --ticks 2000",
    "too-many-tigers --ticks 2000",
    "no-tigers --ticks 2000",
    "maze --ticks 2000",
    "food-web --ticks 2000",
    "heuristic-duel --ticks 2000",
    "castaways --ticks 4000",
    "sanctuary --ticks 4000",
    "short-sighted --ticks 4000",
    "continent --ticks 50",
    "sharks --ticks 2000",
    "greedy-sharks --ticks 2000",
    "doodlebugs --ticks 10000",
    "reef --ticks 10000",
    "wolf-sheep --ticks 1000",
    "savanna --ticks 20 cow.initial=4000 cow.cap=4000 tiger.initial=2000 tiger.cap=2000",
    "savanna --ticks 20 cow.initial=40000 cow.cap=40000 tiger.initial=20000 tiger.cap=20000",
    "savanna --ticks 1 cow.initial=100000 cow.cap=100000 tiger.initial=50000 tiger.cap=50000",
    "savanna --ticks 5 world.width=1 world.height=1 world.water=0 world.rock=0 grass.initial=0 cow.initial=2000 cow.cap=2000 tiger.initial=200",
    "savanna --ticks 5 world.width=1 world.height=1 world.water=0 world.rock=0 grass.initial=0 cow.initial=20000 cow.cap=20000 tiger.initial=2000 tiger.cap=2000",
    "doodlebugs --ticks 20 world.width=4096 world.height=4096",
    "savanna --ticks 300 grass.birth_chance=1 grass.seed_radius=4",
    "savanna --ticks 300 grass.birth_chance=1 grass.seed_radius=64",
    "wolf-sheep --ticks 3 world.width=1 world.height=1 sheep.initial=20000 wolf.initial=20000",
];

type Programs = [PathBuf; 2];

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments =
        std::env::args_os().skip(1).filter(|argument| argument != "--bench").map(PathBuf::from);
    let programs =
        [arguments.next().ok_or("name the other program")?, env!("CARGO_BIN_EXE_ecosphere").into()];
    println!("{:>9} {:>9} {:>8} {:>9}", "other, s", "this, s", "speed", "checksum");
    if let Some(folder) = arguments.next() {
        ["grid", "jps"].into_iter().try_for_each(|engine| search(&programs, &folder, engine))?;
    }
    for case in RUNS {
        let in_full = |word: &str| match word.contains('=') {
            true if word.starts_with("world.") => format!("--set={word}"),
            true => format!("--set=species.{word}"),
            false => word.into(),
        };
        compare(&programs, case, |program| {
            let began = Instant::now();
            let mut command = Command::new(program);
            let counts = output(command.args(["run", "--seed", "1"]).args(case.split(' ').map(in_full)))?;
            Ok((began.elapsed().as_secs_f64(), counts))
        })?;
    }
    Ok(())
}

/// Every published query of each map, by the time that `path` itself reports.
fn search(programs: &Programs, folder: &Path, engine: &str) -> Result<(), Box<dyn Error>> {
    let maps = benchmarks_in(folder)?;
    let mut log_sum = 0.0;
    for Benchmark { name, map, scen } in &maps {
        let name = format!("{engine} on {name}");
        let speed = compare(programs, &name, |program| {
            let mut command = Command::new(program);
            command.arg("path").arg(map).arg("--scen").arg(scen);
            let table = output(command.args(["--engine", engine]))?;
            let mut micros = 0.0;
            let mut results = String::new();
            for (result, time) in table.lines().skip(1).filter_map(|row| row.rsplit_once(',')) {
                micros += time.parse::<f64>()?;
                results += result;
            }
            Ok((micros / 1e6, results))
        })?;
        log_sum += speed.ln();
    }
    println!("{:27.2}× {:9}  {engine}: the geometric mean", (log_sum / maps.len() as f64).exp(), "");
    Ok(())
}

/// `run` gives seconds, and the results. Returns this program's speed against the other's.
fn compare(
    programs: &Programs,
    name: &str,
    run: impl Fn(&Path) -> Result<(f64, String), Box<dyn Error>>,
) -> Result<f64, Box<dyn Error>> {
    let began = Instant::now();
    let mut best = [f64::INFINITY; 2];
    let mut checksum = 0;
    let mut remark = "";
    for _ in (0..ROUNDS).take_while(|_| began.elapsed().as_secs_f64() < ENOUGH_SECONDS) {
        let theirs = run(&programs[0])?;
        let ours = run(&programs[1])?;
        best = [best[0].min(theirs.0), best[1].min(ours.0)];
        checksum = crc32fast::hash(ours.1.as_bytes());
        remark = if theirs.1 == ours.1 { "" } else { " (the results differ)" };
    }
    println!("{:9.3} {:9.3} {:7.2}× {checksum:9x}  {name}{remark}", best[0], best[1], best[0] / best[1]);
    Ok(best[0] / best[1])
}

fn output(command: &mut Command) -> Result<String, Box<dyn Error>> {
    let finished = command.output()?;
    if !finished.status.success() {
        return Err(String::from_utf8_lossy(&finished.stderr).into());
    }
    Ok(String::from_utf8(finished.stdout)?)
}
