//! A sweep's throughput on two threads against one, and its memory with few runs against many.
//! It reads `/proc`, so it needs Linux.
//!
//! `cargo bench --no-default-features --bench sweep`

use std::error::Error;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Each runs on one thread and then on two. The median ratio counts, since a machine's speed drifts between rounds.
const ROUNDS: usize = 9;

struct Usage {
    seconds: f64,
    peak_kibibytes: f64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let seconds = |threads: u32| {
        let arguments = "savanna --vary species.tiger.initial=60,90 --runs 10 --ticks 1000";
        sweep(&format!("{arguments} --threads {threads}")).map(|usage| usage.seconds)
    };
    let mut ratios = Vec::new();
    for _ in 0..ROUNDS {
        ratios.push(seconds(1)? / seconds(2)?);
    }
    ratios.sort_by(f64::total_cmp);
    let [least, median, most] = [0, ROUNDS / 2, ROUNDS - 1].map(|place| ratios[place]);
    println!(
        "20 savannas of 1,000 ticks, on two threads against one: {median:.2}× ({least:.2} to {most:.2})"
    );

    let memory =
        |runs: u32| sweep(&format!("doodlebugs --runs {runs} --ticks 50")).map(|usage| usage.peak_kibibytes);
    let few = memory(1000)?;
    let many = memory(30_000)?;
    println!("30,000 runs against 1,000: {:.2}× the memory ({many} KiB and {few} KiB)", many / few);
    Ok(())
}

fn sweep(arguments: &str) -> Result<Usage, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let began = Instant::now();
    let mut peak_kibibytes = 0.0;
    let mut command = Command::new(env!("CARGO_BIN_EXE_ecosphere"));
    command.args(["sweep", "--seed", "1", "--out"]).arg(folder.path()).args(arguments.split(' '));
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    while child.try_wait()?.is_none() {
        peak_kibibytes = high_water_mark(child.id()).unwrap_or(peak_kibibytes);
        std::thread::sleep(Duration::from_millis(5));
    }
    if !child.wait()?.success() {
        return Err(format!("`ecosphere sweep {arguments}` failed").into());
    }
    Ok(Usage { seconds: began.elapsed().as_secs_f64(), peak_kibibytes })
}

/// `None` once the process has ended.
fn high_water_mark(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim_end_matches("kB").trim().parse().ok()
}
