//! Wolf-sheep at the large setting, on one thread: Ecosphere against the same rules on another framework.
//!
//! - Ark.jl, which your `julia` must be able to load. `FOLDER` is a copy of JuliaDynamics/ABMFrameworksComparison:
//!   `cargo bench -p ecosphere-sim --bench wolf_sheep -- FOLDER`
//! - Mesa, from the `requirements.txt` beside this file: the same with no folder.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use ecosphere_sim::{Scenario, Simulation};

const SEEDS: u64 = 8;
const TICKS: usize = 100;
/// Each seed's best round counts, so a busy moment spoils neither side. `on_ark.jl` has as many.
const ROUNDS: usize = 5;
/// The two draw differently, so their work can only agree to within this share.
const TOLERANCE: f64 = 0.03;

/// Of one run.
struct Effort {
    /// Animals alive at the start of a tick, summed.
    steps: f64,
    seconds: f64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().skip(1).find(|argument| argument != "--bench").map(PathBuf::from);
    let peer = if folder.is_some() { "Ark.jl" } else { "Mesa" };
    let mut ours = Vec::new();
    let mut theirs = Vec::new();
    for seed in 1..=SEEDS {
        ours.push(on_ecosphere(seed)?);
        theirs.push(on_the_peer(folder.as_deref(), seed)?);
    }
    let ours = report("Ecosphere", &ours);
    let theirs = report(peer, &theirs);
    if (ours.steps / theirs.steps - 1.0).abs() > TOLERANCE {
        return Err("the two models do not do the same amount of work".into());
    }
    println!("Ecosphere against {peer}: {:.2}× the speed", ours.rate() / theirs.rate());
    Ok(())
}

impl Effort {
    /// Animal-steps a second.
    fn rate(&self) -> f64 {
        self.steps / self.seconds
    }
}

/// Prints and returns the mean run.
fn report(name: &str, runs: &[Effort]) -> Effort {
    let mean = |of: fn(&Effort) -> f64| runs.iter().map(of).sum::<f64>() / runs.len() as f64;
    let mean = Effort { steps: mean(|run| run.steps), seconds: mean(|run| run.seconds) };
    println!("{name:10} {:.0} animal-steps a run, {:.3} million a second", mean.steps, mean.rate() / 1e6);
    mean
}

fn on_ecosphere(seed: u64) -> Result<Effort, Box<dyn Error>> {
    let scenario = Scenario::load("wolf-sheep")?.with([("seed", seed.to_string())])?;
    let mut best = Effort { steps: 0.0, seconds: f64::INFINITY };
    for _ in 0..ROUNDS {
        let mut world = Simulation::new(&scenario)?;
        let began = Instant::now();
        let mut steps = 0;
        for _ in 0..TICKS {
            let animals = world.populations().filter(|&(name, _)| name != "grass");
            steps += animals.map(|(_, count)| count).sum::<u32>();
            world.step()?;
        }
        best = Effort { steps: steps.into(), seconds: best.seconds.min(began.elapsed().as_secs_f64()) };
    }
    Ok(best)
}

fn on_the_peer(folder: Option<&Path>, seed: u64) -> Result<Effort, Box<dyn Error>> {
    let (program, script) = if folder.is_some() { ("julia", "on_ark.jl") } else { ("python3", "on_mesa.py") };
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/wolf_sheep").join(script);
    let mut command = Command::new(program);
    command.arg(script).arg(seed.to_string()).args(folder).stderr(Stdio::inherit());
    let output = command.output().map_err(|error| format!("cannot run {program}: {error}"))?;
    let printed = String::from_utf8(output.stdout)?;
    let (steps, seconds) = printed.trim().split_once(' ').ok_or("the peer's model did not run")?;
    Ok(Effort { steps: steps.parse()?, seconds: seconds.parse()? })
}
